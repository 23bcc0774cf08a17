"""Measure, pad and wrap text in which a Chinese character takes two columns."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from unicodedata import combining, east_asian_width

OPENING = "([{‘“（［｛〈《「『【〔"  # no line ends with one of these
CLOSING = ")]}’”）］｝〉》」』】〕,.;:!?%，。、；：！？％…—"  # and none starts with one


def width(text: str) -> int:
    """Columns taken in a terminal: two for a Chinese character, none for an accent."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def padded(labels: Sequence[str]) -> list[str]:
    """Make labels equally long, even in a font where 中 is not two spaces wide."""
    wide = [sum(width(c) == 2 for c in label) for label in labels]
    even = [x + "\u3000" * (max(wide) - n) for x, n in zip(labels, wide, strict=True)]
    longest = max(map(width, even))
    return [label + " " * (longest - width(label)) for label in even]


def wrap(text: str, columns: int, first: str = "") -> str:
    """Fill lines of at most ``columns``. ``first``, such as a bullet, starts the text.

    A line ends at a space or beside a Chinese character. A word is cut only if it is
    longer than a line.

    >>> print(wrap("召回率为 37.5%，区间很宽。", 14, "- "))
    - 召回率为
      37.5%，区间
      很宽。
    """
    indent = " " * width(first)
    room = max(columns - len(indent), 1)
    if all(width(c) == 1 for c in text):
        lines = textwrap.wrap(text, room, break_on_hyphens=False)
    else:
        lines = [""]
        for word in _words(re.sub(r"\s", " ", text, flags=re.ASCII)):
            for piece in [word] if width(word.rstrip()) <= room else word:
                if (
                    lines[-1]
                    and piece != " "
                    and width(lines[-1] + piece.rstrip()) > room
                ):
                    lines.append("")
                lines[-1] += piece
        lines = [line.rstrip() for line in lines]
    return first + f"\n{indent}".join(lines) if lines else ""


def _words(text: str) -> Iterator[str]:
    """Cut the text wherever a line may end. Spaces stay with the word before them."""
    word = ""
    for c in text:
        gap = word.endswith(" ") or 2 in (width(word[-1:]), width(c))
        attached = c in f" {CLOSING}" or combining(c) or word.rstrip()[-1:] in OPENING
        if gap and not attached:
            yield word
            word = ""
        word += c
    yield word
