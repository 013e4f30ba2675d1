"""`run.effects` against `predict`, and a step in the Effects view against the canvas and against matplotlib.

With the argument `library` or `window`, only that half is run. The first call of `effects` also takes each
learner's means over the training rows, so it is timed apart. matplotlib draws the plots that are on show, with the
same sample of rows. Its artists are kept and only given new data, which is quicker than clearing the axes. adaviz's
time also covers the round's numbers and the rest of the window.
"""

import sys
from functools import partial
from itertools import cycle
from math import ceil
from statistics import median
from timeit import repeat
from unittest.mock import patch

import numpy as np

import adaviz
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.settings import Settings
from adaviz.features.effects.layout import page_of
from adaviz.features.effects.painting import divided
from adaviz.workspace.editing import replace_data
from tests.benchmarks.training import Case
from tests.benchmarks.window import discard, figure_like, opened, seconds, step

ROUNDS, COLUMNS, TRAINING_ROWS = 100, 20, 2_000
SHOWN = (ROUNDS - 1, ROUNDS)  # by matplotlib, in turn
ROWS = (1, 2_000, 100_000)
CASES = [
    Case("Stumps", 3),
    Case("Stumps, 10 classes", 3, classes=10),
    Case("Depth 3", 3, {"depth": 3}),
    Case("Depth 3, 10 classes", 3, {"depth": 3}, classes=10),
    Case("Gradient boosting", 3, {"algorithm": "gradient"}, classes=0),
    Case("Gradient boosting, 3 classes", 3, {"algorithm": "gradient-logistic"}, classes=3),
    Case("Forest, full trees", 3, {"algorithm": "forest"}),
]


def least_seconds(action, repeats=7):
    return min(repeat(action, number=1, repeat=repeats))


def effects_against_predict():
    sizes = " | ".join(f"{rows:,} × {COLUMNS}" for rows in ROWS)
    print(f"| effects ÷ predict, {ROUNDS} rounds | {sizes} | First call, {TRAINING_ROWS:,} rows | Goal |")
    print("| --- " * (len(ROWS) + 3) + "|")
    for case in CASES:
        X, y = case.data(TRAINING_ROWS, COLUMNS)
        runs = [adaviz.boost(X, y, rounds=ROUNDS, **case.settings) for _ in range(3)]
        run, new = runs[0], case.data(max(ROWS), COLUMNS)[0]
        first = min(least_seconds(partial(each.effects, X), 1) for each in runs)
        ratios = [
            least_seconds(partial(run.effects, new[:rows])) / least_seconds(partial(run.predict, new[:rows]))
            for rows in ROWS
        ]
        ratios.append(first / least_seconds(partial(run.predict, X)))
        cells = " | ".join(f"{ratio:.1f}×" for ratio in ratios)
        print(f"| {case.name} | {cells} | within {case.target}× |", flush=True)


def opened_table(rows, **settings):
    """At the last round, with the folds' bands worked out."""
    dataset = Dataset.from_arrays(*CASES[0].data(rows, COLUMNS))
    ui = opened(200)
    replace_data(ui.workspace, Document(dataset, Settings(rounds=ROUNDS, **settings)))
    ui.settle()
    return ui


def step_in(ui, kind):
    ui.workspace.update(view=ui.workspace.state.view.showing(kind))
    ui.keys("End")
    assert ui.display.shows_effects == (kind == "effects")
    # Qt only prints an exception in painting, and half a picture would be quick.
    with patch("sys.excepthook") as raised:
        taken = step(ui)
    assert not raised.called, raised.call_args
    return taken


