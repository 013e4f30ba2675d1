"""Dates in files: one ordered feature, whose rules name dates."""

import json
from datetime import date, datetime, timedelta

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from adaviz.core.document import Document
from adaviz.core.frame import Cursor, Frame
from adaviz.core.interval import Interval
from adaviz.core.project import Project
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import View
from adaviz.explain.columns import spreadsheet_rows
from adaviz.explain.rules import rule
from adaviz.explain.values import parse_value, pointer_text, threshold_text, value_text, value_ticks
from adaviz.features.export.spreadsheet import point_table
from adaviz.files.project import read_project, write_project
from adaviz.files.tables import Ambiguous, ReadOptions, Schema, TableError, read_matching, read_table

DAYS = [date(2024, 1, 10) + timedelta(3 * step) for step in range(20)]
NUMBERS = [(day - date(1970, 1, 1)).days for day in DAYS]


def table(cells):
    rows = [f'"{cell}",{"late" if 2 * row >= len(cells) else "early"}' for row, cell in enumerate(cells)]
    return "\n".join(["day,label", *rows])


def values(source, **options):
    return read_table(source, ReadOptions(**options)).dataset.points[:, 0].tolist()


@pytest.mark.parametrize(
    "layout",
    [
        *("{:%Y-%m-%d}", "{:%Y/%m/%d}", "{:%d.%m.%Y}", "{:%m/%d/%Y}", "{:%Y-%m-%dT00:00}"),
        *("{:%d %b %Y}", "{:%B %d, %Y}", "{:%a, %d-%b-%Y}", "{0.year}年{0.month}月{0.day}日"),
    ],
)
def test_dates_are_one_feature_and_the_rule_names_one(layout):
    cells = [layout.format(day) for day in DAYS]
    dataset = read_table(table(cells)).dataset
    assert dataset.points[:, 0].tolist() == NUMBERS
    run = train(Document(dataset, Settings()))
    assert rule(run, run.rounds[0].learner) == "early where day ≤ 2024-02-07, else late"


def test_times_zones_and_durations():
    noon = NUMBERS[0] + 0.5
    assert values(table(["1/13/2024 6:00 PM", "2024-01-10 12:00:00.000"])) == [noon + 3.25, noon]
    assert values(table(["2024-01-10T13:00+01:00", "10 Jan 2024 18:00 UTC"])) == [noon, noon + 0.25]
    assert values(table(["3 days 06:00:00", "-1 day, 18:00:00", "12:00:00"])) == [3.25, -0.25, 0.5]
    with pytest.raises(TableError, match=r"Line 3.* with no time zone"):
        values(table(["2024-01-10T13:00Z", "2024-01-11T13:00"]))


def test_more_dates_than_the_parser_keeps_words_with_a_late_gap_and_stray():
    moments = [datetime(2020, 1, 1) + timedelta(hours=6 * step) for step in range(1500)]
    reading = read_table(table([*moments, "NA", "2024-02-30"]))
    assert reading.dataset.points[:, 0].tolist() == [18262 + step / 4 for step in [*range(1500), 749, 749]]
    note = "Read “2024-02-30” in column “day” as missing, since it is not a date: line 1503."
    assert note in reading.highlights


def test_the_order_of_day_and_month_is_never_guessed():
    doubtful = table(["01/02/2024", "03/04/2024"])
    with pytest.raises(Ambiguous, match="“01/02/2024”, which could have the day or the month first") as doubt:
        read_table(doubtful)
    readings = [read_table(doubtful, ReadOptions().choosing("dates", each)) for each in doubt.value.choices]
    firsts = [value_text(each.dataset, 0, each.dataset.points[0, 0]) for each in readings]
    assert firsts == ["2024-02-01", "2024-01-02"]
    assert "Read the dates in column “day” with the day first." in readings[0].notes
    with pytest.raises(Ambiguous, match="“13/02/2024” with the day first, but “02/14/2024”"):
        read_table(table(["13/02/2024", "02/14/2024"]))
    with pytest.raises(Ambiguous):  # the training dates had the year first
        read_matching(doubtful, read_table(table(DAYS)).schema, need_labels=False)


@pytest.mark.parametrize(
    "cells", [["May", "June"], ["1-2", "3-4"], ["1.2.3", "1.2.4"], ["4711-05", "4712-06"]]
)
def test_what_only_resembles_a_date_stays_a_word(cells):
    assert read_table(table(cells * 3)).dataset.origin.levels == (tuple(sorted(cells)),)


