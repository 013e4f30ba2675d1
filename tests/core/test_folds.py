"""A table's own cross-validation, against scikit-learn on the same folds, and against tables whose noise is known."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_score, cross_validate

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.evaluation import evaluate
from adaviz.core.evaluation.folds import cross_validated
from adaviz.core.evaluation.splits import Splits
from adaviz.core.frame import Frame
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS, fresh_points
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.explain.findings import Kind, top_finding, trials
from adaviz.explain.findings.trials import Remedy, best_trial
from tests.benchmarks.noise_columns import table

approx = pytest.approx


def validated(dataset, **options):
    run = train(Document(dataset, Settings(**options)))
    return run, cross_validated(run)


def same_folds(run):
    return PredefinedSplit(Splits.of(run.document).fold_numbers(0))


def ending(run, folds):
    return top_finding(Frame(run, len(run.rounds), folds=folds))


def test_the_errors_are_scikit_learns_on_the_same_folds():
    dataset = table(200, 0)
    run, folds = validated(dataset, rounds=12, criterion="gini")
    X, y, cv = dataset.points, dataset.targets, same_folds(run)
    for t in (1, 5, 12):
        accuracy = cross_val_score(AdaBoostClassifier(n_estimators=t, random_state=0), X, y, cv=cv).mean()
        assert folds.evaluation.curves[0].mean[t - 1] == approx(1 - accuracy)
    assert folds.evaluation.baseline == approx(1 - cross_val_score(DummyClassifier(), X, y, cv=cv).mean())


def test_the_squared_errors_and_the_band_are_scikit_learns_on_the_same_folds():
    dataset = table(200, 1, labels="numbers")
    run, folds = validated(dataset, algorithm="gradient", learner="stump", rounds=10, learning_rate=0.5)
    X, y, cv = dataset.points, dataset.targets, same_folds(run)
    reference = GradientBoostingRegressor(n_estimators=10, max_depth=1, learning_rate=0.5)
    done = cross_validate(reference, X, y, cv=cv, scoring="neg_mean_squared_error", return_estimator=True)
    assert folds.evaluation.curves[0].mean[-1] == approx(-done["test_score"].mean())

    xs, functions = np.linspace(-2, 2, 9), []
    for model, (rows, _test) in zip(done["estimator"], cv.split(), strict=True):
        along = np.zeros((len(xs) + len(rows), X.shape[1]))
        along[:, 0] = [*xs, *X[rows, 0]]
        answers = model.predict(along)
        functions.append(answers[: len(xs)] - answers[len(xs) :].mean())
    jackknife = np.sqrt(4 / 5 * ((functions - np.mean(functions, axis=0)) ** 2).sum(axis=0))
    assert folds.reach(10, {0: xs}) == approx(2 * jackknife)
    assert folds.reach(10, {1: xs[:2], 0: xs})[2:] == approx(2 * jackknife)
    assert not folds.reach(0, {0: xs}).any()


def test_the_curve_is_evaluates_and_held_out_rows_take_no_part():
    dataset = table(100, 2).holding_out(np.arange(100) < 30)
    run, folds = validated(dataset, rounds=8, balance=True, seed=3)
    *_, evaluation = evaluate(Splits.of(run.document), [replace(run.document.settings, rounds=20)])
    assert (folds.evaluation.curves[0].mean == evaluation.curves[0].mean[:8]).all()
    assert sum(len(fold.test) for fold in folds.each) == 70


def test_only_a_table_that_is_a_sample_is_cross_validated():
    moons, dataset = PRESETS["moons"].document(), table(60, 0)
    documents = [
        PRESETS["toy"].document(),
        Document(replace(dataset, by_hand=np.ones(60, dtype=bool))),
        Document(dataset, own_stumps={1: Stump(0, 0.0, 0, 1)}),
    ]
    runs = [train(moons, fresh_points(moons)), *map(train, documents)]
    assert [cross_validated(run) for run in runs] == [None] * 4


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        ("classes", {}),
        ("classes", {"rounds": 200}),
        ("three", {}),
        ("numbers", {"algorithm": "gradient"}),
        ("xor", {"learner": "tree", "depth": 2}),
    ],
)
def test_noise_is_marked_and_strong_columns_are_not(labels, options):
    marked = [validated(table(300, seed, labels=labels), **options)[1].doubtful for seed in range(5)]
    assert not any(each & {0, 1} for each in marked)
    assert sum(len(each & {3, 4, 5}) for each in marked) >= 12


def test_the_luckiest_of_many_columns_of_noise_are_marked():
    random = np.random.default_rng(0)
    _run, folds = validated(Dataset.from_arrays(random.normal(size=(100, 200)), np.arange(100) % 2))
    assert len(folds.doubtful) >= 199


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    rows=st.integers(13, 40),
    classes=st.sampled_from([0, 2, 4]),
    scale=st.sampled_from([1e-200, 1.0, 1e150]),
    seed=st.integers(0, 99),
)
def test_any_small_table_gives_finite_bands_and_a_verdict(rows, classes, scale, seed):
    random = np.random.default_rng(seed)
    X = random.integers(0, 3, (rows, 3)) * [1, 0, scale]
    y = random.normal(size=rows) * scale
    if classes:
        y = np.append(np.arange(classes), random.integers(0, 2, rows - classes))  # some have one row
    algorithm = "discrete" if classes else "gradient"
    dataset = Dataset.from_arrays(X, y, regression=not classes)
    run, folds = validated(dataset, algorithm=algorithm, learner="stump", rounds=5)
    if run.rounds:
        assert np.isfinite(folds.reach(5, {2: X[:, 2]}, classes - 1)).all()
        assert 1 in folds.doubtful and "rows that it has not seen" in ending(run, folds).text


def test_the_verdict_is_honest_about_noise_and_about_few_rows():
    random = np.random.default_rng(1)
    found = ending(*validated(Dataset.from_arrays(random.normal(size=(200, 3)), np.arange(200) < 40)))
    assert found.kind is Kind.LIKE_GUESSING and "does not beat guessing" in found.text
    assert "against 20%" in found.text and "rough" not in found.text
    found = ending(*validated(PRESETS["watermelon"].document().dataset))
    assert found.kind is Kind.LIKE_GUESSING and "only 17 rows" in found.text
    assert "against 50% for guessing" in ending(*validated(table(200, 0), balance=True)).text


def test_overfitting_is_found_by_the_folds_and_its_remedy_has_the_timelines_numbers(monkeypatch):
    run, folds = validated(table(100, 0, labels="numbers", noise=6), algorithm="gradient", learning_rate=1)
    found, errors = ending(run, folds), folds.evaluation.curves[0].mean
    assert found.kind is Kind.OVERFITTING and "always guessing the mean" in found.text

    trained = []
    monkeypatch.setattr(trials, "train", lambda *given: trained.append(given[0]) or train(*given))
    trial = best_trial(run, [Remedy.FEWER_ROUNDS], folds=folds)
    assert (trial.before, trial.after) == approx((errors[-1], errors.min()))
    assert [each.settings.rounds for each in trained] == [errors.argmin() + 1] * 5


def test_folds_do_not_keep_their_run_alive():
    run, folds = validated(table(60, 0), rounds=3)
    alive = weakref.ref(run)
    del run
    gc.collect()
    assert alive() is None and len(folds.each) == 5
