"""A student's feedback page. It quotes only the hand-out and their own work."""

from html import escape

from markdown_it import MarkdownIt

from course.homework.assignment import Assignment
from course.homework.results import Grade, Outcome
from helpers.report.document import document
from helpers.tables import Table

LONGEST_QUOTE = 20_000


def page(grade: Grade, assignment: Assignment) -> str:
    result = grade.result
    who = f"{result.name} ({result.student_id})" if result.name else result.student_id
    most = assignment.automatic_marks + assignment.written_marks
    total = "Not graded" if grade.score is None else _out_of(grade.score, most)
    if grade.awaits_mark:
        total += " so far: the written answer is not marked yet"
    parts = [
        f"<h1>{escape(assignment.title)}</h1>",
        f"<p>Feedback for {escape(who)}</p><p><b>{total}.</b></p>",
    ]
    if grade.troubles:
        items = "".join(f"<li>{escape(note)}</li>" for note in grade.troubles)
        parts.append(f"<p>Noticed while grading:</p><ul>{items}</ul>")
        if result.outcomes:
            parts.append("<p>These cost marks only where they spoil an answer.</p>")
    if result.outcomes:
        parts += _tasks(grade)
        parts += _written(grade, assignment)
    return document(f"{assignment.title}: {who}", "\n".join(parts))


def _tasks(grade: Grade) -> list[str]:
    result, parts, rows = grade.result, [], []
    errors = dict(result.errors)
    for task in dict.fromkeys(outcome.task for outcome in result.outcomes):
        outcomes = [outcome for outcome in result.outcomes if outcome.task == task]
        marks = _out_of(result.task_marks(task), sum(o.out_of for o in outcomes))
        rows.append([task, marks])
        parts.append(f"<h2>{escape(task)}: {marks}</h2>")
        if task in errors:
            parts.append(f"<p>Running your cell gave:</p>{_quote(errors.pop(task))}")
        parts.append(f"<ul>{''.join(map(_outcome, outcomes))}</ul>")
        if task in result.code:
            code = _quote(result.code[task])
            parts.append(f"<details><summary>Your code</summary>{code}</details>")
    if errors:
        parts.append(
            "<h2>Your other cells</h2><p>These errors cost nothing in themselves.</p>"
        )
        parts += [_quote(f"In {place}: {error}") for place, error in errors.items()]
    return [Table("Automatic marks", ["Task", "Marks"], rows)._repr_html_(), *parts]


def _outcome(outcome: Outcome) -> str:
    line = f"{escape(outcome.check)}: <b>{_out_of(outcome.marks, outcome.out_of)}</b>"
    advice, _, values = outcome.message.partition("\n")
    return f"<li>{line}. {escape(advice)}{_quote(values) if values else ''}</li>"


def _written(grade: Grade, assignment: Assignment) -> list[str]:
    marks = grade.mark.marks if grade.awaits_mark else grade.mark.marks or 0
    question = assignment.question.source.partition("\n")[2]
    parts = [
        f"<h2>Written answer: {_out_of(marks, assignment.written_marks)}</h2>",
        MarkdownIt("commonmark", {"html": False}).enable("table").render(question),
        f"<p>You wrote:</p>{_quote(grade.result.written or 'Nothing.', 'blockquote')}",
    ]
    if grade.mark.comment:
        comment = _quote(grade.mark.comment, "blockquote")
        parts.append(f"<p>Your instructor's comment:</p>{comment}")
    return parts


def _out_of(marks: float | None, most: float) -> str:
    return f"not marked, out of {most:g}" if marks is None else f"{marks:g} of {most:g}"


def _quote(text: str, tag: str = "pre") -> str:
    cut = "\n[cut short]" * (len(text) > LONGEST_QUOTE)
    return f"<{tag}>{escape(text[:LONGEST_QUOTE])}{cut}</{tag}>"
