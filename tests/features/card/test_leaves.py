"""A tree's leaves on a card that has no mouse, as in the player."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF

from adaviz.core.frame import Frame, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import View
from adaviz.drawing.display import Display
from adaviz.features.card.painting import arrange


@pytest.mark.parametrize(("depth", "is_listed"), [(2, True), (5, False)])
def test_all_leaves_are_written_or_none_and_only_the_window_offers_more(qapp, depth, is_listed):
    document = replace(PRESETS["moons"].document(), settings=Settings(learner="tree", depth=depth, rounds=1))
    display = Display(Frame(train(document), 1, Phase.FIT), View.whole(document))
    roles = [part.passage.role for part in arrange(display, QRectF(0, 0, 330, 360), hints=False).parts]
    assert roles.count("leaf") == is_listed * len(display.learner.leaves())
    assert "hint" not in roles
    in_window = [part.passage.role for part in arrange(display, QRectF(0, 0, 330, 420)).parts]
    assert ("hint" in in_window) != is_listed
