"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from adaviz.cli import COMMANDS, main
from adaviz.core.presets import PRESETS
from adaviz.core.training import train
from adaviz.files.lessons import read_lesson
from adaviz.gui import launch
from adaviz.library import exploring
from adaviz.locate import RESOURCES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Holds the files that the examples suppose, and opens each window without waiting for it to close."""
    monkeypatch.chdir(tmp_path)
    for name in ("data.csv", "mydata.csv", "flowers.csv", "new.csv", "train.csv", "test.csv"):
        shutil.copy(RESOURCES / "data" / "iris.csv", name)
    main(["train", "toy", "--save", "lecture.adaviz"])
    windows = []
    monkeypatch.setattr(launch, "launch", lambda *arguments, **_keywords: windows.append(arguments))

    def explored(document, _language):
        windows.append(document)
        return train(document or PRESETS["moons"].document())

    monkeypatch.setattr(exploring, "explored", explored)
    return windows


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_resolve(page, readers_folder, qapp):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / target).exists(), target
    for language, code in re.findall(r"```(\w*)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            exec(code, {})
            assert bool(readers_folder) or "explore(" not in code
        elif language == "toml":
            Path("lesson.toml").write_text(code, encoding="utf-8")
            assert read_lesson(Path("lesson.toml")).steps
        for line in re.findall(r"^adaviz (.*?)(?: > .*)?$", code, re.MULTILINE):
            words = shlex.split(re.sub(r"--count \d+", "--count 3", line), comments=True)
            assert main(words) == 0, line
            assert words[0] in COMMANDS or readers_folder
