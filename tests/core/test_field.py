import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.interval import Interval
from adaviz.core.plane import Plane
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import Axes, View

finite = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize("depth", [None, 3])
@pytest.mark.parametrize(
    ("algorithm", "classes"), [("discrete", 2), ("discrete", 4), ("real", 2), ("logit", 2)]
)
def test_every_pixel_has_the_score_that_the_run_predicts(algorithm, classes, depth):
    random = np.random.default_rng(1)
    dataset = Dataset.from_arrays(random.normal(size=(60, 3)), random.integers(classes, size=60))
    run = train(Document(dataset, Settings(rounds=25, algorithm=algorithm, depth=depth)))
    view = View(Axes(2, 0), Interval(-1, 2), Interval(-3, 0.5))
    field = Plane(run, view.axes, (0, 0.3, 0))
    for t in (25, 1, 9):
        cells = field.cells(view, 90, 70, t)
        pixels = cells.scores.repeat(np.diff(cells.rows), axis=0).repeat(np.diff(cells.columns), axis=1)
        grid = field.grid(view, 90, 70)
        expected = run.decision_function(grid, t)
        np.testing.assert_allclose(pixels.reshape(expected.shape), expected, atol=1e-9)
        np.testing.assert_allclose(field.scores_at(grid[777:778], t), expected[777:778], atol=1e-9)


@given(st.lists(finite, min_size=1, max_size=5), st.floats(1e-3, 1e3), st.floats(-1, 2))
def test_a_span_covers_any_values_and_survives_any_zoom(values, factor, about):
    span = Interval.covering(np.array(values))
    assert span.low <= min(values) <= max(values) <= span.high
    for each in (span, span.zoomed(factor, about), span.shifted(about)):
        assert each.half > 0
        assert np.isfinite(
            [*each, *each.fractions(np.array(values)), each.tidy_at(about), *each.ticks(9)]
        ).all()
        assert len(each.ticks(9)) <= 11
