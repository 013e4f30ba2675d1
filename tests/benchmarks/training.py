"""Training and prediction speed, as multiples of other libraries' speed in the same run.

    python -m tests.benchmarks.training                   every cell, in under four minutes
    python -m tests.benchmarks.training "^r2" " 200 × 2"  the cells that match every pattern

scikit-learn's side is AdaBoost for discrete, Real and R2, its forest for bagging and forests, and gradient
boosting with the same loss for the rest. OpenCV and LightGBM (one thread) are timed if they are installed.
Bold is short of the target.
"""

import argparse
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import product
from time import perf_counter

import numpy as np
from sklearn.ensemble import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import adaviz

ROUNDS = 50
PREDICTION_ROUNDS = 500
PEER_WORK = 3_000_000  # values × levels × rounds that a peer is timed on; its cost a round is constant
OPENCV_TARGET = 5
FULL = 64  # a depth that no tree here reaches


@dataclass(frozen=True)
class Case:
    name: str
    target: int  # times scikit-learn's speed
    settings: dict = field(default_factory=dict)
    classes: int = 2  # 0 for regression
    few_valued: bool = False

    @property
    def depth(self) -> int:
        return self.settings.get("depth", FULL if self.settings.get("learner") == "tree" else 1)

    def data(self, points: int, features: int) -> tuple[np.ndarray, np.ndarray]:
        """Noisy nested spheres, on which no algorithm stops early."""
        random = np.random.default_rng(0)
        table = random.normal(size=(points, features))
        radius = np.linalg.norm(table[:, :10], axis=1) + 0.2 * random.normal(size=points)
        if self.few_valued:
            table = (2 * table).round().clip(-4, 4)
        if not self.classes:
            return table, radius
        return table, np.quantile(radius, np.arange(1, self.classes) / self.classes).searchsorted(radius)

    def scikit_learn(self, rounds: int):
        algorithm, depth = self.settings.get("algorithm", "discrete"), self.depth
        if algorithm in ("discrete", "real"):
            return AdaBoostClassifier(DecisionTreeClassifier(max_depth=depth), n_estimators=rounds)
        if algorithm in ("bagging", "forest"):  # its forest on all features is its quickest bagging
            features = "sqrt" if algorithm == "forest" else None
            return RandomForestClassifier(rounds, max_depth=depth, max_features=features)
        if algorithm == "r2":
            return AdaBoostRegressor(
                DecisionTreeRegressor(max_depth=depth), n_estimators=rounds, random_state=0
            )
        shared = {"n_estimators": rounds, "max_depth": depth, "learning_rate": 1.0}
        if algorithm == "gradient-logistic":
            return GradientBoostingClassifier(n_estimators=rounds, max_depth=depth)
        if algorithm == "gradient":
            return GradientBoostingRegressor(**shared)
        return GradientBoostingClassifier(
            loss="log_loss" if algorithm == "logit" else "exponential", **shared
        )


STUMPS = [Case("stumps", 20), Case("few-valued stumps", 15, few_valued=True)]
OTHERS = [
    Case("3-class stumps", 10, classes=3),
    Case("10-class stumps", 10, classes=10),
    Case("gini stumps", 4, {"criterion": "gini"}),
    Case("resampled stumps", 4, {"resample": True}),
    Case("trees", 4, {"depth": 3}),
    Case("3-class trees", 4, {"depth": 3}, classes=3),
    *(
        Case(f"{algorithm} {title}", 4, {"algorithm": algorithm, **learner}, classes)
        for algorithm, classes in [("real", 2), ("gentle", 2), ("logit", 2), ("r2", 0), ("gradient", 0)]
        for title, learner in [("stumps", {"learner": "stump"}), ("trees", {"depth": 3})]
    ),
]
RIVALS = [
    *(
        Case(f"{algorithm} {classes}-class {title}", 4, {"algorithm": algorithm, **learner}, classes)
        for algorithm, classes in [
            ("gradient-logistic", 2),
            ("gradient-logistic", 3),
            ("real", 3),
            ("bagging", 2),
            ("forest", 2),
        ]
        for title, learner in [("stumps", {"learner": "stump"}), ("trees", {"depth": 3})]
    ),
    *(
        Case(f"{name} full trees", 1, {"algorithm": name, "learner": "tree"})
        for name in ("bagging", "forest")
    ),
]


def seconds_each(*works: Callable[[], int]) -> list[float]:
    """Each work's best time for one unit of it; a work returns how many units it did.

    Short works take turns, several times over, so that a busy moment does not fall on one alone.
    """
    times, begun = [], perf_counter()
    while not times or perf_counter() - begun < (1.0 if len(times) < 4 else 0.4):
        times.append([])
        for work in works:
            start = perf_counter()
            units = work()
            times[-1].append((perf_counter() - start) / units)
    return np.min(times, axis=0).tolist()


