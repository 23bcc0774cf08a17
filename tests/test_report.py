"""The report, and the command that makes it."""

import json
import os
import re
import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from fontTools.ttLib import TTFont
from sklearn import metrics

from course.cli import main
from helpers import ConfusionMatrix, Report, clopper_pearson, plots, read_predictions

CASES = Path(__file__).parent / "cases" / "files"
RARE = [[39, 1, 0], [2, 38, 0], [4, 1, 3]]


def said(counts, labels="ABC"):
    cm = ConfusionMatrix(counts, list(labels)[: len(counts)])
    return " ".join(Report(cm).findings)


def page(name, tmp_path):
    main(["report", str(CASES / name), "--html", str(tmp_path / "new" / "r.html")])
    return (tmp_path / "new" / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("counts", "sentence"),
    [
        (RARE, "Accuracy is 90.9% (80 of 88;"),
        (RARE, "would score 45.5%. The model is more accurate."),
        (RARE, "Class 'C' has 8 samples and 3 were found (recall 37.5%; interval 8.5%"),
        (RARE, "most often mistaken for 'A' (4)"),
        (RARE, "Guessing would score 33.3%. The model does better. Small classes fare"),
        ([[950, 0], [40, 10]], "The model is more accurate"),
        ([[95, 0], [5, 0]], "cannot tell which is more accurate"),
        ([[95, 0], [5, 0]], "none was found"),
        ([[95, 0], [5, 0]], "never predicts it"),
        ([[60, 35], [0, 5]], "The model is less accurate"),
        ([[60, 35], [0, 5]], "Guessing would score 50.0%. The model does better"),
        ([[60, 35], [0, 5]], "'B' was more often wrong than right: 5 right of 40"),
        ([[5, 1], [0, 0]], "predicts 'B', which no sample belongs to"),
        ([[50, 0], [0, 50]], "No sample is wrong"),
        ([[5]], "All samples belong to one class"),
    ],
)
def test_findings(counts, sentence):
    assert sentence in said(counts)


def test_a_sound_model_gets_no_alarms():
    findings = Report(ConfusionMatrix([[90, 10], [8, 92]])).findings
    assert len(findings) == 3 and "fare worse" not in findings[1]


def test_a_class_that_looks_missing_is_pointed_out():
    assert "Counted as classes: 'NA'" in said(RARE, ["A", "NA", "C"])


def test_json_agrees_with_scikit_learn(capsys):
    main(["report", str(CASES / "clean.csv"), "--json"])
    found = json.loads(capsys.readouterr().out)
    pair = read_predictions(CASES / "clean.csv")
    assert found["labels"] == ["cat", "dog", "fox"]
    assert found["counts"] == metrics.confusion_matrix(*pair).tolist()
    assert found["recall"] == pytest.approx(metrics.recall_score(*pair, average=None))
    assert found["mcc"] == pytest.approx(metrics.matthews_corrcoef(*pair))
    assert found["macro"]["f1"] == pytest.approx(
        metrics.f1_score(*pair, average="macro")
    )
    assert found["intervals"]["recall"][2] == pytest.approx([0.025, 1])
    assert found["worst_confusions"][0] == {
        "true": "dog",
        "predicted": "fox",
        "count": 1,
    }


def test_a_column_of_patients_is_pointed_out_and_can_be_allowed_for(tmp_path, capsys):
    lines = [f"p{p},{k},{k ^ (p == 0)}\n" for p in range(6) for k in [0, 1] * 50]
    (tmp_path / "p.csv").write_text("Patient,true,pred\n" + "".join(lines))
    plain = Report.from_file(tmp_path / "p.csv")
    assert "column 'Patient'" in plain.findings[-1]
    main(["report", str(tmp_path / "p.csv"), "--group", "patient", "--json"])
    found = json.loads(capsys.readouterr().out)
    five_of_six = pytest.approx(clopper_pearson(5, 6), abs=0.02)
    assert found["intervals"]["accuracy"] == five_of_six
    assert found["counts"] == plain.cm.counts.tolist()


