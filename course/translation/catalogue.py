"""A gettext catalogue: the translations of one file's messages."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import shorten

from babel.messages import Catalog, mofile, pofile

from course.translation import Message
from course.translation.faults import faults


class Catalogue:
    def __init__(self, path: Path, language: str) -> None:
        self.path = path
        self.entries = Catalog(
            language,
            project="Beyond Accuracy",
            version="main",
            header_comment="# Text under CC BY 4.0.",
            msgid_bugs_address=" ",
            last_translator="the Beyond Accuracy authors",
            language_team="none",
            fuzzy=False,
        )
        self.entries.revision_date = self.entries.creation_date
        if path.exists():
            text = io.BytesIO(path.read_bytes())
            try:
                self.entries = pofile.read_po(text, abort_invalid=True)
            except pofile.PoFileError as error:
                raise ValueError(f"{path} cannot be read. {error}") from None

    def say(self, message: Message) -> str:
        entry = self.entries.get(message.text, message.context)
        return str(entry.string or "") if entry else ""

    def problems(self, messages: Iterable[Message]) -> Iterator[str]:
        for message in messages:
            entry = self.entries.get(message.text, message.context)
            if not entry or not entry.string:
                found = ["is missing"]
            elif entry.fuzzy:
                found = ["is outdated (marked fuzzy)"]
            else:
                found = list(faults(message, self.say(message)))
            start = shorten(message.text, 50, placeholder="…")
            for fault in found:
                yield f"{message.place}: the translation of {start!r} {fault}"

    def update(self, messages: Iterable[Message]) -> None:
        """Follow the English. A changed message keeps its translation, marked fuzzy."""
        template = Catalog()
        for message in messages:
            notes = [message.place] if message.kind == "program" else []
            template.add(message.text, context=message.context, auto_comments=notes)
        self.entries.update(template, update_creation_date=False)
        self.save()

    def save(self) -> None:
        for entry in self.entries:
            entry.flags &= {"fuzzy"}  # Babel takes "90% of" for a format
        file = io.BytesIO()
        pofile.write_po(
            file, self.entries, width=0, ignore_obsolete=True, include_previous=True
        )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(file.getvalue().rstrip() + b"\n")

    def compiled(self) -> bytes:
        """The form that Python's gettext reads."""
        file = io.BytesIO()
        mofile.write_mo(file, self.entries)
        return file.getvalue()
