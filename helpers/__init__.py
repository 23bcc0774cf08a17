"""The data, classifiers, metrics and plots that the chapters of Beyond Accuracy share.

Importing this package needs NumPy alone. ``from helpers import plots`` adds matplotlib.
``from helpers import explore`` gives figures with controls.
"""

from helpers.confusion import ConfusionMatrix
from helpers.contest import compare_strategies
from helpers.datasets import (
    CENTERS,
    SPREAD,
    best_rule,
    gaussian_classes,
    load_blood_cells,
    load_vowels,
)
from helpers.decisions import cheapest_decision, shift_prior
from helpers.files.features import read_features
from helpers.files.predictions import read_predictions
from helpers.intervals import clopper_pearson
from helpers.joint import ConvergenceWarning, MulticlassHinge, Softmax
from helpers.language import use_language
from helpers.least_squares import OneVsOne, OneVsRest
from helpers.report import Report
from helpers.tables import percent

__all__ = [
    "CENTERS",
    "SPREAD",
    "ConfusionMatrix",
    "ConvergenceWarning",
    "MulticlassHinge",
    "OneVsOne",
    "OneVsRest",
    "Report",
    "Softmax",
    "best_rule",
    "cheapest_decision",
    "clopper_pearson",
    "compare_strategies",
    "gaussian_classes",
    "load_blood_cells",
    "load_vowels",
    "percent",
    "read_features",
    "read_predictions",
    "shift_prior",
    "use_language",
]
