"""Grade a class: decide what each student needs, run it, and write the gradebook."""

import os
import warnings
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from tqdm import tqdm

from course.homework import feedback, inbox, storage
from course.homework.assignment import PRACTICE, SOURCES, Assignment, Case
from course.homework.gradebook import Grade, Gradebook, Result
from course.homework.marking import Marker
from course.homework.plan import ADDED, Plan, plan
from course.homework.release import Release
from course.homework.roster import Roster
from course.homework.sandbox import Sandbox
from course.homework.submission import Submission, choose, parse
from helpers.labels import in_order
from helpers.tables import visible


@dataclass(frozen=True)
class Options:
    private: Path
    timeout: float
    jobs: int | None = None
    practice: bool = False
    unconfined: bool = False
    again: bool = False


@dataclass(frozen=True)
class Job:
    result: Result
    """Complete but for what running the code will add."""
    plan: Plan
    case: Case | None


def grade(name: str, submissions: Path, out: Path, options: Options) -> str:
    """Grade whatever has not been graded yet, and return a summary."""
    if storage.inside(out, submissions):
        raise ValueError(f"{out} is inside the submissions. Choose another --out.")
    private = [SOURCES, options.private, submissions, out]
    sandbox = Sandbox(not options.unconfined, private)
    assignment = Assignment(name)
    book = Gradebook(out, assignment)
    handed_in, release = _collect(submissions, assignment, options)
    listed = release.students if release else {}
    ids = [*book.results, *listed, *(folder.student.id for folder, _ in handed_in)]
    marks = book.marks(ids)  # a slip in that file is reported before the wait

    jobs, ungraded = [], {}
    for student in listed.values():
        note = "missing: nothing handed in"
        ungraded[student.id] = Result(assignment.name, student.id, student.name, [note])
    for folder, submission in handed_in:
        job = _job(folder, submission, assignment, release, options.timeout)
        new, old = job.result, book.results.get(folder.student.id)
        if not submission.cells:
            if old and old.outcomes:  # a broken file does not wipe out a grade
                notes = [
                    *old.notes,
                    f"earlier grade kept, as there is now {new.notes[0]}",
                ]
                new = replace(old, notes=list(dict.fromkeys(notes)), conditions="")
            book.save(new)
        elif (
            options.again
            or not old
            or (old.work, old.conditions) != (new.work, new.conditions)
        ):
            if old and new.student_id in marks:
                new.rewritten = old.rewritten or old.written != new.written
            jobs.append(job)
            ungraded[new.student_id] = replace(new, notes=["not graded yet"])
    _drop_renamed(book, [job.result for job in jobs], handed_in, set(marks))

    try:
        _run(jobs, assignment, sandbox, options, book)
    finally:
        everyone = ungraded | book.results
        for job in jobs:
            old = everyone[job.result.student_id]
            if old.outcomes and old is not job.result:
                everyone[old.student_id] = replace(
                    old, notes=["not regraded yet", *old.notes]
                )
        grades = book.write([everyone[key] for key in in_order(everyone)])
        for each in grades:
            if each.result.student_id in book.results:
                page = feedback.page(each, assignment)
                storage.write(book.feedback_path(each.result), page)
    return _summary(grades, len(jobs), out)


def _collect(
    submissions: Path, assignment: Assignment, options: Options
) -> tuple[list[tuple[inbox.Folder, Submission]], Release | None]:
    """Read the notebooks, and settle which data files the class was given."""
    release = (
        None if options.practice else Release.load(options.private, assignment.name)
    )
    roster = Roster(list(release.students.values()) if release else [])
    with ExitStack() as stack:
        folders = inbox.by_student(submissions, assignment.name, roster, stack)
        handed_in = [(folder, choose(folder.files, assignment)) for folder in folders]
    # The class decides, not each notebook: a student can edit the tag in their own.
    tags = [submission.tag for _, submission in handed_in if submission.cells]
    personal = sum(tag not in (None, PRACTICE) for tag in tags)
    foreign = personal - (tags.count(release.tag) if release else 0)
    if not options.practice and 2 * foreign > len(tags):
        raise ValueError(
            f"These notebooks were released with a roster whose answers are not in "
            f"{options.private}. Name the folder that has them with --private."
        )
    if not personal and not any(folder.listed for folder in folders):
        return handed_in, None
    if 2 * tags.count(PRACTICE) > len(tags) and release:
        raise ValueError(
            f"{assignment.name} was released with a roster, but most of these "
            "notebooks are the practice hand-out. If the class was given that, add "
            "--practice. If not, grade these together with the rest of the class."
        )
    return handed_in, release


