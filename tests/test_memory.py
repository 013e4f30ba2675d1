"""Running out of memory is one line, and loses nothing."""

import numpy as np
import pytest

from adaviz.cli import main
from adaviz.core.training import Training


@pytest.fixture
def three_rounds_fit(monkeypatch):
    step = Training.step

    def hungry_step(training):
        if len(training.rounds) == 3:
            np.empty(2**60, np.uint8)
        step(training)

    monkeypatch.setattr(Training, "step", hungry_step)


@pytest.mark.parametrize("learner", ["stump", "naive-bayes"], ids=["window's thread", "worker"])
def test_the_window_keeps_the_points_and_the_rounds_so_far(show, three_rounds_fit, learner):
    ui = show("toy")
    dataset = ui.dataset
    ui.configure(learner=learner, target_error=None)
    ui.settle()
    assert ui.message == "There is not enough memory to train this model. Your work is kept."
    assert (ui.dataset, len(ui.run.rounds), ui.workspace.trainer.busy) == (dataset, 3, False)
    ui.command("undo")
    assert "memory" not in ui.message


def test_a_command_says_so_in_one_line(three_rounds_fit, capsys):
    assert main(["train", "moons"]) == 1
    assert capsys.readouterr().err == "adaviz: There is not enough memory.\n"
