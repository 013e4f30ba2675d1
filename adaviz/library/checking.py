"""`adaviz.check`. The checker itself loads at the first call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from adaviz.explain.checking.report import CheckReport


def check(X: Any, y: Any, rounds: Any, *, learning_rate: float | None = None) -> CheckReport:
    """Follow the rounds of your own AdaBoost on rows `X` with labels `y`, and report the first mistake.

    `rounds` has a dict, or a DataFrame's row, for each round: "predictions", what that round's weak learner
    says for each row, as ±1 or labels; and any of "error", "alpha" and "weights" (after the round).
    `learning_rate` is the one that you meant to use; without it, any is accepted.
    Raises ValueError for input of the wrong form.
    """
    from adaviz.core.document import Document
    from adaviz.core.settings import Settings
    from adaviz.core.training import require_trainable
    from adaviz.explain.checking.reading import as_column
    from adaviz.explain.checking.report import check_rounds
    from adaviz.library.inputs import dataset_from

    if learning_rate is not None:
        learning_rate = Settings(learning_rate=learning_rate).learning_rate
    # A row that was left out would shift the predictions.
    dataset = dataset_from(X, as_column(y), every_row=True)
    require_trainable(Document(dataset))
    return check_rounds(dataset, rounds, learning_rate)
