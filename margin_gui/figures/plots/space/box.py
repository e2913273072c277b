"""The floor and the axes of the box, and words that keep clear of the points and of one another."""

from collections.abc import Iterable

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.scene import Names
from margin_gui.figures.marks.axes import Ticks
from margin_gui.figures.marks.primitives import Colour, Mark, Path, Rect, Segments, Stroke, Text, arrow
from margin_gui.figures.marks.text import NORMAL, SMALL, elided, label_size
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.plots.space.mesh import SQUARE
from margin_gui.figures.plots.space.projection import Projection, on_floor, upright
from margin_gui.figures.plots.space.surfaces import Surface

UP, RIGHT = np.array([0, -1.0]), np.array([1.0, 0])  # in a figure
_CLEAR = 9  # figure units between a word and the middle of a point
_SHORTEST_AXIS = 40
_LOWEST_VIEW = 0.1  # the sine of the elevation below which the two axes of the floor run together


class Words:
    def __init__(self, area: Rect, spots: Floats, theme: Theme) -> None:
        self.marks: list[Mark] = []
        self._area, self._spots, self._theme = area, spots, theme
        self._taken: list[Rect] = []

    def put(
        self, text: str, colour: Colour, places: Iterable[tuple[Floats, Floats]], size: float, bold: bool = False
    ) -> None:
        """At the first clear place, if there is one: a spot, and the unit direction in which it stands off."""
        width, height = label_size(text, size, bold)
        for spot, direction in places:
            (x, y), (dx, dy) = spot.tolist(), direction.tolist()
            reach = abs(dx) * width / 2 + abs(dy) * height / 2 + 4
            rect = Rect.around((x + dx * reach, y + dy * reach), width, height)
            if self._area.overlap(rect) != rect or any(map(rect.overlap, self._taken)):
                continue
            if not rect.grown(_CLEAR).covers(self._spots).any():
                backing = faded(self._theme.ground, 0.8) if bold else None
                self._taken.append(rect)
                self.marks.append(Text(rect.centre, text, colour, size, bold=bold, backing=backing))
                return


def unit(vector: Floats) -> Floats:
    return vector / (float(np.hypot(*vector)) or 1)


def floor_marks(surface: Surface, view: Projection, words: Words, names: Names, theme: Theme, grid: bool) -> list[Mark]:
    """Its numbers run along the two nearer edges."""
    marks: list[Mark] = []
    floor, middle = surface.floor, view.spots(np.zeros(5))
    for axis, name in enumerate((names.x1 or "x₁", names.x2 or "x₂")):
        along, across = np.eye(2)[axis], np.eye(2)[1 - axis]
        near = -across if across @ view.away[:2] > 0 else across
        centre, reach = float(floor.centre[axis]), float(floor.reach[axis])
        ticks = Ticks.across(centre - reach, centre + reach, 2 * view.scale, 70)
        places = np.outer((np.array(ticks.values) - centre) / reach, along)
        lines = view.spots(on_floor(np.stack([places + near, places - near], axis=1)))
        marks += [Segments(lines, Stroke(faded(theme.muted, 0.18)))] * grid
        start, end = view.spots(on_floor(np.array([near - along, near + along])))
        is_the_wider = abs(view.right[axis]) > 0.99
        if np.hypot(*(end - start)) < _SHORTEST_AXIS or (view.towards[2] < _LOWEST_VIEW and not is_the_wider):
            continue
        outwards = unit((end - start)[::-1] * (1, -1))
        outwards *= 1 if outwards @ ((start + end) / 2 - middle + (0, 1e-6)) > 0 else -1
        title, beyond = elided(ticks.title(name), NORMAL, 220), (start + end) / 2 + 24 * outwards
        words.put(title, theme.ink, [(beyond, outwards), (beyond - 20 * UP, -UP)], NORMAL)
        for value, spot in zip(ticks.values, lines[:, 0], strict=True):
            words.put(ticks.label(value), theme.muted, [(spot, outwards)], SMALL)
    return [*marks, Path(view.spots(on_floor(SQUARE[[0, 1, 2, 3, 0]])), Stroke(theme.rule))]


def height_marks(surface: Surface, view: Projection, words: Words, theme: Theme) -> list[Mark]:
    """The upright axis stands on the floor's leftmost corner. A tilted feature space has three arrows instead."""
    marks: list[Mark] = []
    stroke = Stroke(theme.muted)
    for name, ends in surface.axes.items():
        tail, tip = view.spots(ends)
        marks += arrow(tuple(tail), tuple(tip), Stroke(theme.muted, 1.2))
        words.put(name, theme.ink, [(tip, way) for way in (unit(tip - tail), UP, RIGHT, -UP)], NORMAL)
    if (scale := surface.scale) is None:
        return marks
    corner = SQUARE[(SQUARE @ view.right[:2]).argmin()]
    foot, top = view.spots(upright(np.array([[*corner, 0], [*corner, surface.top]])))
    if (length := foot[1] - top[1]) < _SHORTEST_AXIS:
        return marks
    ticks = Ticks.across(scale.low, scale.high, length * scale.height / surface.top, 40)
    words.put(ticks.title(scale.title), theme.ink, [(top + 6 * UP + shift * RIGHT, UP) for shift in (0, 30)], NORMAL)
    spots = foot + np.outer(scale.z(np.array(ticks.values)) / surface.top, top - foot)
    for value, spot in zip(ticks.values, spots, strict=True):
        words.put(ticks.label(value), theme.muted, [(spot - 3 * RIGHT, -RIGHT)], SMALL)
    return [Path([foot, top], stroke), Segments(np.stack([spots, spots - 5 * RIGHT], axis=1), stroke)]
