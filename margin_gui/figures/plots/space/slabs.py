"""A surface, cut by its planes into slabs. Painted from the farthest slab to the nearest, all is in its right order.

None of this depends on the camera, so it is worked out once, and a turn only projects it.
"""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats
from margin_gui.figures.field import Contours
from margin_gui.figures.marks.primitives import Colour
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.plots.space import mesh
from margin_gui.figures.plots.space.projection import on_floor, upright
from margin_gui.figures.plots.space.surfaces import CLEARANCE, Surface
from margin_gui.models.result import Fit

_SAMPLES = 129
_LIGHT = np.array([-0.62, -0.3, 0.72])
_SHADES = 32
_OVERHANG = 0.1  # of a plane, above and below the surface


class Slab(NamedTuple):
    facets: Floats
    middles: Floats  # of the facets
    colours: NDArray[np.object_]
    wires: Floats
    side: int  # of the boundary: ±1, or 0 where none is shown


class Section(NamedTuple):
    """Where f has one level."""

    level: float
    plane: Floats  # its corners within the box; none if it misses the box
    curves: list[Floats]  # on the surface
    dropped: list[Floats]  # the same on the floor


class Sliced(NamedTuple):
    slabs: list[Slab]  # by rising f
    sections: list[Section]  # one between each two slabs
    sides: dict[int, list[Floats]]  # the outlines on the floor of where each class is predicted


@lru_cache(maxsize=1)
def sliced(
    surface: Surface, fit: Fit | None, levels: tuple[float, ...], theme: Theme, opacity: float, by_side: bool = True
) -> Sliced:
    """`by_side` gives each side of the boundary its class's colour."""
    if fit is None or fit.classifier is None:
        return Sliced([_slab(surface, -math.inf, math.inf, 0, theme, opacity)], [], {})
    steps = np.linspace(-1, 1, _SAMPLES)
    f = fit.classifier.decision_grid(*surface.floor.points(steps[:, None]).T)
    contours = Contours(steps, steps, np.nan_to_num(f).clip(-1e300, 1e300))
    slabs = []
    for low, high in pairwise([-math.inf, *levels, math.inf]):
        ends = (surface.position(level) if math.isfinite(level) else level for level in (low, high))
        side = (1 if low >= fit.threshold else -1) * by_side
        slabs.append(_slab(surface, next(ends), next(ends), side, theme, opacity))
    sections = []
    for level in levels:
        pieces = [*map(_thinned, contours.curves(level).pieces())]
        curves = [surface.raised(run) for piece in pieces for run in _on_surface(piece, surface)]
        plane = _plane(surface, surface.position(level))
        sections.append(Section(level, plane, curves, [on_floor(piece) for piece in pieces]))
    bands = {-1: contours.band(-math.inf, fit.threshold), 1: contours.band(fit.threshold, math.inf)}
    return Sliced(slabs, sections, {side: [*map(on_floor, band.pieces())] for side, band in bands.items()})


def _slab(surface: Surface, low: float, high: float, side: int, theme: Theme, opacity: float) -> Slab:
    facets, wires = (mesh.between(each, surface.normal, low, high) for each in (surface.facets, surface.wires))
    light = (mesh.normals(facets[..., :3]) @ _LIGHT).clip(-0.35, 1)
    shades = np.rint((1 - light) / 1.35 * (_SHADES - 1)).astype(int)
    return Slab(facets, facets.mean(axis=1), _palette(side, theme, opacity)[shades], wires, side)


def _palette(side: int, theme: Theme, opacity: float) -> NDArray[np.object_]:
    """From full light to deep shade. Without colour, the side of +1 is the darker one, as on the canvas."""
    hue = theme.of_class(side) if side else theme.muted
    least, most = (0.5, 0.14) if theme.dark else (0.13, 0.62)
    if theme.colourless:
        least, most = (0.14, 0.5) if side > 0 else (0.03, 0.36)
    return np.array([mixed(theme.ground, hue, share, opacity) for share in np.linspace(least, most, _SHADES)], object)


def mixed(first: Colour, second: Colour, share: float, opacity: float) -> Colour:
    pairs = zip(bytes.fromhex(first[-6:]), bytes.fromhex(second[-6:]), strict=True)
    return "#" + bytes([round(255 * opacity), *(round(a + share * (b - a)) for a, b in pairs)]).hex()


def _thinned(curve: Floats) -> Floats:
    """A long curve looks the same with half its vertices, and a wide stroke is slow to paint."""
    return np.vstack([curve[:-1:2], curve[-1:]]) if len(curve) > _SAMPLES // 2 else curve


def _on_surface(curve: Floats, surface: Surface) -> list[Floats]:
    """The runs of a curve on the floor that the surface covers."""
    if not surface.is_round:
        return [curve]
    inside = np.hypot(*curve.T) <= 1
    runs = np.split(curve, np.flatnonzero(np.diff(inside)) + 1)
    return [run for run in runs[0 if inside[0] else 1 :: 2] if len(run) > 1]


def _plane(surface: Surface, position: float) -> Floats:
    steepness = float(np.linalg.norm(surface.normal))
    if not abs(position) < 10 * steepness:
        return np.empty((0, 5))
    normal = surface.normal[:3] / steepness
    corners = (position / steepness * normal + 10 * mesh.SQUARE @ np.linalg.svd(normal[None])[2][1:])[None]
    limits = (-1, 1), (-1, 1), (CLEARANCE - _OVERHANG, surface.top + _OVERHANG)
    for axis, (low, high) in zip(np.eye(3), limits, strict=True):
        corners = mesh.between(corners, axis, low, high)
    return upright(corners.reshape(-1, 3))
