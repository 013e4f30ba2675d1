"""How often `check` is right, on seeded data: python -m tests.features.check.rates [DATA SETS A CASE]"""

import sys
from itertools import combinations, product

import numpy as np

from adaviz.library.api import check
from tests.features.check import students
from tests.features.check.students import BUGS, FIGURES, GRIDS, LEARNERS, PROGRAMS, only, textbook

KEY_SETS = [keys for count in range(4) for keys in combinations(FIGURES, count)]


def right_run(program, learner, seed):
    """Each seed has its own data, number of rounds and choice of figures. Any rate or grid is declared."""
    random = np.random.default_rng(seed)
    (X, y), keys = students.data(seed), KEY_SETS[random.integers(len(KEY_SETS))]
    length = random.choice([1, 2, 3, 5] if "hand" in program else [1, 2, 3, 5, 10, 25])
    if "balanced" in program:
        keys = keys or FIGURES  # predictions alone give no sign of the starting weights
    if "one way" in learner:
        length += 1  # a single stump that is the wrong way round is a mistake
    fit, grid = GRIDS.get(learner) or (LEARNERS[learner], lambda X: None)
    rounds = only(PROGRAMS[program](X, y, length, fit), keys)
    rate = getattr(PROGRAMS[program], "keywords", {}).get("rate")
    return check(X, y, rounds, grid=grid(X), learning_rate=rate) if rounds else None


def resampled_run(seed, rows, learner=None):
    """Right, unless a learner is given that takes no resample."""
    X, y = students.data(seed, rows)
    learner = learner or students.resampling(seed, LEARNERS[("gini", "midpoints", "grid 10")[seed // 3 % 3]])
    return check(X, y, textbook(X, y, 6, learner), resample=True)


def random_stump(seed):
    random = np.random.default_rng(seed)
    return lambda X, y, w: students.stump(X, y, w, choose=lambda errors: random.integers(len(errors)))


def buggy_runs(bug, keys, seeds):
    """Those in which the bug changes what is recorded, with the round and step where it first does."""
    for seed in seeds:
        (X, y), length = students.data(seed), (3, 5, 10)[seed // 3 % 3]
        learner = LEARNERS[
            "midpoints" if bug in BUGS[1:4] else ("midpoints", "values, <", "grid 10", "gini")[seed % 4]
        ]
        with np.errstate(all="ignore"):
            right, rounds = (
                only(students.textbook(X, y, length, learner, each), keys) for each in (None, bug)
            )
        place = students.first_difference(rounds, right)
        if place and not (right[0]["predictions"] == y).all():  # a perfect learner may have any α
            if bug == "double-step" and "alpha" in keys:  # an α without the ½ is no mistake until it is used
                place = (1, "reweight") if "weights" in keys else None
            yield check(X, y, rounds), place


def main(count: int) -> None:
    cases = list(product(PROGRAMS, [*LEARNERS, *GRIDS], range(count)))
    reports = [right_run(program, learner, seed) for seed, (program, learner, _) in enumerate(cases, 100_000)]
    passed = [report.ok for report in reports if report is not None]
    print(f"Right programs: {len(passed):,} runs, {passed.count(False)} accused\n")

    print("| Six rounds, resample=True | Right, accused | Random stumps, caught |\n| --- | --- | --- |")
    seeds = range(100_000, 100_000 + 20 * count)
    for rows in (12, 40, 200):
        accused = sum(not resampled_run(seed, rows) for seed in seeds)
        caught = sum(not resampled_run(seed, rows, random_stump(seed)) for seed in seeds)
        print(f"| {rows} rows | {accused} of {len(seeds)} | {caught} of {len(seeds)} |")

    print(
        "\n| One bug, given | Runs | Found | At its first step | Cause named |\n| --- | --- | --- | --- | --- |"
    )
    for keys in (FIGURES, *zip(FIGURES), ()):
        outcomes = [
            (
                not report.ok,
                not report.ok and place in (None, (report.round, report.step)),
                bug.split(",")[0] in report.causes,
            )
            for bug in BUGS
            for report, place in buggy_runs(bug, keys, range(1000, 1000 + count))
        ]
        shares = " | ".join(f"{share:.1%}" for share in np.mean(outcomes, axis=0))
        print(f"| {', '.join(keys) or 'predictions only'} | {len(outcomes):,} | {shares} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
