"""What a program can see to be wrong with a translation."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from course.prose import values
from course.translation import Message

LINK = r'\]\(([^)\s]*)\)|(?:href|src)="([^"]*)"'
MATHS = r"\$\$[^$]+\$\$|\$[^$\n]+\$"
CODE = r"`+[^`]+`+"
HAN = "\u4e00-\u9fff"
WIDE = f"{HAN}\u3000-\u303f\uff00-\uffef"
RENDER = MarkdownIt("commonmark").enable("table").render


def faults(message: Message, translation: str) -> Iterator[str]:
    english = message.text
    if message.kind == "code":
        return  # running it is the test
    if lost := set(values(english)) - set(values(translation)):
        yield f"drops the number {min(lost)}"
    if message.kind == "program" and _fields(translation) != _fields(english):
        yield "has other {placeholders}"
    if set(re.findall(LINK, translation)) != set(re.findall(LINK, english)):
        yield "has other links"
    if lost_formulas := _formulas(english) - _formulas(translation):
        yield f"drops the formula {min(lost_formulas)}"

    words = re.sub(f"{CODE}|{MATHS}", "x", translation)
    if narrow := re.search(rf"[{HAN}][,;:?!(]|[{HAN}]\.(?!\w)|[,;(][{HAN}]", words):
        yield f"has half-width punctuation in {narrow[0]!r}"
    if message.kind == "prose":
        html = RENDER(re.sub(MATHS, "$x$", translation))
        shown = re.sub(r"(?s)<code.*?</code>|</?(strong|em|a|cite)\b[^>]*>", "", html)
        if stray := re.search(r".{0,9}\*.{0,9}", shown):
            yield f"shows asterisks in {stray[0]!r}: keep punctuation outside the bold"
        if gap := re.search(rf"[{WIDE}]\n[^<\n]|[^>\n]\n[{WIDE}]", shown):
            yield f"breaks a line in {gap[0]!r}, which shows as a space"


def _fields(text: str) -> set[str]:
    return set(re.findall(r"\{(\w+)", text))


def _formulas(text: str) -> set[str]:
    """Words inside a formula may be translated."""
    found = re.findall(MATHS, re.sub(CODE, "", text))
    return {re.sub(r"\\text\{[^}]*\}|[\s,.]|\\[,;]", "", formula) for formula in found}
