"""The one way of starting a child process, with real children."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile

import psutil
import pytest

import adaviz
from adaviz.locate import config_folder
from adaviz.processes import run_python, start_python


def run(code, limit=100_000_000, while_waiting=lambda: None):
    before = psutil.Process().children()
    with TemporaryFile() as given, TemporaryFile() as output:
        given.write(b"given")
        given.seek(0)
        try:
            ended_well = run_python(
                ["-c", code], stdin=given, stdout=output, memory_limit=limit, while_waiting=while_waiting
            )
        finally:
            assert psutil.Process().children() == before
        output.seek(0)
        return ended_well, output.read(5)


def test_the_child_is_the_real_interpreter_with_our_packages_and_the_given_environment():
    code = "import os, sys; print(os.getpid(), ascii(sys.prefix), os.environ['GIVEN'], sep='\\n')"
    with start_python(
        ["-c", code],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        environment=os.environ | {"GIVEN": "1"},
    ) as child:
        assert child.stdout.read().decode().splitlines() == [str(child.pid), ascii(sys.prefix), "1"]


def test_it_runs_from_one_file_into_another():
    assert run("print(input().upper())") == (True, b"GIVEN")
    assert run("raise SystemExit(3)") == (False, b"")


@pytest.mark.parametrize("greed", ["held = b'x' * 150_000_000", "os.ftruncate(1, 150_000_000)"])
def test_too_much_memory_or_output_ends_it(greed):
    assert not run(f"import os, time; {greed}; time.sleep(30)")[0]


def test_an_interrupt_ends_it():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("import time; time.sleep(30)", while_waiting=interrupt)


def test_no_other_module_starts_a_process():
    package = Path(adaviz.__file__).parent
    ways = (b"Popen(", b"subprocess.run(", b"QProcess", b"import multiprocessing")
    starters = [path.name for path in package.rglob("*.py") if any(way in path.read_bytes() for way in ways)]
    assert starters == ["processes.py"]


@pytest.mark.parametrize(
    ("platform", "chosen", "folder"),
    [("linux", "", ".config"), ("darwin", "", ".config"), ("win32", "", "roaming"), ("win32", "own", "own")],
)
def test_the_configuration_folder(tmp_path, monkeypatch, platform, chosen, folder):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path / "roaming"))
    monkeypatch.setenv("XDG_CONFIG_HOME", chosen and str(tmp_path / chosen))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert config_folder() == tmp_path / folder / "adaviz"
