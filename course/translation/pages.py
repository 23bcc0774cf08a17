"""Translate a notebook, a Markdown page or a drawing."""

import ast
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from html import escape, unescape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course import ROOT
from course.translation import Kind, Message, Say, code
from helpers.report.document import CHINESE, chinese_font

# A fenced block, a row of a table, or a paragraph.
BLOCK = re.compile(r"(?m)^```(?s:.*?)^```$|^\|.*|^.+(?:\n.+)*")
SAME_EVERYWHERE = ("```{eval-rst}", "```python")


def markdown(text: str, say: Say) -> str:
    def block(match: re.Match[str]) -> str:
        if match[0].startswith(SAME_EVERYWHERE) or not re.search("[a-z]{2}", match[0]):
            return match[0]
        line = text.count("\n", 0, match.start()) + 1
        return say(Message(match[0], "prose", f"line {line}"))

    return BLOCK.sub(block, text)


def drawing(svg: str, say: Say) -> str:
    """An image cannot use its page's fonts, so it carries the characters it needs."""

    def label(match: re.Match[str]) -> str:
        return escape(say(Message(unescape(match[0]), "plain", "a label")))

    svg = re.sub(r"(?<=>)[^<>]+(?=</(?:text|title)>)", label, svg)
    if font := chinese_font(svg):
        svg = svg.replace('font-family="', f'font-family="{CHINESE}, ')
        svg = svg.replace("</svg>", f"<style>{font}</style>\n</svg>")
    return svg


def notebook(text: str, say: Say) -> NotebookNode:
    """The cells keep their ids, and for now the English outputs."""
    result: NotebookNode = nbformat.reads(text, as_version=4)
    for position, cell in enumerate(result.cells, start=1):
        try:
            _cell(cell, f"cell {position}", say)
        except ValueError as error:
            raise ValueError(f"cell {position}: {error}") from None
    return result


def _cell(cell: NotebookNode, place: str, say: Say) -> None:
    met: Counter[str] = Counter()

    def tell(kind: Kind, text: str) -> str:
        # One word may be a label here, and an argument on the next line.
        met[text] += 1
        context = cell.id + f" ({met[text]})" * (met[text] > 1)
        return say(Message(text, kind, place, context))

    if cell.cell_type == "markdown":
        cell.source = tell("prose", cell.source)
    else:
        cell.source = code.translate(cell.source, partial(tell, "code"))
    _values(cell.metadata.get("mystnb", {}), partial(tell, "plain"))


def _values(settings: NotebookNode, tell: Callable[[str], str]) -> None:
    """Alt text, and the labels of a folded cell."""
    for key, value in settings.items():
        if isinstance(value, str):
            settings[key] = tell(value)
        else:
            _values(value, tell)


def runnable(result: NotebookNode, language: str, path: Path) -> NotebookNode:
    """Set the helpers' language under their first import, and lay out the code anew."""
    call = f'from helpers import use_language\n\nuse_language("{language}")'
    for cell in result.cells:
        if cell.cell_type == "code" and re.search("(?m)^from helpers", cell.source):
            body, lines = ast.parse(cell.source).body, cell.source.split("\n")
            imports = [s for s in body if isinstance(s, ast.ImportFrom)]
            lines.insert(imports[-1].end_lineno, call)
            cell.source = "\n".join(lines)
            break

    text = nbformat.writes(result)
    for step in (["check", "--select=I", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *step, "-q", f"--stdin-filename={path}"]
        text = subprocess.check_output(ruff, input=text, encoding="utf-8", cwd=ROOT)
    return nbformat.reads(text, as_version=4)
