"""A web page that needs no other file, no script and no network."""

import io
from base64 import b64encode
from html import escape
from pathlib import Path

from helpers.datasets import DATA
from helpers.language import language

CHINESE = "Noto Sans CJK subset"
CHINESE_FILE = DATA / "chinese.otf"
FIRST_CHINESE = "\u2e80"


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
    if max(text, default="") < FIRST_CHINESE:
        return ""
    source = f"url(data:font/otf;base64,{b64encode(chinese_subset(text)).decode()})"
    return f'@font-face {{ font-family: "{CHINESE}"; src: {source}; }}\n'


def chinese_subset(text: str) -> bytes:
    """A font with just the Chinese characters of the text."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    subsetter = Subsetter(Options(name_IDs=["*"]))  # keeps the font's licence notice
    subsetter.populate(unicodes={ord(c) for c in text if c >= FIRST_CHINESE})
    file = io.BytesIO()
    # The whole font's bounds hold for a part of it, and measuring again is slow.
    with TTFont(CHINESE_FILE, recalcBBoxes=False, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.save(file)
    return file.getvalue()