def opencv(table: np.ndarray, labels: np.ndarray, rounds: int) -> int:
    import cv2

    model = cv2.ml.Boost_create()
    model.setBoostType(cv2.ml.BOOST_DISCRETE)
    model.setWeakCount(rounds)
    model.setMaxDepth(1)
    model.setWeightTrimRate(0)
    model.train(table.astype(np.float32), cv2.ml.ROW_SAMPLE, labels.astype(np.int32))
    return rounds


def lightgbm(case: Case, table: np.ndarray, labels: np.ndarray) -> int:
    import lightgbm

    objective = {0: {"objective": "regression"}, 2: {"objective": "binary"}}.get(
        case.classes, {"objective": "multiclass", "num_class": case.classes}
    )
    shape = {"max_depth": case.depth, "num_leaves": 2**case.depth, "num_threads": 1, "verbose": -1}
    lightgbm.train(objective | shape, lightgbm.Dataset(table, labels), ROUNDS)
    return ROUNDS


def against_peers(case: Case, points: int, features: int) -> str:
    table, labels = case.data(points, features)
    rounds = min(max(PEER_WORK // (table.size * min(case.depth, 12)), 2), ROUNDS)
    own_rounds = rounds if case.depth == FULL else ROUNDS
    works = [
        lambda: len(adaviz.boost(table, labels, rounds=own_rounds, **case.settings).rounds),
        lambda: len(case.scikit_learn(rounds).fit(table, labels).estimators_),
    ]
    other_target = 0
    if case is STUMPS[0] and points >= 5_000 and find_spec("cv2"):
        works.append(lambda: opencv(table, labels, rounds))
        other_target = OPENCV_TARGET
    elif case in OTHERS and find_spec("lightgbm"):
        works.append(lambda: lightgbm(case, table, labels))
    ours, theirs, *others = seconds_each(*works)
    return ratio(theirs / ours, case.target) + "".join(f" ({ratio(t / ours, other_target)})" for t in others)


def predicting(case: Case, points: int, features: int) -> str:
    training, (table, _) = case.data(2_000, features), case.data(points, features)
    run = adaviz.boost(*training, rounds=PREDICTION_ROUNDS)
    model = case.scikit_learn(PREDICTION_ROUNDS).fit(*training)
    ours, theirs = seconds_each(lambda: len(run.predict(table)), lambda: len(model.predict(table)))
    return ratio(theirs / len(model.estimators_) / (ours / len(run.rounds)), case.target)


def ratio(times: float, target: int) -> str:
    """Rounded down, so that a figure short of its target never reads as meeting it."""
    text = f"{int(times)}×" if times >= 10 else f"{int(10 * times) / 10}×"
    return text if times >= target else f"**{text}**"


@dataclass(frozen=True)
class Table:
    title: str
    measure: Callable[[Case, int, int], str]
    cases: list[Case]  # down
    sizes: list[tuple[int, int]]  # across: points and features

    def lines(self, patterns: list[str]) -> Iterator[str]:
        """In Markdown; none if no cell matches."""
        names = [f"{points:,} × {features}" for points, features in self.sizes]
        pending = [markdown([self.title, "Target", *names]), markdown(["---", *["---:"] * (len(names) + 1)])]
        for case in self.cases:
            cells = [
                self.measure(case, *size)
                if all(re.search(p, f"{case.name} {name}") for p in patterns)
                else ""
                for size, name in zip(self.sizes, names, strict=True)
            ]
            if any(cells):
                yield from [*pending, markdown([case.name, f"{case.target}×", *cells])]
                pending = []
        if not pending:
            yield ""


def markdown(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


TABLES = [
    *(
        Table(
            f"Against scikit-learn (OpenCV, target {OPENCV_TARGET}×)",
            against_peers,
            STUMPS,
            [(points, features) for points in (200, 2_000, 5_000, 100_000, 1_000_000)],
        )
        for features in (2, 10, 50)
    ),
    Table(
        "Against scikit-learn (LightGBM)", against_peers, OTHERS, [*product((200, 2_000, 100_000), (2, 10))]
    ),
    Table("Against scikit-learn", against_peers, RIVALS, [*product((200, 2_000, 100_000), (2, 10))]),
    Table("Against scikit-learn", predicting, [Case("prediction", 20)], [(1_000, 10), (1_000_000, 10)]),
]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("patterns", nargs="*", help='regular expressions for cells like "trees 2,000 × 10"')
    patterns = parser.parse_args(arguments).patterns
    for table in TABLES:
        for line in table.lines(patterns):
            print(line, flush=True)


if __name__ == "__main__":
    main()
