"""Cut helpers/data/chinese.otf from Noto Sans CJK (Debian's fonts-noto-cjk).

python scripts/extract_font.py /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc
"""

import sys
from itertools import product
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection

from helpers.report.document import FIRST_CHINESE

ROOT = Path(__file__).parents[1]
TARGET = ROOT / "helpers" / "data" / "chinese.otf"


def characters(encoding: str, first_bytes: range) -> set[str]:
    pairs = map(bytes, product(first_bytes, range(0x40, 0xFF)))
    return {c for pair in pairs for c in pair.decode(encoding, "ignore") if c > "\xff"}


if __name__ == "__main__":
    font = next(
        font
        for font in TTCollection(sys.argv[1], recalcTimestamp=False)
        if font["name"].getDebugName(1) == "Noto Sans CJK SC"
    )
    simplified = characters("gb2312", range(0xA1, 0xF8))
    common_traditional = characters("big5", range(0xA1, 0xC7))
    book = "".join(p.read_text("utf-8") for p in ROOT.glob("translations/zh/**/*.po"))
    in_the_book = {c for c in book if c >= FIRST_CHINESE}
    subsetter = Subsetter(Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(text="".join(simplified | common_traditional | in_the_book))
    subsetter.subset(font)
    font.save(TARGET)
