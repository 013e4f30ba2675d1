"""Which existing files `export` and `exercise` replace."""

from pathlib import Path

import pytest
from PIL import Image

from adaviz.cli import main

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")


def run(line):
    assert main(line.split()) == 0


@pytest.fixture
def refused(capsys):
    def refused(line):
        """Its message, once sure that nothing was written."""
        before = {path: path.read_bytes() for path in Path().iterdir()}
        capsys.readouterr()
        assert main(line.split()) == 1
        assert {path: path.read_bytes() for path in Path().iterdir()} == before
        return capsys.readouterr().err

    return refused


@pytest.mark.parametrize(
    ("line", "theirs"),
    [
        ("exercise a.html", "a.html"),
        ("exercise a.html", "a-key.html"),
        ("exercise a.html", "a-solutions.html"),
        ("exercise a.tex", "a-solutions-pictures.pdf"),
        ("export toy a.tex", "a-pictures.pdf"),
        ("export toy a.csv --view rounds", "a.csv"),
        *((f"export toy a.{ending}", f"a.{ending}") for ending in ("csv", "png", "svg", "pdf", "gif")),
    ],
)
def test_another_file_needs_replace_and_our_own_does_not(refused, line, theirs):
    Path(theirs).write_text("a,b\n1,2\n")
    message = refused(line)
    assert theirs in message and "--replace" in message
    run(f"{line} --replace")
    assert Path(theirs).read_bytes() != b"a,b\n1,2\n"
    run(f"{line} --language zh")
    run(line)


def test_a_picture_from_another_program_is_kept(refused):
    for name in ("a.png", "a.gif", "a.pdf"):
        Image.new("P", (9, 9)).save(name)
        assert "--replace" in refused(f"export toy {name}")


@pytest.mark.parametrize("name", ["a.html", "a.tex", "a.svg"])
def test_an_edited_export_is_kept_but_other_line_ends_are_no_edit(refused, name):
    line, path = f"export toy {name}", Path(name)
    run(line)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    run(line)
    written = path.read_bytes()
    for edited in (written.replace(b"Round", b"Step"), written + b"My notes\n"):
        path.write_bytes(edited)
        assert "--replace" in refused(line)
    path.write_bytes(b"".join(written.splitlines(keepends=True)[:-1]))  # as 0.1.0 wrote it, with no checksum
    run(line)


def test_the_table_that_a_project_came_from_is_kept_even_if_it_began_as_an_export(refused):
    run("export toy data.csv")
    run("export toy data.csv --rounds 1")
    run("train data.csv --save p.adaviz")
    assert "--replace" in refused("export p.adaviz data.csv --view rounds")
    assert "--replace" in refused("export xor4 data.csv")
    path = Path("data.csv")
    path.write_bytes(path.read_bytes().replace(b"\n1,1.0,5.0,", b"\n1,1.5,5.0,"))
    assert "--replace" in refused("export toy data.csv")
    assert "the data came from" in refused("export data.csv data.csv --replace")


def test_a_table_of_rounds_is_replaced_until_notes_are_added(refused):
    for preset in ("residuals", "iris", "moons", "toy"):
        run(f"export {preset} a.csv --view rounds")
    path = Path("a.csv")
    path.write_bytes(path.read_bytes().replace(b"\r\n", b",note\r\n"))
    assert "--replace" in refused("export toy a.csv --view rounds")
