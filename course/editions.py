"""The Sphinx extension for what depends on a site's language."""

import posixpath
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.locale import get_translation

from course import folder_of
from course.search import SearchByPairs
from course.translation.program import paragraphs
from helpers.language import ENGLISH, LOCALE, N_, _, in_language, use_language
from helpers.report.document import chinese_subset

# The theme leaves these labels in English, or translates them badly.
LABELS = [
    N_("Toggle primary sidebar"),
    N_("Toggle secondary sidebar"),
    N_("Print to PDF"),
    N_("Color mode"),
    N_("System Settings"),
    N_("Link to this heading"),
    N_("Link to this definition"),
    N_("Main"),
    N_("Page"),
]


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.autodoc")
    app.add_config_value("edition", ENGLISH, "env")
    app.add_config_value("editions", [], "html")  # those that are built beside it
    app.add_search_language(SearchByPairs)
    app.connect("config-inited", set_language)
    app.connect("autodoc-process-docstring", translate_docstring)
    app.connect("html-page-context", link_editions)
    app.connect("build-finished", translate_labels)
    app.connect("build-finished", add_font)
    return {"parallel_read_safe": True}


def set_language(app: Sphinx, config: Config) -> None:
    use_language(config.edition)


def translate_docstring(
    app: Sphinx, kind: str, name: str, thing: Any, options: Any, lines: list[str]
) -> None:
    for catalogue in LOCALE.glob("*.mo"):
        app.env.note_dependency(str(catalogue))
    texts = [
        _(text) if is_message else text
        for text, is_message in paragraphs("\n".join(lines))
    ]
    lines[:] = [line for text in texts for line in [*text.split("\n"), ""]]


def top_of_site(app: Sphinx, page: str) -> str:
    """The way up from a page to the folder that all the editions share."""
    return "../" * (page.count("/") + (app.config.edition != ENGLISH))


def link_editions(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The same page in each other language, named in that language."""
    context["other_editions"] = links = []
    for code in app.config.editions:
        if code != app.config.edition:
            url = posixpath.join(
                top_of_site(app, page), folder_of(code), f"{page}.html"
            )
            with in_language(code):
                links.append((code, _("English"), url))


def translate_labels(app: Sphinx, error: Exception | None) -> None:
    if error or app.config.edition == ENGLISH:
        return
    theme = get_translation("booktheme")
    ours = {str(theme(label)): _(label) for label in LABELS}
    shown = re.compile(f'(title="|label="|</i>)({"|".join(ours)})(?=["<])')
    for path in Path(app.outdir).rglob("*.html"):
        page = shown.sub(lambda m: m[1] + ours[m[2]], path.read_text("utf-8"))
        path.write_text(page, "utf-8")


def add_font(app: Sphinx, error: Exception | None) -> None:
    """The pages' Chinese characters, for a reader who has no font for them."""
    if not error and app.builder.format == "html":
        site = Path(app.outdir)
        files = [*site.rglob("*.html"), *site.glob("_static/*.js")]
        text = "".join(path.read_text("utf-8") for path in files)
        # Sphinx's own translations are written as escapes.
        text += "".join(chr(int(n, 16)) for n in re.findall(r"\\u([4-9f]\w{3})", text))
        (site / "_static/chinese.otf").write_bytes(chinese_subset(text))
