"""Builds dist/adaviz-VERSION-SYSTEM, a folder that runs with no Python installed, and an archive of it.

Needs only Python itself. The folder is for the system that builds it: Windows, or Linux from Debian or Ubuntu.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / "bundle"
PYTHON = WORK / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# spdx has the licence texts that some wheels leave out, fonttools reads a font's own, and openpyxl is for check.py.
TOOLS = ["pyinstaller>=6.22", "spdx", "fonttools", "openpyxl"]


def python(*arguments: str | Path) -> None:
    subprocess.run([PYTHON, "-B", "-E", *arguments], check=True, cwd=WORK)


def publish(built: Path, dist: Path, name: str) -> list[Path]:
    """Replaces the last build of this name. A zip would lose the links between Linux's libraries."""
    dist.mkdir(exist_ok=True)
    folder = dist / name
    if folder.exists():
        shutil.rmtree(folder)
    shutil.move(built, folder)
    archive = shutil.make_archive(str(folder), "zip" if os.name == "nt" else "gztar", dist, name)
    return [folder, Path(archive)]


def build() -> list[Path]:
    import tomllib  # only after the version check

    # A new environment each time, since PyInstaller takes in any optional library that it finds.
    venv.create(WORK / "venv", clear=True, with_pip=True)
    python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile", ROOT, *TOOLS)
    python("-m", "PyInstaller", "--clean", "--noconfirm", "--log-level", "WARN", HERE / "adaviz.spec")
    built = WORK / "dist" / "adaviz"
    python(HERE / "check.py", built)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    return publish(built, ROOT / "dist", f"adaviz-{version}-{sysconfig.get_platform()}")


def main() -> str | None:
    if sys.argv[1:]:
        return __doc__
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        return "Building needs Python 3.11 or newer. Get it from python.org."
    if sys.platform not in ("win32", "linux"):
        return "The folder can be built only on Windows or Linux. docs/install.md says what a Mac would need."
    print("Building in build/bundle. This takes a few minutes.", flush=True)
    try:
        made = build()
    except (subprocess.CalledProcessError, OSError) as error:
        return f"The build failed: {error}"
    print("Made", *(path.relative_to(ROOT) for path in made), sep="\n  ")
    return None


if __name__ == "__main__":
    sys.exit(main())
