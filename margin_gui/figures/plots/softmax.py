"""Softmax: a vector for each class. Only their difference reaches the probabilities.

Vectors of the plane are complex numbers here. The setting "shift" is the two vectors' midpoint as a multiple of w,
so that the picture keeps its shape whatever the scale of the data.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.numbers import fixed, short
from margin_gui.core.scene import Bounds
from margin_gui.figures.canvas.notices import NothingToPlot, require_own, scores_of
from margin_gui.figures.canvas.pointer import handle_symbol
from margin_gui.figures.marks.primitives import DASHED, Mark, PaintLayer, Path, Rect, Spot, Stroke, Symbols, Text, arrow
from margin_gui.figures.marks.text import elided, text_width
from margin_gui.figures.marks.viewport import Viewport, between
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Change, Chart, Handle, PlotFigure, chart_area, is_wide, side_by_side, stacked
from margin_gui.figures.stage import Stage
from margin_gui.models.losses import sigmoid

_LONGEST_SHIFT = 1e6


class Vector(NamedTuple):
    w: complex
    b: float

    def inner(self, x: complex) -> float:
        return self.w.real * x.real + self.w.imag * x.imag

    def cosine(self, x: complex) -> float | None:
        return self.inner(x) / abs(self.w) / abs(x) if self.w and x else None


def class_vectors(line: Line, settings: PanelSettings) -> tuple[Vector, Vector]:
    """θ₀ and θ₁, whose difference is the line."""
    is_drawable = all(abs(part) < _LONGEST_SHIFT for part in settings.shift)
    shift = complex(*(settings.shift if is_drawable else PanelSettings.shift))
    w = complex(line.w1, line.w2)
    return Vector((shift - 0.5) * w, -line.b / 2), Vector((shift + 0.5) * w, line.b / 2)


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    require_own("softmax", stage)
    points = scores_of(stage).points
    line, theme = stage.line, stage.theme
    if line is None:
        raise NothingToPlot(tr("With w = 0 the two classes have the same vector."))
    zero, one = class_vectors(line, settings)
    x = complex(*(stage.subject or points.X[-1]))
    whole = Rect(0, 2, width, height)
    if is_wide(whole) and width >= 660:
        cell, table = side_by_side(whole, max(0.4, 1 - 480 / width))
    else:
        cell, table = stacked(whole, 1 - min(max(0.36 * height, 140), 210) / height)
    table = Rect.around(table.centre, min(table.width - 20, 600), table.height - 4)
    bounds = settings.held_bounds
    if bounds is None:
        corners = np.array([0, zero.w, one.w])
        room = 0.16 * np.abs(corners).max()
        xs, ys = ((part.min() - room, part.max() + room) for part in (corners.real, corners.imag))
        bounds = Viewport.showing(chart_area(cell, False, True), Bounds(*xs, *ys), True).bounds
    chart = Chart(cell, bounds, theme, "", "w₁", "w₂")
    handles = _draw_vectors(chart, stage, zero, one, x)
    layers = [*chart.layers(), PaintLayer(_table(table, stage, line, zero, one, x))]
    return PlotFigure(width, height, layers, handles, bounds=bounds)


def _draw_vectors(chart: Chart, stage: Stage, zero: Vector, one: Vector, x: complex) -> list[Handle]:
    theme, w, b = stage.theme, one.w - zero.w, one.b - zero.b

    def spot(vector: complex) -> Spot:
        return chart.viewport.spot((vector.real, vector.imag))

    def vector(at: Spot) -> complex:
        return complex(*chart.viewport.point(chart.area.nearest(at)))

    def tips_at(first: complex, second: complex, moves_line: bool = True) -> Change:
        difference = second - first
        if not difference:
            return Change()
        shift = (first + second) / 2 / difference
        line = Line.of((difference.real, difference.imag), b) if moves_line else None
        return Change(line, (shift.real, shift.imag))

    colour, origin = theme.yours if stage.yours else theme.ink, spot(0)
    arrows = [(origin, spot(zero.w), theme.negative, "θ₀"), (origin, spot(one.w), theme.positive, "θ₁")]
    arrows.append((spot(zero.w), spot(one.w), colour, "Δθ"))
    ray_end = None
    if x:
        ray = x / abs(x) * max(abs(zero.w), abs(one.w))
        ray_end = spot(ray)
        chart.marks.append(Path([origin, spot(10 * ray)], Stroke(theme.accent, 1.4, DASHED)))
    for tail, tip, ink, _ in arrows:
        chart.marks += arrow(tail, tip, Stroke(ink, 2.6))
    middle = spot((zero.w + one.w) / 2)
    if stage.pointer:
        chart.in_front.append(Symbols([middle], handle_symbol(colour, theme)))
    inner = spot((zero.w + one.w) / 3)
    for tail, tip, ink, name in arrows:
        chart.label(name, ink, _outside(tail, tip, inner))
    if ray_end:
        chart.label("x", theme.accent, _outside(origin, ray_end, inner))
    return [
        Handle(middle, lambda to: tips_at(vector(to) - w / 2, vector(to) + w / 2, moves_line=False), chart.area),
        Handle(spot(zero.w), lambda to: tips_at(vector(to), one.w)),
        Handle(spot(one.w), lambda to: tips_at(zero.w, vector(to))),
    ]


def _outside(tail: Spot, tip: Spot, inner: Spot) -> Iterator[tuple[Spot, Spot]]:
    """Places beside an arrow, first on the side that faces away from `inner`, and then beyond its tip."""
    length = max(math.dist(tail, tip), 1e-9)
    nx, ny = (tip[1] - tail[1]) / length, (tail[0] - tip[0]) / length
    away = 1 if nx * (tail[0] - inner[0]) + ny * (tail[1] - inner[1]) >= 0 else -1
    for side in (away, -away):
        for share in (0.5, 0.65, 0.35, 0.8, 0.2, 1):
            yield between(tail, tip, share), (side * nx, side * ny)
    yield tip, (-ny, nx)


def _table(box: Rect, stage: Stage, line: Line, zero: Vector, one: Vector, x: complex) -> list[Mark]:
    theme, f = stage.theme, line.at((x.real, x.imag))
    p0, p1 = (f"{p:.3f}" for p in sigmoid(np.array([-f, f])))  # with the same decimals, they sum to 1
    columns = [(["", "w", "b", "w·x", "cos(w, x)", "θ·x = w·x + b", tr("probability")], theme.muted)]
    for name, vector, p, colour in (
        ("θ₀ (−1)", zero, p0, theme.negative),
        ("θ₁ (+1)", one, p1, theme.positive),
        (
            "Δθ = θ₁ − θ₀" if box.width >= 420 else "Δθ",
            Vector(complex(line.w1, line.w2), line.b),
            f"σ = {p1}",
            theme.ink,
        ),
    ):
        numbers = (vector.b, vector.inner(x), vector.cosine(x), vector.inner(x) + vector.b)
        columns.append(([name, _pair(vector.w, 3), *map(fixed, numbers), p], colour))
    size, step = (14 if box.width >= 420 else 13 if box.width >= 350 else 11), min(26, box.height / 8)
    top = box.centre[1] - 3.5 * step
    subject = f"x = {_pair(x, 4)}"
    if stage.pointer and not stage.subject:
        subject = tr("{point}. Select a point to see its numbers.", point=subject)
    marks: list[Mark] = [Text((box.left, top), elided(subject, size, box.width), theme.ink, size, 0)]
    for y in (top + 1.5 * step, top + 6.5 * step):
        marks.append(Path([(box.left, y), (box.right, y)], Stroke(theme.rule)))
    for column, (texts, colour) in enumerate(columns):
        left = box.left + box.width * (0, 0.47, 0.735, 1)[column]
        for row, text in enumerate(texts):
            ink = theme.ink if row and column else colour
            bold = row in (0, 6)
            fitting = size * min(1, 0.235 * box.width / text_width(text, size, bold)) if column else size
            marks.append(Text((left, top + (row + 1) * step), text, ink, math.floor(fitting), min(column, 1), bold))
    return marks


def _pair(vector: complex, digits: int) -> str:
    return f"({short(vector.real, digits)}, {short(vector.imag, digits)})"
