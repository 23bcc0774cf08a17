"""List the messages that are looked up while a program runs or the site is built."""

import ast
import inspect
import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path

from course import ROOT
from course.settings import site_settings
from course.translation import Message


def messages() -> Iterator[Message]:
    for package in ("helpers", "course"):
        for path in sorted((ROOT / package).rglob("*.py")):
            yield from _marked(path)
    words: list[str] = []
    site_settings(words.append, ROOT)
    yield from (Message(text, "program", "the site's settings") for text in words)
    page = (ROOT / "book/helpers.md").read_text("utf-8")
    for name in re.findall(r"(?m)^\.\. auto\w+:: (.+)", page):
        found = pkgutil.resolve_name(":".join(name.rsplit(".", 1)))
        (definition,) = ast.parse(inspect.getsource(found)).body
        for docstring in _docstrings(definition):
            for text, is_message in paragraphs(inspect.cleandoc(docstring)):
                if is_message:
                    yield Message(text, "program", name)


def paragraphs(docstring: str) -> Iterator[tuple[str, bool]]:
    """Each paragraph, and whether it is a message. An example is not."""
    for text in filter(str.strip, docstring.split("\n\n")):
        yield (
            (text, False) if text.startswith(">>>") else (" ".join(text.split()), True)
        )


def _marked(path: Path) -> Iterator[Message]:
    """The first argument of each call of ``_`` or ``N_``."""
    calls = [
        n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)
    ]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str() as text)]):
                yield Message(text, "program", path.relative_to(ROOT).as_posix())


def _docstrings(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant(str() as text)):
            yield text
        case ast.ClassDef(body=body):
            for member in body:
                yield from _docstrings(member)
        case ast.FunctionDef(name, body=body) if not name.startswith("_"):
            yield from _docstrings(body[0])
