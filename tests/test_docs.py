"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from adaviz.cli import COMMANDS, main
from adaviz.core.presets import PRESETS
from adaviz.core.project import Scene
from adaviz.core.training import train
from adaviz.features.lessons.loading import load_lesson
from adaviz.files.project import read_project, write_project
from adaviz.library import exploring
from adaviz.locate import RESOURCES
from adaviz.window import launch

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Holds the files that the examples suppose, and opens each window without waiting for it to close."""
    monkeypatch.chdir(tmp_path)
    for name in ("data.csv", "mydata.csv", "flowers.csv", "new.csv", "train.csv", "test.csv"):
        shutil.copy(RESOURCES / "data" / "iris.csv", name)
    main(["train", "toy", "--save", "lecture.adaviz"])
    toy = read_project(Path("lecture.adaviz"))
    write_project(Path("lecture.adaviz"), replace(toy, scenes=(Scene("Toy", toy),) * 3))
    windows = []
    monkeypatch.setattr(launch, "launch", lambda *arguments, **_keywords: windows.append(arguments))

    def explored(document, _language):
        windows.append(document)
        return train(document or PRESETS["moons"].document())

    monkeypatch.setattr(exploring, "explored", explored)
    return windows


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each file and anchor, apart from those on the web."""
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page)):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_one_heading(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchors(target).count(anchor) == 1, f"{target.name}#{anchor}"


def test_every_picture_is_on_a_page():
    linked = {target for page in PAGES for target, _anchor in links(page)}
    assert set((ROOT / "docs" / "images").iterdir()) <= linked


def test_the_command_lines_page_shows_what_is_printed(capsys):
    text = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    command, printed = re.search(r"```sh\nadaviz (.*)\n```\n\n```\n([^`]+)```", text).groups()
    assert main(command.split()) == 0
    assert printed in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, readers_folder, qapp):
    text = page.read_text("utf-8")
    for language, code in re.findall(r"```(\w*)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            exec(code, {})
            assert bool(readers_folder) or "explore(" not in code
        elif language == "toml":
            Path("lesson.toml").write_text(code, encoding="utf-8")
            assert load_lesson(Path("lesson.toml")).steps
        for line in re.findall(r"^adaviz (.*?)(?: > .*)?$", code, re.MULTILINE):
            words = shlex.split(re.sub(r"--count \d+", "--count 3", line), comments=True)
            assert main(words) == 0, line
            assert words[0] in COMMANDS or readers_folder
