"""Turn what was handed in into a job per student: what to run, and on which file."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from course.homework import inbox, storage
from course.homework.assignment import PRACTICE, Assignment, Case
from course.homework.owners import Folder, by_student
from course.homework.plan import ADDED, Plan, plan
from course.homework.release import Release
from course.homework.results import Result
from course.homework.roster import Roster
from course.homework.submission import Submission, choose


@dataclass(frozen=True)
class Job:
    result: Result
    """Complete but for what running the code will add."""
    plan: Plan | None = None
    """None if there is nothing to run."""
    case: Case | None = None
    """None if the student's data file is unknown."""


def collect(
    submissions: Path, assignment: Assignment, private: Path | None
) -> tuple[list[Job], list[Result]]:
    """The jobs, and the students on the roster who handed in nothing.

    With no ``private`` folder, the class is known to have had the practice file.
    """
    release = Release.load(private, assignment.name) if private else None
    roster = Roster(list(release.students.values()) if release else [])
    with ExitStack() as stack:
        files = inbox.files_in(submissions, stack)
        folders = by_student(files, submissions.resolve().stem, assignment.name, roster)
        handed_in = [(folder, choose(folder.files, assignment)) for folder in folders]

    # The class decides, not each notebook: a student can edit the tag in their own.
    tags = [submission.tag for _, submission in handed_in if submission.cells]
    personal = [tag for tag in tags if tag and tag != PRACTICE]
    foreign = [
        tag for tag in personal if not release or not tag.startswith(release.tag)
    ]
    if private and 2 * len(foreign) > len(tags):
        raise ValueError(
            f"These notebooks were released with a roster whose answers are not in "
            f"{private}. Name the folder that has them with --private. If it is lost, "
            "--practice grades all but the diagnosis."
        )
    if foreign == personal and not any(folder.listed for folder in folders):
        release = None  # that roster was another class's
    if release and 2 * tags.count(PRACTICE) > len(tags):
        raise ValueError(
            f"{assignment.name} was released with a roster, but most of these "
            "notebooks are the practice hand-out. If the class was given that, add "
            "--practice. If not, grade these together with the rest of the class."
        )

    present = {folder.student.id for folder in folders}
    missing = [
        Result(assignment.name, s.id, s.name, ["missing: nothing handed in"])
        for s in (release.students.values() if release else [])
        if s.id not in present
    ]
    return [_job(*pair, assignment, release) for pair in handed_in], missing


def _job(
    folder: Folder,
    submission: Submission,
    assignment: Assignment,
    release: Release | None,
) -> Job:
    student, notes = folder.student, list(submission.notes)
    result = Result(assignment.name, student.id, student.name, notes)
    result.language = submission.language
    assignment = assignment.editions[submission.language]
    result.listed = folder.listed or not release
    result.release = release.tag if release else PRACTICE
    if not submission.cells:
        notes += ["not on the roster"] * (not result.listed)
        return Job(result)

    case = None
    if not result.listed:
        notes.append("not on the roster, so the diagnosis is not scored")
    elif release:
        case = release.cases[student.id]
        if submission.tag not in (None, release.tag_of(student.id)):
            notes.append("not the hand-out released to this student")
    elif submission.tag in (None, PRACTICE):
        case = assignment.practice_case()
    else:
        notes.append("from an unknown release, so the diagnosis is not scored")

    planned = plan(submission, assignment)
    notes += planned.notes
    result.written = planned.written
    for step in planned.steps:
        if step.kind == "own" and step.place != ADDED:
            earlier = result.code.get(step.place)
            result.code[step.place] = "\n\n".join(filter(None, [earlier, step.source]))
    result.work = storage.digest(repr(submission.cells))
    result.conditions = storage.digest(
        assignment.digest, repr(case), student.name, notes
    )
    return Job(result, planned, case)
