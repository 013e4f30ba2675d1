"""The project file: exact, atomic, and refused with a reason when it is not right."""

import copy
import errno
import json
import os
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Pinned, Recipe
from adaviz.core.frame import Cursor, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project, Scene
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import Layers, View
from adaviz.files.disk import replacing
from adaviz.files.project import ProjectError, is_project, read_project, write_project
from adaviz.files.project.format import LayersEntry, SettingsEntry

FIXTURE = Path(__file__).parents[1] / "fixtures" / "version1.adaviz"
TEXT = FIXTURE.read_text("utf-8")


def contents(project):
    document, dataset = project.document, project.document.dataset
    parts = [getattr(dataset, field.name) for field in fields(dataset)]
    return (
        [(part.shape, part.tobytes()) if isinstance(part, np.ndarray) else repr(part) for part in parts],
        [
            getattr(document, field.name)
            for field in fields(document)
            if field.name not in ("dataset", "identity")
        ],
        [getattr(project, field.name) for field in fields(project) if field.name != "document"],
    )


def reopened(project, folder):
    write_project(folder / "p.adaviz", project)
    return read_project(folder / "p.adaviz")


def places(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def changed(path, value):
    root = parent = json.loads(TEXT)
    for key in path[:-1]:
        parent = parent[key]
    if value is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = copy.deepcopy(value)
    return json.dumps(root)


def test_version_1_still_opens():
    """Never regenerate the fixture: it stands for the files that users already have."""
    project = read_project(FIXTURE)
    document, dataset = project.document, project.document.dataset
    assert dataset.features == ("大小", "colour=green", "colour=red")
    assert (dataset.classes, dataset.target_name) == (("no", "yes"), "ripe")
    assert dataset.points[1].tolist() == [0.1 + 0.2, 1, 0]
    assert dataset.targets.tolist() == [1, 0, 1, 0, 1, 0, 1, 0, 1]
    assert (np.flatnonzero(dataset.held_out).tolist(), np.flatnonzero(dataset.by_hand).tolist()) == ([6], [8])
    assert dataset.origin == (
        ("id", "大小", "colour", "ripe"),
        ("大小", "colour"),
        ((), ("green", "red")),
        True,
        (),
    )
    assert document.settings == Settings(rounds=5, learning_rate=0.5, grid=10, seed=7)
    assert document.columns == (0, 2)
    assert document.own_stumps == {2: Stump(0, 2.5, 0, 1), 3: Stump(None, None, 1, 1)}
    assert document.recipe == Recipe(held_out=0.1, seed=3)
    assert document.pinned == Pinned(Settings(algorithm="real", learner="tree", depth=2, rounds=4))
    assert project.view == ((0, 2), (-0.5, 4.5), (-0.25, 1.25), False, np.inf, False, 0)
    assert (project.cursor, project.selection) == (Cursor(3, Phase.VOTE), (1, 4))
    assert project.layers == Layers(regions="sign", earlier=False, strips="steps")


def test_version_1_held_out_rows_are_a_given_test_set_unless_a_share_made_them():
    assert not read_project(FIXTURE).document.dataset.has_given_test
    assert read_project(changed(("recipe", "held-out"), 0)).document.dataset.has_given_test


def test_version_2_opens():
    project = read_project(FIXTURE.with_name("version2.adaviz"))
    dataset = project.document.dataset
    assert (dataset.has_given_test, project.view.scores) == (True, True)
    assert dataset.weights.tolist() == [1, 2, 1, 1, 0.5, 1]
    assert np.argwhere(dataset.gaps).tolist() == [[1, 0], [5, 2]]
    assert (dataset.points[1, 0], dataset.points[5, 2]) == (dataset.fill(0), dataset.fill(2)) == (3.5, 7)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[3, 17]", "[3, 18]"),
        ("0.5, 1.0]", "0, 1.0]"),
        ("0.5, 1.0]", "0.5]"),
        ('"scores": true', '"scores": 1'),
    ],
)
def test_damage_to_what_version_2_added_is_refused(old, new):
    with pytest.raises(ProjectError, match="damaged"):
        read_project(FIXTURE.with_name("version2.adaviz").read_text("utf-8").replace(old, new))


def test_the_format_has_a_name_for_every_setting_and_layer():
    assert set(SettingsEntry.__struct_fields__) == {field.name for field in fields(Settings)}
    assert set(LayersEntry.__struct_fields__) == {field.name for field in fields(Layers)}


def test_a_subsample_and_balanced_classes_come_back(tmp_path):
    chosen = Settings(algorithm="gradient-logistic", subsample=0.5, balance=True)
    document = replace(PRESETS["toy"].document(), settings=chosen)
    write_project(tmp_path / "a.adaviz", Project(document, View.fitting(document)))
    assert read_project(tmp_path / "a.adaviz").document.settings == chosen