def _job(
    folder: inbox.Folder,
    submission: Submission,
    assignment: Assignment,
    release: Release | None,
    timeout: float,
) -> Job:
    student, notes = folder.student, list(submission.notes)
    result = Result(assignment.name, student.id, student.name, notes)
    case: Case | None = assignment.practice_case()
    if release and not folder.listed:
        case, result.listed = None, False
        notes.append("not on the roster, so the diagnosis is not scored")
    elif release:
        case = release.cases[student.id]
        if submission.tag not in (None, release.tag):
            notes.append("not the hand-out released to this student")
    elif submission.tag not in (None, PRACTICE):
        notes.append("not the practice hand-out, but graded as that")
    if not submission.cells:
        return Job(result, Plan([], "", []), case)
    steps = plan(submission, assignment)
    notes += steps.notes
    result.written = steps.written
    for step in steps.steps:
        if step.kind == "own" and step.place != ADDED:
            earlier = result.code.get(step.place)
            result.code[step.place] = "\n\n".join(filter(None, [earlier, step.source]))
    result.work = storage.digest(repr(submission.cells))
    result.conditions = storage.digest(
        assignment.source, repr(case), timeout, student.name, notes
    )
    return Job(result, steps, case)


def _drop_renamed(
    book: Gradebook,
    fresh: list[Result],
    handed_in: list[tuple[inbox.Folder, Submission]],
    marked: set[str],
) -> None:
    """A stray folder that has since been given its student's id leaves no stray row."""
    present = {folder.student.id for folder, _ in handed_in} | marked
    works = {result.work for result in fresh if result.listed}
    for old in list(book.results.values()):
        if not old.listed and old.student_id not in present and old.work in works:
            book.remove(old)


def _run(
    jobs: list[Job],
    assignment: Assignment,
    sandbox: Sandbox,
    options: Options,
    book: Gradebook,
) -> None:
    if not jobs:
        return

    def mark(job: Job) -> Result:
        marks, result = marker.mark(job.plan, job.case), job.result
        result.outcomes, result.errors = marks.outcomes, marks.errors
        result.notes += marks.notes
        return result

    cores = (
        len(os.sched_getaffinity(0))
        if hasattr(os, "sched_getaffinity")
        else os.cpu_count()
    )
    with (
        tqdm(
            total=len(jobs), desc=f"Grading {assignment.name}", unit=" notebooks"
        ) as bar,
        warnings.catch_warnings(action="ignore"),  # of checks on odd results
        ThreadPoolExecutor(options.jobs or min(cores or 1, 4)) as pool,
    ):
        marker = Marker(assignment, sandbox, options.timeout)
        try:
            _try_the_solution(marker)
            for future in as_completed([pool.submit(mark, job) for job in jobs]):
                book.save(future.result())
                bar.update()
        finally:
            marker.cancel.set()
            pool.shutdown(cancel_futures=True)


def _try_the_solution(marker: Marker) -> None:
    """A broken installation or check must not look like a class of wrong answers."""
    assignment = marker.assignment
    solution = parse(nbformat.writes(assignment.source).encode(), assignment)
    marks = marker.mark(plan(solution, assignment), assignment.practice_case())
    for outcome in marks.outcomes:
        if outcome.marks != outcome.out_of:
            raise ValueError(
                f"Nothing was graded, because the solution itself fails the check "
                f"{outcome.check} here. {outcome.message}"
            )


def _summary(grades: list[Grade], graded: int, out: Path) -> str:
    lines = [
        visible(f"{grade.result.student_id}: {'; '.join(grade.troubles)}")
        for grade in grades
        if grade.troubles
    ]
    unscored = sum(grade.score is None for grade in grades)
    lines.append(
        f"Students: {len(grades)}. Graded now: {graded}. Without a score: {unscored}. "
        f"See {out / 'grades.csv'} and {out / 'feedback'}."
    )
    if waiting := sum(grade.awaits_mark for grade in grades):
        lines.append(
            f"Written answers to mark: {waiting}. Enter the marks in "
            f"{out / 'marks.csv'}, and run this command again."
        )
    return "\n".join(lines)
