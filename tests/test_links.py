"""The built site's links and files, read with no browser."""

from functools import cache
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from PIL import Image


@cache
def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@cache
def ids(path):
    return {"", *(tag["id"] for tag in read(path).select("[id]"))}


def pages(site):
    found = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    assert len(found) > 40
    return found


def test_every_link_leads_somewhere_and_only_a_reader_follows_one_off_the_site(site):
    broken = []
    for page in pages(site):
        for tag in read(page).select("[href], [src], [action]"):
            url = urlsplit(tag.get("href") or tag.get("src") or tag.get("action"))
            if url.scheme == "data" or (url.scheme and tag.name == "a"):
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            inside = not url.netloc and target.is_relative_to(site) and target.is_file()
            if not inside or (
                url.fragment and unquote(url.fragment) not in ids(target)
            ):
                broken.append((str(page.relative_to(site)), url.geturl()))
    assert broken == []


def test_figures_are_small_sharp_and_lazy(site):
    figures = [
        (p, i) for p in pages(site) for i in read(p).select(".cell_output a img")
    ]
    assert len(figures) > 100
    for page, figure in figures:
        path = page.parent / figure["src"]
        with Image.open(path) as image:
            assert image.width >= 2 * int(figure["width"])
        assert figure["loading"] == "lazy" and path.stat().st_size < 120_000


def test_the_book_has_its_own_icon_and_cover(site):
    for folder in site, site / "zh":
        page = read(folder / "book/index.html")
        assert page.select("link[rel=icon]")[0]["href"].endswith("favicon.svg")
        assert page.select("img.cover")[0]["alt"]
