"""The points and the rounds as CSV that a spreadsheet opens correctly."""

import csv
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from io import StringIO
from pathlib import Path
from typing import ClassVar

import numpy as np

from adaviz.core.arrays import Array
from adaviz.core.frame import Frame
from adaviz.core.progress import Progress
from adaviz.drawing.devices import Size
from adaviz.explain.columns import Column, point_columns, round_columns, spreadsheet_rows
from adaviz.features.export.export import Export, ExportView, Format, start_of
from adaviz.files.authorship import record_csv
from adaviz.files.disk import replacing
from adaviz.files.tables.names import PREDICTION
from adaviz.language import N_, _


def point_table(frame: Frame) -> list[Column]:
    """The data under its own names, then what the run makes of each point. `find_export` reads it back."""
    dataset, run = frame.dataset, frame.run
    by_key = {column.key: column for column in point_columns(frame, range(len(dataset.features)))}

    def predictions() -> Array:
        if not frame.combined:
            return np.full(len(dataset), np.nan)
        return run.choices(frame.scores, frame.combined) if run.classes else frame.scores

    def label(_row: int, index: int) -> str:
        return dataset.class_names[int(index)]

    target = replace(by_key["target"], title=dataset.target_name, show=label)
    output = replace(by_key["output"], show=label) if by_key["output"].words else by_key["output"]
    return [
        by_key["row"],
        *(replace(by_key[f"x{index}"], title=name) for index, name in enumerate(dataset.features)),
        target,
        replace(by_key["row"], title=_("held out"), values=cache(lambda: dataset.held_out.astype(int))),
        by_key["before"],
        by_key["after"],
        output,
        *([by_key["score"]] if len(dataset.classes) == 2 else []),  # otherwise it is the prediction
        by_key["margin"],
        replace(target, title=PREDICTION, values=cache(predictions)),
    ]


class TableExport(Export):
    title = N_("Table")
    formats: ClassVar = {
        ".csv": Format("CSV", N_("Every figure in full, for a spreadsheet. The preview is its first rows."))
    }
    views: ClassVar = {
        "points": ExportView(N_("Points and weights"), ("round", "phase")),
        "rounds": ExportView(N_("Rounds"), ("round",), spans_rounds=True),
    }

    @property
    def _row_count(self) -> int:
        return self.display.frame.t if self.view.spans_rounds else len(self.display.dataset)

    def table_rows(self) -> Iterable[list[str]]:
        display, rows = self.display, range(self._row_count)
        if self.view.spans_rounds:
            return spreadsheet_rows(round_columns(display.run, display.doubled_alpha), rows)
        return spreadsheet_rows(point_table(display.frame), rows)

    def preview(self, room: Size) -> str:
        return start_of(_csv_line(cells) for cells in self.table_rows())

    def write_files(self, path: Path, progress: Progress) -> None:
        count = max(self._row_count, 1)
        # Without the byte order mark, Excel would read UTF-8 as a local code page.
        with replacing(path) as temporary, temporary.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            for index, cells in enumerate(self.table_rows()):
                writer.writerow(cells)
                progress(index / count)
        record_csv(path)


def _csv_line(cells: list[str]) -> str:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
