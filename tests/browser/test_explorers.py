"""The explorers on the site, by mouse, touch and keyboard."""

import re

import pytest
from playwright.sync_api import expect

CHAPTERS = ["03-metrics", "04-imbalance", "05-strategies", "09-decisions"]


@pytest.fixture
def explorer(visit, edition):
    def find(chapter, *width, **options):
        page = visit(f"{edition}book/{chapter}.html", *width, **options)
        return page.locator(".explorer")

    return find


def numbers(explorer, table):
    cells = explorer.locator("table").nth(table).locator("td").all_text_contents()
    return [re.sub(r"^\D\D ", "", cell) for cell in cells]


def test_rare_class_by_mouse(explorer):
    rare = explorer("04-imbalance")
    assert numbers(rare, 0)[8:11] == ["13", "12", "15"]
    plain = rare.locator("svg").inner_html()
    rare.get_by_role("radio").nth(1).click()  # weights
    assert numbers(rare, 0)[8:11] == ["4", "1", "35"]
    assert rare.locator("svg").inner_html() != plain
    rare.get_by_role("radio").first.click()
    rare.get_by_role("slider").click(position={"x": 2, "y": 10})
    expect(rare.get_by_role("slider")).to_have_attribute("aria-valuetext", "2")
    assert numbers(rare, 1)[6] == "0.0%"


def test_masking_by_keyboard(explorer):
    masking = explorer("05-strategies")
    assert numbers(masking, 0)[4:7] == ["0", "40", "0"]
    masking.get_by_role("slider").press("End")
    assert numbers(masking, 0)[4:7] == ["20", "4", "16"]
    expect(masking.get_by_role("status")).to_contain_text(re.compile(r"\b4\b"))
    masking.page.keyboard.press("Tab")
    masking.page.keyboard.press("ArrowRight")  # one-vs-one
    assert numbers(masking, 0)[4:7] == ["0", "40", "0"]


def test_threshold_by_touch(explorer):
    curves = explorer("09-decisions", 375, has_touch=True, is_mobile=True)
    threshold, prevalence = curves.get_by_role("slider").all()

    def dots():
        return [dot.get_attribute("cy") for dot in curves.locator("circle").all()]

    roc, pr = dots()
    prevalence.tap(position={"x": 3, "y": 10})
    assert dots()[0] == roc and dots()[1] != pr
    threshold.tap(position={"x": 3, "y": 10})  # everything is called positive
    assert numbers(curves, 0) == ["100", "0", "99,900", "0"]
    assert dots()[0] != roc


def test_outcomes_by_pressing_a_row(explorer):
    outcomes = explorer("03-metrics", 375, has_touch=True, is_mobile=True)
    outcomes.locator("[data-pick='3'] td").first.tap()
    expect(outcomes.get_by_role("radio").nth(3)).to_be_checked()
    assert numbers(outcomes, 1) == ["10", "10", "8", "172"]
    kinds = outcomes.locator("table").first.locator("small").all_text_contents()
    assert [kinds.count(kind) for kind in ("TP", "FN", "FP", "TN")] == [1, 4, 4, 16]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_still_figure_without_scripts_and_in_print(explorer, chapter):
    live = explorer(chapter)
    still = explorer(chapter, java_script_enabled=False)
    assert still.locator("input").count() == 0
    expect(still.locator(".setting")).to_be_visible()
    assert still.locator("img").count() == live.locator("svg").count()
    assert all(i.bounding_box()["height"] > 100 for i in still.locator("img").all())

    live.page.emulate_media(media="print")
    live.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert numbers(still, 0) == numbers(live, 0)
    expect(live.locator("form")).to_be_hidden()
    expect(live.locator(".setting")).to_be_visible()
    expect(live.locator("table").first).to_be_visible()
