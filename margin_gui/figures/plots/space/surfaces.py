"""What stands in the box: the plane lifted by φ, or raised to its score f, or to its probability.

Each is a surface and a family of parallel planes. The plane of a level cuts the surface where f has that level.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.points import Points
from margin_gui.figures.plots.space import mesh
from margin_gui.figures.plots.space.projection import upright
from margin_gui.models.losses import sigmoid
from margin_gui.models.result import Fit
from margin_gui.solvers.kernel.lifts import Lift
from margin_gui.solvers.kernel.solution import KernelClassifier

CLEARANCE = 0.36  # between the floor and the surface, so that the curve on the floor can be seen
_LIFT_HEIGHT, _SCORE_HEIGHT = 1.5, 1.3
_TRUE_HEIGHTS = (0.8, 1.7)  # a lift that comes to this is drawn at the floor's scale
_HUGE = 1e150
_SIGMOID_LEVELS = np.sinh(np.linspace(-2.8, 2.8, 57))  # closest where it bends most
# Stands the cone of the quadratic kernel on its tip. It is a rotation, so it keeps lengths and angles.
_CONE_UPRIGHT = np.array([[1, 0, 1], [0, 2**0.5, 0], [-1, 0, 1]]) / 2**0.5


class Floor(NamedTuple):
    """The part of the plane that the box stands on."""

    centre: Floats
    reach: Floats

    @classmethod
    def under(cls, points: Points, equal_axes: bool, is_round: bool) -> Self:
        """It moves and grows in steps, so that it stands still through most of a drag."""
        low, high = points.extent
        least = max(1e-9 * float(np.abs([low, high]).max()), 1e-30)
        spans = np.maximum(high - low, least) if (high > low).any() else np.full(2, max(2.0, least))
        spans = np.full(2, spans.max()) if equal_axes else spans
        step = 2 ** np.floor(np.log2(spans / 4))
        centre = np.round((low + high) / 2 / step) * step
        offsets = (points.X - centre) / spans
        farthest = 1.04 * np.hypot(*offsets.T).max() if is_round else 1.12 * np.abs(offsets).max()
        return cls(centre, 2 ** (np.ceil(8 * np.log2(max(farthest, 0.5) * spans)) / 8))

    def places(self, X: Floats) -> Floats:
        return (X - self.centre) / self.reach

    def points(self, places: Floats) -> Floats:
        return self.centre + places * self.reach


class Scale(NamedTuple):
    """The upright axis: the values from `low` to `high` take up `height`."""

    title: str
    low: float
    high: float
    height: float
    base: float = CLEARANCE

    @property
    def unit(self) -> float:
        return self.height / (self.high - self.low)

    def z(self, values: Floats) -> Floats:
        return self.base + (values - self.low) * self.unit


@dataclass(frozen=True, eq=False)
class Surface:
    floor: Floor
    top: float  # of the box
    raised: Callable[[Floats], Floats]  # from places on the floor to their vertices on the surface
    facets: Floats
    wires: Floats
    points: Floats  # their vertices
    scale: Scale | None
    normal: Floats  # the plane of a level of f is where normal·vertex = position(level)
    position: Callable[[float], float]
    slope: Floats  # the direction across the floor that the edge-on view shows from left to right
    is_round: bool = False  # it covers only the disc within the floor
    stretch: float = 1.0  # of a feature space's height against its width
    axes: dict[str, Floats] = field(default_factory=dict)  # of a feature space that is not upright: tail and tip


@lru_cache(maxsize=1)
def lifted(lift: Lift, points: Points, fit: Fit | None, equal_axes: bool) -> Surface:
    """Without a fit there are no planes."""
    is_cone = (1, 0) not in lift.features[0]
    floor = Floor.under(points, equal_axes, is_round=True)
    winds = 2 if is_cone else 1  # φ(−x) = φ(x), so the plane goes twice around the cone
    grid, every = mesh.disc_grid(12 // winds, 48 * winds), (3, 2 // winds)
    turn = _CONE_UPRIGHT if is_cone else np.eye(3)
    features = (lift.phi(floor.points(grid)) @ turn).reshape(-1, 3)
    low, high = features.min(axis=0), features.max(axis=0)
    reach = np.full(2, (high - low).max() / 2) if is_cone else floor.reach
    span = float(high[2] - low[2])
    is_true = is_cone or (equal_axes and _TRUE_HEIGHTS[0] <= span / reach[0] <= _TRUE_HEIGHTS[1])
    scale = Scale(lift.names[2], float(low[2]), float(high[2]), span / reach[0] if is_true else _LIFT_HEIGHT)
    units = np.append(1 / reach, scale.unit)
    origin = np.append((low + high)[:2] / 2, low[2] - CLEARANCE / scale.unit)

    def raised(places: Floats) -> Floats:
        return np.concatenate([(lift.phi(floor.points(places)) @ turn - origin) * units, places], axis=-1)

    nodes, vertices, normal, offset = raised(grid), raised(floor.places(points.X)), np.zeros(5), 0.0
    if fit and isinstance(fit.classifier, KernelClassifier) and fit.f is not None:
        normal[:3] = lift.plane(fit.classifier)[0] @ turn / units
        offset = float(np.mean(fit.f - vertices @ normal))  # b itself may cancel against a huge w·φ
    tip = -origin * units
    has_axes = is_cone and np.abs(tip).max() <= 1
    ends = [upright(np.array([tip, tip + length * way])) for length, way in zip((1.55, 1.25, 1.55), turn, strict=True)]
    return Surface(
        floor,
        CLEARANCE + scale.height,
        raised,
        mesh.quads(nodes),
        mesh.wires(nodes, every),
        vertices,
        None if is_cone else scale,
        normal,
        lambda level: level - offset,
        slope=np.where(np.abs(normal[:2]) > 1e-9 * abs(normal[2]), normal[:2], 0),
        is_round=True,
        stretch=1.0 if is_true else float(units[2] / units[0]),
        axes=dict(zip(lift.names, ends, strict=True)) if has_axes else {},
    )


@lru_cache(maxsize=1)
def scored(fit: Fit, equal_axes: bool, peak: float = 0.0) -> Surface:
    """The graph of f, with the points on it, or that of σ(f), with the points at 0 and 1. It leaves room for `peak`."""
    assert fit.f is not None and fit.classifier
    floor, classifier, line = Floor.under(fit.points, equal_axes, is_round=False), fit.classifier, fit.line

    def scores(places: Floats) -> Floats:
        f = classifier.decision(floor.points(places).reshape(-1, 2)).reshape(places.shape[:-1])
        return np.nan_to_num(f).clip(-_HUGE, _HUGE)

    grid = mesh.square_grid(60 if line else 36)
    xs, ys = floor.points(grid[0, :, :1]).T
    on_grid = np.nan_to_num(classifier.decision_grid(xs, ys)).clip(-_HUGE, _HUGE)
    if fit.has_probability:
        scale, heights = Scale("p", 0.0, 1.0, _SCORE_HEIGHT, base=0.0), (fit.points.y > 0).astype(float)
    else:  # a polynomial runs off at the corners, and would leave the points no height
        heights = fit.f.clip(-_HUGE, _HUGE)
        most = _HUGE if line else 1.5 * max(np.abs(heights).max(), 1)
        levels = [fit.threshold, peak, *((-1.1, 1.1) if fit.measured else ())]
        seen = np.concatenate([on_grid.ravel().clip(-most, most), heights, levels])
        low, high = float(seen.min()), float(seen.max())
        scale = Scale("f", low, high if high - low > 1 / _HUGE else low + 1, _SCORE_HEIGHT)

    def standing(places: Floats, f: Floats) -> Floats:
        z = scale.z(sigmoid(f) if fit.has_probability else f).clip(-1e6, 1e6)
        return upright(np.concatenate([places, z[..., None]], axis=-1))

    def raised(places: Floats) -> Floats:
        return standing(places, scores(places))

    nodes, slope = standing(grid, on_grid), line.w * floor.reach if line else np.zeros(2)
    if line:  # strips along the line follow the steepest sigmoid exactly
        bends = _SIGMOID_LEVELS - scores(np.zeros((1, 2))) if fit.has_probability else np.empty(0)
        ends = 2 * np.abs(slope).sum() + 1
        facets = raised(mesh.strips(slope, np.concatenate([[-ends], bends[np.abs(bends) < ends], [ends]])))
    else:
        facets = mesh.quads(nodes)
    up, top = np.eye(5)[2], scale.base + scale.height
    wires = mesh.wires(nodes, (6, 6) if line else (3, 3))
    return Surface(
        floor,
        top,
        raised,
        mesh.between(facets, up, scale.base - 1e-9, top + 1e-9),
        mesh.between(wires, up, scale.base - 1e-9, top + 1e-9),
        upright(np.column_stack([floor.places(fit.points.X), scale.z(heights)])),
        scale,
        up,
        lambda level: float(standing(np.zeros(2), np.array(level))[2]),
        slope,
    )
