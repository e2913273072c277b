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


def group_copies(X: Floats, y: Floats) -> tuple[Rows, Rows, Rows]:
    """Equal points of one label are a group. Each group's first row, each row's group, and each group's place.

    Groups and places are numbered in the order of the coordinates.
    """
    order = X[:, 0].argsort()
    x1 = X[:, 0][order]
    if (x1[1:] != x1[:-1]).all():  # as in most measured data, and one key sorts several times as fast as three
        return order, order.argsort(), np.arange(len(y))
    order = np.lexsort((y, X[:, 1], X[:, 0]))
    x2, y = X[:, 1][order], y[order]
    is_new_place = np.ones(len(y), bool)
    is_new_place[1:] = (x1[1:] != x1[:-1]) | (x2[1:] != x2[:-1])
    is_new_group = is_new_place.copy()
    is_new_group[1:] |= y[1:] != y[:-1]
    group = np.empty(len(y), np.intp)
    group[order] = is_new_group.cumsum() - 1
    return order[is_new_group], group, is_new_place[is_new_group].cumsum() - 1
