"""Every page of both editions: offline, light, accessible, and fit for a phone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from course import ROOT
from scripts.browsing import SUB_PATH, gzipped

SOURCES = sorted([*ROOT.glob("book/*.ipynb"), *ROOT.glob("book/*.md")])
PAGES = [f"book/{path.stem}.html" for path in SOURCES] + [
    "search.html",
    "genindex.html",
]
UNFOLD = "document.querySelectorAll('details').forEach(d => d.open = true)"


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize(("scheme", "width"), [("light", 375), ("dark", 1280)])
def test_accessible_with_no_sideways_scroll(
    visit, barriers, edition, path, scheme, width
):
    if edition:  # between them, the editions cover both schemes at both widths
        scheme = "dark" if scheme == "light" else "light"
    page = visit(edition + path, width, color_scheme=scheme)
    page.evaluate(UNFOLD)
    expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    assert barriers(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("path", [p for p in PAGES if p[5].isdigit()])
def test_a_chapter_is_light(visit, site, edition, path):
    page = visit(edition + path)
    page.wait_for_load_state("networkidle")
    files = {
        urlsplit(url).path.removeprefix(SUB_PATH) for url in page.context.requested
    }
    files.add(f"{edition}_static/chinese.otf")  # as for a reader with no Chinese font
    sizes = [len(gzipped(site / name)) for name in files if "_images/" not in name]
    assert 50_000 < sum(sizes) <= 550_000
    assert not [name for name in files if "fontawesome" in name or "python/" in name]


def test_figures_are_sharp_and_wait_for_the_reader(visit, edition):
    page = visit(f"{edition}book/10-case-study.html")
    figures = page.locator(".cell_output img")
    last = figures.last
    room = last.bounding_box()
    assert not last.evaluate("image => image.complete")
    last.scroll_into_view_if_needed()
    last.evaluate("image => image.decode()")
    assert last.evaluate("image => image.naturalWidth") >= 1.99 * room["width"]
    assert last.bounding_box()["height"] == pytest.approx(room["height"], abs=2)


def test_the_phone_menu(visit, barriers, edition):
    page = visit(f"{edition}book/index.html", 375, has_touch=True, is_mobile=True)
    link = page.locator(".bd-docs-nav a[href='03-metrics.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle").tap()
    expect(link).to_be_in_viewport(ratio=1)
    assert barriers(page) == []
    link.tap()
    page.wait_for_url("**/03-metrics.html")
    page.locator(".secondary-toggle").tap()
    expect(page.locator("dialog[open] .toc-entry").first).to_be_in_viewport()


def test_search_from_a_chapter(visit, barriers, edition):
    page = visit(f"{edition}book/01-one-vs-rest.html")
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("掩蔽" if edition else "masking")
    page.keyboard.press("Enter")
    expect(
        page.locator("#search-results a[href*='05-strategies']").first
    ).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert barriers(page) == []


def test_the_chosen_colours_outlast_the_page(visit):
    page = visit("book/index.html", color_scheme="light")
    page.locator(".theme-switch-button").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_answers_are_unfolded_in_print(visit):
    page = visit("book/01-one-vs-rest.html")
    answer = page.locator("details > p").first
    assert not answer.evaluate("p => p.checkVisibility()")
    page.emulate_media(media="print")
    assert answer.evaluate("p => p.checkVisibility()")
