"""Cross-validating discrete stumps, against scikit-learn's `staged_predict` on the same folds."""

from time import perf_counter

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import PredefinedSplit

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.evaluation import evaluate
from adaviz.core.evaluation.splits import Splits
from adaviz.core.settings import Settings
from tests.benchmarks.training import Case

TARGET = 20
SIZES = (
    (200, 2, 100, 5),
    (600, 30, 100, 2),
    (5_000, 10, 50, 2),
    (50_000, 10, 20, 1),
)  # with rounds and tries


def ours(document: Document) -> None:
    *_earlier, last = evaluate(Splits.of(document), [document.settings])
    assert last.curves


def theirs(document: Document) -> None:
    X, y = document.dataset.points, document.dataset.targets
    for train, test in PredefinedSplit(Splits.of(document).fold_numbers(0)).split():
        model = AdaBoostClassifier(n_estimators=document.settings.rounds).fit(X[train], y[train])
        assert [np.mean(stage != y[test]) for stage in model.staged_predict(X[test])]


def seconds(work, document: Document) -> float:
    start = perf_counter()
    work(document)
    return perf_counter() - start


def main() -> None:
    print(f"| 5 folds | Rounds | adaviz | scikit-learn | Times faster (target {TARGET}) |")
    print("| --- | --- | --- | --- | --- |")
    for points, features, rounds, tries in SIZES:
        document = Document(
            Dataset.from_arrays(*Case("stumps", TARGET).data(points, features)), Settings(rounds)
        )
        our = min(seconds(ours, document) for _try in range(4 * tries))
        their = min(seconds(theirs, document) for _try in range(tries))
        print(
            f"| {points:,} × {features} | {rounds} | {our * 1000:.0f} ms | {their * 1000:,.0f} ms | {their / our:.0f} |"
        )


if __name__ == "__main__":
    main()
