"""A web page that needs no other file, no script and no network."""

import io
from base64 import b64encode
from html import escape
from pathlib import Path

from helpers.datasets import DATA
from helpers.language import language

CHINESE = "Noto Sans CJK subset"
CHINESE_FILE = DATA / "chinese.otf"


def document(title: str, body: str) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="{language()}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>{chinese_font(body)}{style}</style>
<main>
{body}
</main>
</html>
"""


def chinese_font(text: str) -> str:
    """Embed the few Chinese characters that the page uses, if any."""
    characters = {c for c in text if c >= "\u2e80" and c.isprintable()}
    if not characters:
        return ""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    subsetter = Subsetter(Options(name_IDs=["*"]))  # keeps the font's licence notice
    subsetter.populate(text="".join(characters))
    file = io.BytesIO()
    with TTFont(CHINESE_FILE, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.save(file)
    source = f"url(data:font/otf;base64,{b64encode(file.getvalue()).decode()})"
    return f'@font-face {{ font-family: "{CHINESE}"; src: {source}; }}\n'