def test_the_project_and_each_scene_keep_their_own_threshold(tmp_path):
    plain = Project.of(PRESETS["toy"].document())
    scenes = Scene("moved", replace(plain, threshold=-0.3)), Scene("plain", plain)
    project = reopened(replace(plain, threshold=0.7, scenes=scenes), tmp_path)
    assert [project.threshold, *(scene.project.threshold for scene in project.scenes)] == [0.7, -0.3, 0]


def test_everything_comes_back(tmp_path):
    long = PRESETS["moons"].document(Recipe(count=20_000, held_out=0.3))
    documents = [long, Document(Dataset.empty()), *(preset.document() for preset in PRESETS.values())]
    for project in (
        read_project(FIXTURE),
        read_project(FIXTURE.with_name("version2.adaviz")),
        *map(Project.of, documents),
    ):
        assert contents(reopened(project, tmp_path)) == contents(project)


@settings(max_examples=40)
@given(
    arrays(float, (3, 2), elements=st.floats(allow_nan=False, allow_infinity=False)),
    st.text() | st.sampled_from(["[]", '"points"', "points"]),
    st.sampled_from([[True, False, True], [0.5, 2.0, 0.5], ["<b>", "=1+1", "1"], [-1, 1, 1]]),
)
def test_floats_names_and_labels_come_back_to_the_bit(tmp_path_factory, points, name, labels):
    project = Project.of(Document(Dataset.from_arrays(points, labels, features=[name, "b"])))
    assert contents(reopened(project, tmp_path_factory.getbasetemp())) == contents(project)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "file is empty"),
        (TEXT[:700], "cut short"),
        ("[" * 100_000, "nested too deeply"),
        ("[1]", "not an adaviz project"),
        ('{"format": "adaviz-project", "version": 4, "points": 3}', "format 4, from a newer adaviz"),
        (TEXT.replace("2.25", "NaN"), r"data.blocks\[0\].points must be rows with a finite"),
        (TEXT.replace("2.25", "1e999"), "finite"),
        (TEXT.replace("2.25", '"2.25"'), "finite"),
        (
            changed(("data", "blocks", 0, "labels", 0), 2),
            "labels must be a list of positions from 0, below 2",
        ),
        (changed(("data", "blocks", 0, "labels", 0), ...), "one entry for each point"),
        (changed(("model", "settings", "rounds"), 10**9), "In model.settings: The number of rounds"),
        (changed(("view", "x"), [1, 1]), "view.x must run from"),
        (changed(("data", "table", "inputs", 0), ...), "does not agree"),
        (changed(("cursor",), ...), "cursor is missing"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_the_reason(text, reason):
    with pytest.raises(ProjectError, match=reason):
        read_project(text)


def test_any_one_wrong_value_is_refused_or_harmless():
    wrong = [..., None, True, -1, 0, 3, 10**400, 0.5, float("nan"), "", "iris", [], [[]], [0], {}]
    for path in places(json.loads(TEXT)):
        for value in wrong:
            try:
                project = read_project(changed(path, value))
            except ProjectError:
                continue
            dataset = project.document.dataset
            train(project.document).predict(dataset.points)
            assert len(project.view.axes.coordinates(dataset)[1][list(project.selection)]) <= 2


@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=4))
def test_damaged_bytes_never_raise_anything_else(tmp_path_factory, start, length, patch):
    path, data = tmp_path_factory.getbasetemp() / "fuzz.adaviz", TEXT.encode()
    path.write_bytes(data[:start] + patch + data[start + length :])
    try:
        project = read_project(path)
    except ProjectError:
        return
    train(project.document)


def test_a_renamed_project_is_known_by_its_content(tmp_path):
    (tmp_path / "a.json").write_text(TEXT, "utf-8-sig")
    assert is_project(tmp_path / "a.json")
    assert len(read_project(tmp_path / "a.json").document.dataset) == 9
    assert not is_project("a,b\n1,2")


def test_an_estimator_cannot_be_saved(tmp_path):
    from sklearn.naive_bayes import GaussianNB

    document = replace(PRESETS["toy"].document(), settings=Settings(learner=GaussianNB()))
    with pytest.raises(ProjectError, match=r"estimator \(GaussianNB\) cannot be saved"):
        write_project(tmp_path / "p.adaviz", Project.of(document))
    assert not list(tmp_path.glob("*.adaviz"))


def test_a_full_disk_leaves_the_old_file_whole(tmp_path):
    def fill_up(fraction):
        if fraction == 1:
            raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "p.adaviz"
    path.write_text("old")
    with pytest.raises(ProjectError, match="was not saved: No space left"):
        write_project(path, read_project(FIXTURE), fill_up)
    assert {each.name: each.read_text() for each in tmp_path.glob("*.adaviz")} == {"p.adaviz": "old"}


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_replacing_follows_links_and_keeps_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    with replacing(link) as temporary:
        temporary.write_text("new")
        assert (temporary.suffix, real.read_text()) == (".txt", "old")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)
