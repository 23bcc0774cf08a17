"""Say in plain sentences what a careful reader would see in a confusion matrix."""

from collections.abc import Iterator

import numpy as np

from helpers.arrays import Ints
from helpers.confusion import ConfusionMatrix
from helpers.labels import listing
from helpers.language import N_, _
from helpers.metrics import Tally
from helpers.phrases import quoted, sentences
from helpers.tables import percent

FEW_SAMPLES = 30  # below this, an interval for recall can be over 35 points wide
GAP = 0.1  # a difference between two scores that deserves a sentence
MOST_CLASSES = 5  # named under any one kind of finding
LOOKS_MISSING = {"na", "n/a", "#n/a", "<na>", "nan", "none", "null", "?"}


def findings(cm: ConfusionMatrix) -> list[str]:
    """The overall result first, then the classes that it hides, then oddities."""
    return [*_overall(cm), *_missed(cm), *_false_alarms(cm), *_oddities(cm)]


def _overall(cm: ConfusionMatrix) -> Iterator[str]:
    largest = np.lexsort((cm.fn, cm.support))[-1]

    def wins_out_of_disagreements(c: Tally) -> tuple[Ints, Ints]:
        wins, losses = c.tp.sum(axis=0) - c.tp[largest], c.fn[largest]
        return wins, wins + losses

    # Model and baseline sat the same test, so compare them as McNemar's test does.
    low, high = cm.sampling.proportion(wins_out_of_disagreements, 0.95)
    if low > 0.5:
        verdict = _("The model is more accurate.")
    elif high < 0.5:
        verdict = _("The model is less accurate.")
    else:
        verdict = _("This test cannot tell which is more accurate.")
    scores = _(
        "Accuracy is {accuracy} ({right:,} of {total:,}; {interval}).",
        accuracy=percent(cm.accuracy),
        right=cm.tp.sum(),
        total=cm.total,
        interval=_between(*cm.interval("accuracy")),
    )
    name, share = _name(cm, largest), percent(cm.majority_baseline)
    if np.count_nonzero(cm.support == cm.support[largest]) == 1:
        baseline = _(
            "Always predicting the largest class, {name}, would score {baseline}.",
            name=name,
            baseline=share,
        )
    else:
        baseline = _(
            "Always predicting {name}, one of the largest classes, would score "
            "{baseline}.",
            name=name,
            baseline=share,
        )
    yield sentences(scores, baseline, verdict)

    low, high = cm.interval("balanced_accuracy")
    chance = 1 / np.count_nonzero(cm.support)
    if low > chance:
        verdict = _("The model does better.")
    elif high < chance:
        verdict = _("The model does worse.")
    else:
        verdict = _("That lies within the interval.")
    scores = _(
        "Balanced accuracy, the mean recall, is {balanced} ({interval}). Guessing "
        "would score {chance}.",
        balanced=percent(cm.balanced_accuracy),
        interval=_between(low, high),
        chance=percent(chance),
    )
    hidden = _("Small classes fare worse than large ones, which accuracy hides.")
    uneven = cm.accuracy - cm.balanced_accuracy > GAP
    yield sentences(scores, verdict, hidden if uneven else "")


