"""The exercises, run by the real Python in the browser."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from course import ROOT
from course.prose import printed, values

pytestmark = pytest.mark.usefixtures("python_for_the_browser")
PAGE = "book/06-exercises.html"
LINE = "experiment(centers=[(0, 0), (5, 0), (10, 0)])"


def start(exercise, code=None):
    if code:
        exercise.locator("textarea").fill(code)
    exercise.locator(".run").click()


def run(exercise, code=None):
    start(exercise, code)
    expect(exercise.locator(".stop")).to_be_disabled(timeout=120_000)
    return exercise.locator(".result")


def middle_row(result):
    return result.locator("tbody tr").nth(1).locator("td").all_text_contents()


def test_a_new_reader_sees_the_middle_class_vanish(visit, barriers, edition):
    page = visit(edition + PAGE, 375, color_scheme="dark" if edition else "light")
    page.locator(".live-welcome a").click()
    exercise = page.locator(".live").first
    expect(exercise.locator("textarea")).to_be_in_viewport()
    expect(page.locator(".tag_live .cell_input").first).to_be_hidden()
    assert not [url for url in page.context.requested if "/python/" in url]

    exercise.locator("textarea").fill(LINE)
    page.keyboard.press("Shift+Enter")
    expect(exercise.get_by_role("progressbar")).to_be_visible()
    result = exercise.locator(".result")
    expect(result.locator("svg")).to_be_visible(timeout=120_000)
    assert middle_row(result) == ["20", "4", "16", "40"]
    expect(exercise.get_by_role("progressbar")).to_be_hidden()
    assert barriers(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_every_exercise_gives_the_notebooks_numbers(visit, edition):
    cells = nbformat.read(ROOT / "book" / edition / "06-exercises.ipynb", 4).cells
    places = [i for i, c in enumerate(cells) if "live" in c.metadata.get("tags", [])]
    exercises = visit(edition + PAGE).locator(".live").all()
    assert len(exercises) == len(places) >= 12
    illustrated = []
    for number, (exercise, i) in enumerate(zip(exercises, places, strict=True), 1):
        starter, answer = cells[i], cells[i + 2]
        assert exercise.locator("textarea").input_value() == starter.source
        changed = re.sub(r".*# <- .*", answer.source, starter.source)
        for code, cell in (starter.source, starter), (changed, answer):
            result = run(exercise, code)
            text = " ".join(result.locator("pre, table").all_inner_texts())
            assert values(text) == values(printed(cell)), number
        if result.locator("svg").count() and result.locator("table").count():
            illustrated.append(number)
    assert illustrated[:3] == [1, 2, 3] and len(illustrated) >= 10


def test_errors_stop_and_reset(visit):
    first, second, *_ = visit(PAGE).locator(".live").all()
    original = first.locator("textarea").input_value()
    expect(run(first, "x = 1\nexperiment(sizes=(1, 2))")).to_have_text(
        "Line 2: experiment(sizes=(1, 2)) ValueError: There are 2 sizes for 3 centers."
    )
    expect(run(first, "print('<img src=x>')")).to_have_text("<img src=x>")

    start(first, "while True: print('on and on')")
    expect(first.get_by_role("status")).to_have_text("Running…")
    first.locator(".stop").click()
    expect(first.get_by_role("status")).to_have_text("Stopped.")
    expect(first.locator(".run")).to_be_focused()
    assert middle_row(run(first, LINE)) == ["20", "4", "16", "40"]

    start(first, "while True: pass")  # running another exercise stops this one
    assert middle_row(run(second)) == ["2", "35", "3", "40"]
    expect(first.get_by_role("status")).to_have_text("Stopped.")

    second.locator("textarea").fill(LINE)
    expect(second.get_by_role("status")).to_have_text("Changed. Press Run.")
    first.locator(".reset").click()
    expect(first.locator("textarea")).to_have_value(original)
    expect(first.locator(".result")).to_be_hidden()
    first.page.reload()
    expect(first.locator("textarea")).to_have_value(original)
    expect(second.locator("textarea")).to_have_value(LINE)


@pytest.mark.parametrize(
    "file", ["numpy.zip", "pyodide.asm.wasm", "python_stdlib.zip", "worker.js"]
)
def test_a_failed_download_can_be_retried(visit, trouble, file):
    page = visit(PAGE)
    page.context.route(f"**/{file}", lambda route: route.abort(), times=1)
    exercise = page.locator(".live").first
    run(exercise, LINE)
    expect(exercise.get_by_role("status")).to_contain_text("could not be loaded")
    trouble.clear()
    assert middle_row(run(exercise)) == ["20", "4", "16", "40"]


def test_without_scripts_the_code_and_its_output_stand(visit, edition):
    cell = visit(edition + PAGE, java_script_enabled=False).locator(".tag_live").first
    expect(cell.locator(".cell_input")).to_be_visible()
    expect(cell.locator(".cell_output")).to_contain_text("90.0%")
    assert cell.locator(".run").count() == 0


def test_a_page_opened_as_a_file_says_why_it_cannot_run(browser, site):
    page = browser.new_page()
    page.goto((site / PAGE).as_uri())
    start(page.locator(".live").first)
    expect(page.locator(".live [role=status]").first).to_contain_text("http.server")
    page.close()
