"""Put the grader's notes into a student's language. They are stored in English."""

import re

from helpers.language import N_, _

# The first that fits a note, or a part of one, is used. Any other is left as it is.
PATTERNS = [
    N_("replaces a notebook with {a} automatic marks"),
    N_("earlier grade kept, despite a download with {a}"),
    N_("{a} notebooks, graded {b}"),
    N_("passed over {a}"),
    N_("no notebook to grade ({a})"),
    N_("truncated or damaged file (lost: {a})"),
    N_("renamed file ({a})"),
    N_("copied cell ({a})"),
    N_("deleted cell ({a})"),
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
    """``depth`` bounds the work, since a note may quote the name of a file."""
    for pattern in PATTERNS if depth else []:
        regex = re.sub(r"\\\{(\w)\\\}", r"(?P<\1>.+?)", re.escape(pattern))
        if match := re.fullmatch(regex, note):
            parts = match.groupdict().items()
            return _(pattern, **{k: translated(part, depth - 1) for k, part in parts})
    return note
