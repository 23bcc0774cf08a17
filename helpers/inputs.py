"""Turn features, weights, predictions, counts and costs into checked arrays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Floats, Ints
from helpers.labels import (
    check_distinct,
    check_known,
    check_one_kind,
    check_paired,
    encode,
    given_order,
    in_order,
    listing,
    renumber,
)
from helpers.language import _


def feature_matrix(X: ArrayLike) -> Floats:
    """Return ``X`` as a table of finite numbers, one row per sample."""
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix; pass X.toarray().")
    if hasattr(X, "columns"):  # a DataFrame: say which column is at fault
        frame: Any = X
        for j, dtype in enumerate(frame.dtypes):
            if getattr(dtype, "kind", "f") not in "biuf":
                _numbers(frame.iloc[:, j], f"Column {frame.columns[j]!r} of X")
    features = _numbers(X, "X")
    if features.ndim != 2 or features.size == 0:
        raise ValueError(
            f"X has shape {features.shape}, but needs a row per sample and a column "
            "per feature. Use X.reshape(-1, 1) for a single feature, or "
            "X.reshape(1, -1) for a single sample."
        )
    if isinstance(X, np.ma.MaskedArray):
        features = np.where(np.ma.getmaskarray(X), np.nan, features)
    if not np.isfinite(features).all():
        row, j = np.argwhere(~np.isfinite(features))[0].tolist()
        what = "a missing value (NaN)" if np.isnan(features[row, j]) else "an infinity"
        column = X.columns[j] if hasattr(X, "columns") else j
        raise ValueError(f"X has {what} in row {row}, column {column!r}.")
    return features


def sample_weights(sample_weight: ArrayLike | None, y: Any) -> Floats:
    """One weight for each label in ``y``; 1 unless told otherwise."""
    if sample_weight is None:
        return np.ones(len(y))
    weights = _checked(sample_weight, "sample_weight")
    if weights.shape != (len(y),):
        raise ValueError(
            f"sample_weight has shape {weights.shape}, but there are {len(y)} rows."
        )
    if not weights.any():
        raise ValueError("Every sample_weight is 0.")
    check_paired(y=y, sample_weight=sample_weight)
    return weights


def point_weights(
    classes: list[Any], y: Ints, class_weight: Any, weights: Floats
) -> Floats:
    """The weight of each point: its own weight times the weight of its class."""
    if isinstance(class_weight, Mapping):
        unknown = [label for label in class_weight if label not in classes]
        # A fold of a cross-validation may lack a class. That is harmless only when
        # every class that is present has its weight.
        if unknown and any(label not in class_weight for label in classes):
            raise ValueError(
                f"class_weight names {listing(unknown)}, but the classes in y are "
                f"{listing(classes)}."
            )
        per_class = [class_weight.get(label, 1.0) for label in classes]
        weights = weights * _checked(per_class, "class_weight")[y]
    elif not isinstance(class_weight, str | None) or class_weight not in (
        "balanced",
        None,
    ):
        raise ValueError(
            'class_weight must be None, "balanced" or a dict of label: weight, '
            f"not {class_weight!r}."
        )

    totals = np.bincount(y, weights)
    if not totals.all():
        empty = [classes[k] for k in np.flatnonzero(totals == 0)]
        raise ValueError(
            f"Every point of class {listing(empty)} has weight 0. "
            "To leave a class out, remove its rows."
        )
    if class_weight == "balanced":
        weights = weights * (totals.mean() / totals)[y]
    return weights


def paired_codes(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None
) -> tuple[list[Any], Ints, Ints]:
    """The classes, and the positions among them of each true and predicted label."""
    in_true, row = encode(y_true, "y_true")
    in_pred, column = encode(y_pred, "y_pred")
    check_paired(y_true=y_true, y_pred=y_pred)
    check_one_kind({"y_true": in_true, "y_pred": in_pred})
    if labels is None:
        classes = in_order(in_true + in_pred, y_true, y_pred)
        check_distinct(classes)
    else:
        classes = given_order(labels)
        check_known(in_true, row, classes, "y_true")
        check_known(in_pred, column, classes, "y_pred")
    return classes, renumber(row, in_true, classes), renumber(column, in_pred, classes)


def group_codes(groups: ArrayLike, y: ArrayLike) -> Ints:
    """Number the groups from 0, with one entry for each label in ``y``."""
    found, codes = encode(groups, "groups", most=None)
    check_paired(y=y, groups=groups)
    if len(found) < 2:
        raise ValueError(
            _("All samples are in one group, which says nothing of others.")
        )
    return codes


def count_matrix(counts: ArrayLike, labels: ArrayLike | None) -> tuple[Ints, list[Any]]:
    """A read-only square table of counts, and the labels of its rows and columns."""
    table = _numbers(counts, "counts")
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise ValueError(
            f"counts has shape {table.shape}, but needs a row and a column for every "
            "class. To count labels, use ConfusionMatrix.from_predictions."
        )
    bad = table[~((table >= 0) & (table < 2**53) & (table == table.round()))]
    if bad.size:
        raise ValueError(f"counts must be whole numbers, 0 or more, not {bad[0]:g}.")
    if not table.any():
        raise ValueError("counts holds no samples.")

    classes = list(range(len(table))) if labels is None else given_order(labels)
    if len(classes) != len(table):
        raise ValueError(f"There are {len(classes)} labels for {len(table)} classes.")
    if hasattr(counts, "columns"):  # a DataFrame, such as pd.crosstab makes
        frame: Any = counts
        rows, columns = list(frame.index), list(frame.columns)
        if rows != columns:
            raise ValueError(
                f"The rows of counts are {listing(rows)}, but its columns are "
                f"{listing(columns)}. Both must list the same classes in one order."
            )
        if rows[-1] == "All" and (2 * table[-1] == table.sum(axis=0)).all():
            raise ValueError("counts includes its totals; leave out margins=True.")
        if labels is None:
            classes = given_order(rows)
        elif rows not in (classes, list(range(len(rows)))):
            raise ValueError(
                f"labels differs from the rows of counts, {listing(rows)}."
            )
    whole = table.astype(np.int64)
    whole.flags.writeable = False
    return whole, classes


def probability_rows(probabilities: ArrayLike) -> Floats:
    """A row per sample and a column per class, each row summing to 1."""
    p = _numbers(probabilities, "probabilities")
    if p.ndim != 2 or p.shape[1] < 2:
        raise ValueError(
            f"probabilities has shape {p.shape}, but needs a row per sample and a "
            "column per class, as predict_proba gives."
        )
    # The margin lets through probabilities that were rounded when they were saved.
    good = (p >= 0).all(axis=1) & (abs(p.sum(axis=1) - 1) < 0.02)
    if not good.all():
        raise ValueError(
            f"Row {good.argmin()} of probabilities is {p[good.argmin()].round(3)}, but "
            "should be numbers from 0 to 1 that sum to 1. Scores are not probabilities."
        )
    return p


def cost_matrix(costs: ArrayLike, K: int) -> Floats:
    """A row per true class, and a column per decision."""
    table = _numbers(costs, "costs")
    if table.ndim != 2 or len(table) != K or table.size == 0:
        raise ValueError(
            f"costs has shape {table.shape}, but needs a row for each of the {K} true "
            "classes and a column for each decision."
        )
    if not np.isfinite(table).all():
        raise ValueError("costs must be finite. To rule a choice out, make it large.")
    return table


def class_shares(mix: ArrayLike, K: int, name: str) -> Floats:
    """Counts or shares, one per class, scaled to sum to 1."""
    if hasattr(mix, "iloc") and not mix.index.is_monotonic_increasing:  # type: ignore[union-attr]
        raise ValueError(
            f"{name} is not in the order of the classes, as after value_counts(). "
            f"Pass {name}[model.classes_].to_numpy()."
        )
    sizes = _checked(mix, name)
    if sizes.shape != (K,) or not sizes.any():
        raise ValueError(f"{name} needs a count or share for each of the {K} classes.")
    return sizes / sizes.sum()


def check_choice(name: str, value: Any, choices: list[Any]) -> None:
    """Refuse an argument that is not among its choices."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {value!r}.")


def _numbers(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cM":
            raise TypeError(f"it holds {array.dtype}")
        return array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only real numbers, with none missing: {error}"
        ) from None


def _checked(weights: ArrayLike, name: str) -> Floats:
    array = _numbers(weights, name)
    bad = array[~np.isfinite(array) | (array < 0)]
    if bad.size:
        raise ValueError(f"{name} must hold finite numbers, 0 or more, not {bad[0]}.")
    return array
