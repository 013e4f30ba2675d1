"""Rules, spaces and the built-in tables' names, as a Chinese textbook has them."""

import csv
import re
from dataclasses import replace

import pytest
from babel.messages.pofile import read_po
from hypothesis import given, settings
from hypothesis import strategies as st

import adaviz
from adaviz.cli import main
from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS, PUBLIC_TABLES
from adaviz.explain.columns import round_columns
from adaviz.explain.names import class_index, class_name, feature_name
from adaviz.explain.phases import explain_phase
from adaviz.explain.rules import leaf_rules, rule
from adaviz.files.tables import read_table
from adaviz.files.tables.names import find_export
from adaviz.language import _, in_context, labelled, sentences, set_language
from adaviz.locate import RESOURCES


def first_rule(X, y, **chosen):
    run = adaviz.boost(X, y, rounds=1, **chosen)
    set_language("zh")
    learner = run.rounds[0].learner
    return [*leaf_rules(run, learner)] or rule(run, learner)


@pytest.mark.parametrize(
    ("y", "chosen", "expected"),
    [
        ([1, 1, -1, -1], {}, "若 x₁ ≤ 2.5，判为 +1；否则判为 −1"),
        (["好", "好", "坏", "坏"], {}, "若 x₁ ≤ 2.5，判为“好”；否则判为“坏”"),
        ([3, 3, 7, 7], {}, "若 x₁ ≤ 2.5，判为类别 3；否则判为类别 7"),
        ([1, 1, -1, -1], {"algorithm": "gentle"}, "若 x₁ ≤ 2.5，输出 +1.000；否则输出 −1.000"),
        (
            [2.5, 2.5, 4, 4],
            {"algorithm": "gradient", "learner": "stump"},
            "若 x₁ ≤ 2.5，输出 −0.750；否则输出 +0.750",
        ),
        (
            [1, -1, -1, 1],
            {"learner": "tree", "depth": 2},
            ["若 x₁ ≤ 1.5，判为 +1", "若 1.5 < x₁ ≤ 3.5，判为 −1", "若 x₁ > 3.5，判为 +1"],
        ),
    ],
)
def test_the_form_of_a_rule(y, chosen, expected):
    assert first_rule([[1], [2], [3], [4]], y, **chosen) == expected


def test_a_leaf_with_two_conditions_and_a_constant_stump():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
    assert "若 x₁ > 0.5 且 x₂ > 0.5，判为 +1" in first_rule(X, y, learner="tree", depth=2)
    assert rule(adaviz.boost(X, y, rounds=1), Stump(None, None, 0, 0)) == "一律判为 −1"


def test_a_rule_on_words(tmp_path, capsys):
    table = tmp_path / "melons.csv"
    table.write_text("纹理,好瓜\n清晰,是\n清晰,是\n稍糊,否\n模糊,否\n模糊,否\n", "utf-8")
    assert main(["train", str(table), "--language", "zh"]) == 0
    assert "若纹理≠清晰，判为“否”；否则判为“是”" in capsys.readouterr().out


@pytest.mark.parametrize("preset", ["iris", "moons"])
def test_held_out_and_new_points_both_give_a_test_error(show, preset):
    run = show(PRESETS[preset].document(), language="zh").workspace.display.run
    assert [column.title for column in round_columns(run)][-3:] == ["训练误差", "测试误差", "规则"]


@pytest.mark.parametrize(
    ("algorithm", "term", "other"),
    [("discrete", "基本分类器", "基学习器"), ("gradient", "基学习器", "分类器")],
)
def test_the_card_names_the_learner_as_the_books_do(algorithm, term, other):
    run = adaviz.boost([[1], [2], [3], [4]], [1, -1, -1, 1], rounds=1, algorithm=algorithm)
    set_language("zh")
    told = (
        explain_phase(Frame(run, 0), Phase.COMBINE).gloss + explain_phase(Frame(run, 1), Phase.VOTE).sentence
    )
    assert term in told and other not in told


def test_it_is_the_weights_that_grow_and_shrink_not_the_points():
    with (RESOURCES / "locale" / "zh" / "LC_MESSAGES" / "adaviz.po").open("rb") as file:
        texts = [str(message.string) for message in read_po(file)]
    growing = re.compile("样本[都将会就]*(增大|变大|变重|减小|缩小|变小|变轻|乘以)")
    assert len(texts) > 1000 and not [text for text in texts if growing.search(text)]


def test_english_shows_no_context_and_keeps_its_spaces():
    assert _(in_context("setting", "Rounds")) == "Rounds"
    assert _("class {name}", name="好") == "class 好"
    assert sentences("One.", "", "Two.") == "One. Two."


@settings(max_examples=50, derandomize=True)
@given(st.text("好。 a{}：", min_size=1))
def test_a_users_text_keeps_its_own_spaces(text):
    set_language("zh")
    assert labelled("甲", text) == f"甲：{text}"
    assert sentences("完。", text) == f"完。{text}"


@pytest.mark.parametrize("table", PUBLIC_TABLES)
def test_every_built_in_name_is_shown_in_chinese_and_either_name_can_be_typed(table):
    dataset = PRESETS[table].document().dataset.without([0])
    set_language("zh")
    classes = [class_name(dataset, index) for index in range(len(dataset.classes))]
    features = [feature_name(dataset, index) for index in range(len(dataset.features))]
    assert not any(name.isascii() for name in classes + features)
    for names in (classes, [name.replace(" ", "") for name in classes], dataset.class_names):
        assert [class_index(dataset, name) for name in names] == [*range(len(classes))]
    assert feature_name(replace(dataset, target_name="mine"), 0) == dataset.features[0]


def test_the_window_translates_iris_but_not_a_users_copy_of_it(show):
    ui = show("iris", language="zh")
    assert (feature_name(ui.dataset, 3), class_name(ui.dataset, 0)) == ("花瓣宽度", "山鸢尾")
    own = read_table(RESOURCES / "data" / "iris.csv").dataset
    assert (feature_name(own, 3), class_name(own, 0)) == ("petal width", "setosa")


def test_the_terminal_and_files_keep_the_datas_own_names(qapp, tmp_path, capsys):
    project, points = tmp_path / "a.adaviz", tmp_path / "a.csv"
    train = ["train", "iris", "--rounds", "1", "--features", "petal width", "--save", str(project)]
    assert main([*train, "--language", "zh"]) == 0
    assert "若 petal width ≤ " in capsys.readouterr().out
    assert "petal width" in project.read_text("utf-8")
    assert main(["export", "iris", str(points), "--language", "zh"]) == 0
    header, first, *_rest = csv.reader(points.read_text("utf-8-sig").splitlines())
    assert (header[4], first[5], first[-1]) == ("petal width", "setosa", "setosa")


@pytest.mark.parametrize("title", ["测试样本", "留出"])
def test_a_table_exported_with_either_translation_keeps_its_test_rows(title):
    assert find_export(["#", "x1", "y", title, "原权值", "新权值"]).held_out == 3
