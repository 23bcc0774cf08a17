"""Lay out a confusion matrix, and its metrics, as tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from helpers.language import N_, _
from helpers.metrics import Average, Metric
from helpers.tables import DASH, Table, percent

if TYPE_CHECKING:
    from helpers.confusion import ConfusionMatrix

METRICS: dict[Metric, str] = {
    "precision": N_("precision"),
    "recall": N_("recall"),
    "specificity": N_("specificity"),
    "f1": "F1",
}
AVERAGE_ROWS: dict[Average, str] = {
    "macro": N_("macro average"),
    "weighted": N_("weighted average"),
}
UNDEFINED: dict[Metric, str] = {
    "precision": N_("Class {name} has no precision: it is never predicted."),
    "recall": N_("Class {name} has no recall: it has no samples."),
    "specificity": N_("Class {name} has no specificity: no other class has samples."),
    "f1": N_("Class {name} has no F1: it has no samples and is never predicted."),
}


def counts_table(cm: ConfusionMatrix) -> Table:
    """The counts, with the total of each row."""
    rows = [
        [name, *map(str, row), str(sum(row))]
        for name, row in zip(cm.names, cm.counts.tolist(), strict=True)
    ]
    caption = _("Rows: true class. Columns: predicted class.")
    return Table(caption, [_("true \\ predicted"), *cm.names, _("total")], rows)


def metrics_table(cm: ConfusionMatrix) -> Table:
    """A row per class and per average, and the reason for each dash."""
    values = np.column_stack([getattr(cm, metric) for metric in METRICS])
    rows, notes = [], []
    for name, row, samples in zip(cm.names, values, cm.support, strict=True):
        rows.append([name, *map(percent, row), str(samples)])
        notes += [
            f"{DASH} {_(UNDEFINED[metric], name=name)}"
            for metric, value in zip(METRICS, row, strict=True)
            if np.isnan(value)
        ]
    for how, title in AVERAGE_ROWS.items():
        averages = [percent(cm.average(metric, how)) for metric in METRICS]
        rows.append([_(title), *averages, str(cm.total)])
    caption = _(
        "Accuracy {accuracy}, balanced accuracy {balanced}.",
        accuracy=percent(cm.accuracy),
        balanced=percent(cm.balanced_accuracy),
    )
    header = [_("class"), *map(_, METRICS.values()), _("samples")]
    return Table(caption, header, rows, notes)
