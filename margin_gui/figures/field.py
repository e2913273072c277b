"""Level curves and shaded bands: of a curved decision function in one viewport, or of any sampled surface."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats, Mask, Rows
from margin_gui.core.steps import Steps
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.models.gaussians import Gaussians
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.losses import logit
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit

_CELL = 3.0  # figure units between samples, so curves are as smooth at every zoom
_MOST_SAMPLES = 700
_MOST_TURN, _LONGEST_CHORD = 0.06, 20.0  # radians and figure units; a chord then strays about 0.1 at most
_STRIP = 64  # rows sampled between chances to stop


class Contour(NamedTuple):
    """Its curves lie end to end in one array, because a narrow kernel makes hundreds of them."""

    vertices: Floats
    cuts: list[int]  # where each curve starts, and where the last one ends

    def pieces(self, viewport: Viewport | None = None) -> list[Floats]:
        """With a `viewport`, in its figure units."""
        vertices = viewport.spots(self.vertices) if viewport else self.vertices
        return [vertices[start:end] for start, end in pairwise(self.cuts)]

    def thinned(self, viewport: Viewport) -> "Contour":
        """With fewer vertices where it runs nearly straight, which are quicker to paint."""
        if not self.cuts:
            return self
        steps = np.diff(viewport.spots(self.vertices).dot((1, 1j)))
        turns = np.abs(np.diff(np.angle(steps)))
        spent = np.minimum(turns, math.tau - turns) / _MOST_TURN + np.abs(steps[1:]) / _LONGEST_CHORD
        is_kept, cuts = np.ones(len(self.vertices), bool), np.array(self.cuts)
        is_kept[1:-1] = np.diff(np.floor(spent.cumsum()), prepend=0) > 0
        is_kept[cuts[:-1]] = is_kept[cuts[1:] - 1] = True
        return Contour(self.vertices[is_kept], [0, *is_kept.cumsum()[cuts[1:] - 1].tolist()])


NO_CONTOUR = Contour(np.empty((0, 2)), [])


class Band(NamedTuple):
    low: float
    high: float
    strength: float  # from −1, surely class −1, to +1


def _bands(edges: Sequence[float]) -> tuple[Band, ...]:
    levels = [-math.inf, *(-edge for edge in reversed(edges)), 0.0, *edges, math.inf]
    count = len(levels) - 1
    return tuple(Band(low, high, (2 * i + 1) / count - 1) for i, (low, high) in enumerate(pairwise(levels)))


PROBABILITY_BANDS = _bands(logit(np.array([0.6, 0.7, 0.8, 0.9])).tolist())
PROBABILITY_LEVELS = {float(logit(np.array(p))): p for p in (0.1, 0.3, 0.7, 0.9)}
SCORE_BANDS = _bands([0.5, 1.0, 1.5])
_INSIDE = Band(0.0, math.inf, 1)  # of one class's region, or of a tube


@dataclass(frozen=True, eq=False)
class Field:
    """In the plane's coordinates, so that it stays in place while the next one is being traced."""

    curves: dict[float, Contour]  # by level of f
    bands: dict[Band, Contour]  # each with all that lies beyond it, away from f = 0; the nearer bands first
    contours: "Contours | None" = None  # for the levels of a classifier's threshold, which moves without a new answer

    def boundary(self, threshold: float) -> Contour:
        return self.contours.curves(threshold) if threshold and self.contours else self.curves[0.0]

    def sides(self, threshold: float) -> dict[Band, Contour]:
        bands = Band(-math.inf, threshold, -1), Band(threshold, math.inf, 1)
        return {band: self.contours.band(band.low, band.high) for band in bands} if self.contours else {}


