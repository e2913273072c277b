"""Polygons in bulk: grids of them, and their cut by a plane. A set is an array (polygons, corners, coordinates)."""

import numpy as np

from margin_gui.core.arrays import Floats

SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


def square_grid(cells: int) -> Floats:
    """Nodes over the square from −1 to 1, (cells + 1, cells + 1, 2)."""
    steps = np.linspace(-1, 1, cells + 1)
    return np.stack(np.meshgrid(steps, steps), axis=-1)


def disc_grid(rings: int, spokes: int) -> Floats:
    """Nodes over the unit disc, (spokes + 1, rings + 1, 2)."""
    radius, angle = np.meshgrid(np.linspace(0, 1, rings + 1), np.linspace(0, 2 * np.pi, spokes + 1))
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)


def quads(nodes: Floats) -> Floats:
    corners = nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]
    return np.stack(corners, axis=2).reshape(-1, 4, nodes.shape[-1])


def wires(nodes: Floats, every: tuple[int, int]) -> Floats:
    """Every so many lines of a grid, each way, as polygons of two corners."""
    lines = nodes[:: every[0]], nodes[:, :: every[1]].swapaxes(0, 1)
    return np.vstack([np.stack([each[:, :-1], each[:, 1:]], axis=2).reshape(-1, 2, nodes.shape[-1]) for each in lines])


def cut(polygons: Floats, values: Floats) -> Floats:
    """The parts where `values`, given at the corners, are at least 0. One with fewer corners repeats its last."""
    reached = (values > 0).any(axis=1) | (values == 0).all(axis=1)
    polygons, values = polygons[reached], values[reached]
    inside = values >= 0
    if inside.all():
        return polygons
    following, next_values = np.roll(polygons, -1, axis=1), np.roll(values, -1, axis=1)
    crosses = inside != (next_values >= 0)
    share = np.divide(values, values - next_values, out=np.zeros(values.shape), where=crosses)
    crossings = polygons + share[..., None] * (following - polygons)
    if polygons.shape[1] == 2:
        return np.where(inside[..., None], polygons, crossings)
    corners = np.stack([polygons, crossings], axis=2).reshape(len(polygons), -1, polygons.shape[2])
    kept = np.stack([inside, crosses], axis=2).reshape(len(polygons), -1)
    counts = kept.sum(axis=1, keepdims=True)
    places = np.minimum(np.arange(counts.max()), counts - 1)
    order = np.take_along_axis(np.argsort(~kept, axis=1, kind="stable"), places, axis=1)
    return np.take_along_axis(corners, order[..., None], axis=1)


def between(polygons: Floats, direction: Floats, low: float, high: float) -> Floats:
    """The parts where direction·corner lies from `low` to `high`, either of which may be infinite."""
    polygons = cut(polygons, polygons @ direction - low) if np.isfinite(low) else polygons
    return cut(polygons, high - polygons @ direction) if np.isfinite(high) else polygons


def strips(slope: Floats, levels: Floats) -> Floats:
    """The square from −1 to 1, cut along the lines slope·corner = each of the rising `levels`."""
    ends = np.broadcast_to(np.column_stack([levels[:-1], levels[1:]])[:, None], (len(levels) - 1, 4, 2))
    pieces = np.concatenate([np.broadcast_to(SQUARE, ends.shape), ends], axis=2)  # each carries its two levels along
    pieces = cut(pieces, pieces[..., :2] @ slope - pieces[..., 2])
    return cut(pieces, pieces[..., 3] - pieces[..., :2] @ slope)[..., :2]


def normals(polygons: Floats) -> Floats:
    """Of unit length, by Newell's method, which allows repeated corners."""
    areas = np.cross(polygons, np.roll(polygons, -1, axis=1)).sum(axis=1)
    units: Floats = areas / (np.linalg.norm(areas, axis=1, keepdims=True) + 1e-300)
    return units
