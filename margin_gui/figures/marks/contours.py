"""The level curves of a sampled surface, and the bands between them."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Rows
from margin_gui.figures.marks.viewport import Viewport


class Contour(NamedTuple):
    """Its curves lie end to end in one array, because a narrow kernel makes hundreds of them."""

    vertices: Floats
    cuts: list[int]  # where each curve starts, and where the last one ends

    def pieces(self, viewport: Viewport | None = None) -> list[Floats]:
        """With a `viewport`, in its figure units."""
        vertices = viewport.spots(self.vertices) if viewport else self.vertices
        return [vertices[start:end] for start, end in pairwise(self.cuts)]


NO_CONTOUR = Contour(np.empty((0, 2)), [])


class Contours:
    def __init__(self, xs: Floats, ys: Floats, heights: Floats) -> None:
        """`xs` and `ys` are the grid's axes, or have the shape of `heights`."""
        from contourpy import contour_generator  # The first screen has no curves, and does not wait for this.

        layout = "ChunkCombinedOffset"
        self._tracer: Any = contour_generator(xs, ys, heights, line_type=layout, fill_type=layout)

    def curves(self, level: float) -> Contour:
        return _of_only_chunk(*self._tracer.lines(level))

    def band(self, low: float, high: float) -> Contour:
        """The outlines, holes too, of where the height lies between two levels."""
        return _of_only_chunk(*self._tracer.filled(low, high))


def _of_only_chunk(vertices: list[Floats | None], cuts: list[Rows]) -> Contour:
    return NO_CONTOUR if vertices[0] is None else Contour(vertices[0], cuts[0].tolist())
