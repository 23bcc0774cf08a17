"""Put the grader's notes into a student's language. They are stored in English."""

import re

from helpers.language import N_, _

# Why a file was refused.
REASONS = [
    *(N_("an empty file"), N_("not a notebook, or truncated"), N_("truncated")),
    *(N_("a link or an empty folder"), N_("cannot be opened"), N_("a damaged zip")),
    *(N_("holds no task"), N_("this is {a}")),
    N_("over the limit of {a} MB"),
    N_("over the limit of {a} cells"),
    N_("over the limit of {a} characters of code and text"),
]
ANY_REASON = "|".join(re.escape(r).replace(r"\{a\}", r"\S+?") for r in REASONS)

# The first that fits a note, or a part of one, is used. Any other is left as it is.
PATTERNS = [
    N_("replaces a notebook with {a} automatic marks"),
    N_("earlier grade kept, despite a download with {a}"),
    N_("{a} notebooks, graded {file}"),
    N_("passed over {a}"),
    N_("no notebook to grade ({a})"),
    N_("truncated or damaged file (lost: {a})"),
    N_("renamed file ({file})"),
    N_("copied cell ({a})"),
    N_("deleted cell ({a})"),
    N_("{file}: {reason}, {a}"),
    N_("{file}: {reason}"),
    *REASONS,
    N_("none in the zip"),
    N_("{a}: {b}"),
    N_("{a} and {b} more"),
    N_("timeout (endless loop, or over {a} s)"),
    N_("error ({a})"),
    *(N_("error"), N_("syntax error"), N_("out of memory"), N_("kernel crash")),
    *(N_("input() called"), N_("warning"), N_("output flood")),
    *(N_("not attempted"), N_("no answer defined"), N_("no written answer")),
    *(N_("an added cell"), N_("the later added cells"), N_("no answer")),
    *(N_("skipped for lack of time"), N_("out of time for the whole notebook")),
    *(N_("not graded yet"), N_("not regraded yet")),
    N_("not on the roster, so the diagnosis is not scored"),
    N_("from an unknown release, so the diagnosis is not scored"),
    N_("not the hand-out released to this student"),
    N_("written answer changed after it was marked"),
    N_("{a}, {b}"),
]


def translated(note: str, depth: int = 9) -> str:
    """A ``{file}`` is kept as it is. ``depth`` bounds the work on an odd note."""
    for pattern in PATTERNS if depth else []:
        regex = re.escape(pattern).replace(r"\{reason\}", f"(?P<reason>{ANY_REASON})")
        regex = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", regex)
        if match := re.fullmatch(regex, note):
            parts = match.groupdict()
            for key in parts.keys() - {"file"}:
                parts[key] = translated(parts[key], depth - 1)
            return _(pattern, **parts)
    return note
