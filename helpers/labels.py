"""Check class labels, put them in order, and number them 0 to K - 1."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Ints, Labels
from helpers.language import _
from helpers.phrases import quoted, with_and, with_commas

MAX_CLASSES = 5000


def encode(
    values: ArrayLike, name: str, most: int | None = MAX_CLASSES
) -> tuple[list[Any], Ints]:
    """Return the classes in order, and the position of each value among them.

    >>> classes, codes = encode(["type 10", "type 2", "type 10"], "y")
    >>> classes, codes.tolist()
    (['type 2', 'type 10'], [1, 0, 1])
    """
    found, codes = _distinct(_column(values, name), name)
    for code, label in enumerate(found):
        if _is_missing(label):
            position = np.argmax(codes == code)
            raise ValueError(
                f"There is a missing value in {name} at position {position}. "
                "Fill it in, or remove that row from every argument."
            )
    found = [_as_label(label, name) for label in found]
    if most and len(found) > most:
        raise ValueError(
            f"{name} has {len(found):,} different values, and the limit is "
            f"{most:,} classes. Does it hold ids or measurements?"
        )
    check_one_kind({name: found})
    classes = in_order(found, values)
    return classes, renumber(codes, found, classes)


def in_order(labels: Iterable[Any], *sources: Any) -> list[Any]:
    """Sort labels naturally (2 before 10), or as an ordered pandas categorical says."""
    labels = set(labels)
    for source in sources:
        dtype = getattr(source, "dtype", None)
        if getattr(dtype, "ordered", False):
            rank = {label: k for k, label in enumerate(source.dtype.categories)}
            return sorted(labels, key=lambda x: (rank.get(x, len(rank)), _natural(x)))
    return sorted(labels, key=_natural)


def given_order(labels: ArrayLike) -> list[Any]:
    """Check a ``labels`` argument, and keep its order."""
    classes, codes = encode(labels, "labels")
    given = [classes[code] for code in codes.tolist()]
    if len(given) > len(classes):
        repeated = [label for label, times in Counter(given).items() if times > 1]
        raise ValueError(f"labels lists {listing(repeated)} more than once.")
    return given


def renumber(codes: Ints, found: list[Any], classes: list[Any]) -> Ints:
    """Turn positions in ``found`` into positions in ``classes``."""
    if found == classes:
        return codes
    place = {label: k for k, label in enumerate(classes)}
    return np.array([place[label] for label in found], dtype=np.int64)[codes]


def check_known(found: list[Any], codes: Ints, labels: list[Any], name: str) -> None:
    """Refuse values that ``labels`` leaves out, so that no row is dropped unseen."""
    known = set(labels)
    unknown = [k for k, label in enumerate(found) if label not in known]
    if unknown:
        rows = np.isin(codes, unknown).sum()
        noun, verb = ("value", "is") if len(unknown) == 1 else ("values", "are")
        raise ValueError(
            f"The {noun} {listing([found[k] for k in unknown])} in {name} {verb} not "
            f"in labels ({rows} {'row' if rows == 1 else 'rows'}). labels lists the "
            "values in the data; to display the classes differently, pass names."
        )


def check_one_kind(arguments: dict[str, list[Any]]) -> None:
    """Refuse numbers beside text: 1 and "1" would count as different classes."""
    example = {}
    for name, labels in arguments.items():
        for label in reversed(labels):
            example[isinstance(label, str)] = name, label
    if len(example) == 2:
        (first, number), (second, text) = example[False], example[True]
        raise ValueError(
            f"{first} holds numbers, such as {number!r}, and {second} holds text, "
            f"such as {text!r}. Convert them all to one kind."
        )


def check_distinct(labels: list[Any]) -> None:
    """Refuse labels that look like one class written two ways, as "1" and "1.0"."""
    seen: dict[str, str] = {}
    for label in labels:
        if isinstance(label, str):
            bare = re.sub(r"^(-?\d+)\.0+$", r"\1", label.strip())
            if seen.setdefault(bare, label) != label:
                raise ValueError(
                    f"{seen[bare]!r} and {label!r} look like the same class. Write "
                    "them alike or, if they do differ, list every class in labels."
                )


def check_paired(**arguments: Any) -> None:
    """Refuse arguments whose rows do not pair up, by length or by pandas index."""
    (first, a), *others = arguments.items()
    for second, b in others:
        if len(a) != len(b):
            raise ValueError(
                f"{first} and {second} differ in length: {len(a)} and {len(b)} rows."
            )
        if hasattr(a, "iloc") and hasattr(b, "iloc") and not a.index.equals(b.index):
            raise ValueError(
                f"The indexes of {first} and {second} differ, so it is unclear which "
                f"rows belong together. To pair by position, pass {second}.to_numpy(); "
                f"to pair by index, pass {second}.loc[{first}.index]."
            )


def display_names(names: Any, labels: list[Any]) -> list[str]:
    """What to call each class in tables and figures: by default, its label."""
    if hasattr(names, "items"):  # a dict or a pandas Series
        by_label = dict(names.items())
        if not by_label.keys() & set(labels):
            raise ValueError(
                f"names has none of the labels {listing(labels)} as a key."
            )
        names = [by_label.get(label, label) for label in labels]
    shown = [str(name) for name in (labels if names is None else names)]
    if shown != labels and set(shown) == set(labels):
        raise ValueError(
            f"names would swap the classes, which are in the order {listing(labels)}. "
            "To choose their order, pass labels."
        )
    if len(shown) != len(labels):
        raise ValueError(
            f"There are {len(shown)} names for {len(labels)} classes "
            f"({listing(labels)}). If a class is absent from the data, pass labels too."
        )
    return shown


def listing(labels: list[Any], most: int = 8) -> str:
    """Join labels for a message: 1, 2 and 3."""
    words = [quoted(label) for label in labels[:most]]
    if len(labels) > most:
        more = len(labels) - most
        return _("{labels} and {count} more", labels=with_commas(words), count=more)
    return with_and(filter(None, [with_commas(words[:-1]), *words[-1:]]))


def _column(values: ArrayLike, name: str) -> Labels:
    # Left to itself, NumPy would turn the list [1, "a", nan] into three strings.
    array = np.asarray(values, dtype=None if hasattr(values, "dtype") else object)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 0:
        raise ValueError(f"{name} must be a list or array of labels, not {values!r}.")
    if array.ndim > 1:
        raise ValueError(
            f"{name} has shape {array.shape}, but should hold one label per sample. "
            "For one-hot rows or scores, use argmax(axis=1)."
        )
    if len(array) == 0:
        raise ValueError(f"{name} is empty.")
    if isinstance(values, np.ma.MaskedArray):
        return np.where(
            np.ma.getmaskarray(values).ravel(), np.nan, array.astype(object)
        )
    return array


def _distinct(array: Labels, name: str) -> tuple[list[Any], Ints]:
    """The different values, and each entry's place among them, without a full sort."""
    if array.dtype.kind not in "biufU":
        place: dict[Any, int] = defaultdict(count().__next__)  # 0, 1, ... as they come
        try:
            codes = np.fromiter(map(place.__getitem__, array.tolist()), np.int64)
        except TypeError:
            raise ValueError(
                f"{name} should hold one label per sample, not lists."
            ) from None
        return list(place), codes

    found = np.unique(array[:: 1 + len(array) // 2000])  # a sample seldom misses any
    if array.dtype.kind in "iu" and np.can_cast(array.dtype, np.int64):
        low, high = int(array.min()), int(array.max())
        if len(found) == high - low + 1:  # consecutive numbers are their own places
            array = array.astype(np.int64, copy=False)
            return found.tolist(), array - low if low else array
    codes = np.searchsorted(found, array)
    missed = array[found.take(codes, mode="clip") != array]
    if len(missed):
        found = np.union1d(found, missed)
        codes = np.searchsorted(found, array)
    return found.tolist(), codes


def _is_missing(label: Any) -> bool:
    if isinstance(label, str):
        return not label.strip()
    # NaN differs from itself. pandas' NA is known by name, as pandas may be absent.
    return label is None or type(label).__name__ == "NAType" or bool(label != label)


def _as_label(label: Any, name: str) -> Any:
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, str | int):
        return label
    if not isinstance(label, Real):
        raise ValueError(f"{name} holds {label!r}; labels are whole numbers or text.")
    if not float(label).is_integer():
        raise ValueError(
            f"{name} looks like scores ({label:.6g}), not class labels. "
            "Apply a threshold or argmax first."
        )
    return int(float(label))


def _natural(label: Any) -> Any:
    if not isinstance(label, str):
        return label
    if re.fullmatch(r"-?\d+(\.\d+)?", label):
        return ["", float(label), ""], label
    pieces = re.split(r"(\d+)", label.casefold())
    return [float(piece) if k % 2 else piece for k, piece in enumerate(pieces)], label
