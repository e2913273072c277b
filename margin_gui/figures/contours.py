"""The level curves of a sampled surface, and the bands between them."""

from typing import Any

import numpy as np

from margin_gui.core.arrays import Floats


class Contours:
    def __init__(self, xs: Floats, ys: Floats, heights: Floats) -> None:
        """`xs` and `ys` are the grid's axes, or have the shape of `heights`."""
        from contourpy import contour_generator  # The first screen has no curves, and does not wait for this.

        self._tracer: Any = contour_generator(xs, ys, heights, line_type="Separate", fill_type="OuterOffset")

    def curves(self, level: float) -> list[Floats]:
        return self._tracer.lines(level)

    def band(self, low: float, high: float) -> list[Floats]:
        """The outlines, holes too, of where the height lies between two levels."""
        shapes = zip(*self._tracer.filled(low, high), strict=True)
        return [outline for polygon, starts in shapes for outline in np.split(polygon, starts[1:-1])]
