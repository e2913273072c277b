"""The geometry behind the numbers: the convex hulls, and the projection of a point onto the line."""

import math
from functools import lru_cache

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.hulls import closest_pair, convex_hull, hull_overlap
from margin_gui.core.i18n import tr
from margin_gui.core.line import Line
from margin_gui.core.numbers import fixed
from margin_gui.core.points import Points
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.labels import around, beside
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Path, Shape, Spot, Stroke, Symbol, Symbols, arrow
from margin_gui.figures.marks.theme import faded
from margin_gui.models.losses import sigmoid

_RIGHT_ANGLE = 11
_LONG_ARROW = 70


@lru_cache(maxsize=1)
def _hulls(points: Points) -> tuple[list[Floats], Floats, tuple[Floats, Floats] | None]:
    classes = [points.X[rows] for rows in (points.positive, points.negative)]
    polygons = [members[convex_hull(members)] for members in classes]
    pair = closest_pair(points)
    return polygons, np.empty((0, 2)) if pair else hull_overlap(*polygons), pair


def draw_hulls(drawing: Drawing, points: Points) -> None:
    theme, spots = drawing.theme, drawing.viewport.spots
    polygons, overlap, pair = _hulls(points)
    for label, polygon in zip((1, -1), polygons, strict=True):
        colour = theme.of_class(label)
        drawing.behind.append(Path(spots(polygon), Stroke(faded(colour, 0.7), 1.4), faded(colour, 0.12)))
    if len(overlap):
        fill = faded(theme.warning, 0.6)
        drawing.behind.append(Path(spots(overlap), Stroke(theme.ink, 2), fill))
        if len(overlap) == 1:
            drawing.behind.append(Symbols(spots(overlap), Symbol(Shape.CIRCLE, 12, Stroke(theme.ink, 2), fill)))
        drawing.keys.append(Key(tr("the hulls overlap"), Symbol(Shape.SQUARE, 6, Stroke(theme.ink, 1.5), fill)))
    if pair and not (drawing.stage.concealed or drawing.stage.projected):
        ends, end = spots(np.array(pair)), Symbol(Shape.DIAMOND, 4.5, fill=theme.measure)
        drawing.in_front += [Path(ends, Stroke(theme.measure, 2.5)), Symbols(ends, end)]
        drawing.keys.append(Key(tr("closest pair"), end))


def draw_projection(drawing: Drawing, line: Line, point: Spot) -> None:
    """x = x₀ + γ w/‖w‖, with its right angle."""
    viewport, colour = drawing.viewport, drawing.theme.accent
    tip, foot = viewport.spot(point), viewport.spot(line.foot(point))
    length = math.dist(tip, foot)
    drawing.in_front += [*arrow(foot, tip, Stroke(colour, 2.2)), Symbols([foot], Symbol(Shape.CIRCLE, 4, fill=colour))]
    if length > 2 * _RIGHT_ANGLE:
        screen = viewport.project(line)
        out = np.subtract(tip, foot) * _RIGHT_ANGLE / length
        side = np.array([-screen.ny, screen.nx]) * _RIGHT_ANGLE
        drawing.in_front.append(Path(foot + np.array([out, out + side, side]), Stroke(colour, 1.5)))
    # Beyond the tip, the length would pass for the name of the point, so only a short arrow may have it there.
    places = beside(foot, tip, ()) if length > _LONG_ARROW else beside(foot, tip)
    drawing.labels.place(f"γ = {fixed(line.at(point) / line.norm)}", colour, places, bold=True)
    drawing.labels.place("x₀", colour, around(foot, 6), bold=True)
    drawing.labels.place("x", colour, around(tip, 14), bold=True)


def draw_probe(drawing: Drawing, point: Spot) -> None:
    """A crosshair, with the score of its place."""
    spot, stroke, focus = drawing.viewport.spot(point), Stroke(drawing.theme.accent, 2), drawing.stage.focus
    drawing.in_front += [
        Symbols([spot], Symbol(Shape.CIRCLE, 7, stroke)),
        Symbols([spot], Symbol(Shape.PLUS, 12, stroke)),
    ]
    if focus and focus.classifier:
        f = focus.decision([point])
        p = f", p = {fixed(float(sigmoid(f)[0]))}" if drawing.stage.model.has_probability else ""
        drawing.labels.place(f"f = {fixed(float(f[0]))}{p}", stroke.colour, around(spot, 14), bold=True)
