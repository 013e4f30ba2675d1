"""Credits for the folder: each file in it is traced to its package, and that package's licence is copied."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions, version
from pathlib import Path
from string import Template
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
_LICENCE_FILE = re.compile(r"(?i)(licen[sc]e|copying|notice)|\.(cdx|cyclonedx)\.json$")
_MICROSOFT_RUNTIME = re.compile(r"(?i)(vcruntime|msvcp|vcomp|concrt)140\w*\.dll")
# Those that notice.txt refers to, because the wheels come without them.
STANDARD_TEXTS = ("LGPL-3.0", "GPL-3.0", "Apache-2.0", "MIT", "OFL-1.1", "LPPL-1.3c", "ICU", "FTL", "IJG")


class Package(NamedTuple):
    name: str
    version: str
    licence: str
    texts: tuple[Path, ...]


def packages_of(sources: Iterable[Path]) -> list[Package]:
    """Raises LookupError for a file of unknown origin, which must not be handed out."""
    owners = _conda_files() | _wheel_files()
    found = {owners.get(source.resolve()) or _outside_package(source) for source in sources}
    return sorted(found, key=lambda package: package.name.lower())


def _wheel_files() -> dict[Path, Package]:
    owners = {}
    for wheel in distributions():
        site = Path(str(wheel.locate_file(""))).resolve()
        paths = [site / file for file in wheel.files or []]
        texts = tuple(path for path in paths if _is_licence(path))
        owners |= dict.fromkeys(paths, Package(wheel.name, wheel.version, _declared(wheel), texts))
    return owners


def _is_licence(path: Path) -> bool:
    if path.parent.name == "licenses" and path.parents[1].suffix == ".dist-info":
        return True
    return bool(_LICENCE_FILE.search(path.name)) and path.suffix not in (".py", ".pyc")


def _declared(wheel: Distribution) -> str:
    fields = wheel.metadata
    classified = [
        line.split(" :: ")[-1] for line in fields.get_all("Classifier", []) if line.startswith("License")
    ]
    stated = fields.get("License-Expression") or fields.get("License") or ""
    return stated if stated and "\n" not in stated else ", ".join(classified)  # some give the whole text


def _conda_files() -> dict[Path, Package]:
    """Under conda, the libraries that Python links to are packages of their own."""
    owners = {}
    for path in Path(sys.base_prefix).glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        texts = Path(record["extracted_package_dir"]).glob("info/licenses/**/*")
        package = Package(
            record["name"], record["version"], record["license"], tuple(filter(Path.is_file, texts))
        )
        owners |= {Path(sys.base_prefix, file).resolve(): package for file in record["files"]}
    return owners


def _outside_package(source: Path) -> Package:
    standard_library = Path(sysconfig.get_path("stdlib"))
    # A Linux system's own Python has /usr as its prefix, and the rest of /usr is not Python's.
    home = Path(sys.base_prefix) if sys.platform == "win32" else standard_library
    if source.resolve().is_relative_to(home.resolve()) or source.name.startswith("libpython"):
        texts = [*standard_library.glob("LICENSE*"), *Path(sys.base_prefix).glob("LICENSE*")]
        return Package("Python", sys.version.split()[0], "PSF-2.0", tuple(texts))
    if _MICROSOFT_RUNTIME.fullmatch(source.name):
        return Package("Microsoft Visual C++ runtime", "14", "Microsoft's terms for redistributable code", ())
    if shutil.which("dpkg-query") and (package := _debian_package(source.resolve())):
        return package
    raise LookupError(f"No package is known to own {source}, so its licence cannot be credited.")


def _debian_package(path: Path) -> Package | None:
    def query(*words: str) -> str:
        return subprocess.run(["dpkg-query", *words], capture_output=True, text=True).stdout

    # dpkg may know a file in /usr/lib by its older name in /lib.
    owner = query("--search", str(path), str(path).removeprefix("/usr")).partition(": ")[0]
    if not owner:
        return None
    name = owner.partition(":")[0]
    notice = Path("/usr/share/doc", name, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8"))
    texts = notice, *filter(Path.is_file, map(Path, sorted(set(cited))))
    return Package(name, query("--show", "--showformat=${Version}", owner), "see its copyright file", texts)


def copy_texts(package: Package, folder: Path) -> None:
    """A wheel may have many files named LICENSE, so each is named after its folder too where it must be."""
    names = [text.name for text in package.texts]
    for number, text in enumerate(package.texts, 1):
        name = text.name if names.count(text.name) == 1 else f"{number}-{text.parent.name}-{text.name}"
        (folder / package.name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text, folder / package.name / name)


def _font_notice(path: Path) -> str:
    from fontTools.ttLib import TTFont

    with TTFont(path) as font:
        return "\n\n".join(filter(None, map(font["name"].getDebugName, (0, 13))))  # copyright, licence


def write_licences(entries: list[tuple[str, str, str]], folder: Path) -> None:
    """`entries` are PyInstaller's: the name in the folder, the source, and the kind."""
    sources = [
        Path(source)
        for name, source, kind in entries
        # Links and namespace packages have no source, and the other two are Python's and ours.
        if kind != "SYMLINK" and source not in (None, "-") and name not in ("base_library.zip", "entry")
    ]
    packages = [package for package in packages_of(sources) if package.name != "adaviz"]
    for package in packages:
        copy_texts(package, folder)
    standard = Path(distribution("spdx").locate_file("spdx/data"))
    copy_texts(Package("texts", "", "", tuple(standard / f"{name}.txt" for name in STANDARD_TEXTS)), folder)
    for font in sources:
        if font.suffix == ".ttf" and (notice := _font_notice(font)):
            (folder / "texts" / f"{font.stem}.txt").write_text(notice, "utf-8")
    shutil.copyfile(HERE.parent / "data" / "README.md", folder / "example-data.txt")
    notice = Template((HERE / "notice.txt").read_text("utf-8")).substitute(
        version=version("adaviz"),
        qt=version("PySide6-Essentials"),
        packages="\n".join(f"  {each.name} {each.version}: {each.licence}" for each in packages),
    )
    (folder / "README.txt").write_text(notice, "utf-8")
