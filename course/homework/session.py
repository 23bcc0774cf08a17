"""The grader's end of the line to one student's code. It outlives their crashes."""

import builtins
import json
import pickle
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from typing import Any, Self

from course.homework import wire
from course.homework.sandbox import Sandbox

SETUP_SECONDS = 300
TIMEOUTS_IN_ALL = 30  # a whole submission may take this many times the limit
NAMED = {
    "MemoryError": "out of memory",
    "SyntaxError": "syntax error",
    "WaitedForInput": "input() called",
    "NotImplementedError": "not attempted",
    "AssertionError": "",  # a wrong answer, like any failed check
}


class Trouble(Exception):
    """The student's code went wrong.

    ``kind`` is in the grader's own words. ``detail`` comes from the student's code,
    so it must not be shown once that code has seen a hidden check's arguments.
    """

    def __init__(self, kind: str, detail: str = "") -> None:
        self.kind, self.detail = kind, detail


class Stopped(Trouble):
    """The process had to be ended."""


class Cancelled(BaseException):
    """The grader was interrupted, which is no fault of the student's."""


class Session:
    def __init__(
        self, sandbox: Sandbox, seconds: float, cancel: threading.Event
    ) -> None:
        self.sandbox, self.seconds, self.cancel = sandbox, seconds, cancel
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process: subprocess.Popen[bytes] | None = None
        self.history: list[tuple[tuple[Any, ...], float]] = []
        self.deadline = float("inf")
        self.remarks: list[str] = []
        """Harmless things that were noticed. Whoever reads them clears them."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self.folder.cleanup()

    def set_up(self, files: dict[str, str], code: str) -> None:
        """What the hand-out itself provides, so any failure is the grader's own."""
        try:
            for request in [
                *(("save", *file) for file in files.items()),
                ("run", code),
            ]:
                self._exchange(request, SETUP_SECONDS)
                self.history.append((request, SETUP_SECONDS))
        except Trouble as trouble:
            raise ValueError(
                f"The hand-out's own set-up fails in the sandbox: {trouble.kind}. "
                f"{trouble.detail}\nInstall the course afresh in a virtual environment."
            ) from None
        self.remarks.clear()
        self.deadline = time.monotonic() + TIMEOUTS_IN_ALL * self.seconds

    def ask(self, *request: Any) -> Any:
        """Make one of the requests of ``worker.Notebook``."""
        self._recover()
        if request[0] in ("run", "keep"):
            self.history.append((request, self.seconds))
        try:
            return self._exchange(request, self.seconds)
        except Stopped:
            if request[0] == "run":
                self.history.pop()
            raise

    def _recover(self) -> None:
        """After a crash, start again and redo all that did not crash."""
        left = [] if self.process else list(self.history)
        while left and time.monotonic() < self.deadline:
            step = left.pop(0)
            try:
                self._exchange(*step)
            except Stopped:  # it worked before, but does not now
                self.history.remove(step)
                left = list(self.history)
            except Trouble:
                pass
            self.remarks.clear()

    def _exchange(self, request: tuple[Any, ...], seconds: float) -> Any:
        if time.monotonic() > self.deadline:
            self._stop()
            raise Stopped("out of time for the whole notebook")
        self.process = process = self.process or self.sandbox.start(self.folder.name)
        assert process.stdin and process.stdout
        answered, end = threading.Event(), time.monotonic() + seconds

        def watch() -> None:
            while not answered.wait(0.1):
                if self.cancel.is_set() or time.monotonic() > end:
                    process.kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            reply = json.loads(process.stdout.readline(wire.MAX_BYTES))
            value = wire.unpack(reply.get("value"))
            kind, detail = map(str, reply.get("error", ("", "")))
        except Exception:  # whatever came back, it was not a reply
            self._stop()
            if time.monotonic() > end:
                raise Stopped(
                    f"timeout (endless loop, or over {seconds:g} s)"
                ) from None
            raise Stopped("kernel crash") from None
        finally:
            answered.set()
            if self.cancel.is_set():
                raise Cancelled
        self.remarks += ["warning"] * bool(reply.get("warned"))
        self.remarks += ["output flood"] * bool(reply.get("flooded"))
        if kind == "MemoryError":  # only a fresh start gets the memory back
            self._stop()
            raise Stopped(NAMED[kind])
        if kind in NAMED:
            raise Trouble(NAMED[kind], detail[:2000])
        if kind:
            known = f"error ({kind})" if hasattr(builtins, kind) else "error"
            raise Trouble(known, f"{kind}: {detail}"[:2000])
        return value

    def _stop(self) -> None:
        if self.process:
            self.process.kill()
            with suppress(OSError), self.process:  # closes the pipes, and waits
                pass
            self.process = None
