"""What `helpers` shows in Chinese: the English edition's numbers, and no English."""

import json
import re
import textwrap
import warnings
from collections import Counter
from html import unescape

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text

from helpers import (
    ConfusionMatrix,
    OneVsRest,
    Report,
    compare_strategies,
    gaussian_classes,
    plots,
    read_features,
    read_predictions,
)
from helpers.checks import one_of, same
from helpers.labels import listing
from helpers.language import in_language
from helpers.text import CLOSING, OPENING, width, wrap

MATRICES = {
    "good": [[39, 1, 0], [2, 38, 0], [3, 2, 3]],
    "poor": [[2, 20, 20], [30, 1, 0], [1, 0, 0]],
    "perfect": [[50, 0], [0, 5]],
    "one class": [[5, 2, 0], [0, 0, 0], [0, 0, 0]],
    "many": np.ones((12, 12), int),
}
each_matrix = pytest.mark.parametrize("counts", MATRICES.values(), ids=list(MATRICES))


@pytest.fixture(autouse=True)
def chinese():
    with in_language("zh"):
        yield
    plt.close("all")


def english_words(text):
    return set(re.findall(r"[A-Za-z]{2,}", text)) - {"kappa", "MCC"}


def numbers(text):
    return Counter(re.findall(r"\d+(?:[.,]\d+)*%?", text))


def shown(html):
    """What a reader, or a screen reader, gets of a page."""
    labels = re.findall(r'aria-label="([^"]*)"', html)
    text = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", html)
    return unescape(" ".join([text, *labels]))


def both_reports(counts):
    with in_language("en"):
        english = Report(ConfusionMatrix(counts))
    return english, Report(ConfusionMatrix(counts))


@each_matrix
@pytest.mark.parametrize("show", [repr, lambda report: shown(report._repr_html_())])
def test_a_report_has_the_same_numbers_and_no_english(counts, show):
    english, chinese = map(show, both_reports(counts))
    assert numbers(chinese) == numbers(english)
    assert not english_words(chinese)


@each_matrix
def test_json_differs_only_in_its_sentences(counts):
    english, chinese = (
        json.loads(json.dumps(report.to_dict())) for report in both_reports(counts)
    )
    for ours, theirs in zip(
        chinese.pop("findings"), english.pop("findings"), strict=True
    ):
        assert numbers(ours) == numbers(theirs)
        assert not english_words(ours)
    assert chinese == english


def test_a_report_stays_in_the_language_in_which_it_was_made(tmp_path):
    english, chinese = both_reports(MATRICES["good"])
    assert repr(english).replace("–", "-").isascii()
    with in_language("en"):
        assert "混淆矩阵" in chinese.tables
        assert not english_words(repr(chinese) + "".join(chinese.html_sections()))
        chinese.save_html(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert '<html lang="zh">' in page
    assert page.count("<svg") == 3
    assert not english_words(shown(page))


def test_text_tables_line_up():
    cm = ConfusionMatrix(MATRICES["good"], names=["单核细胞", "CD4 初始", "B"])
    for table in cm, cm.report():
        assert len({width(line) for line in repr(table).splitlines()[1:]}) == 1
    assert max(map(width, repr(Report(cm)).splitlines())) <= 79


def test_a_comparison_shows_chinese_and_keeps_its_keys():
    result = compare_strategies(*gaussian_classes(sizes=6))
    assert "one-vs-rest" in result.predictions
    assert english_words(f"{result}{result.report()}") == {"softmax"}


X, y = gaussian_classes()
ODD = ConfusionMatrix(MATRICES["one class"], names=["单核细胞", "树突状细胞", "B"])
FIGURES = {
    "heatmap": lambda: plots.heatmap(ODD),
    "columns": lambda: plots.heatmap(ODD, "predicted"),
    "intervals": lambda: plots.intervals(ODD),
    "radar": lambda: plots.radar(ODD),
    "regions": lambda: plots.regions(OneVsRest().fit(X, y), X, y),
    "compare": lambda: plots.compare({"一对多": [[0.8, 0.7], [0.9, 0.6]]}),
    "curve": lambda: plots.curve({1: [0.8, 0.7], 2: [0.9, 0.6]}, xlabel="样本数"),
}


@pytest.mark.parametrize("draw", FIGURES.values(), ids=list(FIGURES))
def test_figures_are_chinese_and_lack_no_glyph(draw):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        figure = draw().figure
        figure.canvas.draw()
    assert not english_words(" ".join(t.get_text() for t in figure.findobj(Text)))


@pytest.mark.parametrize("first", ["", "- "])
def test_wrap_fills_english_as_textwrap_does(first):
    text = "A one-vs-rest model (37.5%) found  3 of the misclassifications."
    indents = {"initial_indent": first, "subsequent_indent": " " * len(first)}
    for columns in range(5, 70):
        expected = textwrap.fill(text, columns, break_on_hyphens=False, **indents)
        assert wrap(text, columns, first) == expected


@pytest.mark.parametrize("columns", range(18, 50))
def test_wrap_breaks_chinese_only_where_it_may(columns):
    text = "类别“monocyte”有 1,000 个样本（召回率 37.5%；区间很宽），最常误判为“乙”。"
    first, *later = wrap(text, columns, "注：").split("\n")
    assert max(map(width, [first, *later])) <= columns
    assert all(re.match(r" {4}\S", line) for line in later)
    lines = [first.removeprefix("注："), *map(str.strip, later)]
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line[0] in CLOSING or line[-1] in OPENING for line in lines)
    for word in "monocyte", "1,000", "37.5%":
        assert any(word in line for line in lines)


def test_wrap_cuts_a_word_that_is_longer_than_a_line():
    assert wrap("基因 abcdefghij", 6) == "基因 a\nbcdefg\nhij"


def test_a_listing_has_chinese_punctuation_and_no_control_characters():
    assert listing(["甲", "who'd", "\x1b"]) == "“甲”、“who'd”、“\\x1b”"


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (read_predictions, "真实,预测\n猫,猫\n狗,\n", "第 3 行，“预测”列：单元格为空"),
        (read_predictions, "真实,预测\n猫,猫\n狗,#REF!\n", "请修正公式"),
        (read_predictions, "真实,预测\n猫,猫\n合计,1\n", "像是汇总行"),
        (read_predictions, "真实,预测\n猫,甲\n狗,乙\n", "没有共同的类别"),
        (read_predictions, "甲,乙\n猫,猫\n", "找不到存放真实类别或存放预测类别的列"),
        (read_predictions, "", "文件是空的"),
        (read_features, "类别,体重\n猫,4\n狗,很重\n", "“很重”不是数值"),
    ],
)
def test_a_bad_file_is_explained_in_chinese(tmp_path, read, text, expected):
    path = tmp_path / "数据.csv"
    path.write_text(text, "utf-8")
    with pytest.raises(ValueError, match=expected) as error:
        read(path)
    assert english_words(str(error.value)) <= {
        "csv",
        "true",
        "predicted",
        "ignore",
        "REF",
    }


def test_a_check_gives_its_advice_on_the_first_line():
    with pytest.raises(AssertionError) as error:
        same(None, [1, 2], "合并后的矩阵")
    advice, *rest = str(error.value).splitlines()
    assert advice == "结果是 None。是不是漏写了 return 语句？"
    assert rest == ["合并后的矩阵，应为：", "[1 2]", "实际得到：", "None"]


def test_an_option_may_be_typed_in_full_width_letters():
    assert one_of("Ｍａｓｋｉｎｇ　", ["masking", "leak"], "cause") == "masking"
