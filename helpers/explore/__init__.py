"""Figures with controls, for JupyterLab and the site.

Each function works out every setting of its controls ahead of time, so the result
needs no running kernel. End a cell with it to show it.
"""

from helpers.explore.clouds import masking, rare_class
from helpers.explore.matrices import outcomes, threshold

__all__ = ["masking", "outcomes", "rare_class", "threshold"]
