"""The PDF of each edition."""

import re
import unicodedata

import pytest
from pypdf import PdfReader

from course import cli
from course.pdf import write_pdfs


@pytest.fixture(scope="module")
def books(chromium, site, tmp_path_factory):
    paths = write_pdfs(site, tmp_path_factory.mktemp("pdf"), chromium)
    return {path.stem[-2:]: PdfReader(path) for path in paths}


def text(pages):
    words = unicodedata.normalize("NFKC", "".join(p.extract_text() for p in pages))
    return re.sub(r"\s", "", words)


@pytest.mark.parametrize(
    ("code", "title", "answer"),
    [
        ("en", "3.Metrics", "Everymistakeiscountedinthisway"),
        ("zh", "3.评价指标", "每个错误都是这样计数的"),
    ],
)
def test_a_chapter_is_whole_and_where_the_contents_say(books, code, title, answer):
    book = books[code]
    first = int(re.search(rf"{title}(\d+)4\.", text([book.pages[1]]))[1]) - 1
    last = book.get_destination_page_number(book.named_destinations["/04-imbalance"])
    chapter = text(book.pages[first:last])
    assert chapter.startswith(f"{first + 1}{title}") and answer in chapter
    assert "κ" in chapter and "\\kappa" not in chapter
    assert "TP52" in chapter  # the explorer
    assert sum(len(page.images) for page in book.pages[first:last]) >= 3
    assert len(book.outline) > 20


def test_the_still_figure_shows_the_masking(books):
    book = books["en"]
    places = map(book.named_destinations.get, ["/05-strategies", "/06-exercises"])
    first, last = map(book.get_destination_page_number, places)
    assert "Class2:4of40found" in text(book.pages[first:last])


def test_no_link_leads_to_the_machine_that_printed_it(books):
    for book in books.values():
        notes = [n.get_object() for page in book.pages for n in page.get("/Annots", [])]
        addresses = [note["/A"]["/URI"] for note in notes if "/A" in note]
        assert len(notes) > 200 and all(a.startswith("http") for a in addresses)


def test_a_missing_browser_is_named_before_the_build(monkeypatch):
    monkeypatch.setenv("CHROMIUM", "no-such-browser")
    with pytest.raises(SystemExit, match="no-such-browser"):
        cli.main(["pdf"])
