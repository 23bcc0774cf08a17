"""Find numbers in a notebook's prose that its code does not back up.

    python -m course.prose book/*.ipynb

A percentage must be among the outputs. Any other number must be among the outputs,
or be a setting in the code, such as a class size. Figures from elsewhere are marked
``<cite>like this</cite>``. A translation may also repeat what the English cell has that
is no result, such as the number of a chapter.
"""

import argparse
import ast
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.language import languages

NUMBER = re.compile(
    r"""
    (?P<sign>(?<![\w)\]}%-])[-−])?
    (?<!\w)(?<!\w\.)
    (?P<digits>(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)
    (?P<percent>\s?(?:\\?%|％|per\s?cent\b))?
    """,
    re.VERBOSE | re.ASCII,
)
# Applied in order, these take out what is not a result, and markup that hides one.
CLEANING: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?s)<cite>((?!<cite>).)*?</cite>", " "),
    (r'\]\([^)\s]*\)|\b(?!alt=)[a-z]+="[^"\n]*"', " "),  # link targets, attributes
    (r"(?m)^\*\*Time:\*\*.*?\.( |$)|30-second", " "),
    (r"(?m)(\A|(?<=\n\n))( *\d+\. .*\n?)+", lambda m: re.sub(r"(?m)^ *\d+", "", m[0])),
    (r"(?m)^(#+ |\*\*)\d+\.[ *]", " "),  # numbered headings and questions
    (r"(?i)\b(chapter|exercise|question|task)(s (\d+, )*\d+ (and|to))? \d+\b", " "),
    (r"(?i)\b\d+ marks?\b|\b\d+ to \d+ words\b|\bhomework \d\b", " "),
    (r"\{,\}", ","),
    (r"(?<=\d)_(?=\d{3})|\*\*|\\,", ""),
    (r"(?<=\d)[*$`]+(?=\\?%)", ""),
    (r"\\[A-Za-z]+|_|\.\.\.", " "),
    (r"(?<=\s)–(?=\d)", "-"),
    (r"(?<=\d)(?=(–| to )[\d.]+%)", "%"),  # both ends of a range
]
IN_FORMULAS = {Decimal(n) for n in (-1, 0, 1, 2)}


def unbacked(notebook: NotebookNode, english: NotebookNode | None = None) -> list[str]:
    """Describe each number, in Markdown or alt text, that nothing backs up."""
    numbers, percentages = set(IN_FORMULAS), set()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            numbers.update(_settings(cell.source))
            text = printed(cell)
            for match in NUMBER.finditer(text):
                numbers.add(_value(match))
                # A table may print 87.5 under a heading with %, but 87 is a count.
                if match["percent"] or ("%" in text and "." in match["digits"]):
                    percentages.add(_value(match))

    problems = []
    originals = {cell.id: _words(cell) for cell in english.cells} if english else {}
    for position, cell in enumerate(notebook.cells, start=1):
        text, original = _cleaned(_words(cell)), originals.get(cell.get("id"), "")
        no_results = set(
            Counter(values(original)) - Counter(values(_cleaned(original)))
        )
        for match in NUMBER.finditer(text):
            backed = percentages if match["percent"] else numbers | no_results
            if _value(match) not in backed:
                around = text[max(match.start() - 30, 0) : match.end() + 30].split()
                problems.append(
                    f"cell {position}: {match[0]} is not among the outputs "
                    f"(…{' '.join(around)}…)"
                )
    return problems


def alt_text(cell: NotebookNode) -> str:
    """The description of a code cell's figure, from where the site reads it."""
    return str(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))


def printed(cell: NotebookNode) -> str:
    """The text of a cell's outputs, figures aside."""
    return "\n".join(
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.get("outputs", [])
        if "image/png" not in output.get("data", {})
    )


def values(text: str) -> list[Decimal]:
    """Every number in a text."""
    return [_value(match) for match in NUMBER.finditer(text)]


def _words(cell: NotebookNode) -> str:
    return cell.source if cell.cell_type == "markdown" else alt_text(cell)


def _cleaned(text: str) -> str:
    for pattern, replacement in CLEANING:
        text = re.sub(pattern, replacement, text)
    return text


def _settings(source: str) -> Iterator[Decimal]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(int() | float() as value):
                yield Decimal(str(+value))
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
                yield Decimal(str(-value))


def _value(match: re.Match[str]) -> Decimal:
    return Decimal(("-" if match["sign"] else "") + match["digits"].replace(",", ""))


def english_of(path: Path) -> NotebookNode | None:
    """The notebook that this one was translated from, if any."""
    path = path.resolve()
    for folder in path.parents[:2]:
        source = folder.parent / path.relative_to(folder)
        if folder.name in languages() and source.exists():
            return nbformat.read(source, as_version=4)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the numbers in the prose.")
    parser.add_argument("notebooks", nargs="+", type=Path)
    problems = [
        f"{path}, {problem}"
        for path in parser.parse_args().notebooks
        for problem in unbacked(nbformat.read(path, as_version=4), english_of(path))
    ]
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
