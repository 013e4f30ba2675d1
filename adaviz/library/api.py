"""The library's entry points: `boost`, `explore`, `check` and `set_language`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from adaviz.core.document import Document
from adaviz.core.options import one_of
from adaviz.core.run import Run
from adaviz.core.settings import SETTINGS, GivenSettings, Settings, overridden
from adaviz.core.training import require_trainable, train
from adaviz.language import LANGUAGES, _
from adaviz.language import set_language as _translate_into
from adaviz.library.inputs import dataset_from, with_held_out
from adaviz.library.result import Result

if TYPE_CHECKING:
    from adaviz.features.check.report import CheckReport

_chosen_language: str | None = None  # until there is one, the window keeps to its own preference


def set_language(code: str) -> None:
    """From now on the library speaks, draws and opens its window in this language: "en" or "zh"."""
    global _chosen_language
    _chosen_language = one_of(code, "language", LANGUAGES)
    _translate_into(code)


def boost(X: Any, y: Any, *, test: Any = None, sample_weight: Any = None, **settings: object) -> Result:
    """Train on rows `X` with labels or targets `y`; the other keywords are the fields of `Settings`.

    `X` is an array, a list of rows or a DataFrame, and may hold words and gaps.
    `test=(X_test, y_test)` gives rows that are never trained on, for `test_errors`.
    `sample_weight` gives the rows their starting weights; a row of weight 0 is left out.
    Raises ValueError for bad data or settings.
    """
    return Result.of(train(with_held_out(_document(X, y, sample_weight, settings), test)))


def explore(
    X: Any = None,
    y: Any = None,
    *,
    test: Any = None,
    sample_weight: Any = None,
    language: str | None = None,
    **settings: object,
) -> Result:
    """Open the window, and return the Run as it was when the window closed.

    Takes what `boost` takes, or a Run in place of `X` and `y`, or no data for the window's usual points.
    `language` is "en" or "zh", for this window only. Raises OSError if no window can be opened.
    """
    if language is not None:
        one_of(language, "language", LANGUAGES)
    document = None
    if isinstance(X, Run):
        if y is not None or sample_weight is not None:
            raise ValueError(_("A Run has its own labels and weights, so give neither y nor sample_weight."))
        document = replace(X.document, settings=overridden(X.document.settings, _known(settings)))
    elif X is not None and y is not None:
        document = _document(X, y, sample_weight, settings)
    elif X is not None or y is not None:
        raise ValueError(_("Give both X and y, or neither."))
    elif sample_weight is not None:
        raise ValueError(_("sample_weight needs X and y."))
    elif settings or test is not None:
        from adaviz.core.presets import FIRST_PRESET, PRESETS

        document = replace(PRESETS[FIRST_PRESET].document(), settings=Settings(**_known(settings)))
    from adaviz.library.exploring import explored

    return Result.of(explored(document and with_held_out(document, test), language or _chosen_language))


def _document(X: Any, y: Any, sample_weight: Any, given: GivenSettings) -> Document:
    settings = Settings(**_known(given))
    document = Document(dataset_from(X, y, settings.algorithm_type, sample_weight), settings)
    require_trainable(document)
    return document


def _known(given: GivenSettings) -> GivenSettings:
    """The same keywords, once each is known to name a setting."""
    if unknown := [name for name in given if name not in SETTINGS]:
        message = _("There is no setting {name!r}. The settings are {names}.")
        raise ValueError(
            message.format(name=unknown[0], names=", ".join([*SETTINGS, "sample_weight", "test"]))
        )
    return given


def check(
    X: Any,
    y: Any,
    rounds: Any,
    grid: Any = None,
    resample: bool = False,
    *,
    learning_rate: float | None = None,
) -> CheckReport:
    """Follow the rounds of your own AdaBoost on rows `X` with labels `y`, and report the first mistake.

    `rounds` has a dict for each round, with any of "predictions" (what that round's weak learner says for each
    row, as ±1 or labels), "error", "alpha" and "weights" (after the round). A dict of lists, a DataFrame or
    a list of α will also do.
    Say where you depart from the books: `grid` is your search's number of steps, or its thresholds;
    `resample=True` if you fit to rows drawn by weight; and your `learning_rate`.
    Raises ValueError for input of the wrong form.
    """
    from adaviz.features.check.report import Declared, check_rounds
    from adaviz.features.check.rounds import as_column

    if learning_rate is not None:
        learning_rate = Settings(learning_rate=learning_rate).learning_rate
    # A row that was left out would shift the predictions.
    dataset = dataset_from(X, as_column(y), every_row=True)
    require_trainable(Document(dataset))
    return check_rounds(dataset, rounds, Declared(learning_rate, grid, resample))
