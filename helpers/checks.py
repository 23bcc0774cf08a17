"""For the homework's check cells: compare a result, and insist on your own work."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np

from helpers.files.table import plain_name
from helpers.language import _
from helpers.phrases import sentences, with_commas

LIBRARIES = {"helpers": "helpers", "sklearn": "scikit-learn"}


def same(
    got: Any,
    expected: Any,
    what: str,
    mistakes: Mapping[str, Any] | None = None,
    tolerance: float = 1e-6,
) -> None:
    """Raise an AssertionError unless ``got`` has the shape and values of ``expected``.

    ``mistakes`` maps a piece of advice to the wrong result that calls for it. Numbers
    may differ by ``tolerance``, and NaN equals NaN.

    >>> same(np.array([[1, 0], [2, 3]]), [[1, 2], [0, 3]], "the matrix",
    ...      {"Your matrix looks transposed.": [[1, 0], [2, 3]]})
    Traceback (most recent call last):
    AssertionError: Your matrix looks transposed.
    For the matrix, expected
    [[1 2]
     [0 3]]
    but got
    [[1 0]
     [2 3]]
    """
    if _agree(got, expected, tolerance):
        return
    advice = [
        message
        for message, wrong in (mistakes or {}).items()
        if _agree(got, wrong, tolerance)
    ]
    if got is None:
        advice = [_("The result is None. Is a return statement missing?")]
    elif not advice and (shape := _array(got).shape) != np.shape(expected):
        advice = [
            _(
                "The shape is {got}, and should be {expected}.",
                got=shape,
                expected=np.shape(expected),
            )
        ]
    lines = [
        _("For {what}, expected", what=what),
        _show(np.asarray(expected)),
        _("but got"),
        _show(got),
    ]
    raise AssertionError("\n".join(advice[:1] + lines))


def one_of(got: Any, options: Sequence[str], what: str) -> str:
    """Return the option that ``got`` spells, whatever its letter case or spacing.

    >>> one_of(" Swapped_Axes", ["masking", "swapped axes"], "cause")
    'swapped axes'
    """
    for option in options:
        if isinstance(got, str) and plain_name(got) == plain_name(option):
            return option
    raise AssertionError(
        _(
            "{what} must be one of {options}, not {got}.",
            what=what,
            options=list(options),
            got=_show(got),
        )
    )


def unaided(function: Callable[..., Any], *allowed: str) -> Callable[..., Any]:
    """Wrap a function, so that it fails if it calls ``helpers`` or scikit-learn.

    ``allowed`` names the classes and functions of ``helpers`` that it may use. The
    function gets copies of its arguments, so it cannot spoil the next check.

    >>> from helpers import gaussian_classes
    >>> unaided(gaussian_classes)()
    Traceback (most recent call last):
    AssertionError: Write this yourself: it calls helpers.
    """

    def call(*args: Any, **kwargs: Any) -> Any:
        args, kwargs = deepcopy((args, kwargs))
        used: list[str] = []
        entered: list[FrameType] = []  # what a library calls in its turn is its affair

        def watch(frame: FrameType, event: str, _arg: Any) -> None:
            if event == "return" and frame in entered:
                entered.clear()
            elif event == "call" and not entered:
                package = str(frame.f_globals.get("__name__")).partition(".")[0]
                if package in LIBRARIES:
                    entered.append(frame)
                    if _name(frame) not in (*allowed, "percent", "<module>"):
                        used.append(LIBRARIES[package])

        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            result = function(*args, **kwargs)
        finally:
            watched = sys.getprofile() is watch
            sys.setprofile(before)
        if used:
            ban = _("Write this yourself: it calls {library}.", library=used[0])
            may = _("From helpers you may use {names}.", names=with_commas(allowed))
            raise AssertionError(sentences(ban, may) if allowed else ban)
        assert watched, _(
            "Switch off the debugger or profiler, and run the check again."
        )
        return result

    return call


def _name(frame: FrameType) -> str:
    """A function's own name or, for a method, that of its class."""
    owner = frame.f_locals.get("self", frame.f_locals.get("cls"))
    if owner is None:
        return frame.f_code.co_name
    return (owner if isinstance(owner, type) else type(owner)).__name__


def _agree(got: Any, expected: Any, tolerance: float) -> bool:
    got, expected = _array(got), np.asarray(expected)
    if got.shape != expected.shape:
        return False
    if expected.dtype.kind not in "biuf":
        return all(isinstance(x, str) for x in got.flat) and (got == expected).all()
    if not all(isinstance(x, int | float | np.number | np.bool_) for x in got.flat):
        return False
    return np.allclose(got.astype(float), expected, 1e-9, tolerance, equal_nan=True)


def _array(value: Any) -> Any:
    """Lists, tuples, arrays and pandas objects all count, even if they are ragged."""
    try:
        return np.asarray(value, dtype=object)
    except ValueError:
        return np.asarray(None)


def _show(value: Any) -> str:
    with np.printoptions(precision=4, suppress=True, threshold=60, legacy="1.25"):
        text = (repr(value) if isinstance(value, str) else str(value))[:900]
    return re.sub(r"\b\d+\.\d{9,}\b", lambda long: f"{float(long[0]):.4f}", text)
