"""Draw Chinese labels on a machine that has no Chinese font."""

from matplotlib import rcParams
from matplotlib.font_manager import FontEntry, fontManager

from helpers.report.document import CHINESE, CHINESE_FILE

# One face serves for bold too, or matplotlib would warn about every title.
fontManager.ttflist += [
    FontEntry(str(CHINESE_FILE), name=CHINESE, weight=weight, size="scalable")
    for weight in (400, 700)
]


def fall_back_on_chinese() -> None:
    """Use the bundled font for any character that the chosen fonts lack."""
    if CHINESE not in rcParams["font.family"]:
        rcParams["font.family"] = [*rcParams["font.family"], CHINESE]


fall_back_on_chinese()