def _missed(cm: ConfusionMatrix) -> Iterator[str]:
    """The weakest class, any that lags well behind, and any too small to judge."""
    low, high = cm.interval("recall")
    lagging = cm.recall < max(0.5, cm.accuracy - GAP)
    lagging[np.nanargmin(cm.recall)] |= cm.accuracy < 1
    small = (cm.support > 0) & (cm.support < FEW_SAMPLES)
    notable = lagging | small & ((cm.fn > 0) | (cm.support >= 5))
    chosen = [k for k in np.argsort(cm.recall, kind="stable") if notable[k]]
    for k in chosen[:MOST_CLASSES]:
        found = _(
            _how_many_found(cm.support[k], cm.tp[k]),
            name=_name(cm, k),
            samples=cm.support[k],
            found=cm.tp[k],
            recall=_(
                "recall {recall}; {interval}",
                recall=percent(cm.recall[k]),
                interval=_between(low[k], high[k]),
            ),
        )
        never = "" if cm.predicted[k] else _("The model never predicts it.")
        yield sentences(found, _where_they_went(cm, k), never)
    if rest := [cm.names[k] for k in chosen[MOST_CLASSES:] if lagging[k]]:
        yield _("Recall is also weak for {names}.", names=listing(rest))
    if small.any():
        yield _(
            "With fewer than {few} samples, the recall of {names} is only roughly "
            "known. Quote the counts or the interval with it.",
            few=FEW_SAMPLES,
            names=listing([cm.names[k] for k in np.flatnonzero(small)]),
        )


def _how_many_found(samples: int, found: int) -> str:
    """The message whose grammar fits these counts."""
    if samples == 1 and found == 0:
        return N_("Class {name} has 1 sample and none was found ({recall}).")
    if samples == 1:
        return N_("Class {name} has 1 sample and 1 was found ({recall}).")
    if found == 0:
        return N_("Class {name} has {samples:,} samples and none was found ({recall}).")
    if found == 1:
        return N_("Class {name} has {samples:,} samples and 1 was found ({recall}).")
    return N_(
        "Class {name} has {samples:,} samples and {found:,} were found ({recall})."
    )


def _where_they_went(cm: ConfusionMatrix, k: int) -> str:
    errors = np.where(np.arange(len(cm.labels)) == k, 0, cm.counts[k])
    if not errors.any():
        return ""
    rivals = [cm.names[j] for j in np.flatnonzero(errors == errors.max())]
    if len(rivals) == 1:
        message = N_("It is most often mistaken for {names} ({count:,}).")
    else:
        message = N_("It is most often mistaken for {names} ({count:,} each).")
    return _(message, names=listing(rivals, 3), count=errors.max())


def _false_alarms(cm: ConfusionMatrix) -> Iterator[str]:
    wrong = (cm.precision < 0.5) & (cm.support > 0)
    chosen = [k for k in np.argsort(cm.precision, kind="stable") if wrong[k]]
    for k in chosen[:MOST_CLASSES]:
        yield _(
            "A prediction of {name} was more often wrong than right: {right:,} right "
            "of {total:,} (precision {precision}).",
            name=_name(cm, k),
            right=cm.tp[k],
            total=cm.predicted[k],
            precision=percent(cm.precision[k]),
        )
    if rest := [cm.names[k] for k in chosen[MOST_CLASSES:]]:
        yield _("Precision is also below half for {names}.", names=listing(rest))


def _oddities(cm: ConfusionMatrix) -> Iterator[str]:
    absent = np.flatnonzero((cm.support == 0) & (cm.predicted > 0))
    if absent.size:
        yield _(
            "The model predicts {names}, which no sample belongs to. Check that both "
            "columns spell and number the classes alike. Such a class counts as 0 in "
            "macro precision, recall and F1.",
            names=listing([cm.names[k] for k in absent]),
        )
    if odd := [name for name in cm.names if name.casefold() in LOOKS_MISSING]:
        yield _(
            "Counted as classes: {names}. If that marks an unknown true class, "
            "delete those rows. Keep any where the model gave no answer.",
            names=listing(odd),
        )
    if np.count_nonzero(cm.support) == 1:
        yield _(
            "All samples belong to one class, so false alarms for it were not tested."
        )
    elif cm.accuracy == 1:
        yield _(
            "No sample is wrong. Check that the model did not see them in training."
        )


def _name(cm: ConfusionMatrix, k: int | np.integer) -> str:
    return quoted(cm.names[k])


def _between(low: float, high: float) -> str:
    return _("interval {low} to {high}", low=percent(low), high=percent(high))
