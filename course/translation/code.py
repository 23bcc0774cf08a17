"""Translate the strings and comments of a code cell, and nothing else in it."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

LITERAL = re.compile(r"""(?s)(\w*)("{3}|'{3}|"|')((?:\\.|.)*?)\2""")
WORDS = re.compile(r"^(?!#\w{6}$).*?([A-Za-z]{2}|[:,;] |\w\w:$| \()", re.S)
# The strings given to these keywords and methods are options, which nobody reads.
OPTIONS = {
    *("average", "axis", "class_weight", "cmap", "color", "colors", "edgecolor"),
    *("edgecolors", "facecolor", "fraction", "ha", "interval", "layout", "loc"),
    *("normalize", "normalized", "scoring", "va"),
}
UNSEEN = re.compile(r"(?s)### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS|### [A-Z ]+")


class Span(NamedTuple):
    start: int
    end: int
    text: str
    write: Callable[[str], str]
    """Turns the translated text back into code."""


def translate(code: str, say: Callable[[str], str]) -> str:
    """A message has a line for each line that the string or comment has in the code."""
    unseen = [range(*match.span()) for match in UNSEEN.finditer(code)]
    parts, done = [], 0
    for span in sorted([*_strings(code), *_comments(code)]):
        seen = not any(span.start in region for region in unseen)
        if seen and (text := say(span.text)) != span.text:
            parts += [code[done : span.start], span.write(text)]
            done = span.end
    translated = "".join(parts) + code[done:]
    try:
        if _skeleton(translated) != _skeleton(code):
            raise ValueError("the translation changes the code inside some {braces}")
    except SyntaxError as error:
        raise ValueError(f"the translation is not Python: {error.text}") from None
    return translated


def _strings(code: str) -> Iterator[Span]:
    lines, starts = code.splitlines(keepends=True), _starts(code)

    def offset(line: int, byte: int) -> int:
        return starts[line - 1] + len(lines[line - 1].encode()[:byte].decode())

    for node in _displayed(ast.parse(code)):
        assert node.end_lineno and node.end_col_offset
        start = offset(node.lineno, node.col_offset)
        end = offset(node.end_lineno, node.end_col_offset)
        yield _string(start, end, LITERAL.findall(code[start:end]))


def _displayed(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            parts = [n.value for n in ast.walk(node) if isinstance(n, ast.Constant)]
            if any(isinstance(part, str) and WORDS.search(part) for part in parts):
                yield node
        case ast.keyword(name, ast.Constant()) if name in OPTIONS:
            pass
        case ast.Call(ast.Attribute(_, name), args) if name in OPTIONS and all(
            isinstance(arg, ast.Constant) for arg in args
        ):
            yield from _displayed(node.func)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _displayed(child)


def _string(start: int, end: int, pieces: list[tuple[str, str, str]]) -> Span:
    prefixes, quotes, bodies = zip(*pieces, strict=True)

    def literal(text: str) -> str:
        prefix = "r" * ("r" in "".join(prefixes))
        prefix += "f" * ("f" in "".join(prefixes) and "{" in text)
        quote = "'" if re.search(r'(?<!\\)"', text) else '"'
        quote = quotes[0] if len(quotes[0]) == 3 else quote
        return prefix + quote + text + quote

    def write(text: str) -> str:
        lines = [text] if len(quotes[0]) == 3 else text.split("\n")
        return "\n".join(map(literal, lines))

    return Span(start, end, "\n".join(bodies), write)


def _comments(code: str) -> Iterator[Span]:
    """Comments on lines of their own, one under another, are one message."""
    blocks: list[list[tokenize.TokenInfo]] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and token.string.startswith("# "):
            line, column = token.start
            alone = token.line.lstrip().startswith("#")
            if not (alone and blocks and blocks[-1][-1].start == (line - 1, column)):
                blocks.append([])
            blocks[-1].append(token)
    starts = _starts(code)
    for block in blocks:
        (first, column), (last, end) = block[0].start, block[-1].end

        def write(text: str, indent: str = " " * column) -> str:
            return "# " + text.replace("\n", f"\n{indent}# ")

        text = "\n".join(token.string[2:] for token in block)
        yield Span(starts[first - 1] + column, starts[last - 1] + end, text, write)


def _starts(code: str) -> list[int]:
    return list(accumulate(map(len, code.splitlines(keepends=True)), initial=0))


class _Blank(ast.NodeTransformer):
    """Empty every string. The fields of an f-string may come in any order."""

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        fields = [v.value for v in node.values if isinstance(v, ast.FormattedValue)]
        return ast.Constant(" ".join(sorted(ast.dump(self.visit(f)) for f in fields)))


def _skeleton(code: str) -> str:
    return ast.dump(_Blank().visit(ast.parse(code)))
