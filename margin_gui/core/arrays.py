"""The kinds of array that are passed around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Rows: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)
NO_ROWS: Rows = np.empty(0, np.intp)


def real_copy(values: ArrayLike) -> Floats:
    """Fresh floats, stored by column. numpy alone would drop an imaginary part with no more than a warning."""
    array = np.asarray(values)
    if np.iscomplexobj(array):
        raise TypeError("complex numbers")
    return np.array(array, dtype=float, order="F")
