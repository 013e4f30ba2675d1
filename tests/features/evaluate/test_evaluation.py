from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.ensemble import AdaBoostClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit

from adaviz.core.catalogue import ALGORITHMS, algorithm_for
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.candidates import same_model, usual_variants
from adaviz.core.evaluation.evaluation import evaluate
from adaviz.core.evaluation.losses import staged_losses
from adaviz.core.evaluation.splits import Splits
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.training import train


def table(classes=2, rows=150, gaps=False):
    random = np.random.default_rng(1)
    X = random.normal(size=(rows, 3))
    value = X[:, 0] + X[:, 1] ** 2 + 0.5 * random.normal(size=rows)
    y = np.quantile(value, np.arange(1, classes) / classes).searchsorted(value) if classes else value
    dataset = Dataset.from_arrays(X, y, regression=not classes)
    X[random.random(X.shape) < 0.2 * gaps] = np.nan
    return replace(dataset, points=X).with_gaps_filled()


def evaluated(document, *plan):
    return [*evaluate(Splits.of(document, *plan), [document.settings], document.columns)][-1]


@pytest.mark.parametrize(("classes", "gaps"), [(2, False), (3, False), (2, True)])
def test_it_agrees_with_scikit_learn_on_the_same_folds(classes, gaps):
    dataset = table(classes, gaps=gaps)
    evaluation = evaluated(Document(dataset, Settings(12, 0.5, criterion="gini")))
    X, y, errors = np.where(dataset.gaps, np.nan, dataset.points), dataset.targets, []
    for rows, test in PredefinedSplit(evaluation.splits.fold_numbers(0)).split():
        fill = SimpleImputer(strategy="median").fit(X[rows]).transform
        model = AdaBoostClassifier(n_estimators=12, learning_rate=0.5).fit(fill(X[rows]), y[rows])
        errors.append([np.mean(stage != y[test]) for stage in model.staged_predict(fill(X[test]))])
    (curve,) = evaluation.curves
    reach = stats.t.ppf(0.975, 4) * np.sqrt(np.var(errors, axis=0, ddof=1) * (1 / 5 + 30 / 120))
    assert curve.mean == pytest.approx(np.mean(errors, axis=0))
    assert curve.high == pytest.approx(curve.mean + np.maximum(reach, 3 / 150), rel=1e-4)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("name", ALGORITHMS)
def test_each_round_counts_the_errors_of_predict(name, classes):
    rows, test = next(iter(Splits.of(Document(table(classes)))))
    if algorithm_for(name, rows):
        run = train(Document(rows, Settings(6, algorithm=name)))
        answers = [run.predict(test.points, min(t, len(run.rounds))) for t in range(1, 7)]
        misses = answers != test.targets if classes else (answers - test.targets) ** 2
        assert np.allclose(
            [*staged_losses(run, test.points, test.targets)], misses[: max(len(run.rounds), 1)]
        )


def test_a_fold_learns_nothing_from_its_test_rows():
    dataset = table(gaps=True)
    splits = Splits.of(Document(dataset))
    tested = splits.fold_numbers(0) == 0
    spoilt = replace(dataset, points=dataset.points + 1000 * tested[:, None]).with_gaps_filled()
    (rows, _test), (same, test) = next(iter(splits)), next(iter(Splits.of(Document(spoilt))))
    assert (rows.points == same.points).all()
    assert (abs(test.points[dataset.gaps[tested]]) < 1).all()


def test_a_test_set_and_own_stumps_change_nothing():
    plain = Document(table(gaps=True), Settings(8))
    tested = replace(
        plain, dataset=plain.dataset.extended(np.full((90, 3), 50.0), np.ones(90), held_out=True)
    )
    for other in (tested, replace(plain, own_stumps={1: Stump(2, 0.0, 0, 1)})):
        assert np.array_equal(evaluated(other).errors, evaluated(plain).errors)


def test_only_unedited_generated_points_are_drawn_afresh():
    document = PRESETS["moons"].document()
    samples = [rows.points for rows, _test in Splits.of(document, 3, 2)]
    assert len({points.tobytes() for points in (*samples, document.dataset.points)}) == 7
    assert {len(points) for points in samples} == {120}
    assert Splits.of(replace(document, dataset=document.dataset.flipped(np.array([3])))).recipe is None
    assert Splits.of(PRESETS["iris"].document()).recipe is None


@given(st.lists(st.integers(1, 12), min_size=2, max_size=4), st.integers(2, 7), st.integers(0, 99))
def test_folds_are_stratified_however_rare_a_class(counts, folds, seed):
    y = np.repeat(np.arange(len(counts)), counts)
    X, folds = np.random.default_rng(seed).integers(0, 4, (len(y), 2)), min(folds, len(y))
    evaluation = evaluated(Document(Dataset.from_arrays(X, y), Settings(5, seed=seed)), folds, 2)
    shares = np.zeros((folds, len(counts)))
    np.add.at(shares, (evaluation.splits.fold_numbers(1), y), 1)
    assert np.ptp(shares, axis=0).max() <= 1 and np.ptp(shares.sum(axis=1)) <= 1
    (curve,) = evaluation.curves
    assert curve.least <= evaluation.estimate <= 1
    guesses = [np.mean(test.targets != np.bincount(y).argmax()) for _, test in evaluation.splits]
    assert evaluation.baseline == pytest.approx(np.mean(guesses))
    assert evaluation.finished and len(curve.mean) == 5
    assert (np.diff([np.zeros(5), curve.low, curve.mean, curve.high, np.ones(5)], axis=0) >= 0).all()


def test_huge_targets_stay_finite():
    dataset = table(0)
    settings = Settings(4, algorithm="gradient")
    evaluation = evaluated(Document(replace(dataset, targets=dataset.targets * 1e300), settings))
    (curve,) = evaluation.curves
    assert np.isfinite([evaluation.estimate, evaluation.baseline]).all() and not evaluation.beats_guessing
    assert np.isfinite([curve.low, curve.mean, curve.high]).all()


@pytest.mark.parametrize("name", ALGORITHMS)
@pytest.mark.parametrize("setting", [None, "depth", "learner", "algorithm"])
def test_the_usual_values_are_few_and_include_the_current_one_once(name, setting):
    document = Document(table(0 if ALGORITHMS[name].regression else 2), Settings(algorithm=name))
    variants = usual_variants(document, setting)
    assert len(variants) <= 5 and sum(same_model(document.settings, each) for each in variants) == 1
