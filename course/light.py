"""The Sphinx extension that keeps a page's download small."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from PIL import Image
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

UNUSED = re.compile("thebe|sphinx-design|design-tabs", re.IGNORECASE)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_node(nodes.image, override=True, html=(write_image, lambda *_: None))
    # Before Sphinx lists the images, at 500.
    app.connect("doctree-read", compress_figures, priority=400)
    app.connect("doctree-resolved", drop_thebe_settings, priority=900)
    app.connect("html-page-context", drop_unused_files, priority=900)
    app.connect("build-finished", add_icons)
    return {"parallel_read_safe": True}


def compress_figures(app: Sphinx, doctree: nodes.document) -> None:
    """Keep every pixel, but in 256 colours, and as lossless WebP."""
    for node in doctree.findall(nodes.image):
        if node["uri"].endswith(".png"):
            source = Path(app.env.relfn2path(node["uri"], app.env.docname)[1])
            if "jupyter_execute" in source.parts:
                with Image.open(source) as figure:
                    few = figure.convert("RGB").quantize(
                        256, Image.Quantize.MAXCOVERAGE
                    )
                few.save(source.with_suffix(".webp"), lossless=True)
                node["uri"] = node["uri"].removesuffix(".png") + ".webp"


def write_image(writer: HTML5Translator, node: nodes.Element) -> None:
    """Load a figure only as the reader nears it, and keep its room until then."""
    HTML5Translator.visit_image(writer, node)
    writer.body[-1] = re.sub(
        r'style="width: (\d+)px; height: (\d+)px;"',
        r'width="\1" height="\2" loading="lazy"',
        writer.body[-1],
    )


def drop_thebe_settings(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(nodes.raw)):
        if re.match(r'\s*<script(>kernelName| type="text/x-thebe)', node.astext()):
            node.parent.remove(node)


def drop_unused_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Jupyter Book adds Thebe twice, even when it is off; the second copy throws."""
    for files in context["script_files"], context["css_files"]:
        files[:] = [
            f for f in files if not UNUSED.search(f"{f.filename} {f.attributes}")
        ]


def add_icons(app: Sphinx, error: Exception | None) -> None:
    """Cut the theme's icon font down to the icons that its pages and styles use."""
    if error or app.builder.format != "html":
        return
    site = Path(app.outdir)
    pages = "".join(path.read_text("utf-8") for path in site.rglob("*.html"))
    css = "".join(p.read_text("utf-8") for p in site.glob("_static/styles/*.css"))
    named = set(re.findall(r"fa-[\w-]+", pages))
    codes = [
        int(code, 16)
        for selector, rule in re.findall(r"([^{}]*)\{([^{}]*)\}", css)
        for code in re.findall(r'"\\([0-9a-f]+)"', rule)
        if not (icons := set(re.findall(r"fa-[\w-]+", selector))) or icons & named
    ]
    # Of the names, keep the copyright alone: the font's own is reserved for the whole.
    subsetter = Subsetter(Options(name_IDs=[0], layout_features=[]))
    subsetter.populate(unicodes=codes)
    whole = site / "_static/vendor/fontawesome/webfonts/fa-solid-900.ttf"
    with TTFont(whole, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(site / "_static/icons.woff")
