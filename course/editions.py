"""The Sphinx extension for what depends on a site's language."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.search.en import SearchEnglish

from helpers.language import ENGLISH, _, in_language, use_language
from helpers.report.document import chinese_subset

HAN = "\u4e00-\u9fff"


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("edition", ENGLISH, "env")
    app.add_config_value("editions", [], "html")  # those that are built beside it
    app.add_search_language(SearchByPairs)
    app.connect("config-inited", set_language)
    app.connect("autodoc-process-docstring", translate_docstring)
    app.connect("html-page-context", link_editions)
    app.connect("build-finished", add_font)
    return {"parallel_read_safe": True}


class SearchByPairs(SearchEnglish):
    """Chinese has no spaces, and a dictionary cuts 混淆矩阵 where a reader does not.

    So index each character and each pair of neighbours, and look up a query's pairs.
    """

    lang = "zh"
    js_splitter_code = rf"""
var splitQuery = (query) =>
  (query.normalize("NFKC").match(/[{HAN}]+|\w+/g) ?? []).flatMap((run) =>
    /[{HAN}]{{2}}/.test(run) ? [...run.slice(1)].map((c, i) => run[i] + c) : run);
"""

    def split(self, input: str) -> list[str]:
        pairs = re.findall(f"(?=([{HAN}]{{2}}))", input)
        return pairs + re.findall(rf"(?a)[{HAN}]|\w+", input)


def set_language(app: Sphinx, config: Config) -> None:
    use_language(config.edition)


def translate_docstring(
    app: Sphinx, kind: str, name: str, thing: Any, options: Any, lines: list[str]
) -> None:
    paragraphs = [
        paragraph if paragraph.startswith(">>>") else _(" ".join(paragraph.split()))
        for paragraph in "\n".join(lines).split("\n\n")
        if paragraph.strip()
    ]
    lines[:] = [line for text in paragraphs for line in [*text.split("\n"), ""]]


def link_editions(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The same page in each other language, named in that language."""
    top = "../" * (page.count("/") + (app.config.edition != ENGLISH))
    context["other_editions"] = links = []
    for code in app.config.editions:
        if code != app.config.edition:
            folder = "" if code == ENGLISH else f"{code}/"
            with in_language(code):
                links.append((code, _("English"), f"{top}{folder}{page}.html"))


def add_font(app: Sphinx, error: Exception | None) -> None:
    """The pages' Chinese characters, for a reader who has no font for them."""
    if not error and app.builder.format == "html":
        site = Path(app.outdir)
        files = [*site.rglob("*.html"), *site.glob("_static/*.js")]
        text = "".join(path.read_text("utf-8") for path in files)
        # Sphinx's own translations are written as escapes.
        text += "".join(chr(int(n, 16)) for n in re.findall(r"\\u([4-9f]\w{3})", text))
        (site / "_static/chinese.otf").write_bytes(chinese_subset(text))
