"""Telling the pictures and handouts that adaviz wrote, and nobody has changed since, from all other files."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from adaviz.files.disk import same_file
from adaviz.files.project import is_project
from adaviz.files.tables.wording import quoted_list
from adaviz.language import _, ngettext

CREATOR = "adaviz"
GIF_COMMENT = b"\x21\xfe\x06adaviz\x00"
_HEAD_BYTES = 4096
_COMMENTS = {".html": "<!-- {} -->\n", ".svg": "<!-- {} -->\n", ".tex": "% {}\n", ".py": "# {}\n"}
_SEAL = "Written by adaviz, checksum "
# How each format begins. Text that has no checksum is from version 0.1.0.
_HEADS = {
    ".png": rb"\x89PNG.*tEXtSoftware\x00adaviz",
    ".gif": rb"GIF89a.*" + re.escape(GIF_COMMENT),
    ".pdf": rb"%PDF.*/Creator \((\xfe\xff\x00a\x00d\x00a\x00v\x00i\x00z|adaviz)\).*/Producer \([^)]*Q\x00?t",
    ".svg": rb"<\?xml.*<title>adaviz</title>\s*<desc>Generated with Qt</desc>",
    ".html": rb"<!DOCTYPE html>.*\narticle \+ article \{ break-before: page; margin-top: 4rem; \}",
    ".tex": rb"% Compiles with pdflatex or xelatex\. Keep \S+ beside this file\.",
}


def sealed(text: str, suffix: str) -> bytes:
    """With a checksum in a last comment, by which a later edit shows."""
    body = text.encode()
    return body + _seal(body, suffix)


def _is_own(path: Path) -> bool:
    suffix = path.suffix.lower()
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            known = suffix in _HEADS and bool(re.match(_HEADS[suffix], head, re.DOTALL))
            whole = head + file.read() if known or suffix in _COMMENTS else b""
    except OSError:
        return False
    if suffix == ".pdf":
        return whole.count(b"%%EOF") == 1  # annotations are appended, with an end of their own
    if suffix not in _COMMENTS or _SEAL.encode() not in whole:
        return known
    *lines, last = whole.replace(b"\r\n", b"\n").splitlines(keepends=True)  # git may change line ends
    return last == _seal(b"".join(lines), suffix)


def holds_something(path: Path) -> bool:
    with suppress(OSError):  # writing will say what is wrong
        return path.is_file() and path.stat().st_size > 0
    return False


def foreign_among(paths: Iterable[Path]) -> list[Path]:
    """The pictures and handouts that may not be replaced without the user's word."""
    return [path for path in paths if holds_something(path) and not _is_own(path)]


def foreign_notice(paths: Sequence[Path]) -> str:
    return ngettext(
        "{names} already exists, and may hold work or data that would be lost.",
        "{names} already exist, and may hold work or data that would be lost.",
        len(paths),
        names=quoted_list([path.name for path in paths]),
    )


def require_replaceable(paths: Iterable[Path], source: Path | None) -> None:
    """No export takes the place of a project, or of `source`, even at the user's word."""
    for path in paths:
        if source and same_file(path, source):
            raise ValueError(_("{name} is the file the data came from. Choose another name.", name=path.name))
        if is_project(path):  # whatever it is called
            raise ValueError(_("{name} is a project. Choose another name.", name=path.name))


def _seal(body: bytes, suffix: str) -> bytes:
    checksum = crc32(body.replace(b"\r\n", b"\n"))
    return _COMMENTS[suffix].format(f"{_SEAL}{checksum:08x}").encode()
