"""Load the chapters beside a stock Jupyter Book of the same notebooks.

Our site must be built first. The stock book gets a local MathJax, from npm,
since it could not run offline otherwise.
"""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import numpy as np
import yaml
from playwright.sync_api import Browser, Request

from course import ROOT
from course.build import JUPYTER_BOOK
from course.live.runtime import npm_package
from course.pdf import find_browser
from scripts.browsing import SUB_PATH, gzipped, launch, serve

MATHJAX = "mathjax@3.2.2"
MATHJAX_SHA256 = "1b9c0a1c44df864e915690558e72adb9cc5203360daefd385084ced3b6c64c09"
PAGES = ["01-one-vs-rest", "05-strategies", "06-exercises", "10-case-study"]
NETWORK = {"latency": 100, "downloadThroughput": 500_000, "uploadThroughput": 100_000}
SITE = ROOT / "_build/html"
RUN = """box => new Promise(done => {
  const start = performance.now(), end = () => done((performance.now() - start) / 1000);
  box.querySelector(".run").click();
  new MutationObserver(end).observe(box.querySelector(".result"), {childList: true});
})"""
SLIDE = """slider => {
  const start = performance.now();
  slider.stepUp();
  slider.dispatchEvent(new Event("input", {bubbles: true}));
  document.body.offsetHeight;
  return (performance.now() - start) / 1000;
}"""


def stock_book(edition: str, folder: Path) -> Path:
    folder.joinpath("book").mkdir(parents=True)
    for notebook in sorted(ROOT.glob(f"book/{edition}[0-9]*.ipynb")):
        shutil.copy(notebook, folder / "book")
    root, *rest = (f"book/{path.stem}" for path in sorted(folder.glob("book/*")))
    toc = {"format": "jb-book", "root": root, "chapters": [{"file": f} for f in rest]}
    config = {
        "execute": {"execute_notebooks": "off"},
        "sphinx": {"config": {"mathjax_path": "package/es5/tex-mml-chtml.js"}},
    }
    for name, settings in ("_toc.yml", toc), ("_config.yml", config):
        (folder / name).write_text(yaml.safe_dump(settings))
    subprocess.run([*JUPYTER_BOOK, "build", folder], check=True, capture_output=True)
    with npm_package(MATHJAX, MATHJAX_SHA256, folder) as package:
        package.extractall(folder / "_build/html/_static", filter="data")
    return folder / "_build/html"


def first_visit(browser: Browser, site: Path, path: str) -> tuple[float, ...]:
    """Seconds until the page is ready, and kB without and with all its figures."""
    with serve(site) as address, browser.new_context() as context:
        page = context.new_page()
        requests: list[Request] = []
        page.on("requestfinished", lambda request: requests.append(request))
        throttle = context.new_cdp_session(page)
        throttle.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
        page.goto(address + path)
        page.evaluate("window.MathJax?.startup?.promise.then(() => null)")
        ready = page.evaluate("document.fonts.ready.then(() => performance.now())")
        urls = [request.url for request in requests]
        urls += page.evaluate("[...document.images].map(image => image.src)")
    files = {urlsplit(u).path.removeprefix(SUB_PATH) for u in urls if address in u}
    sizes = {
        name: len(gzipped(site / name)) / 1000
        for name in files
        if (site / name).exists()
    }
    figures = sum(size for name, size in sizes.items() if "_images/" in name)
    return ready / 1000, sum(sizes.values()) - figures, sum(sizes.values())


def waits(browser: Browser) -> tuple[float, ...]:
    """Seconds for the first Run, for the next, and for an explorer's redraw."""
    with serve(SITE) as address, browser.new_context() as context:
        page, seconds = context.new_page(), []
        page.goto(f"{address}book/06-exercises.html")
        for exercise in page.locator(".live").all()[:2]:
            seconds.append(exercise.evaluate(RUN))
        page.goto(f"{address}book/04-imbalance.html")
        return *seconds, page.get_by_role("slider").evaluate(SLIDE)


def main() -> None:
    print("| Chapter | Ready (s) | kB, figures aside | kB, with every figure |")
    print("|---|--:|--:|--:|")
    with TemporaryDirectory() as work, launch(find_browser()) as browser:
        for edition in "", "zh/":
            stock = stock_book(edition, Path(work, edition, "stock"))
            for name in PAGES:
                path = f"book/{name}.html"
                sites = (SITE, edition + path), (stock, path)
                ours, theirs = (
                    np.median([first_visit(browser, *site) for _ in range(3)], axis=0)
                    for site in sites
                )
                cells = [
                    f"{a:,.{digits}f} against {b:,.{digits}f} ({b / a:.1f}×)"
                    for a, b, digits in zip(ours, theirs, (1, 0, 0), strict=True)
                ]
                print(f"| {edition}{name} | {' | '.join(cells)} |", flush=True)
        first, later, redraw = np.median([waits(browser) for _ in range(3)], axis=0)
    sent = sum(
        len(gzipped(path)) for path in SITE.glob("python/**/*") if path.is_file()
    )
    print(f"\nUnthrottled: first Run {first:.1f} s ({sent / 1e6:.1f} MB gzipped),")
    print(f"next Run {1000 * later:.0f} ms, explorer {1000 * redraw:.0f} ms")
