"""A student's feedback page. It quotes only the hand-out and their own work."""

from html import escape

from markdown_it import MarkdownIt

from course.homework import notes
from course.homework.assignment import Assignment
from course.homework.results import Grade, Outcome
from helpers.language import _, in_language
from helpers.report.document import document
from helpers.tables import Table

LONGEST_QUOTE = 20_000


def page(grade: Grade, assignment: Assignment) -> str:
    with in_language(assignment.language):
        return _page(grade, assignment)


def _page(grade: Grade, assignment: Assignment) -> str:
    result = grade.result
    who = f"{result.name} ({result.student_id})" if result.name else result.student_id
    most = assignment.automatic_marks + assignment.written_marks
    marks = _out_of(grade.score, most)
    if grade.score is None:
        total = _("Not graded.")
    elif grade.awaits_mark:
        total = _("{marks} so far: the written answer is not marked yet.", marks=marks)
    else:
        total = _("{marks}.", marks=marks)
    parts = [
        f"<h1>{escape(assignment.title)}</h1>",
        _paragraph(_("Feedback for {student}", student=who)),
        f"<p><b>{total}</b></p>",
    ]
    if grade.troubles:
        items = (f"<li>{escape(notes.translated(n))}</li>" for n in grade.troubles)
        parts += [_paragraph(_("Noticed while grading:")), "<ul>", *items, "</ul>"]
        if result.outcomes:
            parts.append(
                _paragraph(_("These cost marks only where they spoil an answer."))
            )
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
        parts.append(_heading(_("{a}: {b}", a=task, b=marks)))
        if task in errors:
            parts += [
                _paragraph(_("Running your cell gave:")),
                _quote(errors.pop(task)),
            ]
        parts.append(f"<ul>{''.join(map(_outcome, outcomes))}</ul>")
        if task in result.code:
            code = _quote(result.code[task])
            parts.append(
                f"<details><summary>{_('Your code')}</summary>{code}</details>"
            )
    if errors:
        parts.append(_heading(_("Your other cells")))
        parts.append(_paragraph(_("These errors cost nothing in themselves.")))
    for place, error in errors.items():
        place = notes.translated(place)
        parts.append(_quote(_("In {place}: {error}", place=place, error=error)))
    table = Table(_("Automatic marks"), [_("Task"), _("Marks")], rows)
    return [table._repr_html_(), *parts]


def _outcome(outcome: Outcome) -> str:
    advice, *values = outcome.message.split("\n", 1)
    line = _(
        "{check}: {marks}. {advice}",
        check=escape(outcome.check),
        marks=f"<b>{_out_of(outcome.marks, outcome.out_of)}</b>",
        advice=escape(advice),
    )
    return f"<li>{line}{''.join(map(_quote, values))}</li>"


def _written(grade: Grade, assignment: Assignment) -> list[str]:
    marks = grade.mark.marks if grade.awaits_mark else grade.mark.marks or 0
    question = assignment.question.source.partition("\n")[2]
    parts = [
        _heading(
            _("Written answer: {marks}", marks=_out_of(marks, assignment.written_marks))
        ),
        MarkdownIt("commonmark", {"html": False}).enable("table").render(question),
        _paragraph(_("You wrote:")),
        _quote(grade.result.written or _("Nothing."), "blockquote"),
    ]
    if grade.mark.comment:
        comment = _quote(grade.mark.comment, "blockquote")
        parts += [_paragraph(_("Your instructor's comment:")), comment]
    return parts


def _out_of(marks: float | None, most: float) -> str:
    if marks is None:
        return _("not marked, out of {most:g}", most=most)
    return _("{marks:g} of {most:g}", marks=marks, most=most)


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text, quote=False)}</p>"


def _quote(text: str, tag: str = "pre") -> str:
    cut = f"\n[{_('cut short')}]" * (len(text) > LONGEST_QUOTE)
    return f"<{tag}>{escape(text[:LONGEST_QUOTE])}{cut}</{tag}>"
