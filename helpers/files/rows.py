"""Turn a text file or a workbook into numbered rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers.language import _
from helpers.phrases import quoted

MAX_MEGABYTES = 250
SEPARATORS = ("\t", ";", ",", "|")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]

Row = tuple[int, list[str]]


class QuoteError(ValueError):
    """The file's fault if the separator is the right one, and otherwise harmless."""


@dataclass
class Reading:
    """One way to read a file: with one separator, or as one of its sheets."""

    name: str
    rows: Iterator[Row]
    """Each row that is not empty, with its number as an editor or Excel shows it."""
    sheet: str | None = None

    def place(self, number: int) -> str:
        if self.sheet:
            return _("row {number}", number=number)
        return _("line {number}", number=number)


def readings(path: Path, sheet: str | None, encoding: str | None) -> list[Reading]:
    """Every way to read the file. Rows are parsed only when they are asked for."""
    _check_size(path.name, path.stat().st_size)
    data = path.read_bytes()
    if path.suffix.lower() in WORKBOOKS or data.startswith(b"PK\3\4"):
        return _sheets(path.name, data, sheet)
    if sheet is not None:
        raise ValueError(
            _(
                "{file} is a text file, so it has no sheet {sheet}.",
                file=path.name,
                sheet=quoted(sheet),
            )
        )
    utf8 = decode(path.name, data, encoding).replace("\ufeff", "").encode()
    return [Reading(path.name, _lines(path.name, utf8, s)) for s in SEPARATORS]


def decode(name: str, data: bytes, encoding: str | None = None) -> str:
    from charset_normalizer import from_bytes

    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise ValueError(
                _(
                    "{file} cannot be read as {encoding}: {error}.",
                    file=name,
                    encoding=encoding,
                    error=error,
                )
            ) from None
    # A few labels repeated all day do not look like prose, so accept any "mess".
    found = from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
    if not found:
        raise ValueError(
            _("{file} is not CSV or TSV text. Save it as CSV UTF-8.", file=name)
        )
    return str(min(found, key=lambda match: match.encoding != "utf_8"))


def _lines(name: str, utf8: bytes, separator: str) -> Iterator[Row]:
    text = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", newline="")
    # Without strict, one unclosed quote would swallow the rest of the file unseen.
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise QuoteError(
            _(
                "In {file}, line {number} has a stray or unclosed quote, or cells "
                "separated by spaces rather than by commas, semicolons or tabs.",
                file=name,
                number=number,
            )
        ) from None


def _sheets(name: str, data: bytes, wanted: str | None) -> list[Reading]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def rows(sheet: str) -> Iterator[Row]:
        try:
            cells: Any = book.get_sheet_by_name(sheet, load_merged_cells=False)
        except CalamineError as error:
            raise ValueError(
                _(
                    "Sheet {sheet} of {file} cannot be read: {error}.",
                    sheet=quoted(sheet),
                    file=name,
                    error=error,
                )
            ) from None
        if not cells.height:
            return
        for number, row in enumerate(cells.iter_rows(preserve_errors=True), start=1):
            if "".join(text := [_as_typed(cell) for cell in row]).strip():
                yield number, text

    try:
        if data.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            size = sum(part.file_size for part in parts)
            _check_size(_("{file}, unpacked,", file=name), size)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            _(
                "{file} cannot be opened as a workbook ({error}). If it is text, give "
                "it the ending .csv; otherwise save it again as .xlsx, with no "
                "password.",
                file=name,
                error=error,
            )
        ) from None
    if wanted is None:
        shown = SheetVisibleEnum.Visible
        sheets = [s.name for s in book.sheets_metadata if s.visible == shown]
    else:
        sheets = [s for s in book.sheet_names if s.casefold() == wanted.casefold()]
    if not sheets:
        raise ValueError(
            _(
                "{file} has the sheets {sheets}, not {sheet}.",
                file=name,
                sheets=book.sheet_names,
                sheet=quoted(wanted),
            )
        )
    return [
        Reading(_("{file} (sheet {sheet})", file=name, sheet=s), rows(s), sheet=s)
        for s in sheets
    ]


def _as_typed(cell: Any) -> str:
    """Excel keeps 1 as 1.0, and turns a typed "true" into a boolean."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    if hasattr(cell, "value"):  # such as #N/A
        return _as_error(cell.value)
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _as_error(code: str) -> str:
    return _("{code} (an error)", code=code)


def is_error(text: str) -> bool:
    """Whether a cell holds a formula's error, as read from a workbook or as text."""
    code = re.search(r"#[!-~]*", text)
    marked = code is not None and text == _as_error(code[0])
    return marked or bool(re.fullmatch(r"#(REF|DIV/0|VALUE|NAME|NUM)[!?]", text))


def _check_size(name: str, size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise ValueError(
            _(
                "{file} is {size:,.0f} MB, and the limit is {limit} MB. "
                "Save only the columns that you need, as CSV.",
                file=name,
                size=size / 10**6,
                limit=MAX_MEGABYTES,
            )
        )
