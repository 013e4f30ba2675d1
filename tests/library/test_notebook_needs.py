"""The library's language, the names that an estimator's run keeps, and lazy frames."""

import inspect
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import adaviz
from adaviz.estimators import AdaBoostClassifier, AdaBoostRegressor
from adaviz.library import api, exploring

COLUMNS = {"density": [0.7, 0.8, 0.6, 0.4, 0.7, 0.2, 0.3, 0.6], "sugar": [5, 4, 3, 2, 1, 3, 1, 2]}
LABELS = ["good"] * 4 + ["bad"] * 4


@pytest.fixture
def english_afterwards(monkeypatch):
    monkeypatch.setattr(api, "_chosen_language", None)
    yield
    adaviz.set_language("en")


def moments_of(run):
    return re.search('data-adaviz="(.*?)"', run._repr_html_())[1]


def is_chinese(text):
    return any("\u4e00" <= letter <= "\u9fff" for letter in text)


def test_the_language_reaches_errors_and_the_running_child_and_goes_back(english_afterwards):
    run = adaviz.boost(pd.DataFrame(COLUMNS), LABELS, rounds=2)
    english, picture = (moments_of(run), repr(run)), run.picture().png
    adaviz.set_language("zh")
    assert 'lang="zh"' in run._repr_html_()
    assert run.picture().png != picture
    assert is_chinese(repr(run))
    for mistake in (lambda: adaviz.boost([1, 2], [1]), lambda: run.picture(view="story")):
        with pytest.raises(ValueError) as error:
            mistake()
        assert is_chinese(str(error.value))
    adaviz.set_language("en")
    assert (moments_of(run), repr(run)) == english


def test_the_window_follows_the_language_once_one_is_set(english_afterwards, monkeypatch):
    run, asked = adaviz.boost([1, 2], [0, 1]), []
    monkeypatch.setattr(exploring, "explored", lambda _document, language: asked.append(language) or run)
    adaviz.explore()
    adaviz.set_language("zh")
    adaviz.explore()
    adaviz.explore(language="en")
    assert asked == [None, "zh", "en"]


@pytest.mark.parametrize("code", ["zh_CN", "fr", None])
def test_a_wrong_code_names_the_right_ones(code):
    with pytest.raises(ValueError, match="en, zh"):
        adaviz.set_language(code)


def test_setting_the_language_loads_no_qt():
    program = "import adaviz, sys; adaviz.set_language('zh'); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize("classes", [("good", "bad"), ("10", "9"), ("+", "-"), (7, 3), (True, False)])
def test_an_estimators_run_has_the_callers_columns_and_labels(library, classes):
    frame = library.DataFrame(COLUMNS | {"ripe": [classes[0]] * 4 + [classes[1]] * 4})
    X = frame[list(COLUMNS)]
    model = AdaBoostClassifier(n_estimators=3).fit(X, frame["ripe"])
    run = model.run_
    assert "sugar" in run.formula()
    assert run.document.dataset.target_name == "ripe"
    assert list(run.classes) == model.classes_.tolist()
    assert run.predict(X[["sugar", "density"]]).tolist() == model.predict(X).tolist()
    start, parts = run.effects(X)
    assert list(parts) == list(COLUMNS)
    np.testing.assert_allclose(start + sum(parts.values()), model.decision_function(X))


def test_the_regressors_run_has_them_too():
    X = pd.DataFrame(COLUMNS).rename(columns={"sugar": " y "})
    model = AdaBoostRegressor(n_estimators=2, random_state=0).fit(X, np.arange(8.0))
    assert model.run_.document.dataset.features == ("density", "y")
    np.testing.assert_allclose(model.run_.predict(X), model.predict(X))


@pytest.mark.filterwarnings("error")
def test_a_lazy_frame_is_refused_by_name():
    X, y = pl.DataFrame(COLUMNS), pl.DataFrame({"ripe": LABELS})
    run, model = adaviz.boost(X, y, rounds=2), AdaBoostClassifier(n_estimators=2).fit(X, LABELS)
    calls = [
        lambda: adaviz.boost(X.lazy(), y),
        lambda: adaviz.boost(X, y.lazy()),
        lambda: adaviz.boost(X, y, test=(X.lazy(), y)),
        lambda: adaviz.boost(X, y, sample_weight=X.select("sugar").lazy()),
        lambda: run.predict(X.lazy()),
        lambda: run.effects(X.lazy()),
        lambda: model.predict(X.lazy()),
        lambda: model.fit(X.lazy(), LABELS),
        lambda: model.fit(X, y.lazy()),
    ]
    for call in calls:
        with pytest.raises(ValueError, match=r"LazyFrame.*collect\(\)"):
            call()


@pytest.mark.parametrize("kind", [AdaBoostClassifier, AdaBoostRegressor])
def test_the_old_name_of_estimator_gets_the_new_one(kind):
    with pytest.raises(TypeError, match="now called estimator="):
        kind(base_estimator=None)
    assert "n_estimators" in inspect.signature(kind).parameters
