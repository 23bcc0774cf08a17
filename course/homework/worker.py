"""The student's side: run their code, inside the sandbox, one request at a time.

No check and no answer is ever sent here, only the student's code and arguments for it.
"""

import ast
import builtins
import io
import json
import linecache
import mmap
import os
import pickle
import sys
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from course.homework import wire
from helpers.checks import unaided

MEMORY = 2 * 2**30
FLOOD = 200_000  # characters printed by one statement or call
NEW_PROCESS = {
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "os.system",
    "subprocess.Popen",
}


class WaitedForInput(BaseException):
    """Not an Exception, or a loop that retries after bad input would never end."""


class Counter(io.TextIOBase):
    """Throws output away, and keeps its length."""

    length = 0

    def write(self, text: str) -> int:
        self.length += len(text)
        return len(text)


class Notebook:
    """The student's variables, and the requests that the grader can make."""

    def __init__(self) -> None:
        sys.modules["__main__"] = module = ModuleType("__main__")
        self.names = vars(module)
        self.kept: dict[str, dict[str, Any]] = {}
        self.statements = 0

    def save(self, name: str, text: str) -> None:
        Path(name).write_text(text, encoding="utf-8")

    def split(self, cell: str) -> list[str]:
        try:
            tree = ast.parse(cell)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            if cell.lstrip().startswith(("%%time", "%%capture")):
                return self.split(cell.lstrip().partition("\n")[2])
            tree = ast.parse(TransformerManager().transform_cell(cell))
        return [ast.unparse(statement) for statement in tree.body]

    def run(self, statement: str) -> None:
        self.statements += 1
        file = f"<cell {self.statements}>"
        linecache.cache[file] = (0, None, statement.splitlines(True), file)
        exec(compile(statement, file, "exec"), self.names)
        mmap.mmap(-1, MEMORY // 4).close()  # fails if it left little for the others

    def keep(self, task: str) -> None:
        self.kept[task] = dict(self.names)

    def get(self, task: str, name: str) -> Any:
        """Nothing, a function, or a value."""
        if name not in self.kept[task]:
            return None
        value = self.kept[task][name]
        return "function" if callable(value) else [value]

    def call(
        self, task: str, name: str, allowed: list[str], args: Any, kwargs: Any
    ) -> Any:
        self.names.clear()
        self.names.update(self.kept[task])
        return unaided(self.names[name], *allowed)(*args, **kwargs)

    # What is left of IPython. Other magics and shell commands do nothing.
    def run_line_magic(self, magic: str, line: str) -> None:
        if magic == "time":
            self.run(line)

    def run_cell_magic(self, *_: Any) -> None:
        pass

    system = getoutput = run_cell_magic


def answer(notebook: Notebook, request: str, *arguments: Any) -> str:
    sys.stdout = sys.stderr = printed = Counter()
    reply: dict[str, Any] = {}
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("ignore", ".*non-interactive|More than 20 figures")
        try:
            reply["value"] = wire.pack(getattr(notebook, request)(*arguments))
        except BaseException as error:
            reply["error"] = describe(error)
    reply.update(warned=bool(caught), flooded=printed.length > FLOOD)
    if len(line := json.dumps(reply)) >= wire.MAX_BYTES:
        return json.dumps({"error": ["ValueError", "The result is far too large."]})
    return line


def describe(error: BaseException) -> list[str]:
    """The error's kind, and its message with the student's line that caused it."""
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == 12:
        return ["MemoryError", ""]
    if isinstance(error, SyntaxError):
        return ["SyntaxError", f"{error.msg}, in:\n{(error.text or '').strip()[:200]}"]
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f"\nin: {f.line}"[:200] for f in frames if f.filename.startswith("<cell")]
    return [type(error).__name__, str(error)[:1500] + "".join(lines[-1:])]


def no_input(*_: Any, **__: Any) -> NoReturn:
    raise WaitedForInput("Nobody is there to answer input() during grading.")


def no_new_process(event: str, _: Any) -> None:
    if event in NEW_PROCESS:  # the kernel's limit on processes does not bind root
        raise PermissionError("Homework cannot start other programs.")


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    with suppress(ImportError, ValueError):  # unconfined, on Windows or macOS
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        if os.environ.get("CONFINED"):  # elsewhere it would count the user's own
            resource.setrlimit(resource.RLIMIT_NPROC, (32, 32))
    sys.addaudithook(no_new_process)
    notebook = Notebook()
    vars(builtins).update(
        input=no_input,
        breakpoint=no_input,
        exit=sys.exit,
        quit=sys.exit,
        help=repr,
        display=print,
        get_ipython=lambda: notebook,
    )
    while True:
        print(answer(notebook, *pickle.load(requests)), file=replies, flush=True)