def test_short_years_are_named_and_a_label_of_dates_is_classes():
    notes = read_table(table(["1/2/24", "3/4/24"] * 3)).notes
    assert "To use column “day” as dates, write its years with four digits." in notes
    assert read_table("x,class\n1,2024-01-01\n2,2024-06-01").dataset.classes == ("2024-01-01", "2024-06-01")


def test_a_workbook_and_arff(tmp_path):
    book = openpyxl.Workbook()
    for row in [["day", "label"], *([day, "uv"[day.day % 2]] for day in DAYS)]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    assert values(tmp_path / "book.xlsx") == NUMBERS
    for pattern, cell in [("", "2024-01-10T00:00:00"), ("yyyyMMdd", "20240110"), ('"dd/MM/yy"', "10/01/24")]:
        arff = f"@relation r\n@attribute day date {pattern}\n@attribute c {{u,v}}\n@data\n{cell},u\n?,u"
        assert values(arff) == NUMBERS[:1] * 2


def test_a_saved_project_reads_new_dates_alike(tmp_path):
    document = Document(read_table(table([f"{day:%d/%m/%Y}" for day in DAYS])).dataset, Settings())
    path = tmp_path / "days.adaviz"
    write_project(path, Project(document, View.whole(document), Cursor()))
    dataset = read_project(path).document.dataset
    assert dataset.origin == document.dataset.origin
    new = read_matching("day\n01/02/2024\n2024-01-10\nsoon", Schema.of(dataset), need_labels=False)
    assert new.points[:, 0].tolist() == [NUMBERS[0] + 22, NUMBERS[0], NUMBERS[9]]

    saved = json.loads(path.read_text())
    saved["data"]["table"]["scales"][0]["kind"] = "ordered"
    path.write_text(json.dumps(saved))
    with pytest.raises(ValueError, match=r"data.table.scales\[0\]"):
        read_project(path)


def test_an_exported_table_has_dates_and_reopens():
    run = train(Document(read_table(table(DAYS)).dataset, Settings()))
    rows = list(spreadsheet_rows(point_table(Frame(run, 1)), range(20)))
    assert [row[1] for row in rows[1:]] == [*map(str, DAYS)]
    assert values("\n".join(map(",".join, rows))) == NUMBERS


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.datetimes(datetime(1850, 1, 1), datetime(2050, 1, 1)),
    st.sampled_from([1, 1000, 10**6, 3600 * 10**6, 86400 * 10**6]),
    st.lists(st.integers(0, 200), min_size=2, max_size=6, unique=True),
    st.booleans(),
)
@example(datetime(2000, 1, 1), 1, [1, 2], False)
def test_a_printed_threshold_puts_every_row_on_its_side(start, unit, steps, from_midnight):
    if from_midnight:
        start = datetime(start.year, start.month, start.day)
    moments = [start + timedelta(microseconds=unit * step) for step in sorted(steps)]
    dataset = read_table(table(moments)).dataset
    points = dataset.points[:, 0]
    for threshold in points[:-1] / 2 + points[1:] / 2:
        printed = datetime.fromisoformat(threshold_text(dataset, 0, threshold))
        assert [moment <= printed for moment in moments] == (points <= threshold).tolist()
    assert [parse_value(dataset, 0, value_text(dataset, 0, point)) for point in points] == points.tolist()


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        ("1993-05-01", "2024-01-01", ["2000", "2010", "2020"]),
        ("2024-01-10", "2024-05-06", ["2024-02", "2024-03", "2024-04", "2024-05"]),
        ("2024-01-10 05:00", "2024-01-11 07:00", ["06:00", "12:00", "18:00", "2024-01-11", "06:00"]),
        ("2024-01-10 05:10", "2024-01-10 07:20", ["2024-01-10 05:30", "06:00", "06:30", "07:00"]),
    ],
)
def test_ticks_fall_on_round_dates(low, high, labels):
    dataset = read_table(table(DAYS)).dataset
    axis = Interval(parse_value(dataset, 0, low), parse_value(dataset, 0, high))
    assert [label for _value, label in value_ticks(dataset, 0, axis)] == labels
    assert pointer_text(dataset, 0, np.float64(NUMBERS[0] + 0.3)) == "2024-01-10"


def test_a_mistyped_order_is_refused_and_not_taken_for_month_first():
    with pytest.raises(Ambiguous, match="must be day-first or month-first"):
        read_table("day,y\n03/04/2024,a\n05/06/2024,b", ReadOptions(dates="dayfirst"))
