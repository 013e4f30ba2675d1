"""AdaBoost.R2's curve from its leaves, against asking every learner."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import adaviz
from adaviz.core.plane import Plane
from adaviz.core.view import View


@settings(max_examples=40)
@given(st.integers(0, 999), st.integers(1, 60), st.integers(1, 2), st.floats(0.05, 3), st.booleans())
def test_the_curve_is_the_weighted_median_at_every_column(seed, rounds, features, zoom, whole):
    random = np.random.default_rng(seed)
    X = random.normal(size=(40, features))
    y = np.sin(2 * X[:, 0]) + random.normal(0, 0.3, 40)
    run = adaviz.boost(
        X, y.round() if whole else y, algorithm="r2", rounds=rounds, learning_rate=0.2, resample=True
    )
    view = View.fitting(run.document).zoomed(zoom)
    plane = Plane(run, view.axes, tuple(X[0]))
    for t in {1, (len(run.rounds) + 1) // 2, len(run.rounds)}:
        np.testing.assert_array_equal(plane.heights(view, 97, t), run.predict(plane.grid(view, 97, 1), t))
        np.testing.assert_array_equal(run.scores(t), run.predict(X, t))
