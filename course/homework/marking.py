"""Run one submission in the sandbox, and its checks outside.

The checks reach the student's functions through stand-ins, and get back plain data.
So the student's code cannot read a check, or change what it compares with.
"""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from course.homework import notes
from course.homework.assignment import DIAGNOSIS, Assignment, Case, Check, Task
from course.homework.plan import ADDED, Plan, Step
from course.homework.results import Outcome
from course.homework.sandbox import Sandbox
from course.homework.session import Session, Trouble
from helpers.language import _

TIMEOUTS_FOR_ADDED_CELLS = 5


@dataclass
class Marks:
    outcomes: list[Outcome] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    """What went wrong in each of the student's cells, for their feedback."""


class Marker:
    def __init__(
        self, assignment: Assignment, sandbox: Sandbox, seconds: float
    ) -> None:
        self.assignment, self.sandbox, self.seconds = assignment, sandbox, seconds
        self.cancel = threading.Event()
        self.setup = assignment.cells["setup"].source
        self.names: dict[str, Any] = {}
        exec(self.setup, self.names)
        self.names.update(print=lambda *args: None, unaided=_unaided)

    def mark(self, plan: Plan, case: Case | None) -> Marks:
        """With no ``case``, the diagnosis is left unscored."""
        csv = (case or self.assignment.practice_case()).csv
        with Session(self.sandbox, self.seconds, self.cancel) as session:
            session.set_up({self.assignment.data_file: csv}, self.setup)
            sitting = _Sitting(session)
            for step in plan.steps:
                sitting.run(step)
            answered = {step.place for step in plan.steps if step.kind == "own"}
            passed = []
            for task in self.assignment.tasks:
                names = self.names | sitting.stand_ins(task)
                for check in task.checks:
                    outcome = Outcome(task.name, check.name, check.marks)
                    sitting.marks.outcomes.append(outcome)
                    if task.name == DIAGNOSIS and not case:
                        outcome.marks, outcome.message = None, _("Not scored.")
                    elif (
                        task.name not in answered and names.keys() == self.names.keys()
                    ):
                        outcome.message = _("Not attempted.")
                        sitting.note("not attempted", task.name)
                    elif sitting.visible(check, scope := dict(names), outcome):
                        passed.append((check, scope, outcome))
            # From here on the student's code sees hidden inputs, so it is not quoted.
            for check, scope, outcome in passed:
                sitting.hidden(_with_answer(check, case), scope, outcome)
        return sitting.finish()


class _Sitting:
    """One submission's run, and the troubles met on the way."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.marks = Marks()
        self.troubles: dict[str, dict[str, None]] = {}
        self.spare = TIMEOUTS_FOR_ADDED_CELLS * session.seconds

    def note(self, kind: str, place: str) -> None:
        if kind:
            self.troubles.setdefault(kind, {})[place] = None

    def finish(self) -> Marks:
        for kind, places in self.troubles.items():
            self.marks.notes.append(f"{kind}: {', '.join(places)}")
        return self.marks

    @contextmanager
    def watching(self, step: Step) -> Iterator[None]:
        """The hand-out's own cells go wrong only when an answer does: ignore that."""
        try:
            yield
        except Trouble as trouble:
            if step.kind == "own" and trouble.kind != "not attempted":
                self.note(trouble.kind or "error (AssertionError)", step.place)
                self.marks.errors.setdefault(step.place, _explain(trouble))
        self.take_remarks(step.place if step.kind == "own" else None)

    def take_remarks(self, place: str | None) -> None:
        while self.session.remarks:
            remark = self.session.remarks.pop()
            if place:
                self.note(remark, place)

    def run(self, step: Step) -> None:
        """A statement at a time, so that a bad line does not take its cell with it."""
        requests = [("keep", step.place)] if step.kind == "checks" else []
        if step.source and step.place != "setup":
            with self.watching(step):
                statements = self.session.ask("split", step.source)
                requests = [("run", str(s)) for s in _list(statements)]
        for request in requests:
            if step.place == ADDED and self.spare < 0:
                self.note("skipped for lack of time", "the later added cells")
                return
            start = time.monotonic()
            with self.watching(step):
                self.session.ask(*request)
            self.spare -= (time.monotonic() - start) * (step.place == ADDED)

    def stand_ins(self, task: Task) -> dict[str, Any]:
        names = {}
        for name in task.defines:
            with self.watching(Step("own", task.name)):
                match self.session.ask("get", task.name, name):
                    case "function":
                        names[name] = partial(self.call, task.name, name, ())
                    case [value]:
                        names[name] = value
        return names

    def call(
        self, task: str, name: str, allowed: Any, /, *args: Any, **kwargs: Any
    ) -> Any:
        return self.session.ask("call", task, name, allowed, args, kwargs)

    def visible(self, check: Check, scope: dict[str, Any], outcome: Outcome) -> bool:
        if failure := self.attempt(check.visible, scope, outcome.task):
            outcome.message = _explain(failure)
        return not failure

    def hidden(self, code: str, scope: dict[str, Any], outcome: Outcome) -> None:
        if not (failure := self.attempt(code, scope, outcome.task)):
            outcome.marks = outcome.out_of
        elif outcome.task == DIAGNOSIS:
            outcome.message = _(
                "This is not the answer for your data file. Reread what is asked, and "
                "look for an experiment that would rule your answer out."
            )
        else:
            kind = notes.translated(failure.kind)
            how = _("{a}: {b}", a="", b=kind) if kind else ""
            outcome.message = _(
                "This part's visible check passes, but other inputs do not{how}. "
                "Compare your function with each case that its docstring describes.",
                how=how,
            )

    def attempt(self, code: str, scope: dict[str, Any], task: str) -> Trouble | None:
        try:
            exec(code, scope)
        except Trouble as trouble:
            self.note(trouble.kind, task)
            return trouble
        except AssertionError as error:
            return Trouble("", str(error)[:2000])
        except NameError as error:
            self.note("no answer defined", task)
            return Trouble(
                "", _("Your notebook does not define {name}.", name=error.name)
            )
        except Exception as error:
            return Trouble(
                "",
                _("The result is not of the form asked for: {error}", error=error)[
                    :2000
                ],
            )
        finally:
            self.take_remarks(task)
        return None


def _unaided(stand_in: Any, *allowed: str) -> Callable[..., Any]:
    """The ban is enforced where the function runs, so pass on what is allowed."""
    assert isinstance(stand_in, partial), "The task's name is no longer a function."
    return partial(stand_in.func, *stand_in.args[:2], allowed)


def _with_answer(check: Check, case: Case | None) -> str:
    """Swap the practice file's answer for the student's own."""
    part = check.name.removeprefix(f"{DIAGNOSIS}-")
    if not case or not case.answers or part == check.name:
        return check.hidden
    line = f"expected = {case.answers[part]!r}"
    code, swaps = re.subn(r"(?m)^expected = .*", lambda match: line, check.hidden)
    if swaps != 1:
        raise ValueError(f"The check {check.name} needs one line `expected = ...`.")
    return code


def _explain(trouble: Trouble) -> str:
    if trouble.kind.startswith("error") or not trouble.kind:
        return trouble.detail
    kind = notes.translated(trouble.kind).capitalize()
    return _("{trouble}. {detail}", trouble=kind, detail=trouble.detail).strip()


def _list(reply: Any) -> list[Any]:
    return reply if isinstance(reply, list) else []
