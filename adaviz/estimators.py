"""adaviz's boosting behind scikit-learn's estimator interface."""

from abc import ABCMeta, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from numbers import Integral
from typing import Any, Self
from warnings import catch_warnings

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, RegressorMixin, is_regressor
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from adaviz.core.arrays import Array, Floats
from adaviz.core.dataset import Dataset, Origin
from adaviz.core.document import Document
from adaviz.core.labels import Label
from adaviz.core.scale import Scale
from adaviz.core.score_cache import staged_scores
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.validation import checked_points, checked_weights, column_names
from adaviz.files.tables.arrays import scaled_columns
from adaviz.files.tables.cells import tidy
from adaviz.files.tables.errors import quoted_list
from adaviz.files.tables.names import distinct_names
from adaviz.language import _
from adaviz.library.result import Result

__all__ = ["AdaBoostClassifier", "AdaBoostRegressor"]


def _with_scales_as_numbers(X: Any, known: dict[int, Scale] | None) -> tuple[Any, dict[int, Scale]]:
    """A DataFrame's dates, durations and ordered categories as numbers, and their scales by position."""
    is_frame = hasattr(X, "isetitem") or hasattr(X, "iter_columns")  # pandas or polars
    is_times = isinstance(X, np.ndarray) and X.ndim == 2 and X.dtype.kind in "Mm"
    columns = scaled_columns(X, known) if (is_frame or is_times) and 0 not in X.shape else {}
    if not columns:
        return X, {}
    if is_times:
        X = np.column_stack([column.numbers for column in columns.values()])
    elif hasattr(X, "isetitem"):
        X = X.copy()
        for position, column in columns.items():
            X.isetitem(position, column.numbers)
    else:
        X = X.with_columns(**{X.columns[position]: column.numbers for position, column in columns.items()})
    return X, {position: column.scale for position, column in columns.items() if column.scale}


def _as_label(value: Any) -> Label:
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if isinstance(value, int | float):
        return value
    return str(value)


class _RenamedKeyword:
    """Apart from `__init__`, where scikit-learn would take the old keyword for a parameter."""

    def __new__(cls, *_arguments: object, **keywords: object) -> Self:
        if "base_estimator" in keywords:
            raise TypeError(_("base_estimator= is now called estimator=, as in scikit-learn."))
        return super().__new__(cls)


class _Boosting(_RenamedKeyword, MetaEstimatorMixin, BaseEstimator, metaclass=ABCMeta):  # type: ignore[misc]
    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state

    @abstractmethod
    def _problem(self, X: Any, y: Array, rows: Array) -> tuple[Dataset, Settings]:
        """The given rows as a dataset, and the algorithm and learner to train on it."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._header = column_names(X)  # an older scikit-learn finds none in a newer polars
        label, *_others = column_names(y) or [getattr(y, "name", None)]
        X, self._scales = _with_scales_as_numbers(X, None)
        X, y = validate_data(self, X, y, accept_sparse="csr", y_numeric=is_regressor(self))
        prior = None if sample_weight is None else checked_weights(sample_weight, len(y))
        rows = np.arange(len(y)) if prior is None else np.flatnonzero(prior)
        dataset, settings = self._problem(X, y, rows)
        dataset = self._named(dataset, str(label or "y"))
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        settings = replace(settings, rounds=self.n_estimators, learning_rate=self.learning_rate, seed=seed)
        weighted = dataset if prior is None else replace(dataset, weights=prior[rows])
        self.run_ = Result.of(train(Document(weighted, settings)))
        self.estimators_ = [getattr(past.learner, "estimator", past.learner) for past in self.run_.rounds]
        self.estimator_errors_ = np.array([past.error for past in self.run_.rounds])
        self.estimator_weights_ = self.run_.alphas * (1 if is_regressor(self) else 2)  # its α is twice ours
        return self

    def _named(self, dataset: Dataset, label: str) -> Dataset:
        """So that `run_` speaks of the caller's columns, prints dates as dates, and reads them."""
        given = [*map(tidy, self._header)] if self._header else dataset.features
        *names, label = columns = distinct_names([*given, label])
        dataset = replace(dataset, features=tuple(names), target_name=label)
        if not self._scales:
            return dataset
        scales = tuple(scale._replace(column=names[position]) for position, scale in self._scales.items())
        origin = Origin(columns, tuple(names), ((),) * len(names), bool(self._header), scales)
        return replace(dataset, origin=origin)

    @property
    def feature_importances_(self) -> Floats:
        check_is_fitted(self)
        importances = self.run_.importances()
        if importances is None:
            raise AttributeError(_("The weak learner has no feature_importances_."))
        return importances

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _points(self, X: Any) -> Floats:
        check_is_fitted(self)
        header = column_names(X)
        if hasattr(X, "columns"):  # other columns, or another order, get scikit-learn's own error
            with catch_warnings(action="ignore"):  # any warning comes below
                validate_data(self, X, skip_check_array=True, reset=False)
        if header and self._header and header != self._header:  # names that scikit-learn did not find
            message = _("X must have the columns {names}, in the same order as they were in fit.")
            raise ValueError(message.format(names=quoted_list(self._header)))
        X, _scales = _with_scales_as_numbers(X, self._scales)
        return checked_points(validate_data(self, X, accept_sparse="csr", reset=False))

    def _scores(self, X: Any) -> Floats:
        points = self._points(X)
        return self.run_.scores_at(points, len(self.run_.rounds))

    def _staged_scores(self, X: Any) -> Iterator[Floats]:
        points = self._points(X)
        return staged_scores(self.run_.algorithm, self.run_.rounds, points)


