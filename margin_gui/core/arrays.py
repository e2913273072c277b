"""Names for the kinds of array that are passed around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Rows: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)
NO_ROWS: Rows = np.empty(0, np.intp)
