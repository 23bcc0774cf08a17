"""Bring an edition up to date with the English one, or say where it is not."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import nbformat
from babel import localedata
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course import ROOT, edition_of
from course.refresh import NotebookWarned, refresh, save
from course.translation import Message, Say, pages, program
from course.translation.catalogue import Catalogue
from helpers.language import ENGLISH, languages

PROGRAM = Path("helpers")  # stands for all that `program` lists
SOURCES = [
    *("book/*.svg", "book/*.md", "book/examples/*.csv", "book/*.ipynb"),
    *("homework/hw*/*.csv", "homework/hw*/*.ipynb"),
]


def sources(root: Path = ROOT) -> list[Path]:
    """Notebooks come after the messages and data that they need."""
    found = [path for pattern in SOURCES for path in sorted(root.glob(pattern))]
    return [PROGRAM, *(path.relative_to(root) for path in found)]


@dataclass(frozen=True)
class Translation:
    """One English file in one language."""

    source: Path
    language: str
    root: Path = ROOT

    @property
    def target(self) -> Path:
        if self.source == PROGRAM:
            return self.root / f"helpers/locale/{self.language}.mo"
        return self.root / edition_of(self.source, self.language)

    def catalogue(self) -> Catalogue:
        name = "messages" if self.source == PROGRAM else self.source.stem
        folder = self.source.parts[0] if self.source != PROGRAM else ""
        path = self.root / "translations" / self.language / folder / f"{name}.po"
        return Catalogue(path, self.language)

    def messages(self) -> list[Message]:
        if self.source == PROGRAM:
            return list(program.messages())
        heard: list[Message] = []

        def listen(message: Message) -> str:
            heard.append(message)
            return message.text

        self._rewritten(listen)
        return heard

    def problems(self) -> list[str]:
        """What is missing or wrong in the catalogue or, if nothing, what is stale."""
        catalogue = self.catalogue()
        found = list(catalogue.problems(self.messages())) or [
            f"{place} is stale: run `make translations`"
            for place in self._stale(self._wanted(catalogue))
        ]
        return [f"{self.source} in {self.language}, {problem}" for problem in found]

    def update(self) -> bool:
        """Say whether the file changed. It is left alone until all is translated."""
        catalogue = self.catalogue()
        if messages := self.messages():
            catalogue.update(messages)
        if problems := list(catalogue.problems(messages)):
            more = [f"and {len(problems) - 20} more"] * (len(problems) > 20)
            heading = f"{catalogue.path.relative_to(self.root)} needs work:"
            raise ValueError("\n  ".join([heading, *problems[:20], *more]))
        wanted = self._wanted(catalogue)
        if not any(self._stale(wanted)):
            return False
        self.target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(wanted, bytes):
            self.target.write_bytes(wanted)
        elif _code(wanted.cells) == _code(saved := self._saved()):
            for cell, old in zip(wanted.cells, saved, strict=True):
                if cell.cell_type == "code":
                    cell.outputs = old.outputs
            save(wanted, self.target)
        else:
            refresh(self.target, wanted)
        return True

    def _rewritten(self, say: Say) -> NotebookNode | bytes:
        data = (self.root / self.source).read_bytes()
        match self.source.suffix:
            case ".ipynb":
                return pages.notebook(data.decode(), say)
            case ".md":
                return pages.markdown(data.decode(), say).encode()
            case ".svg":
                return pages.drawing(data.decode(), say).encode()
        return data

    def _wanted(self, catalogue: Catalogue) -> NotebookNode | bytes:
        if self.source == PROGRAM:
            return catalogue.compiled()
        try:
            result = self._rewritten(catalogue.say)
        except ValueError as error:
            raise ValueError(f"{self.source} in {self.language}, {error}") from None
        if isinstance(result, bytes):
            return result
        return pages.runnable(result, self.language, self.source)

    def _saved(self) -> list[NotebookNode]:
        return nbformat.read(self.target, 4).cells if self.target.exists() else []

    def _stale(self, wanted: NotebookNode | bytes) -> Iterator[str]:
        if isinstance(wanted, bytes):
            if not self.target.exists() or self.target.read_bytes() != wanted:
                yield self.target.name
            return
        cells = zip_longest(wanted.cells, self._saved(), fillvalue=NotebookNode())
        for position, (new, old) in enumerate(cells, start=1):
            if any(
                new.get(key) != old.get(key) for key in ("id", "source", "metadata")
            ):
                yield f"cell {position}"


def update(files: list[Path], language: str | None) -> bool:
    """Update all that can be, and say whether that was everything."""
    known = sources()
    chosen = [Path(os.path.relpath(path, ROOT)) for path in files] or known
    if unknown := [path for path in chosen if path not in known]:
        raise ValueError(f"{unknown[0]} is not an English page, or `{PROGRAM}`.")
    if language and (language == ENGLISH or not localedata.exists(language)):
        raise ValueError(
            f"{language!r} is not the code of another language, such as zh."
        )
    complete = True
    for code in [language] if language else languages()[1:]:
        for source in chosen:
            translation = Translation(source, code)
            try:
                if translation.update():
                    print(f"Wrote {translation.target.relative_to(ROOT)}")
            except (ValueError, CellExecutionError, NotebookWarned) as error:
                print(f"{source} was not translated. {error}", file=sys.stderr)
                complete = False
    return complete


def _code(cells: list[NotebookNode]) -> list[str | None]:
    return [cell.source if cell.cell_type == "code" else None for cell in cells]
