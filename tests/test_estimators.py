import numpy as np
import polars as pl
import pytest
from pytest import approx
from sklearn import ensemble
from sklearn.datasets import load_iris, make_friedman1, make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from adaviz.estimators import AdaBoostClassifier, AdaBoostRegressor

# What scikit-learn excuses in its own AdaBoost.
EXCUSED = {
    f"check_sample_weight_equivalence_on_{kind}_data": "weights are not the same as repeated rows"
    for kind in ("dense", "sparse")
}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@parametrize_with_checks(
    [AdaBoostClassifier(n_estimators=5), AdaBoostRegressor(n_estimators=5)],
    expected_failed_checks=lambda estimator: EXCUSED if isinstance(estimator, AdaBoostRegressor) else {},
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:divide by zero:RuntimeWarning:sklearn")  # its log of a zero weight
@pytest.mark.parametrize("learner", [None, DecisionTreeClassifier(max_depth=2)])
def test_weighted_fit_equals_scikit_learns(learner):
    points, labels = make_moons(120, noise=0.3, random_state=0)
    labels = np.array(["no", "yes"])[labels]
    weights = np.random.default_rng(0).random(120) * (np.arange(120) % 7 > 0)
    ours, theirs = (
        kind(learner, n_estimators=15, random_state=3).fit(points, labels, sample_weight=weights)
        for kind in (AdaBoostClassifier, ensemble.AdaBoostClassifier)
    )
    assert ours.estimator_errors_ == approx(theirs.estimator_errors_)
    assert ours.estimator_weights_ == approx(theirs.estimator_weights_)
    assert np.array_equal(list(ours.staged_predict(points)), list(theirs.staged_predict(points)))
    assert list(ours.staged_score(points, labels)) == list(theirs.staged_score(points, labels))


def test_the_last_stage_is_the_model():
    points, labels = load_iris(return_X_y=True)
    model = AdaBoostClassifier(n_estimators=11).fit(points, labels)
    for method in ("predict", "predict_proba", "decision_function"):
        assert list(getattr(model, f"staged_{method}")(points))[10] == approx(getattr(model, method)(points))
    points, targets = make_friedman1(random_state=0)
    model = AdaBoostRegressor(n_estimators=11, random_state=0).fit(points, targets)
    assert list(model.staged_score(points, targets))[10] == model.score(points, targets)
    assert model.feature_importances_.sum() == approx(1)


class UnknownFrame:
    """One in which scikit-learn finds no names, as 1.6 finds none in polars 2."""

    def __init__(self, columns):
        self.columns, self._cells = list(columns), np.column_stack(list(columns.values()))

    def __array__(self, dtype=None, copy=None):
        return self._cells


@pytest.mark.parametrize("frame", [pl.DataFrame, UnknownFrame])
@pytest.mark.parametrize("kind", [AdaBoostClassifier, AdaBoostRegressor])
def test_columns_in_another_order_are_refused(kind, frame):
    a, b, y = [1.0, 2, 3, 4] * 5, [5.0, 1, 7, 2] * 5, [0, 0, 1, 1] * 5
    model = kind(n_estimators=2, random_state=0).fit(frame({"a": a, "b": b}), y)
    assert model.predict(frame({"a": a, "b": b})).tolist() == y
    with pytest.raises(ValueError, match="same order as they were in fit"):
        model.predict(frame({"b": b, "a": a}))


def test_grid_search_over_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), AdaBoostClassifier(DecisionTreeClassifier(), n_estimators=3))
    grid = {"adaboostclassifier__estimator__max_depth": [1, 2], "adaboostclassifier__learning_rate": [0.5, 1]}
    assert GridSearchCV(pipeline, grid, cv=3).fit(*load_iris(return_X_y=True)).best_score_ > 0.9


def test_the_run_is_the_librarys_but_words_and_gaps_are_left_to_a_pipeline():
    X, y = load_iris(return_X_y=True)
    run = AdaBoostClassifier(n_estimators=3).fit(X, y).run_
    assert (run.X.tolist(), run.table()["round"]) == (X.tolist(), [1, 2, 3])
    with pytest.raises(ValueError, match="NaN"):
        AdaBoostClassifier().fit([[1], [np.nan]], [0, 1])
