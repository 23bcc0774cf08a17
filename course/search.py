"""Search a Chinese site."""

import re
from pathlib import Path

from sphinx.search.en import SearchEnglish


class SearchByPairs(SearchEnglish):
    """Chinese has no spaces, and a dictionary cuts 混淆矩阵 where a reader does not.

    So index each character and each pair of neighbours, and look up a query's pairs.
    """

    lang = "zh"
    js_splitter_code = Path(__file__).with_suffix(".js").read_text("utf-8")

    def split(self, input: str) -> list[str]:
        pairs = re.findall("(?=([\u4e00-\u9fff]{2}))", input)
        return pairs + re.findall(r"(?a)[\u4e00-\u9fff]|\w+", input)
