"""The explorers in JupyterLab."""

import os
import re
import secrets
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from course import ROOT


@pytest.fixture
def lab(chromium, tmp_path):
    """The address of a JupyterLab that shares no settings with the developer's."""
    token = secrets.token_hex()
    folders = {f"JUPYTER_{k}_DIR": str(tmp_path / f".{k}") for k in ("CONFIG", "DATA")}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={tmp_path}"),
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    environment = {**os.environ, **folders, "JUPYTER_TOKEN": token}
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            said = (re.search(r"http://127\.0\.0\.1:\d+", x) for x in server.stderr)
            yield next(filter(None, said))[0], token
        finally:
            server.terminate()
            server.communicate()


@pytest.mark.parametrize("folder", ["", "zh"])
def test_still_until_it_is_run_and_then_live(browser, lab, notebook_file, folder):
    chapter = nbformat.read(ROOT / "book" / folder / "05-strategies.ipynb", 4)
    (cell,) = [c for c in chapter.cells if "explore.masking" in c.source]
    cell.source = (
        f"from helpers import *\nuse_language('{folder or 'en'}')\n{cell.source}"
    )
    notebook_file(cell)
    address, token = lab
    page = browser.new_page(viewport={"width": 1280, "height": 1200})
    page.route(lambda url: not url.startswith(address), lambda route: route.abort())
    page.goto(f"{address}/lab/tree/lesson.ipynb?token={token}")

    explorer = page.locator(".explorer")
    expect(explorer.locator("img")).to_be_visible(timeout=90_000)
    assert explorer.locator("img").evaluate("image => image.naturalWidth") > 0
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
    page.locator(".jp-Notebook .cm-content").first.press("Control+Enter")

    slider = explorer.get_by_role("slider")
    slider.click(position={"x": 2, "y": 10}, timeout=90_000)
    page.keyboard.press("End")
    row = explorer.locator("tbody tr").nth(1).locator("td")
    expect(row).to_have_text(["20", "4", "16", "40"])
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(row).to_have_text(["0", "40", "0", "40"])
    page.close()
