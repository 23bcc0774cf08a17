"""_config.yml and _toc.yml, as an edition needs them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from course.material import FOLDER, SETTINGS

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


def site_settings(
    translate: Callable[[str], object], root: Path = FOLDER
) -> dict[str, Any]:
    """The contents of each file, by its name."""

    def visit(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {key: visit(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [visit(item) for item in value]
        return translate(value) if key in WORDS else value

    return {
        name: visit(yaml.safe_load((root / name).read_bytes())) for name in SETTINGS
    }
