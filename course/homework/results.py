"""What grading finds out about a student, and the score and status that follow."""

from dataclasses import dataclass, field

from helpers.language import ENGLISH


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
    release: str = ""
    """The tag of the release that it was graded by."""
    work: str = ""
    """A digest of the notebook."""
    replaced: dict[str, float] = field(default_factory=dict)
    """The digests of the student's earlier notebooks, with their automatic marks."""
    conditions: str = ""
    """A digest of the assignment, the data file and how the notebook arrived."""
    timeout: float = 0
    """The time limit that it was run under."""
    outcomes: list[Outcome] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    written: str = ""
    outdated_mark: float | None = None
    """The written mark, if it was given to an earlier answer."""
    language: str = ENGLISH
    """That of the hand-out, and so of the feedback."""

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
        for marks in list(self.result.replaced.values())[-1:]:
            notes.append(f"replaces a notebook with {marks:g} automatic marks")
        if self.mark.marks is not None and self.mark.marks == self.result.outdated_mark:
            notes.append("written answer changed after it was marked")
        return notes

    @property
    def status(self) -> str:
        waiting = ["written answer not marked yet"] * self.awaits_mark
        return "; ".join((self.troubles or ["ok"]) + waiting)
