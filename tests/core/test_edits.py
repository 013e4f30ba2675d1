from dataclasses import replace

import numpy as np

from adaviz.core import edits
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings


def varied(document, **changes):
    return edits.with_recipe(document, replace(document.recipe, **changes))


def test_presets_are_seeded():
    first, second = PRESETS["spiral"].document(), PRESETS["spiral"].document()
    assert (first.dataset.points == second.dataset.points).all()
    assert (varied(first, seed=1).dataset.points != first.dataset.points).any()


def test_each_slider_changes_only_its_own_thing():
    plain = PRESETS["moons"].document()
    flipped, halved = varied(plain, flipped=0.1).dataset, varied(plain, held_out=0.5).dataset
    assert (flipped.points == plain.dataset.points).all()
    assert (flipped.targets != plain.dataset.targets).sum() == 12
    assert halved.held_out.sum() == 60
    assert halved.held_out[plain.dataset.held_out].all()


def test_points_placed_by_hand_outlive_the_sliders_and_are_never_held_out():
    document = PRESETS["moons"].document()
    document = replace(document, dataset=document.dataset.extended(np.array([[9.0, 9.0]]), [1]))
    dataset = varied(document, count=20, held_out=0.5).dataset
    assert (len(dataset), dataset.points[-1].tolist(), dataset.held_out[-1]) == (21, [9, 9], False)


def test_other_presets_reset_a_textbooks_settings_but_keep_the_users():
    mine = replace(PRESETS["moons"].document(), settings=Settings(rounds=7))
    assert edits.with_preset(mine, PRESETS["rings"]).settings == Settings(rounds=7)
    book = edits.with_preset(mine, PRESETS["five-points"])
    assert book.settings == Settings(grid=10, target_error=0)
    assert edits.with_preset(book, PRESETS["rings"]).settings == Settings()
    assert edits.with_preset(edits.cleared(book), PRESETS["rings"]).settings == Settings()


def test_the_algorithm_follows_the_kind_of_data():
    logit = replace(PRESETS["moons"].document(), settings=Settings(algorithm="logit"))
    assert edits.with_preset(logit, PRESETS["wave"]).settings.algorithm == "gradient"
    three = edits.with_new_class(edits.with_pin(logit, True))
    assert (three.dataset.classes, three.settings.algorithm, three.pinned) == (
        ("A", "B", "C"),
        "discrete",
        None,
    )