def test_a_tie_for_the_largest_class_is_not_called_a_win():
    assert "predicting 'B', one of the largest classes, would score 45.5%" in said(RARE)
    assert "the largest class, 'A', would score 90.0%" in said([[85, 5], [5, 5]])


def test_an_undefined_value_is_null_or_a_dash_with_its_reason():
    report = Report(ConfusionMatrix([[95, 0], [5, 0]]))
    found = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    assert found["precision"] == [0.95, None] and found["mcc"] is None
    assert "has no precision: it is never predicted" in str(report)
    assert "MCC is undefined" in str(report) and "nan" not in str(report).split()


def test_long_names_are_numbered_across_the_top():
    names = [f"a rather long name for class {k}" for k in "ABC"]
    text = str(Report(ConfusionMatrix(RARE, names)))
    assert re.search(r"\[3\] a rather long name for class C +4 +1 +3 +8\n", text)


def test_the_page_stands_alone_and_labels_stay_text(tmp_path):
    html = page("labels-are-markup.csv", tmp_path)
    assert html.count("<svg") == 3 and not plt.get_fignums()
    assert not re.search(r'https?:|<script|(src|href)="(?!data:|#)', html)
    assert "<b>x" not in html
    for label in ("$$", "&lt;b&gt;x&lt;/b&gt;", "=1+1"):
        assert f">{label}</text>" in html and f">{label}</th>" in html


def test_a_label_cannot_command_the_terminal():
    text = str(Report(ConfusionMatrix(RARE, ["a\x1b[2J", "b\rc", "d"]), "\x07"))
    assert not set(text) & set("\x1b\r\x07")


def test_the_page_carries_its_own_chinese_characters(tmp_path):
    [font] = re.findall(
        r"font/otf;base64,([^)]*)", page("chinese-windows.csv", tmp_path)
    )
    assert set(map(ord, "猫狗狐狸")) <= set(
        TTFont(BytesIO(b64decode(font))).getBestCmap()
    )


@pytest.mark.parametrize("draw", [plots.heatmap, plots.intervals, plots.radar])
def test_figures_draw_chinese_with_the_bundled_font(draw, caplog):
    with plt.style.context("default"):  # a missing glyph warns, which fails a test
        ax = draw(ConfusionMatrix(RARE, ["猫", "單核細胞", "狐狸"]), title="召回率")
        ax.title.set_weight("bold")
        ax.figure.canvas.draw()
    plt.close(ax.figure)
    assert not caplog.records


def test_error_bars_span_the_intervals():
    cm = ConfusionMatrix(RARE)
    ax = plots.intervals(cm)
    ends = [line.get_segments()[0][:, 0] for line in ax.collections]
    np.testing.assert_allclose(ends, np.transpose(cm.interval("recall")))
    assert ax.get_yticklabels()[2].get_text() == "2 (3/8)"
    plt.close(ax.figure)


def test_the_page_never_replaces_the_data(tmp_path):
    data = tmp_path / "data.csv"
    data.write_text("true,pred\na,a\n")
    with pytest.raises(SystemExit, match=r"must end in \.html"):
        main(["report", str(data), "--html", str(data)])
    assert data.read_text() == "true,pred\na,a\n"


@pytest.mark.parametrize(
    ("name", "status", "text"),
    [
        ("chinese-windows.csv", 0, "狐狸"),
        ("mixed-case.csv", 1, "--similar merge"),
        ("absent.csv", 1, "absent.csv"),
    ],
)
def test_the_command_in_an_ascii_locale(name, status, text):
    result = subprocess.run(
        [sys.executable, "-m", "course", "report", CASES / name],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert result.returncode == status and "Traceback" not in result.stderr
    assert text in (result.stderr if status else result.stdout)
