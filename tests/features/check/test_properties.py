"""On seeded data, right programs are never accused, and each bug is caught."""

import numpy as np
import pytest

from tests.features.check.rates import buggy_runs, right_run
from tests.features.check.students import BUGS, FIGURES, GRIDS, LEARNERS, PROGRAMS


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_style_with_each_learner_passes(program):
    for seed, learner in enumerate([*LEARNERS, *GRIDS], 100 * list(PROGRAMS).index(program)):
        report = right_run(program, learner, seed)
        assert report is None or report.ok, (learner, seed, report)


@pytest.mark.parametrize("bug", BUGS)
@pytest.mark.parametrize("keys", [FIGURES, ("weights",)], ids=["all", "weights"])
def test_each_bug_is_dated_and_named(bug, keys):
    with np.errstate(all="ignore"):
        runs = list(buggy_runs(bug, keys, [1, 4, 6]))
    assert runs
    for report, place in runs:
        assert not report.ok and not report and (report.round, report.step) == place
        # Without ε and α, a wrong ε and a wrong α can look the same.
        assert bug.split(",")[0] in (report.causes[:1] if keys == FIGURES else report.causes)
