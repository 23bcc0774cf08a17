"""The matrix, its metrics and their intervals."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pycm
from scipy.stats import binomtest, bootstrap
from sklearn.metrics import classification_report, confusion_matrix, f1_score

from helpers import ConfusionMatrix, clopper_pearson
from helpers.arrays import Ints, Labels
from helpers.confusion import OVERALL
from helpers.intervals import DRAWS
from helpers.metrics import AVERAGES
from helpers.summaries import METRICS
from scripts.benchmark.measure import Contest, print_contests

K = 10


def predictions(n: int, K: int = K) -> Ints:
    """Simulated true classes, and under them guesses of which about 73% are right."""
    rng = np.random.default_rng(0)
    y = rng.integers(K, size=n)
    return np.array([y, np.where(rng.random(n) < 0.7, y, rng.integers(K, size=n))])


def as_text(codes: Ints) -> Labels:
    return np.array([f"type {k}" for k in range(codes.max() + 1)])[codes]


def counts(y: Labels, guess: Labels) -> Ints:
    return ConfusionMatrix.from_predictions(y, guess).counts


def our_metrics(y: Ints, guess: Ints) -> Any:
    """Work out every metric, and return those that both peers have."""
    cm = ConfusionMatrix.from_predictions(y, guess)
    found = {name: getattr(cm, name) for name in [*METRICS, *OVERALL]}
    averages = {(m, how): cm.average(m, how) for m in METRICS for how in AVERAGES}
    each = [*found["precision"], *found["recall"], *found["f1"]]
    return [*each, averages["f1", "macro"], found["accuracy"]]


def scikit_learn_metrics(y: Ints, guess: Ints) -> Any:
    found = classification_report(y, guess, output_dict=True)
    names = "precision", "recall", "f1-score"
    each = [found[str(k)][name] for name in names for k in range(K)]
    return [*each, found["macro avg"]["f1-score"], found["accuracy"]]


def pycm_metrics(y: Ints, guess: Ints) -> Any:
    cm = pycm.ConfusionMatrix(y, guess)
    each = [metric[k] for metric in (cm.PPV, cm.TPR, cm.F1) for k in range(K)]
    return [*each, cm.F1_Macro, cm.Overall_ACC]


def our_interval(y: Ints, guess: Ints) -> Any:
    return ConfusionMatrix.from_predictions(y, guess).interval("f1", "macro")


def scipy_interval(y: Ints, guess: Ints) -> Any:
    score = partial(f1_score, average="macro")
    options = {"paired": True, "method": "percentile", "batch": 100, "rng": 0}
    return bootstrap(
        (y, guess), score, n_resamples=DRAWS, **options
    ).confidence_interval


def similar(ours: Any, theirs: Any) -> bool:
    """The two are different methods: each end within a fifth of the width."""
    return np.allclose(ours, theirs, rtol=0, atol=np.ptp(theirs) / 5)


def contests() -> Iterator[Contest]:
    for n in 120, 1_000_000, 10_000_000:
        pair = predictions(n)
        for kind, labels in ("integer", pair), ("text", as_text(pair)):
            ours, peer = partial(counts, *labels), partial(confusion_matrix, *labels)
            yield Contest(f"Matrix, {n:,} {kind} labels", ours, [peer], np.array_equal)
        peers = [partial(job, *pair) for job in (scikit_learn_metrics, pycm_metrics)]
        ours = partial(our_metrics, *pair)
        yield Contest(f"All metrics, {n:,} rows", ours, [*peers], np.allclose)
    our_interval(*predictions(120))  # so that its imports are not timed
    for n in 120, 10_000, 100_000:
        ours, peer = (
            partial(job, *predictions(n)) for job in (our_interval, scipy_interval)
        )
        yield Contest(f"Macro-F1 interval, {n:,} rows", ours, [peer], similar)
    yield Contest(
        "`clopper_pearson`, 35 of 40",
        partial(clopper_pearson, 35, 40),
        [lambda: binomtest(35, 40).proportion_ci()],
        np.allclose,
    )


def main() -> None:
    print_contests(contests())
