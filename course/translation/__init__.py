"""Make the other editions from the English one and the catalogues in translations/.

Each kind of file has one function, which rewrites it by passing every message through
a ``Say``. Given a ``Say`` that only listens, the same function lists the messages.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

# Markdown; a string or comment; any other text; or what a program looks up.
Kind = Literal["prose", "code", "plain", "program"]


@dataclass(frozen=True)
class Message:
    text: str
    kind: Kind
    place: str
    """Where it is, for a person."""
    context: str | None = None
    """What tells it from the same text elsewhere in the file."""


Say = Callable[[Message], str]
