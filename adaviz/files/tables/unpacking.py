"""A program that turns a workbook, .npz or .mat file into plain rows. `binary` runs it in a process of its own.

The libraries behind it allocate whatever a file declares, and abort if they cannot. It imports nothing of adaviz,
so that it starts quickly. Records are marshalled, and each is a kind followed by its fields.
"""

import io
import marshal
import re
import sys
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any
from zipfile import ZipFile

OLE, ZIP, MAT = b"\xd0\xcf\x11\xe0", b"PK\x03\x04", b"MATLAB "
CELLS_AT_ONCE = 50_000

Record = tuple[Any, ...]
Place = tuple[int, int]  # a cell's row and column, from 1


def read(data: bytes, sheet: str | None, most_cells: int) -> Iterator[Record]:
    if data.startswith(MAT):
        from scipy.io import loadmat

        return _arrays(loadmat(io.BytesIO(data), spmatrix=False), most_cells)
    if data.startswith(ZIP) and all(name.endswith(".npy") for name in ZipFile(io.BytesIO(data)).namelist()):
        import numpy as np

        return _arrays(np.load(io.BytesIO(data), allow_pickle=False), most_cells)
    return _workbook(data, sheet, most_cells)


def _workbook(data: bytes, wanted: str | None, most_cells: int) -> Iterator[Record]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    yield "sheets", book.sheet_names
    if wanted:
        names = [wanted] if wanted in book.sheet_names else []
    else:
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    filled = [sheet for sheet in sheets if sheet.height]
    tables = [sheet for sheet in filled if min(sheet.height, sheet.width) > 1] or filled
    yield "tables", [sheet.name for sheet in tables]
    if len(tables) == 1:
        sheet = tables[0]
        height = sheet.end[0] + 1 if sheet.end else 0
        yield "size", height, sheet.width
        if height * sheet.width <= most_cells:
            yield from _blocks(map(_plain, sheet.iter_rows()), sheet.width)


def _plain(row: list[Any]) -> list[float | str]:
    if row.count("") == len(row):
        return []
    return [cell if type(cell) is float else str(cell) for cell in row]


def _arrays(arrays: Any, most_cells: int) -> Iterator[Record]:
    """X and y, or X_train and y_train followed by X_test and y_test."""
    import numpy as np

    names = {name.lower().replace("_", ""): name for name in sorted(arrays, reverse=True) if name[:1] != "_"}
    parts = [part for part in ("", "train", "test") if {f"x{part}", f"y{part}"} <= names.keys()]
    parts = parts[:1] if "" in parts else parts
    yield "arrays", sorted(names.values())
    tables = []
    for part in parts:
        x, y = arrays[names[f"x{part}"]], arrays[names[f"y{part}"]]
        if x.ndim == 2 and x.shape[0] * x.shape[1] > most_cells:
            yield "size", *x.shape
            return
        x, y = (array.toarray() if hasattr(array, "toarray") else array for array in (x, y))
        x = x[:, None] if x.ndim == 1 else x
        if x.ndim == 2 and len(x) != y.size == x.shape[1]:  # a column for each point is common in MATLAB
            x = x.T
        if x.ndim != 2 or x.dtype.kind not in "biuf" or not len(x) == y.size == max(y.shape, default=0):
            yield "shapes", x.shape, y.shape
            return
        cells = [np.ravel(cell)[0] for cell in y.ravel()]  # MATLAB wraps each word in an array
        labels = [float(cell) if cell.dtype.kind in "biuf" else cell.astype(str).item() for cell in cells]
        tables.append((x, labels, part))
    if tables:
        width = tables[0][0].shape[1]
        yield "columns", width, len(tables) > 1
        yield "size", sum(len(x) for x, _y, _part in tables), width + len(tables)
        for x, y, part in tables:
            mark = [part] if len(tables) > 1 else []
            rows = ([*row.astype(float).tolist(), label, *mark] for row, label in zip(x, y, strict=True))
            yield from _blocks(rows, width + 1)


def _blocks(rows: Iterator[list[float | str]], width: int) -> Iterator[Record]:
    while block := list(islice(rows, CELLS_AT_ONCE // width + 1)):
        yield "rows", marshal.dumps(block)


def farthest(data: bytes) -> Iterator[Record]:
    """The filled cell with the largest rectangle above and left of it, found without making that rectangle."""
    row, column = max(_places(data), key=lambda place: place[0] * place[1])
    yield "cell", row, column


def _places(data: bytes) -> Iterator[Place]:
    if data.startswith(OLE):
        import xlrd

        for sheet in xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO()):
            yield from ((row + 1, sheet.row_len(row)) for row in range(sheet.nrows))
        return
    archive = ZipFile(io.BytesIO(data))
    for name in archive.namelist():
        if name == "content.xml":
            yield from _ods_places(archive.read(name))
        elif re.fullmatch(r"xl/worksheets/[^/]*\.bin", name):
            yield from _xlsb_places(archive.read(name))
        elif name.startswith("xl/worksheets/"):
            for cell in re.finditer(rb'c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>\s*<(?!/)', archive.read(name)):
                yield int(cell[2]), reduce(lambda number, letter: 26 * number + letter - 64, cell[1], 0)


def _ods_places(xml: bytes) -> Iterator[Place]:
    row = column = 0
    for tag in re.finditer(rb"<table:(table|table-row|(?:covered-)?table-cell)((?:\s[^>]*)?)/?>", xml):
        repeated = re.search(rb'-repeated="(\d+)"', tag[2])
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in tag[2]:
                yield row, column


def _xlsb_places(data: bytes) -> Iterator[Place]:
    """Record 0 starts a row, and 2 to 11 are filled cells. Each begins with its index."""
    stream, row = io.BytesIO(data), 0

    def number() -> int:
        value = shift = 0
        while (byte := int.from_bytes(stream.read(1))) > 127:
            value, shift = value | (byte - 128) << shift, shift + 7
        return value | byte << shift

    while stream.tell() < len(data):
        kind = number()
        index = int.from_bytes(stream.read(number())[:4], "little") + 1
        if kind == 0:
            row = index
        elif 2 <= kind <= 11:
            yield row, index


def main() -> None:
    job, most_cells, sheet = marshal.load(sys.stdin.buffer)
    data = sys.stdin.buffer.read()
    try:
        for record in read(data, sheet, most_cells) if job == "read" else farthest(data):
            marshal.dump(record, sys.stdout.buffer)
    except Exception as error:  # damage shows as almost any class, in each of the libraries
        marshal.dump(("error", type(error).__name__, str(error)), sys.stdout.buffer)


if __name__ == "__main__":
    main()
