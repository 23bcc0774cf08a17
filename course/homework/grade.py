"""Grade a class: run the notebooks that need it, and write the grades and feedback."""

import os
import re
import warnings
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from tqdm import tqdm

from course.homework import feedback, storage
from course.homework.assignment import PRACTICE, SOURCES, Assignment
from course.homework.gradebook import Gradebook
from course.homework.jobs import Job, collect
from course.homework.marking import Marker
from course.homework.plan import plan
from course.homework.results import Grade, Mark, Result
from course.homework.sandbox import Sandbox
from course.homework.submission import parse
from helpers.labels import in_order
from helpers.language import in_language
from helpers.tables import visible

MOST_JOBS = 4  # by default, since each may take 2 GB


@dataclass(frozen=True)
class Options:
    private: Path
    timeout: float
    jobs: int | None
    practice: bool
    unconfined: bool
    again: bool


def grade(name: str, submissions: Path, out: Path, options: Options) -> str:
    """Grade whatever has not been graded yet, and return a summary."""
    if storage.inside(out, submissions):
        raise ValueError(f"{out} is inside the submissions. Choose another --out.")
    sandbox = Sandbox(
        not options.unconfined, [SOURCES, options.private, submissions, out]
    )
    assignment = Assignment(name)
    book = Gradebook(out, assignment)
    private = None if options.practice else options.private
    jobs, missing = collect(submissions, assignment, private)
    ids = [result.student_id for result in [*missing, *(job.result for job in jobs)]]
    _check_release(book, jobs)
    marks = book.marks([*book.results, *ids])  # a slip there shows before the wait
    _drop_strays(book, jobs, marks)
    pending = {
        job.result.student_id: job
        for job in jobs
        if _needs_running(job, book, marks, options)
    }
    graded = len(pending)
    try:
        for code, edition in assignment.editions.items():
            if batch := [j for j in pending.values() if j.result.language == code]:
                with in_language(code):
                    marker = Marker(edition, sandbox, options.timeout)
                    _run(batch, pending, marker, book, options)
    finally:
        results = {result.student_id: result for result in missing} | book.results
        for key, job in pending.items():
            known = results.get(key, job.result)
            waiting = "not regraded yet" if known.outcomes else "not graded yet"
            results[key] = replace(known, notes=[waiting])
        grades = book.write([results[key] for key in in_order(results)])
        for each in grades:
            if each.result.student_id in book.results:
                page = feedback.page(each, assignment.editions[each.result.language])
                storage.write(book.feedback_path(each.result), page)
    return _summary(grades, graded, out)


def _check_release(book: Gradebook, jobs: list[Job]) -> None:
    """Grades by the students' own files are not overwritten by grades by another."""
    earlier = {result.release for result in book.results.values()} - {PRACTICE}
    if earlier - {job.result.release for job in jobs}:
        raise ValueError(
            f"{book.folder} was graded by a roster's answers, and they are not the "
            f"ones in use now. Name their folder with --private, without --practice, "
            "or choose another --out."
        )


def _drop_strays(book: Gradebook, jobs: list[Job], marks: dict[str, Mark]) -> None:
    """A folder that has since been renamed to its student's id leaves no stray row."""
    wanted = {*marks, *(job.result.student_id for job in jobs)}
    works = {job.result.work for job in jobs if job.result.listed and job.plan}
    for old in list(book.results.values()):
        if not old.listed and old.student_id not in wanted and old.work in works:
            book.remove(old)


def _needs_running(
    job: Job, book: Gradebook, marks: dict[str, Mark], options: Options
) -> bool:
    """Compare a job with the saved result. One with nothing to run is saved now."""
    new, old = job.result, book.results.get(job.result.student_id)
    new.timeout = options.timeout
    if not old or not old.outcomes:
        if not job.plan:
            book.save(new)
        return bool(job.plan)
    if not job.plan:  # a broken file does not wipe out a grade
        note = f"earlier grade kept, despite a download with {new.notes[0]}"
        book.save(replace(old, notes=list(dict.fromkeys([*old.notes, note]))))
        return False
    if new.work in old.replaced:  # an old download does not undo a resubmission
        print(visible(f"{new.student_id}: kept the notebook that replaced this one"))
        return False
    new.replaced, new.outdated_mark = dict(old.replaced), old.outdated_mark
    if new.work != old.work:
        new.replaced[old.work] = old.automatic
    if new.written != old.written:
        new.outdated_mark = marks.get(new.student_id, Mark()).marks
    was_slow = any(re.search(r"\btime(out)?\b", note) for note in old.notes)
    return (
        options.again
        or (old.work, old.conditions) != (new.work, new.conditions)
        or (was_slow and old.timeout < new.timeout)
    )


def _run(
    jobs: list[Job],
    pending: dict[str, Job],
    marker: Marker,
    book: Gradebook,
    options: Options,
) -> None:
    """Each result is saved, and taken off ``pending``, as soon as it is known."""

    def mark(job: Job) -> Result:
        assert job.plan
        marks = marker.mark(job.plan, job.case)
        notes = job.result.notes + marks.notes
        return replace(
            job.result, outcomes=marks.outcomes, errors=marks.errors, notes=notes
        )

    title = f"Grading {marker.assignment.name} ({marker.assignment.language})"
    with (
        tqdm(total=len(jobs), desc=title, unit=" notebooks") as bar,
        warnings.catch_warnings(action="ignore"),  # from checks of odd results
        ThreadPoolExecutor(options.jobs or min(os.cpu_count() or 1, MOST_JOBS)) as pool,
    ):
        try:
            _try_the_solution(marker)
            for done in as_completed([pool.submit(mark, job) for job in jobs]):
                book.save(result := done.result())
                del pending[result.student_id]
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
