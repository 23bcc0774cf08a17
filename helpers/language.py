"""The language of tables, figures, reports and homework checks.

The code writes each message in English, inside ``_()``, which translates it.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LOCALE = Path(__file__).parent / "locale"
ENGLISH = "en"

_code = ENGLISH


def languages() -> list[str]:
    """The code of each language, English first."""
    return [ENGLISH, *sorted(path.stem for path in LOCALE.glob("*.mo"))]


def use_language(code: str) -> None:
    """Write later tables, figures and reports in ``"en"`` or ``"zh"`` (Chinese).

    Arguments, attributes and JSON keys stay as they are.

    >>> from helpers import load_blood_cells
    >>> use_language("zh")
    >>> load_blood_cells().names[5]
    '单核细胞'
    >>> use_language("en")
    """
    global _code
    if code not in languages():
        raise ValueError(f"The language must be one of {languages()}, not {code!r}.")
    _code = code


def language() -> str:
    """The code of the language in use."""
    return _code


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Use a language within a ``with`` block."""
    before = language()
    use_language(code)
    try:
        yield
    finally:
        use_language(before)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its ``{placeholders}``."""
    text = _catalogue(_code).gettext(message)
    return text.format(**values) if values else text


def N_(message: str) -> str:
    """Mark a message for the translators, where ``_`` will be applied only later."""
    return message


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    with open(LOCALE / f"{code}.mo", "rb") as file:
        return gettext.GNUTranslations(file)
