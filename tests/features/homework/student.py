"""A student who has only the printed sheet, and works it in fractions. Nothing here comes from adaviz."""

import html
import math
import re
from fractions import Fraction
from itertools import pairwise


def text_of(markup):
    return re.sub("[\u2066-\u2069]", "", html.unescape(re.sub("<[^>]*>", "", markup)))


def number(text):
    return Fraction(text.replace("−", "-"))


def tables(markup):
    return [
        [
            [text_of(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row)]
            for row in table.split("<tr>")[1:]
        ]
        for table in re.findall(r"(?s)<table>.*?</table>", markup)
    ]


def by_heading(strips):
    rows = {}
    for name, *cells in (row for strip in strips for row in strip):
        rows.setdefault(name, []).extend(cells)
    return rows


def articles(path):
    return path.read_text("utf-8").split("<article")[1:]


def signs(sheet):
    found = re.search(r"labels y, (?:class )?(.*?) counts as \+1 and (?:class )?(.*?) as −1", text_of(sheet))
    assert found or "The label y is +1" in sheet
    return {found[1]: 1, found[2]: -1} if found else {"+1": 1, "−1": -1}


def given(sheet):
    """The features by name, the labels as ±1, and the starting weights."""
    rows = by_heading(table for table in tables(sheet.partition("<section")[0]) if table[0][0] != "Part")
    labels = [signs(sheet)[label] for label in rows.pop("y")]
    weights = rows.pop("w before", [f"1/{len(rows.pop('#'))}"] * len(labels))
    return {name: [*map(number, cells)] for name, cells in rows.items()}, labels, [*map(number, weights)]


def says(stump, value_of):
    name, threshold, below = stump
    return below if name is None or value_of(name) <= threshold else -below


def rounds(sheet):
    features, labels, weights = given(sheet)
    stumps = [
        (name, (a + b) / 2, below)
        for name, values in features.items()
        for a, b in pairwise(sorted(set(values)))
        for below in (-1, 1)
    ] + [(None, None, -1), (None, None, 1)]
    answers = [
        [says(stump, lambda name, i=i: features[name][i]) for i in range(len(labels))] for stump in stumps
    ]
    scores = [0.0] * len(labels)
    for _round in range(int(re.search(r"Work through (\d+)", sheet)[1])):
        errors = [sum(w for w, h, y in zip(weights, each, labels, strict=True) if h != y) for each in answers]
        error = min(errors)
        tied = [stump for stump, each in zip(stumps, errors, strict=True) if each == error]
        assert len(tied) == 1 or "take the feature listed first, then the lowest threshold" in sheet
        h, odds = answers[errors.index(error)], (1 - error) / error
        alpha = math.log(odds) / 2
        grown = [w * (odds if a != y else 1) for w, a, y in zip(weights, h, labels, strict=True)]
        weights = [w / sum(grown) for w in grown]
        scores = [score + alpha * a for score, a in zip(scores, h, strict=True)]
        wrong = Fraction(sum(y * score < 1e-9 for y, score in zip(labels, scores, strict=True)), len(labels))
        yield {
            "stump": tied[0], "tied": tied[1:], "error": error, "alpha": alpha, "Z": sum(grown) * math.exp(-alpha),
            "wrong": wrong, "h": h, "w": weights, "F": scores,
            "loss": sum(w * math.exp(-y * f) for w, y, f in zip(given(sheet)[2], labels, scores, strict=True)),
        }  # fmt: skip


def further(sheet):
    """By title, the figures that answer each further question."""
    text, worked, answers = text_of(sheet), list(rounds(sheet)), {}
    if found := re.search(r"For a point with (.*?), find F", text):
        point = {name: number(value) for name, value in (pair.split(" = ") for pair in found[1].split(", "))}
        assert tuple(point.values()) not in zip(*given(sheet)[0].values(), strict=True)
        score = sum(each["alpha"] * says(each["stump"], point.get) for each in worked)
        answers["A new point"] = [score, 1 if score > 0 else -1]
    if "upper bound" in text:
        answers["The bound"] = [worked[-1]["loss"]]
    if found := re.search(r"went from (\S+) to (\S+)\. .* came out with (\S+)\. ", text):
        before, after, other = map(number, found.groups())
        error = before / after / 2
        answers["Backwards"] = [error, math.log(1 / error - 1) / 2, other * 2 * (1 - error)]
        assert 0 < before <= error < 0.5 and answers["Backwards"][2] <= 1 - error
        assert not {error, answers["Backwards"][2]} & {*map(number, re.findall(r"\d+/\d+", text))}
    return answers