class AdaBoostClassifier(ClassifierMixin, _Boosting):  # type: ignore[misc]
    """Discrete AdaBoost, and SAMME for more than two classes. With no `estimator`, Gini stumps.

    `resample` fits each learner to rows drawn by weight, for an estimator that takes no weights.
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: Any = None,
        resample: bool = False,
    ) -> None:
        super().__init__(
            estimator, n_estimators=n_estimators, learning_rate=learning_rate, random_state=random_state
        )
        self.resample = resample

    def _problem(self, X: Any, y: Array, rows: Array) -> tuple[Dataset, Settings]:
        try:
            check_classification_targets(y)
        except ValueError as error:
            raise ValueError(f"{error} {_('To predict a number, use AdaBoostRegressor.')}") from None
        self.classes_, labels = np.unique(y, return_inverse=True)
        self.n_classes_ = len(self.classes_)
        if np.ptp(labels[rows]) == 0:
            raise ValueError(_("There is only one class to train on. Boosting needs at least two classes."))
        criterion = "gini" if self.estimator is None else None
        settings = Settings(criterion=criterion, learner=self.estimator, resample=self.resample)
        # In scikit-learn's order, which the scores and probabilities follow.
        dataset = replace(Dataset.from_arrays(X, labels), classes=tuple(map(_as_label, self.classes_)))
        return dataset.rows(rows), settings

    def decision_function(self, X: Any) -> Floats:
        """F = Σ αh for two classes; otherwise each class's total vote."""
        return self._scores(X)

    def predict(self, X: Any) -> Array:
        return self._labels(self._scores(X), len(self.run_.rounds))

    def predict_proba(self, X: Any) -> Floats:
        scores = self._scores(X)
        return self.run_.algorithm.probabilities(scores)

    def predict_log_proba(self, X: Any) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def staged_decision_function(self, X: Any) -> Iterator[Floats]:
        return self._staged_scores(X)

    def staged_predict(self, X: Any) -> Iterator[Array]:
        return (self._labels(scores, t) for t, scores in enumerate(self.staged_decision_function(X), 1))

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        return (self.run_.algorithm.probabilities(scores) for scores in self.staged_decision_function(X))

    def staged_score(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[float]:
        return (accuracy_score(y, found, sample_weight=sample_weight) for found in self.staged_predict(X))

    def _labels(self, scores: Floats, t: int) -> Array:
        labels: Array = self.classes_.take(self.run_.algorithm.choices(scores, self.run_.tie(t)))
        return labels


class AdaBoostRegressor(RegressorMixin, _Boosting):  # type: ignore[misc]
    """AdaBoost.R2 with the linear loss, on weighted draws. With no `estimator`, trees of depth 3."""

    def _problem(self, X: Any, y: Array, rows: Array) -> tuple[Dataset, Settings]:
        settings = Settings(algorithm="r2", learner=self.estimator, resample=True)
        return Dataset.from_arrays(X, y, regression=True).rows(rows), settings

    def predict(self, X: Any) -> Floats:
        return self._scores(X)

    def staged_predict(self, X: Any) -> Iterator[Floats]:
        yield from self._staged_scores(X)

    def staged_score(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[float]:
        return (r2_score(y, found, sample_weight=sample_weight) for found in self.staged_predict(X))
