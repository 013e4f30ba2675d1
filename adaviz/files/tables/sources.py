"""From a file or pasted text to a grid, by its content. The suffix serves only to explain a refusal."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path

from adaviz.core.progress import Progress
from adaviz.files.disk import read_whole
from adaviz.files.tables import binary, declared
from adaviz.files.tables.errors import (
    MAX_BYTES,
    MAX_LINE_LENGTH,
    MAX_LINES,
    Ambiguous,
    NotATable,
    check_size,
    most_unpacked,
)
from adaviz.files.tables.foreign import refusal_by_suffix
from adaviz.files.tables.grid import SPACES, Grid, separated
from adaviz.files.tables.options import DATE_ORDERS, MISSING_CHOICES, ReadOptions
from adaviz.language import N_, _

COMMON_ENCODINGS = ("utf-8", "gb18030", "cp1252", "utf-16", "big5", "shift_jis", "cp949", "cp1251")
# What Excel and Notepad write, by chardet's names. Among all that it knows, a few short names fit too many.
_CODE_PAGES = {
    **{name: name for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    **{name: name for name in ("gb18030", "cp932", "cp949", "big5", "cp874")},
    **{f"windows-{page}": f"cp{page}" for page in range(1250, 1259)},
    # chardet 5 names the standards that these extend.
    **{"ascii": "utf-8", "utf-16le": "utf-16-le", "utf-16be": "utf-16-be", "gb2312": "gb18030"},
    **{"shift_jis": "cp932", "tis-620": "cp874", "iso-8859-1": "cp1252", "iso-8859-9": "cp1254"},
}
_GZIP = b"\x1f\x8b"
_CHUNK = 2**16
_CONTROL = re.compile(rb"[\x00-\x08]")
_MARKUP = re.compile(r'\s*(\{\s*"|\[\s*[\[{]|<\?xml|<!doctype|<html|<svg|%PDF|\{\\rtf)', re.IGNORECASE)
NOT_A_TABLE = N_("This is not a table: it should be CSV or similar text, a workbook, ARFF or libsvm.")


def open_grid(source: Path | str, options: ReadOptions, progress: Progress) -> Grid:
    if options.decimal not in (None, ".", ","):
        raise Ambiguous(_("The decimal mark must be a point or a comma."), "decimal", ".,")
    if options.missing not in (None, *MISSING_CHOICES):
        raise Ambiguous(
            _("Missing values can be filled or dropped: fill or drop."), "missing", MISSING_CHOICES
        )
    if options.dates not in (None, *DATE_ORDERS):
        raise Ambiguous(_("The order of dates must be day-first or month-first."), "dates", DATE_ORDERS)
    if isinstance(source, str):
        return _text_grid(source.encode(errors="replace"), "utf-8", options, progress)
    data, refusal = _contents(source), refusal_by_suffix(source)
    try:
        return _file_grid(data, options, progress, suspect=bool(refusal))
    except NotATable as error:
        if refusal:  # only now, since a table may have any name: some courses call their text files .dta
            raise NotATable(refusal) from error
        raise


def _file_grid(data: bytes, options: ReadOptions, progress: Progress, *, suspect: bool) -> Grid:
    memory = most_unpacked(len(data))
    if data.startswith(_GZIP):
        data = _unzipped(data, min(memory, MAX_BYTES), progress)
    if data.startswith(binary.SIGNATURES):
        return binary.open_binary(data, memory, options, progress)
    if suspect and 0 in data[:_CHUNK]:  # some code page would make text of it
        raise NotATable(_(NOT_A_TABLE))
    encoding = options.encoding or _encoding(data)
    grid = _text_grid(data, encoding, replace(options, encoding=encoding), progress)
    if options.encoding or encoding.startswith("utf"):
        return grid
    return replace(grid, notes=(_("Read the text as {encoding}.", encoding=encoding), *grid.notes))


def _contents(path: Path) -> bytes:
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where the folder above may not be read
        raise NotATable(_("{file} is a folder, not a table.", file=path))
    return read_whole(path, MAX_BYTES, NotATable)


def _unzipped(data: bytes, limit: int, progress: Progress) -> bytes:
    stream, unzipped = gzip.GzipFile(fileobj=io.BytesIO(data)), io.BytesIO()
    while unzipped.tell() <= limit:
        progress(0)
        try:
            if not unzipped.write(stream.read(16 * _CHUNK)):
                return unzipped.getvalue()
        except (OSError, EOFError, zlib.error) as error:
            raise NotATable(_("The compressed file is damaged or incomplete.")) from error
    raise NotATable(
        _("The file is damaged, or takes more than {limit:,} MB to unpack.", limit=limit // 10**6)
    )


def _encoding(data: bytes) -> str:
    sample = b"".join(islice(_lines_showing_encoding(data), 1000))
    with suppress(UnicodeDecodeError):
        if "\0" not in sample.decode():  # chardet takes longer to load than such a file to read
            return "utf-8"
    import chardet

    # chardet 5, which Colab has, gives no weight to a few Chinese characters until they are repeated.
    guesses = [
        (guess["confidence"], _CODE_PAGES[name])
        for text in (sample[:_CHUNK], (sample * 2)[:_CHUNK])
        for guess in chardet.detect_all(text, ignore_threshold=True)
        if (name := str(guess["encoding"]).lower()) in _CODE_PAGES
    ]
    encoding = max(guesses, key=itemgetter(0), default=(0, ""))[1]
    start = data[:_CHUNK]
    is_binary = not encoding.startswith("utf") and len(_CONTROL.findall(start)) > len(start) / 50
    if not encoding or is_binary:
        raise NotATable(_(NOT_A_TABLE))
    return encoding


def _lines_showing_encoding(data: bytes) -> Iterator[bytes]:
    """Those beyond ASCII, or with the zeros of UTF-16. Rows of numbers would drown the few words that show the encoding."""
    stream = io.BytesIO(data)
    while chunk := stream.read(_CHUNK) + stream.readline(_CHUNK):
        if not chunk.isascii() or 0 in chunk:
            yield from (line for line in io.BytesIO(chunk) if not line.isascii() or line.count(0) > 1)


def _text_grid(data: bytes, encoding: str, options: ReadOptions, progress: Progress) -> Grid:
    def lines() -> Iterator[str]:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding)
        return chain([stream.readline().removeprefix("\ufeff")], stream)

    grid = Grid(lines, _count_lines(data, encoding), SPACES, options)
    if _MARKUP.match("".join(islice(lines(), 3))):
        raise NotATable(_(NOT_A_TABLE))
    return declared.arff(grid) or declared.libsvm(grid, progress) or declared.orange(separated(grid))


def _count_lines(data: bytes, encoding: str) -> int:
    """In slices, because one long call would hold up other threads."""
    count, last = 0, ""
    try:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding)
        while count <= MAX_LINES and (text := stream.read(MAX_LINE_LENGTH)):
            if len(text) == MAX_LINE_LENGTH and "\n" not in text:
                raise NotATable(
                    _("This is not a table: a line has over {limit:,} characters.", limit=MAX_LINE_LENGTH)
                )
            count, last = count + text.count("\n"), text[-1]
    except (LookupError, UnicodeError) as error:
        raise Ambiguous(
            _("The file cannot be read as {encoding} text.", encoding=encoding), "encoding", COMMON_ENCODINGS
        ) from error
    count += last != "\n"
    check_size(count)
    return count
