"""Workbooks, .npz and .mat files, unpacked in another process so that no file can take this one down."""

import marshal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from tempfile import TemporaryFile

from adaviz.core.labels import label_name
from adaviz.core.progress import Progress
from adaviz.files.tables import unpacking
from adaviz.files.tables.cells import decimal_mark
from adaviz.files.tables.errors import (
    MAX_CELLS,
    MAX_COLUMNS,
    Ambiguous,
    NotATable,
    TableError,
    check_size,
    quoted,
    quoted_list,
)
from adaviz.files.tables.grid import HEAD_ROWS, Declaration, Grid, escaped
from adaviz.files.tables.options import ReadOptions, resolve
from adaviz.language import _, sentences
from adaviz.processes import run_python

SIGNATURES = (unpacking.ZIP, unpacking.OLE, unpacking.MAT)
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"  # such a file's first entry, never compressed


@dataclass(frozen=True)
class Unpacked:
    """What `unpacking` found, as far as it got."""

    blocks: list[bytes]  # each a marshalled list of rows
    height: int = 0
    width: int = 0
    error: str = ""  # the name of the exception's class
    error_text: str = ""
    # Of a workbook:
    is_workbook: bool = False
    sheets: tuple[str, ...] = ()
    candidate_sheets: tuple[str, ...] = ()  # those that could hold the table
    # Of arrays:
    array_names: tuple[str, ...] = ()
    pairing: tuple[str, ...] = ()  # the names of the arrays that stand in for X and y
    wrong_shapes: tuple[tuple[int, ...], ...] = ()  # of X and y, where they make no table
    features: int | None = None  # None where there are no X and y
    has_test: bool = False

    def rows(self) -> Iterator[list[float | str]]:
        for block in self.blocks:
            yield from marshal.loads(block)


def open_binary(data: bytes, memory: int, options: ReadOptions, progress: Progress) -> Grid:
    """The file's cells as tab-separated lines. `memory` is the most bytes that unpacking may take."""
    unpacked = _unpack(data, options.sheet, memory, progress)
    sheets = unpacked.sheets
    if options.sheet and sheets and options.sheet not in sheets:  # a number, or another spelling
        options = replace(options, sheet=sheets[resolve(options.sheet, sheets, "sheet")])
        unpacked = _unpack(data, options.sheet, memory, progress)
    if unpacked.error:
        raise _refusal(unpacked, data, memory)
    if sheets and (unpacked.height * unpacked.width > MAX_CELLS or unpacked.width > MAX_COLUMNS):
        problem = _(
            "The sheet spans too many cells to read: {rows:,} rows by {columns:,} columns.",
            rows=unpacked.height,
            columns=unpacked.width,
        )
        raise _with_stray_cell_advice(problem)
    check_size(unpacked.height, unpacked.width)

    # Number cells are written out with the mark that any numbers stored as text use.
    texts = (cell for row in islice(unpacked.rows(), HEAD_ROWS) for cell in row if isinstance(cell, str))
    decimal = options.decimal or decimal_mark(texts)

    def written(cell: float | str) -> str:
        if isinstance(cell, float):
            return label_name(cell).replace(".", decimal or ".")
        return escaped(cell)

    def lines() -> Iterator[str]:
        return ("\t".join(map(written, row)) for row in unpacked.rows())

    grid = Grid(lines, unpacked.height, "\t", replace(options, decimal=decimal), unit="row", sheets=sheets)
    if unpacked.is_workbook:
        return _of_sheet(grid, unpacked.candidate_sheets)
    return _of_arrays(grid, unpacked)


def _unpack(data: bytes, sheet: str | None, memory: int, progress: Progress) -> Unpacked:
    with TemporaryFile() as request, TemporaryFile() as records:
        request.writelines([marshal.dumps((MAX_CELLS, sheet)), data])
        request.seek(0)
        ended_well = run_python(
            ["-P", unpacking.__file__],
            stdin=request,
            stdout=records,
            memory_limit=memory,
            while_waiting=lambda: progress(0),
        )
        records.seek(0)
        found: unpacking.Record = {}
        blocks: list[bytes] = []
        with suppress(EOFError):
            found |= marshal.load(records)  # the kind of file, which is all that counts of a failure
            while ended_well:
                record = marshal.load(records)
                if "block" in record:
                    blocks.append(record["block"])
                else:
                    found |= record
    if not ended_well:  # it passed the limit, or a library aborted for lack of memory
        found["error"] = "MemoryError"
    return Unpacked(blocks, **found)


def _of_sheet(grid: Grid, candidates: tuple[str, ...]) -> Grid:
    if not candidates:
        raise TableError(_("The table is empty."))
    if len(candidates) > 1:
        message = _("The sheets {names} could each hold the table.", names=quoted_list(candidates))
        raise Ambiguous(message, "sheet", candidates)
    grid = replace(grid, options=replace(grid.options, sheet=candidates[0]))
    if len(grid.sheets) == 1:
        return grid
    return replace(grid, notes=(_("Read the sheet {name}.", name=quoted(candidates[0])),))


def _of_arrays(grid: Grid, unpacked: Unpacked) -> Grid:
    if unpacked.wrong_shapes:
        message = _(
            "X must be numbers in rows by features, and y one label for each row. Their shapes are {x} and {y}."
        )
        x_shape, y_shape = unpacked.wrong_shapes
        raise TableError(message.format(x=x_shape, y=y_shape))
    if unpacked.features is None:
        names = quoted_list(unpacked.array_names or ["–"])
        raise NotATable(_("The file needs arrays named X and y. It has {names}.", names=names))
    declared = [Declaration(f"x{j + 1}", numeric=True) for j in range(unpacked.features)]
    declared.append(Declaration("y", role="label"))
    if unpacked.has_test:
        declared.append(Declaration("part"))
    if unpacked.pairing:
        x, y = map(quoted, unpacked.pairing)
        grid = replace(
            grid, notes=(_("Read the array {x} as the features, and {y} as the label.", x=x, y=y),)
        )
    return replace(grid, declared=tuple(declared), may_have_footer=False)


def _refusal(unpacked: Unpacked, data: bytes, memory: int) -> TableError:
    """The unpacker's error, in words for the user."""
    if unpacked.error == "PasswordError":
        return NotATable(_("The workbook is protected by a password. Save a copy without one."))
    if data.startswith(b"MATLAB 7.3"):
        return NotATable(_("MATLAB's format 7.3 is not read. Save the file with the option -v7."))
    if "allow_pickle" in unpacked.error_text:
        message = _(
            "The file holds Python objects, which are unsafe to load. Save X as numbers, and y as numbers or text."
        )
        return NotATable(message)
    out_of_memory = "MemoryError" in unpacked.error
    # Of an .ods sheet that passes a limit of its own, calamine reports only that it cannot tell the format.
    if unpacked.is_workbook and (out_of_memory or _ODS_TYPE in data[:200]):
        return _with_stray_cell_advice(_("A sheet spans too many cells to read, or the workbook is damaged."))
    if out_of_memory:
        message = _("The file is damaged, or takes more than {limit:,} MB to unpack.")
        return TableError(message.format(limit=memory // 10**6))
    return NotATable(_("This is not a table: it is a damaged workbook, or some other archive."))


def _with_stray_cell_advice(problem: str) -> TableError:
    """A sheet is read as the whole rectangle around its cells, so one far-away cell can make it too large."""
    advice = _(
        "One stray cell far from the table can cause this. Copy only the table into a new workbook, and open that."
    )
    return TableError(sentences(problem, advice))
