"""The real Chinese edition: complete, current, and equal to the English one."""

import html
import json
import re
import zipfile
from collections import Counter

import nbformat
import pytest
from fontTools.ttLib import TTFont

from course import ROOT
from course.prose import printed, values
from course.search import SearchByPairs
from course.translation.edition import Translation, sources
from helpers.language import languages
from helpers.report.document import CHINESE_FILE

ALL = [Translation(path, code) for code in languages()[1:] for path in sources()]
NOTEBOOKS = [each for each in ALL if each.source.suffix == ".ipynb"]
HAN = "\u4e00-\u9fff"


def name(translation):
    return f"{translation.language}/{translation.source.name}"


@pytest.mark.parametrize("translation", ALL, ids=name)
def test_translated_and_up_to_date(translation):
    assert translation.problems() == []


@pytest.mark.parametrize("translation", NOTEBOOKS, ids=name)
def test_both_editions_print_the_same_numbers(translation):
    paths = ROOT / translation.source, translation.target
    english, other = (
        {
            f"cell {position}": Counter(values(printed(cell)))
            for position, cell in enumerate(nbformat.read(path, 4).cells, start=1)
        }
        for path in paths
    )
    assert other == english


def test_nothing_is_left_over_from_a_page_that_has_gone():
    found = [*ROOT.glob("book/zh/*.*"), *ROOT.glob("homework/zh/*/*.*")]
    found += ROOT.glob("translations/**/*.po")
    known = {path for each in ALL for path in (each.target, each.catalogue().path)}
    assert len(found) > 50
    assert [p for p in found if p not in known and p.name[0] != "."] == []


def test_the_bundled_font_has_every_chinese_character():
    text = "".join(p.read_text("utf-8") for p in ROOT.glob("translations/zh/**/*.po"))
    with TTFont(CHINESE_FILE) as font:
        drawn = set(map(chr, font.getBestCmap()))
    assert {c for c in text if c >= "\u2e80"} - drawn == set()


def test_the_switch_leads_to_the_same_page(site):
    pages = [*site.glob("book/*.html"), site / "search.html"]
    assert len(pages) > 20
    for english in pages:
        chinese = site / "zh" / english.relative_to(site)
        for page, other, label in (
            (english, chinese, "中文"),
            (chinese, english, "English"),
        ):
            link = re.search(
                r'"edition" href="(.*?)".*>(.*)</a>', page.read_text("utf-8")
            )
            assert ((page.parent / link[1]).resolve(), link[2]) == (
                other.resolve(),
                label,
            )


@pytest.mark.parametrize("folder", ["", "zh"])
def test_downloads_are_in_the_language_of_the_page(site, folder):
    pages, book = site / folder / "book", ROOT / "book" / folder
    for notebook in book.glob("*.ipynb"):
        page = (pages / f"{notebook.stem}.html").read_text("utf-8")
        link = re.search(r'href="([^"]*_sources/[^"]*)"', page)[1]
        assert (pages / link).read_bytes() == notebook.read_bytes()
    page = (pages / "homework.html").read_text("utf-8")
    downloads = site / folder / "downloads"
    links = set(re.findall(r'href="\.\./downloads/([^"]+)"', page))
    assert links == {path.name for path in downloads.iterdir()} and len(links) == 6
    handout = zipfile.ZipFile(downloads / "hw1.zip").read("hw1/hw1.ipynb")
    assert handout == (book / "handouts/hw1/hw1.ipynb").read_bytes()


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("混淆矩阵", "02-confusion-matrix"),
        ("召回率", "03-metrics"),
        ("类别不平衡", "04-imbalance"),
        ("宏平均", "03-metrics"),
    ],
)
def test_the_search_index(site, query, page):
    text = (site / "zh/searchindex.js").read_text("utf-8")
    index = json.loads(text.removeprefix("Search.setIndex(").removesuffix(")"))
    wanted = index["docnames"].index(f"book/{page}")
    for term in SearchByPairs({}).split(query):
        hits = [index[part].get(term, []) for part in ("terms", "titleterms")]
        assert any(
            hit == wanted or wanted in (hit if isinstance(hit, list) else [])
            for hit in hits
        ), term


def test_chinese_pages_show_no_markup_and_no_english_paragraph(site):
    for path in (site / "zh/book").glob("*.html"):
        page = path.read_text("utf-8")
        assert (
            '<html lang="zh-CN"' in page and "<title>" in page and "准确率之外" in page
        )
        article = re.search(r"(?s)<article.*</article>", page)[0]
        prose = re.sub(r"(?s)<(pre|code|math|dt)\b.*?</\1>", "x", article)
        for paragraph in re.findall(r"(?s)<p>(.*?)</p>", prose):
            text = html.unescape(re.sub(r"<[^>]*>", "", paragraph))
            assert not re.search(rf"\*\*|[{HAN}，。]\s+[{HAN}]", text), (
                path.name,
                text,
            )
            assert re.search(f"[{HAN}]", text) or len(text.split()) < 8, (
                path.name,
                text,
            )
