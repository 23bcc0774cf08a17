"""The tables of a report."""

import numpy as np

from helpers.confusion import ConfusionMatrix
from helpers.language import _
from helpers.summaries import METRICS, counts_table, metrics_table
from helpers.tables import DASH, Table, percent
from helpers.text import width

WORST = 5
WIDE = 60  # columns of class names across the top of the matrix


def tables(cm: ConfusionMatrix) -> dict[str, Table]:
    """Each table, by its heading."""
    found = {
        _("Confusion matrix"): _matrix(cm),
        _("Each class"): _each_class(cm),
        _("Overall"): _overall(cm),
        _("Worst confusions"): _confusions(cm),
    }
    return {title: table for title, table in found.items() if table.rows}


def worst_confusions(cm: ConfusionMatrix) -> list[tuple[int, int]]:
    """The largest cells off the diagonal. Of equals, the smaller class comes first."""
    rows, columns = np.nonzero(cm.counts - np.diag(cm.tp))
    order = np.lexsort((cm.support[rows], -cm.counts[rows, columns]))[:WORST]
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))


def with_interval(value: float, low: float, high: float) -> str:
    """A percentage, and its interval on the line below."""
    ends = f"({100 * low:.1f}–{100 * high:.1f})"
    return DASH if np.isnan(value) else f"{percent(value)}\n{ends}"


def _matrix(cm: ConfusionMatrix) -> Table:
    table = counts_table(cm)
    if sum(map(width, cm.names)) > max(WIDE, 4 * len(cm.names)):
        table.header[1:-1] = numbers = [f"[{k + 1}]" for k in range(len(cm.names))]
        for row, number in zip(table.rows, numbers, strict=True):
            row[0] = f"{number} {row[0]}"
    return table


def _each_class(cm: ConfusionMatrix) -> Table:
    table = metrics_table(cm)
    table.caption = _("Each metric, with its 95% interval below it.")
    for j, metric in enumerate(METRICS, start=1):
        results = list(zip(getattr(cm, metric), *cm.interval(metric), strict=True))
        for how in ("macro", "weighted"):
            results.append((cm.average(metric, how), *cm.interval(metric, how)))
        for row, result in zip(table.rows, results, strict=True):
            row[j] = with_interval(*result)
    return table


def _overall(cm: ConfusionMatrix) -> Table:
    def plain(value: float) -> str:
        return DASH if np.isnan(value) else f"{value:z.3f}"

    rows, notes = [], [_("Micro-averaged precision, recall and F1 all equal accuracy.")]
    for name, metric, write, baseline in (
        (_("accuracy"), "accuracy", percent, cm.majority_baseline),
        (_("balanced accuracy"), "balanced_accuracy", percent, 1 / sum(cm.support > 0)),
        (_("Cohen's kappa"), "kappa", plain, 0),
        (_("MCC"), "mcc", plain, np.nan),
    ):
        value, (low, high) = getattr(cm, metric), cm.interval(metric)
        ends = _("{low} to {high}", low=write(low), high=write(high))
        if np.isnan(value):
            ends = DASH
            why = _("{name} is undefined: one column holds a single class.", name=name)
            notes.append(f"{DASH} {why}")
        rows.append(
            [name, write(value), ends, "" if np.isnan(baseline) else write(baseline)]
        )
    caption = _("The baseline always predicts the majority class.")
    header = [_("metric"), _("value"), _("95% interval"), _("baseline")]
    return Table(caption, header, rows, notes)


def _confusions(cm: ConfusionMatrix) -> Table:
    shares = cm.normalized()
    rows = [
        [cm.names[i], cm.names[j], str(cm.counts[i, j]), percent(shares[i, j])]
        for i, j in worst_confusions(cm)
    ]
    header = [_("true class"), _("predicted as"), _("samples"), _("share of the class")]
    return Table(_("The largest cells off the diagonal."), header, rows)
