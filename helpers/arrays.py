"""Names for the kinds of array that the other modules pass around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
Labels = NDArray[Any]  # whole numbers, booleans or text

BLOCK = 4000  # this many rows at a time stay in the processor's cache
