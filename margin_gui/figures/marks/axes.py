"""The frame of a plot: its grid, ticks and axis titles."""

import math
from typing import NamedTuple, Self

import numpy as np

from margin_gui.core.geometry.equation import write_sum
from margin_gui.core.numbers import short
from margin_gui.figures.marks.primitives import Box, Mark, Rect, Segments, Stroke, Text
from margin_gui.figures.marks.text import NORMAL, SMALL, elided, letters, text_width
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.marks.viewport import Viewport

# Fixed, so that the plot does not jump as the tick labels change.
LEFT, RIGHT, BOTTOM = 68, 14, 46
_TICK_SPACING, _TICK_LENGTH = 56, 3.5
_MOST_TICK_DIGITS = 4


class Ticks(NamedTuple):
    step: float
    values: list[float]
    origin: float  # labels count from here, where they would otherwise be too long

    @classmethod
    def across(cls, low: float, high: float, length: float, spacing: float = _TICK_SPACING) -> Self:
        least = (high - low) * min(spacing / length, 0.4)
        power = 10.0 ** math.floor(math.log10(least))
        steps = [factor * power for factor in (0.5, 1, 2, 5, 10)]
        fitting = next(index for index, step in enumerate(steps) if step >= least * (1 - 1e-9))
        for step in (steps[fitting], steps[fitting - 1]):  # one tick alone would tell nothing of the scale
            first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)  # rounding drops none at an edge
            values = [count * step for count in range(first, last + 1)]
            if len(values) > 1:
                break
        far = max(abs(low), abs(high)) > step * 10**_MOST_TICK_DIGITS
        return cls(step, values, round(low / (1000 * power)) * 1000 * power if far else 0.0)

    def label(self, value: float) -> str:
        return short(round((value - self.origin) / self.step) * self.step, _MOST_TICK_DIGITS + 1)

    def title(self, name: str) -> str:
        return write_sum([(1, name), (-self.origin, "")], lambda value: short(value, 14)) if name else ""


def plot_area(outer: Rect, top: float = 10) -> Rect:
    """What is left of `outer` for the plot itself, once the axes have their room."""
    left, upper = outer.left + LEFT, outer.top + top
    return Rect(left, upper, max(left + 20, outer.right - RIGHT), max(upper + 20, outer.bottom - BOTTOM))


def ticks_of(viewport: Viewport) -> tuple[Ticks, Ticks]:
    area, bounds = viewport.area, viewport.bounds
    upright = Ticks.across(bounds.bottom, bounds.top, area.height, _TICK_SPACING if area.height > 260 else 26)
    equal = math.isclose(viewport.scale[0], -viewport.scale[1], rel_tol=1e-3)
    # Equal axes get a square grid.
    spacing = upright.step * viewport.scale[0] * 0.99 if equal else _TICK_SPACING
    return Ticks.across(bounds.left, bounds.right, area.width, spacing), upright


def axes_marks(
    viewport: Viewport,
    x_title: str,
    y_title: str,
    theme: Theme,
    grid: bool = True,
    note: str = "",
    note_room: float = 0,
    ticks: tuple[Ticks, Ticks] | None = None,
) -> list[Mark]:
    """`note_room` is kept free at the right of the lower title."""
    if not theme.has_axes:
        return []
    area = viewport.area
    across, upright = ticks or ticks_of(viewport)
    xs = [viewport.spot((value, 0))[0] for value in across.values]
    ys = [viewport.spot((0, value))[1] for value in upright.values]
    marks: list[Mark] = []
    if grid:
        rules = [((x, area.top), (x, area.bottom)) for x in xs] + [((area.left, y), (area.right, y)) for y in ys]
        is_zero = np.array(across.values + upright.values) == 0
        ends = np.array(rules).reshape(-1, 2, 2)
        marks += [Segments(ends[~is_zero], Stroke(theme.grid)), Segments(ends[is_zero], Stroke(theme.rule))]
    marks.append(Box(area, stroke=Stroke(theme.ink if theme.plain else theme.rule)))
    if theme.plain:
        stubs = [((x, area.bottom), (x, area.bottom + _TICK_LENGTH)) for x in xs]
        stubs += [((area.left - _TICK_LENGTH, y), (area.left, y)) for y in ys]
        marks.append(Segments(np.array(stubs).reshape(-1, 2, 2), Stroke(theme.ink)))

    labels = [across.label(value) for value in across.values]
    widest = max((text_width(label, SMALL) for label in labels), default=0)
    every = math.ceil((widest + 8) / (across.step * viewport.scale[0]))
    for x, value, label in zip(xs, across.values, labels, strict=True):
        if round(value / across.step) % every == 0 and x + text_width(label, SMALL) / 2 < area.right + RIGHT:
            marks.append(Text((x, area.bottom + 13), label, theme.muted, SMALL))
    for y, value in zip(ys, upright.values, strict=True):
        marks.append(Text((area.left - 6, y), upright.label(value), theme.muted, SMALL, anchor=1))

    x, y = area.centre
    below = elided(across.title(x_title), NORMAL, area.width + LEFT - 8 - note_room)
    x = min(x, area.right - note_room - text_width(below, NORMAL) / 2)
    beside = elided(upright.title(y_title), NORMAL, area.height + 30)
    label_room = max((text_width(upright.label(value), SMALL) for value in upright.values), default=0)
    beside_x = area.left - min(LEFT - 10, max(40, label_room + 22))
    marks.append(Text((x, area.bottom + 33), below, theme.ink, NORMAL))
    if note:
        marks.append(Text((area.right, area.bottom + 33), note, theme.muted, SMALL, anchor=1))
    is_long = len(letters(beside)) > 2 or text_width(beside, NORMAL) > 2 * NORMAL
    marks.append(Text((beside_x, y), beside, theme.ink, NORMAL, upward=is_long))
    return marks


def heading_mark(heading: str, cell: Rect, area: Rect, theme: Theme) -> Text:
    """Above `area`, in the largest type that fits the `cell` around it."""
    room, sizes = cell.width - 12, (14, 12, 11) if cell.width >= 190 else (12, 11)
    size = next((size for size in sizes if text_width(heading, size, True) <= room), sizes[-1])
    text = elided(heading, size, room, True)
    left = min(area.left, cell.right - 6 - text_width(text, size, True))
    return Text((left, area.top - 13), text, theme.ink, size, 0, True)
