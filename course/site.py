"""The Sphinx extension that turns a stock Jupyter Book into this one."""

import os
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from jupyter_client.manager import KernelManager
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.writers.html5 import HTML5Translator

from course import CODE, NO_PROGRESS_BARS, downloads, helper_files

# myst-nb numbers the lines of a notebook's n-th cell from n × 10,000.
LINES_PER_CELL = 10_000


def setup(app: Sphinx) -> dict[str, Any]:
    app.warningiserror = True  # with or without -W
    os.environ.update(NO_PROGRESS_BARS)
    # myst-nb has no setting for this, and an unencrypted kernel logs a warning.
    KernelManager.transport_encryption.default_value = "auto"
    for extension in ("editions", "light", "live.extension"):
        app.setup_extension(f"course.{extension}")
    app.add_css_file("book.css", priority=800)
    app.add_html_math_renderer("mathml", (write_maths, None), (write_maths, None))
    app.connect("config-inited", add_folders)
    app.connect("doctree-read", prepare_notebook, priority=400)  # before the contents
    app.connect("doctree-resolved", attach_punctuation)
    app.connect("html-page-context", unlabel_folds)
    app.connect("build-finished", add_files)
    return {"parallel_read_safe": True}


def add_folders(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(CODE / "course/static"))
    config.templates_path.append(str(CODE / "course/templates"))
    config.html_favicon = config.html_logo = str(CODE / "course/static/favicon.svg")


def write_maths(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write LaTeX as MathML, which browsers show with no script and no network."""
    block = isinstance(node, nodes.math_block)
    try:
        mathml = tex2mathml(node.astext(), as_block=block)
    except MathError as error:
        raise ExtensionError(f"{node.source}: {error} In: {node.astext()}") from None
    # Leave a thin space after the name of a function, as TeX does in "log p".
    mathml = mathml.replace("<mo>&ApplyFunction;", '<mo rspace="0.17em">\u2061')
    if block:
        writer.body.append(f'<div class="formula">{mathml}</div>')
    else:
        stop = node.get("stop", "")
        writer.body.append(f'<span class="inline-formula">{mathml}{stop}</span>')
    raise nodes.SkipNode


def attach_punctuation(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Give each inline formula the stop after it, so that no line starts with one."""
    for formula in list(doctree.findall(nodes.math)):
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and after.startswith(
            tuple(".,:;?)。，、：；？）")
        ):
            formula["stop"] = after[0]
            formula.parent.replace(after, nodes.Text(after[1:]))


def prepare_notebook(app: Sphinx, doctree: nodes.document) -> None:
    """Fold what JupyterLab folds, and re-run the notebook when the helpers change."""
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    for source in helper_files():
        app.env.note_dependency(str(source))

    cells = nbformat.read(path, as_version=4).cells
    for section in list(doctree.findall(nodes.section)):
        cell = cells[(section.line or 0) // LINES_PER_CELL - 1]
        if cell.metadata.get("jp-MarkdownHeadingCollapsed"):
            title, *body = section.children
            opening = f"<details><summary>{escape(title.astext())}</summary>"
            folded = nodes.container(ids=section["ids"])
            folded += [_html(opening), *body, _html("</details>")]
            section.replace_self(folded)


def unlabel_folds(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """myst-nb's label would hide a fold's own words from a screen reader."""
    label = ' aria-label="Toggle hidden content"'
    context["body"] = context.get("body", "").replace(label, "")


def add_files(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html":
        Path(app.outdir, ".nojekyll").touch()  # or GitHub Pages may drop _static
        downloads.write_handouts(Path(app.outdir, "downloads"), app.config.edition)
        if not app.config.editions:  # `course build` zips one for them all
            downloads.write_bundle(Path(app.srcdir), Path(app.outdir, "downloads"))


def _html(text: str) -> nodes.raw:
    return nodes.raw(text=text, format="html")
