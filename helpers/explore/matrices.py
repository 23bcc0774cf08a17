"""Explorers of one classifier's results: a class's outcomes, and a threshold."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.arrays import Floats
from helpers.confusion import ConfusionMatrix
from helpers.explore import panels
from helpers.explore.charts import Chart
from helpers.explore.widget import Control, Explorer
from helpers.labels import check_paired
from helpers.language import _
from helpers.metrics import (
    OUTCOMES,
    Tally,
    accuracy,
    divide,
    fraction,
    outcome_of_cells,
)
from helpers.palette import OUTCOME_COLORS
from helpers.summaries import METRICS
from helpers.tables import percent

MOST_CLASSES = 20
THRESHOLDS = [t / 100 for t in (0, 1, 2, *range(5, 100, 5), 98, 99, 100)]
PREVALENCES = [0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5]
POPULATION = 100_000


def outcomes(cm: ConfusionMatrix) -> Explorer:
    """Pick a class, and see its TP, FN, FP and TN. Takes 2 to 20 classes."""
    if not isinstance(cm, ConfusionMatrix):
        raise TypeError("cm must be a ConfusionMatrix: pass ConfusionMatrix(counts).")
    K = len(cm.names)
    if not 2 <= K <= MOST_CLASSES:
        raise ValueError(f"This explorer takes 2 to {MOST_CLASSES} classes, not {K}.")

    def view(k: int) -> tuple[str, str]:
        name = cm.names[k]
        whole = _marked(_("All the classes"), cm.names, cm.counts, k, pick=True)
        tp, fn, fp, tn = cm.tp[k], cm.fn[k], cm.fp[k], cm.tn[k]
        summed = _marked(_("Added up"), [name, _("rest")], [[tp, fn], [fp, tn]])
        rows = []
        for metric, label in METRICS.items():
            top, bottom = (part[k] for part in cm.fraction(metric))
            value = float(divide(top, bottom))
            cells = [f"<td>{top:,} / {bottom:,}</td>", panels.bar(value)]
            rows.append(panels.row(_(label), cells))
        header = [_("metric"), _("fraction"), _("value")]
        gist = _(
            "With {name} as positive: TP {tp:,}, FN {fn:,}, FP {fp:,}, TN {tn:,}.",
            name=name, tp=tp, fn=fn, fp=fp, tn=tn,
        )  # fmt: skip
        return gist, panels.side_by_side(
            panels.scrolling(whole), f"{summed}\n{panels.table('', header, rows)}"
        )

    note = _("Choose a class with the buttons, or by pressing its row.")
    control = Control(_("Positive class"), cm.names)
    return Explorer(_("One class against the rest"), [control], view, note)


def threshold(positive: ArrayLike, probabilities: ArrayLike) -> Explorer:
    """Move a threshold and the prevalence, and see the matrix and both curves.

    ``positive`` is 1 (or True) for each positive sample and 0 for each negative. The
    two rows of the matrix are measured on these, then rescaled to each prevalence. A
    rare positive class needs many negatives: a false positive rate that is measured
    as 0 gives a precision of 100% at any prevalence.
    """
    y, p = _checked(positive, probabilities)
    false_rates, recalls = _roc(y, p)
    shares = [
        ConfusionMatrix.from_predictions(y, p >= t, [True, False]).normalized()[:, 0]
        for t in THRESHOLDS
    ]
    chart, ends = Chart(np.zeros(2), np.ones(2), 150, 150), np.array([0.0, 1.0])
    roc = chart.curve(ends, ends, dashed=True) + chart.curve(false_rates, recalls)
    pr = [
        chart.curve(ends, np.full(2, pi), dashed=True)
        + chart.curve(recalls[1:], _precision(_expected(pi, recalls, false_rates))[1:])
        for pi in PREVALENCES
    ]

    def view(t: int, i: int) -> tuple[str, str]:
        recall, false_rate = shares[t]
        c = _expected(PREVALENCES[i], recall, false_rate)
        precision = float(_precision(c))
        rates = {
            _("recall"): recall,
            _("false positive rate"): false_rate,
            _("precision"): precision,
            _("accuracy"): accuracy(c),
        }
        curves = [
            chart.svg(
                _("ROC curve, with a dot at the threshold"),
                (_("false positive rate"), _("recall")),
                *(roc, chart.dot(false_rate, recall)),
            ),
            chart.svg(
                _("Precision-recall curve, with a dot at the threshold"),
                (_("recall"), _("precision")),
                *(pr[i], chart.dot(recall, precision)),
            ),
        ]
        support, called = np.rint(c.support), np.rint([c.tp[0], c.fp[0]])
        counts = np.column_stack([called, support - called]).astype(int)
        caption = _("Expected among {total:,} samples", total=POPULATION)
        rows = [panels.row(name, [panels.bar(value)]) for name, value in rates.items()]
        gist = _(
            "Recall {recall}, precision {precision}.",
            recall=percent(recall),
            precision=percent(precision),
        )
        return gist, panels.pair(*curves) + panels.side_by_side(
            _marked(caption, [_("positive"), _("negative")], counts),
            panels.table("", [_("metric"), _("value")], rows),
        )

    controls = [
        Control(
            _("Threshold"),
            [f"{t:.2f}" for t in THRESHOLDS],
            THRESHOLDS.index(0.5),
            slider=True,
        ),
        Control(
            _("Prevalence"),
            [percent(pi) for pi in PREVALENCES],
            len(PREVALENCES) - 1,
            still=PREVALENCES.index(0.01),
            slider=True,
        ),
    ]
    note = _(
        "Left: the ROC curve. Right: the precision-recall curve. Dotted: scores that "
        "know nothing. Measured on {positives:,} positives and {negatives:,} "
        "negatives, and rescaled to the prevalence.",
        positives=y.sum(),
        negatives=(~y).sum(),
    )
    return Explorer(_("Threshold and prevalence"), controls, view, note)


def _roc(y: NDArray[np.bool_], p: Floats) -> tuple[Floats, Floats]:
    """The ROC curve, with points along its straight parts: precision bends there."""
    from sklearn.metrics import roc_curve

    false_rates, recalls, _cuts = roc_curve(y, p)
    corners = false_rates + recalls  # how far along the curve each one is
    steps = np.union1d(corners, np.linspace(0, 2, 4001))
    return np.interp(steps, corners, false_rates), np.interp(steps, corners, recalls)


def _expected(prevalence: float, recall: Any, false_rate: Any) -> Tally:
    """The positive and the negative class in a population with this prevalence."""
    P, N = POPULATION * prevalence, POPULATION * (1 - prevalence)
    tp, fp = P * recall, N * false_rate
    support = np.array([P + 0 * tp, N + 0 * fp])
    called = np.array([tp + fp, P - tp + N - fp])
    return Tally(np.array([tp, N - fp]), support, called)


def _precision(c: Tally) -> Floats:
    return divide(*fraction(c, "precision"))[0]


def _checked(positive: ArrayLike, p: ArrayLike) -> tuple[NDArray[np.bool_], Floats]:
    check_paired(positive=positive, probabilities=p)
    y, p = np.asarray(positive), np.asarray(p)
    if y.ndim != 1 or set(y.tolist()) != {0, 1}:
        raise ValueError('positive must hold both 0s and 1s, like y == "malignant".')
    if p.ndim != 1 or p.dtype.kind not in "fiub" or not ((p >= 0) & (p <= 1)).all():
        raise ValueError(
            "probabilities must be one number from 0 to 1 per sample, like "
            "model.predict_proba(X)[:, 1]."
        )
    return y == 1, p.astype(float)


def _marked(
    caption: str, names: list[str], counts: Any, k: int = 0, pick: bool = False
) -> str:
    """A matrix with class k as positive. With ``pick``, pressing a row chooses it."""
    kinds = outcome_of_cells(len(names), k)
    rows = [
        panels.row(name, map(_cell, kinds[i], counts[i]), f' data-pick="{i}"' * pick)
        for i, name in enumerate(names)
    ]
    return panels.table(caption, [_("true \\ predicted"), *names], rows)


def _cell(kind: int, count: int) -> str:
    word = OUTCOMES[kind]
    ink = "white" if word == "TP" else "black"
    style = f"background-color:{OUTCOME_COLORS[word]};color:{ink}"
    return f'<td style="{style}"><small>{word}</small> {count:,}</td>'
