"""Every chart by name. To add one, put its function and its ChartKind in a module that is listed here.

Those modules load no Qt, so the command line's help and the reader of lessons can list the charts at once.
"""

from adaviz.features.charts import alpha, errors, losses, results, slope, story
from adaviz.features.charts.evaluation import EVALUATE
from adaviz.features.charts.excerpts import TABLES
from adaviz.features.charts.kind import ChartKind

_DIGITS = list("1234567890")


def _menu_position(chart: ChartKind) -> int:
    """Charts are listed in the order of their digits in Present, and then come the others."""
    if chart.present_key in _DIGITS:
        return _DIGITS.index(chart.present_key)
    return len(_DIGITS)


_DECLARED = [*alpha.CHARTS, *errors.CHARTS, *losses.CHARTS, *results.CHARTS, *slope.CHARTS, *story.CHARTS]
CHARTS = {chart.name: chart for chart in sorted(_DECLARED, key=_menu_position)}
# With those that the window has panels for, and that only slides and exports paint as charts.
PAGES = CHARTS | {page.name: page for page in (*TABLES, EVALUATE)}
