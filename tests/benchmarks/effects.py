"""`run.effects` against `predict`, and a step in the Effects view against the canvas and against matplotlib.

With the argument `library` or `window`, only that half is run. The first call of `effects` also takes each
learner's means over the training rows, so it is timed apart. matplotlib draws as many plots as are on show, with the
same sample of rows, and no bands; its artists are kept and only given new data, which is its quickest way.
"""

import sys
from functools import partial
from itertools import cycle
from math import ceil
from statistics import median
from timeit import repeat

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
    return step(ui)


def matplotlib_step(ui):
    """Seconds to show another round: each plot's function and rows, and all rows by score."""
    display, view = ui.display, ui.content.effects
    run, dataset, effects = display.run, display.dataset, display.run.by_column
    grid, plots = page_of(display, divided(view.area, display.theme.em)[0], 0)
    canvas, unused = figure_like(view)
    unused.remove()
    cells = canvas.figure.add_gridspec(ceil(len(plots) / grid.across), grid.across + 2)
    lanes = grid.limit * np.where(dataset.targets[grid.rows], 1.3, -1.3)
    artists = []
    for plot in plots:
        axes, j = canvas.figure.add_subplot(cells[divmod(plot.slot, grid.across)]), plot.axis.index
        x = dataset.points[:, j]
        axes.set(title=plot.name, xlim=(x.min(), x.max()), ylim=(-1.6 * grid.limit, 1.6 * grid.limit))
        axes.locator_params(nbins=3)
        axes.tick_params(labelleft=plot.slot % grid.across == 0)
        dots = axes.scatter(x[grid.rows], lanes, c=dataset.targets[grid.rows])
        artists.append((j, axes.get_xlim(), axes.stairs([0], [0, 1], fill=True), dots))
    side, total = canvas.figure.add_subplot(cells[:, grid.across :]), run.total_vote(effects.last)
    bars = [side.stairs([0], [0, 1], fill=True) for _sign in (-1, 1)]
    side.set(xlim=(-total / 4, total / 4), ylim=(-len(dataset) / 4, len(dataset) / 4))
    # The numbers are worked out beforehand, so that only the drawing is timed.
    moments = cycle([(t, run.weights(t)[grid.rows], run.scores(t)) for t in (effects.last - 1, effects.last)])

    def redraw():
        t, weights, scores = next(moments)
        for j, (low, high), stairs, dots in artists:
            function = effects.function(j, t)
            stairs.set_data(function.heights, [low, *function.thresholds, high])
            dots.set_sizes(8 * len(dataset) * weights)
        for k, stairs in enumerate(bars):
            counts, edges = np.histogram(scores[dataset.targets == k], 32)
            stairs.set_data((2 * k - 1) * counts, edges)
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
    ours, theirs = step_in(ui, "effects"), matplotlib_step(ui)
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
