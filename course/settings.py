"""_config.yml and _toc.yml, as an edition needs them."""

from collections.abc import Callable
from typing import Any

import yaml

from course import ROOT

# The settings that hold words, and Sphinx's code for their language.
WORDS = {
    "title",
    "text",
    "author",
    "caption",
    "search_bar_text",
    "extra_footer",
    "language",
}


def site_settings(translate: Callable[[str], object]) -> dict[str, Any]:
    """The contents of each file, by its name."""

    def visit(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {key: visit(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [visit(item) for item in value]
        return translate(value) if key in WORDS else value

    files = ("_config.yml", "_toc.yml")
    return {name: visit(yaml.safe_load((ROOT / name).read_bytes())) for name in files}
