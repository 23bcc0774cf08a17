"""What grading finds out about a student, and the score and status that follow."""

from dataclasses import dataclass, field


@dataclass
class Outcome:
    task: str
    check: str
    out_of: float
    marks: float | None = 0
    """None if it could not be scored."""
    message: str = ""


@dataclass
class Result:
    """All that is known of one submission. It has no outcomes if it was not graded."""

    assignment: str
    student_id: str
    name: str
    notes: list[str]
    listed: bool = True
    """False if there is a roster, and the student is not on it."""
    work: str = ""
    """A digest of the notebook."""
    conditions: str = ""
    """A digest of the assignment, the data file and how the notebook arrived."""
    timeout: float = 0
    """The time limit that it was run under."""
    outcomes: list[Outcome] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    written: str = ""
    rewritten: bool = False
    """Whether the written answer changed after it was given a mark."""

    @property
    def automatic(self) -> float:
        return sum(outcome.marks or 0 for outcome in self.outcomes)

    def task_marks(self, task: str) -> float | None:
        marks = [o.marks for o in self.outcomes if o.task == task]
        return None if not marks or None in marks else sum(m or 0 for m in marks)


@dataclass(frozen=True)
class Mark:
    """What the instructor entered for the written answer."""

    marks: float | None = None
    comment: str = ""


@dataclass(frozen=True)
class Grade:
    result: Result
    mark: Mark

    @property
    def score(self) -> float | None:
        """None, never 0, where there was nothing to grade."""
        if not self.result.outcomes and self.mark.marks is None:
            return None
        return self.result.automatic + (self.mark.marks or 0)

    @property
    def awaits_mark(self) -> bool:
        return bool(self.result.written) and self.mark.marks is None

    @property
    def troubles(self) -> list[str]:
        notes = list(self.result.notes)
        if self.result.outcomes and not self.result.written:
            notes.append("no written answer")
        if self.result.rewritten:
            notes.append("written answer changed after it was marked")
        return notes

    @property
    def status(self) -> str:
        waiting = ["written answer not marked yet"] * self.awaits_mark
        return "; ".join((self.troubles or ["ok"]) + waiting)
