"""Quote and join words with the punctuation of the language in use."""

from collections.abc import Iterable

from helpers.language import N_, _


def quoted(value: object) -> str:
    """Like ``repr``, with the language's own quotation marks around text."""
    text = repr(value)
    marks = {"'": N_("'{text}'"), '"': N_('"{text}"')}
    return _(marks[text[0]], text=text[1:-1]) if text[0] in marks else text


def with_commas(items: Iterable[str]) -> str:
    """Join items: 1, 2, 3."""
    return joined(N_("{first}, {second}"), items)


def with_and(items: Iterable[str]) -> str:
    """Join items: 1 and 2 and 3."""
    return joined(N_("{first} and {second}"), items)


def sentences(*parts: str) -> str:
    """Join sentences into a paragraph. An empty one is left out."""
    return joined(N_("{first} {second}"), filter(None, parts))


def joined(pattern: str, items: Iterable[str]) -> str:
    """Join items with whatever the translated pattern puts between its two."""
    return _(pattern, first="", second="").join(items)
