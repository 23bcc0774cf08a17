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

from helpers import ConfusionMatrix, gaussian_classes, use_language
from helpers.explore import panels
from helpers.explore.charts import Chart
from helpers.language import _
from helpers.phrases import sentences

CELL = "exercise"
PLOTTING = ("plt", "plots", "show_regions")  # in the set-up, but they need matplotlib
MOST_CHARACTERS, MOST_CLASSES = 20_000, 12
MOST_POINTS = 300  # drawn for each class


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
        room = self.size <= MOST_CHARACTERS and "file" not in options
        if not (isinstance(shown, ConfusionMatrix) and room):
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
    """Looks on as the set-up's functions are called, and draws the first model."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._train, names["train"] = names["train"], self.train
        names["gaussian_classes"] = self.simulate
        self.drawn: tuple[Any, Any] = [], []
        self.picture: str | None = None

    def simulate(self, *values: Any, **options: Any) -> tuple[Any, Any]:
        self.drawn = gaussian_classes(*values, **options)
        return self.drawn

    def train(self, method: Any, X: Any, y: Any) -> Any:
        if isinstance(method, type):
            raise TypeError(_("Add brackets: {name}()", name=method.__name__))
        predict = self._train(method, X, y)
        if self.picture is None:  # now: the next trial may refit the same classifier
            trained = len(X)
            if np.array_equal(X, self.drawn[0][:trained]):
                X, y = self.drawn  # with the points that were left out
            self.picture = _picture(predict, np.asarray(X), np.asarray(y), trained)
        return predict


def run(set_up: str, code: str, language: str) -> tuple[str, bool]:
    """The HTML, and whether the code ran to its end. No run sees another's names."""
    use_language(language)
    output = Output()
    names: dict[str, Any] = {"__name__": "__main__", "print": output.print}
    definitions = ast.parse(set_up)
    definitions.body = [s for s in definitions.body if not isinstance(s, ast.Expr)]
    exec(compile(definitions, "set-up", "exec"), names)
    watcher = Watcher(names)

    problem = ""
    try:
        with redirect_stdout(output), redirect_stderr(output), np.printoptions():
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
    number, message = own[-1].lineno if own else None, str(error)
    if isinstance(error, SyntaxError) and error.filename == CELL:
        number, message = error.lineno, error.msg
    code = linecache.getline(CELL, number or 0).strip()
    lines = [
        code and _("Line {number}: {code}", number=number, code=code),
        f"{type(error).__name__}: {message[:MOST_CHARACTERS]}",
        _advice(error),
    ]
    return "\n".join(filter(None, lines))


def _advice(error: BaseException) -> str:
    plotting = isinstance(error, NameError) and error.name in PLOTTING
    if plotting or isinstance(error, ModuleNotFoundError):
        return _("Only NumPy and helpers run here. For more, use the notebook.")
    if isinstance(error, NameError):
        return _(
            "Check the spelling. Each box knows only the set-up and its own code, so "
            "copy in any other definition or import."
        )
    if isinstance(error, SyntaxError) and error.msg.startswith("invalid character"):
        return _("Code needs plain punctuation. Retype it with an English keyboard.")
    return ""


def _picture(predict: Callable[..., Any], X: Any, y: Any, trained: int) -> str:
    if X.ndim != 2 or X.shape[1] != 2 or not set(y.flat) <= set(range(MOST_CLASSES)):
        return ""
    some = np.concatenate([np.flatnonzero(y == k)[:MOST_POINTS] for k in np.unique(y)])
    chart, unseen = Chart.around(X[some]), some >= trained
    caption = sentences(
        _("The regions of the first model trained. Markers show the true classes."),
        _("The hollow points were left out of training.") * bool(unseen.any()),
        _("At most {n} points per class are drawn.", n=MOST_POINTS)
        * (len(some) < len(X)),
    )
    picture = panels.plane(chart, predict(chart.grid()), X[some], y[some], unseen)
    return f'{picture}<p class="note">{caption}</p>'
