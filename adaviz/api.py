"""The library's two entry points."""

from dataclasses import fields, replace
from typing import Any

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.run import Run
from adaviz.core.settings import Settings
from adaviz.core.training import require_trainable, train
from adaviz.core.validation import checked_weights, refuse_quantities
from adaviz.language import _


def boost(X: Any, y: Any, *, sample_weight: Any = None, **settings: Any) -> Run:
    """Train on rows `X` with labels or targets `y`; the keywords are the fields of `Settings`.

    `sample_weight` gives the rows their starting weights; a row of weight 0 is left out.
    Raises ValueError for bad data or settings.
    """
    document = _document(X, y, settings)
    refuse_quantities(document.dataset.classes, len(document.dataset))
    if sample_weight is not None:
        weights = checked_weights(sample_weight, len(document.dataset))
        document = replace(document, dataset=replace(document.dataset, weights=weights).rows(weights > 0))
    require_trainable(document)
    return train(document)


def explore(X: Any = None, y: Any = None, **settings: Any) -> None:
    """Open the window on arrays or a DataFrame, or with neither on its usual data. Returns when it is closed."""
    if (X is None) != (y is None):
        raise ValueError(_("Give both X and y, or neither."))
    document = None
    if X is not None:
        document = _document(X, y, settings)
    elif settings:
        from adaviz.core.presets import FIRST_PRESET, PRESETS, opening

        document = replace(opening(PRESETS[FIRST_PRESET]), settings=_settings(settings))
    from adaviz.pictures.startup import require_qt

    require_qt()
    from adaviz.gui.launch import launch  # Qt loads only for those who want a window

    launch(document)


def _document(table: Any, labels: Any, settings: dict[str, Any]) -> Document:
    chosen = _settings(settings)
    return Document(Dataset.from_arrays(table, labels, regression=chosen.algorithm_type.regression), chosen)


def _settings(given: dict[str, Any]) -> Settings:
    known = [field.name for field in fields(Settings)]
    if unknown := [name for name in given if name not in known]:
        message = _("There is no setting {name!r}. The settings are {names}.")
        raise ValueError(message.format(name=unknown[0], names=", ".join([*known, "sample_weight"])))
    return Settings(**given)
