"""The built site in Chromium. Any request beyond its own address is aborted."""

import os

import pytest

from course.live import runtime
from course.pdf import find_browser
from scripts.browsing import launch, serve

AXE = "axe-core@4.14.1"
AXE_SHA256 = "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture(scope="session")
def chromium():
    try:
        return find_browser()
    except ValueError as error:
        lacking(error)


# Not for the session: Playwright's event loop would be in the notebook tests' way.
@pytest.fixture(scope="module")
def browser(chromium):
    with launch(chromium) as browser:
        yield browser


@pytest.fixture(scope="module")
def address(chromium, site):
    with serve(site) as address:
        yield address


@pytest.fixture(scope="session")
def python_for_the_browser(chromium):
    if not runtime.prepare():
        lacking("Pyodide could not be fetched, which needs npm and the network.")


@pytest.fixture(scope="session")
def barriers(chromium, tmp_path_factory):
    """List the serious and critical findings of axe-core on a page."""
    try:
        package = runtime.npm_package(AXE, AXE_SHA256, tmp_path_factory.mktemp("axe"))
    except runtime.Unavailable as why:
        lacking(f"There is no axe-core: {why}.")
    with package:
        script = package.extractfile("package/axe.min.js").read().decode()

    def find(page):
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate(script)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [
            (rule["id"], node["html"][:200])
            for rule in found
            for node in rule["nodes"]
            if rule["impact"] in ("serious", "critical")
        ]

    return find


@pytest.fixture
def trouble():
    """Outside requests, missing files and console errors. A test must leave none."""
    seen = []
    yield seen
    assert seen == []


@pytest.fixture
def visit(browser, address, trouble):
    def outside(route):
        trouble.append(route.request.url)
        route.abort()

    def open_page(path, width=1280, **options):
        context = browser.new_context(
            viewport={"width": width, "height": 800}, **options
        )
        context.route(lambda url: not url.startswith(address), outside)
        context.on("response", lambda r: r.ok or trouble.append((r.status, r.url)))
        context.on("weberror", lambda error: trouble.append(error.error.message))
        context.on("console", lambda m: m.type != "error" or trouble.append(m.text))
        context.requested = []
        context.on("request", lambda request: context.requested.append(request.url))
        page = context.new_page()
        page.goto(address + path)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()


@pytest.fixture(params=["", "zh/"], ids=["en", "zh"])
def edition(request):
    return request.param
