"""One colour and marker for each class, in every figure and explorer."""

from typing import Any

# The first seven are from Okabe and Ito's palette for colour-blind readers. Markers
# differ too, so that colour is never the only cue.
COLORS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000"),
    *("#999933", "#882255", "#332288", "#888888"),
)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<", ">", "h", "p")
OUTCOME_COLORS = {"TP": "#3F007D", "FN": "#F4B6A0", "FP": "#FBF0A6", "TN": "#EEEEEE"}


def look(k: int) -> dict[str, Any]:
    """The colour and marker of the k-th class."""
    return {"color": COLORS[k % len(COLORS)], "marker": MARKERS[k % len(MARKERS)]}
