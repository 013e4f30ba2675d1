"""Once gradient boosting diverges, a vast vote must not disturb the places that it does not reach."""

from dataclasses import replace

import numpy as np
import pytest

from adaviz.core.document import Recipe
from adaviz.core.plane import Plane
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import View


@pytest.fixture(params=[("iris", Recipe(held_out=0.25), "stump"), ("moons", Recipe(flipped=0.2), "tree")])
def run(request):
    name, recipe, learner = request.param
    settings = Settings(algorithm="gradient-logistic", learning_rate=2, learner=learner)
    run = train(replace(PRESETS[name].document(recipe), settings=settings))
    assert run.total_vote(len(run.rounds)) > 1e20
    return run


def highest(scores):
    return scores.argmax(axis=1) if scores.ndim == 2 else scores > 0


def test_unequal_scores_are_no_ties(run):
    dataset = run.document.dataset
    for past in run.rounds[2:]:
        wrong = highest(run.scores(past.number)) != dataset.targets
        assert (run.mistakes(past.number) == wrong).all()
        assert past.train_error == wrong[dataset.training_rows].mean()


def test_the_picture_shows_each_places_own_answer(run):
    view, t, (width, height) = View.fitting(run.document), len(run.rounds), (150, 100)
    plane = Plane(run, view.axes, tuple(np.median(run.document.dataset.points, axis=0)))
    cells = plane.cells(view, width, height, t)
    pixels = cells.scores.repeat(np.diff(cells.rows), axis=0).repeat(np.diff(cells.columns), axis=1)
    shown = run.verdicts(pixels.reshape(width * height, *pixels.shape[2:]), t)
    assert (shown == highest(run.scores_at(plane.grid(view, width, height), t))).all()
