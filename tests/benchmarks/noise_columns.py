"""How often a column is rightly marked as noise, by simulation: python -m tests.benchmarks.noise_columns [TRIALS]"""

import sys

import numpy as np

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.folds import cross_validated
from adaviz.core.settings import Settings
from adaviz.core.training import train

REAL = 3  # the first columns


def table(rows, seed, noise=3, labels="classes"):
    """A strong number, a strong column of two values and a weak one of three, beside continuous noise."""
    random = np.random.default_rng([seed, rows])
    real = random.normal(size=rows), random.integers(0, 2, rows), random.integers(0, 3, rows)
    X = np.column_stack([*real, random.normal(size=(rows, noise))])
    y = 1.5 * real[0] + 1.5 * (real[1] - 0.5) + 0.5 * (real[2] - 1)
    if labels == "xor":  # neither of the first two says anything by itself
        y = 3 * np.sign(real[0]) * (2 * real[1] - 1) + 0.5 * (real[2] - 1)
    y = y + random.logistic(size=rows)
    if labels == "numbers":
        return Dataset.from_arrays(X, y, regression=True)
    return Dataset.from_arrays(X, np.digitize(y, [-1, 1] if labels == "three" else [0]))


CASES = {
    "60 rows": ({"rows": 60}, Settings()),
    "300 rows": ({"rows": 300}, Settings()),
    "2,000 rows": ({"rows": 2000}, Settings()),
    "300 rows, 400 rounds": ({"rows": 300}, Settings(400)),
    "300 rows, trees of depth 3": ({"rows": 300}, Settings(learner="tree", depth=3)),
    "300 rows, 100 columns of noise": ({"rows": 300, "noise": 100}, Settings()),
    "300 rows, 3 classes": ({"rows": 300, "labels": "three"}, Settings()),
    "300 rows, regression": ({"rows": 300, "labels": "numbers"}, Settings(algorithm="gradient")),
    "300 rows, XOR, depth 2": ({"rows": 300, "labels": "xor"}, Settings(learner="tree", depth=2)),
}


def band_leaves_zero(run, folds, column):
    """For more than a tenth of the rows."""
    t, values = len(run.rounds), run.document.dataset.points[:, column]
    heights = run.by_column.function(column, t).at(values).reshape(len(values), -1)[:, 0]
    return (np.abs(heights) > folds.reach(t, {column: values})).mean() > 0.1


def main(trials=100):
    print("| Table | Strong number | Strong, 2 values | Weak, 3 values | Noise | Noise, by its band |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, (data, settings) in CASES.items():
        real, noise, banded = [], [], []
        for seed in range(trials):
            run = train(Document(table(seed=seed, **data), settings))
            folds = cross_validated(run)
            used = [j for j in np.flatnonzero(run.importances()) if j >= REAL]
            real.append([j not in folds.doubtful for j in range(REAL)])
            noise += [j not in folds.doubtful for j in used]
            if settings.uses_stumps:
                banded += [band_leaves_zero(run, folds, j) for j in used]
        shares = [f"{share:.0%}" for share in (*np.mean(real, axis=0), np.mean(noise))]
        print("|", " | ".join([name, *shares, f"{np.mean(banded):.0%}" if banded else ""]), "|", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
