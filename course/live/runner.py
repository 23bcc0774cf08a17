"""Run an exercise's code, in the browser, and return what it shows as HTML."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from html import escape
from typing import Any

import numpy as np

from helpers import ConfusionMatrix, use_language
from helpers.explore import panels
from helpers.explore.charts import Chart
from helpers.language import _
from helpers.phrases import sentences

CELL = "exercise"
MOST_CHARACTERS, MOST_POINTS, MOST_CLASSES = 20_000, 600, 12


class Output(io.TextIOBase):
    """What the code prints, with each confusion matrix as a shaded table."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.text = ""
        self.size = 0

    def write(self, text: str) -> int:
        self.text += text[: max(0, MOST_CHARACTERS - self.size)]
        self.size += len(text)
        return len(text)

    def print(self, *values: Any, **options: Any) -> None:
        shown = values[-1] if values else None
        if not isinstance(shown, ConfusionMatrix) or self.size > MOST_CHARACTERS:
            print(*values, **options)
            return
        if values[:-1]:
            print(*values[:-1], **options)
        self._end_text()
        self.size += len(repr(shown))
        self.parts.append(panels.scrolling(panels.matrix(shown)))

    def html(self) -> str:
        if self.size > MOST_CHARACTERS:
            self.text += "\n" + _("The rest of the output is left out.")
        self._end_text()
        return "".join(self.parts)

    def _end_text(self) -> None:
        if self.text.strip():
            self.parts.append(f"<pre>{escape(self.text.rstrip())}</pre>")
        self.text = ""


class Watcher:
    """Stands in for the set-up's ``train``, and draws the first model that it makes."""

    def __init__(self, train: Callable[..., Any]) -> None:
        self.train = train
        self.picture = ""

    def __call__(self, method: Any, X: Any, y: Any) -> Any:
        predict = self.train(method, X, y)
        # Now, since the next trial may fit the same classifier again.
        self.picture = self.picture or _picture(predict, np.asarray(X), np.asarray(y))
        return predict


def run(set_up: str, code: str, language: str) -> tuple[str, bool]:
    """The HTML, and whether the code ran to its end. No run sees another's names."""
    use_language(language)
    output = Output()
    names: dict[str, Any] = {"__name__": "__main__", "print": output.print}
    definitions = ast.parse(set_up)
    definitions.body = [s for s in definitions.body if not isinstance(s, ast.Expr)]
    exec(compile(definitions, "set-up", "exec"), names)
    watcher = names["train"] = Watcher(names["train"])

    problem = ""
    try:
        with redirect_stdout(output), redirect_stderr(output):
            if (last := _execute(code, names)) is not None:
                output.print(last if isinstance(last, ConfusionMatrix) else repr(last))
    except BaseException as error:
        problem = f'<pre class="error">{escape(_explained(error))}</pre>'
    text = output.html() + problem or f"<p>{_('The code printed nothing.')}</p>"
    if watcher.picture and not problem:
        return panels.side_by_side(watcher.picture, text), True
    return text, not problem


def _execute(code: str, names: dict[str, Any]) -> object:
    """As in a notebook, give the value of a last line that is an expression."""
    linecache.cache[CELL] = len(code), None, code.splitlines(keepends=True), CELL
    tree = ast.parse(code, CELL)
    value = ast.parse("None", mode="eval")
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        value.body = last.value
        tree.body.pop()
    exec(compile(tree, CELL, "exec"), names)
    return eval(compile(value, CELL, "eval"), names)


def _explained(error: BaseException) -> str:
    """The reader's own line and the message, without the frames of our code."""
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == CELL]
    lines = [_("Line {number}: {code}", number=f.lineno, code=f.line) for f in own[-1:]]
    message = "".join(traceback.format_exception_only(error)).rstrip()
    lines.append(message[:MOST_CHARACTERS])
    if isinstance(error, ModuleNotFoundError):
        lines.append(_("Only NumPy and helpers run here. For more, use the notebook."))
    return "\n".join(lines)


def _picture(predict: Callable[..., Any], X: Any, y: Any) -> str:
    if X.ndim != 2 or X.shape[1] != 2 or not set(y.flat) <= set(range(MOST_CLASSES)):
        reason = _(
            "A picture needs 2 features and at most {most} classes.", most=MOST_CLASSES
        )
        return f'<p class="note">{reason}</p>'
    some = np.linspace(0, len(X) - 1, min(len(X), MOST_POINTS)).round().astype(int)
    chart = Chart.around(X[some])
    caption = _("The code's first model, under its {n:,} training points.", n=len(X))
    if len(some) < len(X):
        caption = sentences(caption, _("Only {n} of them are drawn.", n=len(some)))
    picture = panels.plane(chart, predict(chart.grid()), X[some], y[some])
    return f'{picture}<p class="note">{caption}</p>'