def trace(fit: Fit, viewport: Viewport, boundary_only: bool) -> Steps[Field]:
    assert fit.classifier is not None
    model, gaussians = MODELS[fit.choice.name], fit.gaussians
    if isinstance(fit, RegressionFit):
        return _trace_tube(fit, viewport)
    xs, ys = grid_axes(viewport, gaussians)
    contours = Contours(xs, ys, (yield from sampled(fit.classifier.decision_grid, xs, ys)), viewport)
    if not model.uses_labels:
        return Field({0.0: contours.curves(0.0)}, {_INSIDE: contours.band(0.0, math.inf)})
    if boundary_only:
        return Field({0.0: contours.curves(0.0)}, {}, contours)
    is_flat = gaussians and gaussians.flat_direction
    levels = [0.0, *(PROBABILITY_LEVELS if model.has_probability else (1.0, -1.0))]
    curves = {level: NO_CONTOUR if level and is_flat else contours.curves(level) for level in levels}
    bands = {}
    for band in sorted(PROBABILITY_BANDS if model.has_probability else SCORE_BANDS, key=lambda b: abs(b.strength)):
        yield None
        bands[band] = contours.band(band.low, math.inf) if band.strength > 0 else contours.band(-math.inf, band.high)
    return Field(curves, bands, contours)


def _trace_tube(fit: RegressionFit, viewport: Viewport) -> Field:
    """Its levels ±1 are the tube's edges."""
    bounds, epsilon = viewport.bounds, fit.options["epsilon"]
    xs = np.linspace(bounds.left, bounds.right, min(max(int(viewport.area.width), 8), 3 * _MOST_SAMPLES))
    if len(peaks := fit.classifier.g.vectors[:, 0]) <= _MOST_SAMPLES:  # a narrow bump would slip between the samples
        xs = np.union1d(xs, peaks.clip(xs[0], xs[-1]))
    heights, room = np.nan_to_num(fit.classifier.heights(xs)), 10 * (bounds.top - bounds.bottom)
    paths = {
        side: np.column_stack([xs, (heights + side * epsilon).clip(bounds.bottom - room, bounds.top + room)])
        for side in (0.0, 1.0, -1.0)
    }
    tube = np.vstack([paths[1], paths[-1][::-1], paths[1][:1]])
    curves = {side: Contour(path, [0, len(path)]).thinned(viewport) for side, path in paths.items()}
    return Field(curves, {_INSIDE: Contour(tube, [0, len(tube)]).thinned(viewport)})


def grid_axes(viewport: Viewport, gaussians: Gaussians | None) -> tuple[Floats, Floats]:
    area, bounds = viewport.area, viewport.bounds
    xs = np.linspace(bounds.left, bounds.right, _samples(area.width))
    ys = np.linspace(bounds.bottom, bounds.top, _samples(area.height))
    if gaussians:  # a class without spread would slip between the samples
        xs = np.union1d(xs, gaussians.means[:, 0].clip(xs[0], xs[-1]))
        ys = np.union1d(ys, gaussians.means[:, 1].clip(ys[0], ys[-1]))
    return xs, ys


def sampled(decision_grid: Callable[[Floats, Floats], Floats], xs: Floats, ys: Floats) -> Steps[Floats]:
    strips = []
    for start in range(0, len(ys), _STRIP):
        strips.append(decision_grid(xs, ys[start : start + _STRIP]))
        yield None
    return np.clip(np.vstack(strips), -1e300, 1e300)


def _samples(length: float) -> int:
    return min(max(int(length / _CELL), 8), _MOST_SAMPLES)


class Contours:
    def __init__(self, xs: Floats, ys: Floats, heights: Floats | Mask, viewport: Viewport | None = None) -> None:
        """`xs` and `ys` are the grid's axes, or have the shape of `heights`. Curves are thinned for a `viewport`."""
        from contourpy import contour_generator  # The first screen has no curves, and does not wait for this.

        self._viewport = viewport
        layout = "ChunkCombinedOffset"
        self._tracer: Any = contour_generator(xs, ys, heights, line_type=layout, fill_type=layout)

    def curves(self, level: float) -> Contour:
        return self._of_only_chunk(*self._tracer.lines(level))

    def band(self, low: float, high: float) -> Contour:
        """The outlines, holes too, of where the height lies between two levels."""
        return self._of_only_chunk(*self._tracer.filled(low, high))

    def _of_only_chunk(self, vertices: list[Floats | None], cuts: list[Rows]) -> Contour:
        contour = NO_CONTOUR if vertices[0] is None else Contour(vertices[0], cuts[0].tolist())
        return contour.thinned(self._viewport) if self._viewport else contour