def column_plot(axes, display, grid, plot):
    """Returns what shows round t in it: the function, its band and the rows by weight."""
    run, j, labels = display.run, plot.axis.index, display.dataset.targets[grid.rows]
    x = display.dataset.points[:, j]
    edges = [x.min(), *run.by_column.function(j, len(run.rounds)).thresholds, x.max()]
    axes.set(
        title=plot.name, xlim=(x.min(), x.max()), ylim=(-1.6 * run.by_column.limit, 1.6 * run.by_column.limit)
    )
    axes.locator_params(nbins=3)
    axes.tick_params(labelleft=plot.slot % grid.across == 0)
    band, stairs = (axes.stairs([0], [0, 1], fill=True, alpha=alpha) for alpha in (0.1, 0.5))
    dots = axes.scatter(x[grid.rows], run.by_column.limit * np.where(labels, 1.3, -1.3), c=labels)
    heights = {t: run.by_column.function(j, t).at(edges[1:]) for t in SHOWN}
    reaches = {t: display.frame.folds.reach(t, {j: np.array(edges[1:])}) for t in SHOWN}
    sizes = {t: 8 * len(x) * run.weights(t)[grid.rows] for t in SHOWN}

    def show(t):
        stairs.set_data(heights[t], edges)
        band.set_data(heights[t] + reaches[t], edges, heights[t] - reaches[t])
        dots.set_sizes(sizes[t])

    return show


def side_plots(upper, lower, display):
    """Returns what shows round t in them: all rows by score, and the columns by size."""
    run, labels, effects = display.run, display.dataset.targets, display.run.by_column
    counts = {t: [np.histogram(run.scores(t)[labels == k], 32) for k in (0, 1)] for t in SHOWN}
    sizes = {t: effects.sizes(t)[effects.order] for t in SHOWN}
    halves = [upper.stairs((2 * k - 1) * n, edges, fill=True) for k, (n, edges) in enumerate(counts[ROUNDS])]
    bars = lower.barh([effects.names[j] for j in effects.order], sizes[ROUNDS])
    numbers = lower.bar_label(bars)

    def show(t):
        for k, (n, edges) in enumerate(counts[t]):
            halves[k].set_data((2 * k - 1) * n, edges)
        for bar, number, size in zip(bars, numbers, sizes[t], strict=True):
            bar.set_width(size)
            number.set_text(f"{size:.2f}")

    return show


def matplotlib_step(ui):
    """Seconds to draw another round. Its numbers are worked out beforehand."""
    display, view = ui.display, ui.content.effects
    grid, plots = page_of(display, divided(view.area, display.theme.em)[0], 0)
    canvas, unused = figure_like(view)
    unused.remove()
    cells = canvas.figure.add_gridspec(ceil(len(plots) / grid.across), grid.across + 2)
    add, rounds = canvas.figure.add_subplot, cycle(SHOWN)
    shows = [column_plot(add(cells[divmod(plot.slot, grid.across)]), display, grid, plot) for plot in plots]
    shows.append(side_plots(add(cells[0, grid.across :]), add(cells[1:, grid.across :]), display))

    def redraw():
        t = next(rounds)
        for show in shows:
            show(t)
        canvas.draw()

    taken = seconds(redraw, 7)
    canvas.close()
    ui.refocus()
    return taken


def steps_in_the_window():
    print("\n| Step in the Effects view | adaviz | Against | Ratio | Goal |\n| --- | --- | --- | --- | --- |")
    for name, settings in ("stumps", {}), ("depth 3", {"depth": 3}):
        ui = opened_table(2_000, **settings)
        # In turns, since a machine's speed drifts.
        turns = [(step_in(ui, "effects"), step_in(ui, "plane")) for _ in range(3)]
        ours, canvas = map(median, zip(*turns, strict=True))
        print(
            f"| 2,000 × {COLUMNS}, {name} | {1000 * ours:.1f} ms | the canvas, {1000 * canvas:.1f} ms "
            f"| {ours / canvas:.2f}× as long | within 2× |",
            flush=True,
        )
        discard(ui)
    ui = opened_table(100_000)
    turns = [(step_in(ui, "effects"), matplotlib_step(ui)) for _ in range(3)]
    ours, theirs = map(median, zip(*turns, strict=True))
    print(
        f"| 100,000 × {COLUMNS}, stumps | {1000 * ours:.1f} ms | matplotlib, {1000 * theirs:.0f} ms "
        f"| {theirs / ours:.1f}× as fast | 10× |"
    )
    discard(ui)


if __name__ == "__main__":
    if sys.argv[1:] != ["window"]:
        effects_against_predict()
    if sys.argv[1:] != ["library"]:
        steps_in_the_window()
