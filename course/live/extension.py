"""The Sphinx extension that lets a reader edit and run a cell tagged ``live``."""

import hashlib
import io
import json
import shutil
import zipfile
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from course import CODE, helper_files
from course.editions import top_of_site
from course.live import runtime
from helpers.explore.panels import STYLE
from helpers.language import ENGLISH, _

HERE = Path(__file__).parent


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("live", None, "html", bool)  # None: try to fetch the runtime
    # A setting, so that Sphinx writes the pages again when it changes.
    version = hashlib.sha256(runtime.FOLDER.name.encode() + our_code()).hexdigest()
    app.add_config_value("live_version", version[:8], "html")
    app.connect("config-inited", find_runtime)
    app.connect("html-page-context", add_controls)
    app.connect("build-finished", add_runtime)
    return {"parallel_read_safe": True}


def find_runtime(app: Sphinx, config: Config) -> None:
    if config.live is None:
        config.live = runtime.prepare()
    config.html_static_path += [str(HERE / "static"), str(STYLE)]


def add_controls(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Give live.js what it needs. Without the script, the page is as it was."""
    if not (app.config.live and doctree and _tagged(doctree, "live")):
        return
    top = top_of_site(app, page)
    fetched = [p for p in runtime.FOLDER.iterdir() if p.suffix not in (".js", ".txt")]
    settings = {
        "runtime": f"{top}python/{runtime.FOLDER.name}/",
        "ours": f"{top}python/helpers.zip?v={app.config.live_version}",
        "bytes": sum(path.stat().st_size for path in fetched) + len(our_code()),
        "language": app.config.edition,
        "setUp": "\n".join(_tagged(doctree, "live-setup")),
        "words": {key: escape(text) for key, text in _words().items()},
    }
    text = json.dumps(settings, ensure_ascii=False).replace("<", "\\u003c")
    app.add_js_file(None, body=text, type="application/json", id="live-settings")
    app.add_js_file("live.js", loading_method="defer")
    app.add_css_file("explorer.css")
    app.add_css_file("live.css")


def _words() -> dict[str, str]:
    return {
        "welcome": _(
            "You can edit and run every exercise on this page, with nothing to install "
            "and no set-up. The first Run downloads Python, which then runs in your "
            "browser."
        ),
        "start": _("Go to the first exercise"),
        "code": _("Code that you can edit"),
        "run": _("Run"),
        "stop": _("Stop"),
        "reset": _("Reset"),
        "keys": _("Shift+Enter runs the code."),
        "changed": _("Changed. Press Run."),
        "loading": _("Loading Python…"),
        "running": _("Running…"),
        "done": _("Done."),
        "error": _("The code stopped with an error."),
        "stopped": _("Stopped."),
        "failed": _("Python could not be loaded, or has crashed. Press Run to retry."),
        "file": _(
            "Run needs the site to be served, not opened as a file: "
            "python -m http.server -b 127.0.0.1 -d _build/html"
        ),
        "original": _("With the original code"),
    }


def _tagged(doctree: nodes.document, tag: str) -> list[str]:
    """The code of each cell that has the tag."""
    return [
        cell.next_node(nodes.literal_block).astext()
        for cell in doctree.findall(nodes.container)
        if f"tag_{tag}" in cell["classes"]
    ]


@cache
def our_code() -> bytes:
    """A zip of ``helpers`` and the runner, without the font that matplotlib needs."""
    files = {"runner.py": HERE / "runner.py"}
    for path in helper_files():
        if path.suffix != ".otf":
            files[path.relative_to(CODE).as_posix()] = path
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, path in files.items():  # with no dates, so that caches stay valid
            archive.writestr(
                zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED
            )
    return data.getvalue()


def add_runtime(app: Sphinx, error: Exception | None) -> None:
    """The editions share one copy, which the first of them brings."""
    first = [*app.config.editions, ENGLISH][0]
    if not error and app.config.live and app.config.edition == first:
        out = Path(app.outdir, "python")
        shutil.copytree(runtime.FOLDER, out / runtime.FOLDER.name, dirs_exist_ok=True)
        (out / "helpers.zip").write_bytes(our_code())
