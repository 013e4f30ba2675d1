"""A program that turns a workbook, .npz or .mat file into plain rows. `binary` runs it in a process of its own.

The libraries behind it allocate whatever a file declares, and abort if they cannot. It imports nothing of adaviz,
so that it starts quickly. It writes marshalled records, each a dict of some fields of `binary.Unpacked`.
"""

import io
import marshal
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

OLE, ZIP, MAT = b"\xd0\xcf\x11\xe0", b"PK\x03\x04", b"MATLAB "
CELLS_AT_ONCE = 50_000

Record = dict[str, Any]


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

    yield {"is_workbook": True}
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    yield {"sheets": tuple(book.sheet_names)}
    if wanted:
        names = [name for name in book.sheet_names if name == wanted][:1]
    else:
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    filled = [sheet for sheet in sheets if sheet.height]
    tables = [sheet for sheet in filled if min(sheet.height, sheet.width) > 1] or filled
    yield {"candidate_sheets": tuple(sheet.name for sheet in tables)}
    if len(tables) == 1:
        sheet = tables[0]
        height = sheet.end[0] + 1 if sheet.end else 0
        yield {"height": height, "width": sheet.width}
        if height * sheet.width <= most_cells:
            yield from _blocks(map(_plain, sheet.iter_rows()), sheet.width)


def _plain(row: list[Any]) -> list[float | str]:
    if row.count("") == len(row):
        return []
    return [cell if type(cell) is float else str(cell) for cell in row]


def _arrays(arrays: Any, most_cells: int) -> Iterator[Record]:
    """X and y, or X_train and y_train followed by X_test and y_test, or the only two arrays that fit."""
    names = {name.lower().replace("_", ""): name for name in sorted(arrays, reverse=True) if name[:1] != "_"}
    yield {"array_names": tuple(sorted(names.values()))}
    splits = [split for split in ("", "train", "test") if {f"x{split}", f"y{split}"} <= names.keys()]
    if "" in splits:
        splits = [""]
    if not splits:
        pairs = _pairings(arrays, [*names.values()])
        if len(pairs) != 1:
            return
        yield {"pairing": pairs[0]}
        splits, names = [""], dict(zip("xy", pairs[0], strict=True))

    points, labels = {}, {}
    for split in splits:
        x, y = arrays[names[f"x{split}"]], arrays[names[f"y{split}"]]
        if x.ndim == 2 and x.shape[0] * x.shape[1] > most_cells:
            yield {"height": x.shape[0], "width": x.shape[1]}
            return
        y = _dense(y)
        x = _row_for_each_label(_dense(x), y.size)
        is_matrix = x.ndim == 2 and x.dtype.kind in "biuf"
        if not (is_matrix and len(x) == y.size == max(y.shape, default=0)):
            yield {"wrong_shapes": (x.shape, y.shape)}
            return
        points[split], labels[split] = x, _labels(y)

    features, has_test = points[splits[0]].shape[1], len(splits) > 1
    yield {"features": features, "has_test": has_test}
    yield {"height": sum(map(len, points.values())), "width": features + len(splits)}
    for split in splits:
        mark = [split] if has_test else []
        labelled = zip(points[split], labels[split], strict=True)
        rows = ([*point.astype(float).tolist(), label, *mark] for point, label in labelled)
        yield from _blocks(rows, features + 1)


def _pairings(arrays: Any, names: list[str]) -> list[tuple[str, str]]:
    """Each matrix of numbers, with each vector that has an entry for each of its rows."""
    rows, lengths = {}, {}
    for name in names:
        array = arrays[name]
        sizes = [size for size in getattr(array, "shape", ()) if size > 1]
        if len(sizes) == 1:
            lengths[name] = sizes[0]
        elif len(sizes) == 2 and array.dtype.kind in "biuf":
            rows[name] = sizes[0]
    return [(x, y) for x in rows for y in lengths if rows[x] == lengths[y]]


def _dense(array: Any) -> Any:
    if hasattr(array, "toarray"):
        return array.toarray()
    return array


def _row_for_each_label(x: Any, label_count: int) -> Any:
    if x.ndim == 1:
        x = x[:, None]
    if x.ndim == 2 and len(x) != label_count == x.shape[1]:  # a column for each point is common in MATLAB
        return x.T
    return x


def _labels(y: Any) -> list[float | str]:
    import numpy as np

    cells = [np.ravel(cell)[0] for cell in y.ravel()]  # MATLAB wraps each word in an array
    return [float(cell) if cell.dtype.kind in "biuf" else cell.astype(str).item() for cell in cells]


def _blocks(rows: Iterator[list[float | str]], width: int) -> Iterator[Record]:
    while block := list(islice(rows, CELLS_AT_ONCE // width + 1)):
        yield {"block": marshal.dumps(block)}


def main() -> None:
    most_cells, sheet = marshal.load(sys.stdin.buffer)
    data = sys.stdin.buffer.read()
    try:
        for record in read(data, sheet, most_cells):
            marshal.dump(record, sys.stdout.buffer)
            sys.stdout.buffer.flush()  # the process may be killed at any moment
    except Exception as error:  # damage shows as almost any class, in each of the libraries
        marshal.dump({"error": type(error).__name__, "error_text": str(error)}, sys.stdout.buffer)


if __name__ == "__main__":
    main()
