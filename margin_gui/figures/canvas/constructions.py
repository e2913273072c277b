"""The geometry behind the numbers: the convex hulls, the projection onto the line, and the angle from w to x."""

import math
from functools import lru_cache
from itertools import chain

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.hulls import closest_pair, convex_hull, hull_overlap
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import fixed
from margin_gui.core.points import Machine, Points
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.labels import Label, around, at_tip, beside
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DOTTED, Colour, Path, Rect, Shape, Spot, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import LARGE, NORMAL, elided, upright
from margin_gui.figures.marks.theme import faded
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.losses import sigmoid
from margin_gui.models.multiclass import MulticlassFit

_RIGHT_ANGLE = 11
_LONG_ARROW = 70
_ARC_RADIUS = 38


@lru_cache(maxsize=1)
def _hulls(points: Points) -> tuple[list[Floats], Floats, tuple[Floats, Floats] | None]:
    classes = [points.X[rows] for rows in (points.positive, points.negative)]
    polygons = [members[convex_hull(members)] for members in classes]
    pair = closest_pair(points)
    return polygons, np.empty((0, 2)) if pair else hull_overlap(*polygons), pair


@lru_cache(maxsize=1)
def class_hulls(points: Points) -> dict[int, Floats]:
    training = points.training
    classes = {number: training.X[training.class_numbers == number] for number in range(points.class_count)}
    return {number: members[convex_hull(members)] for number, members in classes.items() if len(members)}


def _draw_polygons(drawing: Drawing, polygons: list[tuple[Colour, Floats]]) -> None:
    spots = drawing.viewport.spots
    for colour, polygon in polygons:
        drawing.behind.append(Path(spots(polygon), Stroke(faded(colour, 0.7), 1.2), faded(colour, 0.05)))
    drawing.labels.avoid_curves([spots(np.vstack([polygon, polygon[:1]])) for _, polygon in polygons])
    drawing.keys.append(Key(tr("convex hull"), Stroke(drawing.theme.muted, 1.2)))


def draw_hulls(drawing: Drawing, points: Points, machine: Machine | None = None) -> None:
    """Among many classes, those of one machine, or else of each class."""
    theme, spots = drawing.theme, drawing.viewport.spots
    if machine:
        points, theme = points.machine(machine), theme.of_machine(machine)
    elif points.has_many_classes:
        _draw_polygons(drawing, [(theme.classes[number], hull) for number, hull in class_hulls(points).items()])
        return
    polygons, overlap, pair = _hulls(points)
    _draw_polygons(drawing, list(zip((theme.positive, theme.negative), polygons, strict=True)))
    if len(overlap):
        fill = faded(theme.warning, 0.16 if theme.dark else 0.25)
        drawing.behind.append(Path(spots(overlap), Stroke(theme.ink, 1.2), fill))
        if len(overlap) == 1:
            drawing.behind.append(Symbols(spots(overlap), Symbol(Shape.CIRCLE, 12, Stroke(theme.ink, 2), fill)))
        drawing.keys.append(Key(tr("the hulls overlap"), Symbol(Shape.DIAMOND, 7, Stroke(theme.ink, 1.2), fill)))
    if pair and not (drawing.stage.concealed or drawing.stage.projected or drawing.stage.shows_alpha):
        ends, end = spots(np.array(pair)), Symbol(Shape.DIAMOND, 4.5, fill=theme.measure)
        drawing.curves([ends], Stroke(theme.measure, 2.5))
        drawing.lines.append(Symbols(ends, end))
        drawing.keys.append(Key(tr("closest pair"), end))


def draw_projection(drawing: Drawing, line: Line, point: Spot) -> None:
    """x = x₀ + γ w/‖w‖, with its right angle."""
    viewport, colour = drawing.viewport, drawing.theme.accent
    tip, foot = viewport.spot(point), viewport.spot(line.foot(point))
    length = math.dist(tip, foot)
    drawing.arrow(foot, tip, Stroke(colour, 2.2))
    drawing.lines.append(Symbols([foot], Symbol(Shape.CIRCLE, 4, fill=colour)))
    if length > 2 * _RIGHT_ANGLE:
        screen = viewport.project(line)
        out = np.subtract(tip, foot) * _RIGHT_ANGLE / length
        side = np.array([-screen.ny, screen.nx]) * _RIGHT_ANGLE
        drawing.curves([foot + np.array([out, out + side, side])], Stroke(colour, 1.5))
    # Beyond the tip, the length would pass for the name of the point, so only a short arrow may have it there.
    places = beside(foot, tip, ()) if length > _LONG_ARROW else beside(foot, tip)
    distance = f"γ = {fixed(line.at(point) / line.norm)}"
    drawing.label(Label(distance, colour, places, bold=True, role="γ"), Stroke(colour, 2.2))
    drawing.label(Label("x₀", colour, around(foot, 6), bold=True))
    drawing.label(Label("x", colour, around(tip, 14), bold=True))


def draw_vectors(drawing: Drawing, line: Line, point: Spot | None) -> None:
    """w·x = ‖w‖ ‖x‖ cos φ: both vectors from the origin, their angle, and how far x reaches along w."""
    viewport, theme = drawing.viewport, drawing.theme
    origin = viewport.spot((0, 0))
    _draw_vector(drawing, "w", origin, viewport.spot(line.w), theme.yours if drawing.stage.yours else theme.ink)
    if point is None or not any(point):
        return
    tip, direction = viewport.spot(point), line.w / line.norm
    _draw_vector(drawing, "x", origin, tip, theme.accent)
    _draw_angle(drawing, math.atan2(line.w2, line.w1), math.atan2(point[1], point[0]))
    reach = float(direction @ point)
    foot, stroke = viewport.spot(reach * direction), Stroke(faded(theme.measure, 0.35), 7)
    drawing.behind.append(Path([origin, foot], stroke))
    drawing.labels.avoid_segment(origin, foot)
    drawing.segment(tip, foot, Stroke(theme.measure, 1.6, DOTTED))
    places = chain(at_tip(origin, foot), beside(origin, foot, ()))
    drawing.label(Label(f"‖x‖ cos φ = {fixed(reach)}", theme.measure, places, role="reach"), stroke)


def _draw_vector(drawing: Drawing, name: str, origin: Spot, tip: Spot, colour: Colour) -> None:
    stroke = Stroke(colour, 2.8)
    drawing.arrow(origin, tip, stroke)
    drawing.label(Label(name, colour, chain(at_tip(origin, tip), beside(origin, tip, ())), LARGE, bold=True), stroke)


def _draw_angle(drawing: Drawing, start: float, end: float) -> None:
    """The short way round, between two directions in the plane."""
    viewport, stroke = drawing.viewport, Stroke(drawing.theme.ink, 1.6)
    origin, angle = viewport.spot((0, 0)), math.remainder(end - start, math.tau)
    turns = np.linspace(start, start + angle, 25)
    ways = np.column_stack([np.cos(turns), np.sin(turns)]) * viewport.scale
    ways /= np.hypot(*ways.T)[:, None]
    drawing.curves([origin + _ARC_RADIUS * ways], stroke)
    places = (
        ((origin[0] + radius * x, origin[1] + radius * y), (x, y))
        for radius in range(_ARC_RADIUS, 3 * _ARC_RADIUS, 12)
        for x, y in ways[[12, 6, 18]].tolist()
    )
    drawing.label(Label("φ", stroke.colour, places, LARGE, bold=True))
    drawing.keys.append(Key(f"φ = {abs(math.degrees(angle)):.0f}°", stroke, "angle"))


def draw_probe(drawing: Drawing, point: Spot) -> None:
    """A crosshair, or in a textbook a dot, with the score of its place."""
    spot, stroke, focus = drawing.viewport.spot(point), Stroke(drawing.theme.accent, 2), drawing.stage.focus
    symbols = [Symbol(Shape.CIRCLE, 7, stroke), Symbol(Shape.PLUS, 12, stroke)]
    if drawing.theme.plain:
        symbols = [Symbol(Shape.CIRCLE, 4.5, fill=drawing.theme.ink)]
    drawing.in_front += [Symbols([spot], symbol) for symbol in symbols]
    drawing.labels.avoid_rect(Rect.around(spot, 24, 24))
    if focus and focus.classifier:
        f = focus.decision([point])
        p = f", p = {fixed(float(sigmoid(f)[0]))}" if drawing.stage.model.has_probability else ""
        text = f"f = {fixed(float(f[0]))}{p}"
        if isinstance(focus, RegressionFit):
            text = f"g = {fixed(point[1] - f[0])}, r = {fixed(float(f[0]))}"
    elif (many := drawing.stage.many) and many.can_predict:
        text = _verdict_at(point, many, drawing.stage.scene.class_names)
    else:
        return
    drawing.label(Label(text, stroke.colour, around(spot, 14), bold=True, role="probe"), symbols[-1])


def _verdict_at(point: Spot, fit: MulticlassFit, names: tuple[str, ...]) -> str:
    """The class that wins there, and with what."""
    verdict = fit.verdict([point])
    winner = int(verdict.winner[0])
    if fit.has_probability:
        evidence = f"p = {fixed(float(fit.probabilities(verdict)[winner, 0]))}"
    elif verdict.is_ovo and verdict.votes is not None:
        evidence = plural("{n} vote", "{n} votes", int(verdict.votes[winner, 0]))
        evidence = tr("{votes}, a tie", votes=evidence) if verdict.claims[0] > 1 else evidence
    else:
        evidence = f"f = {fixed(float(verdict.scores[winner, 0]))}"
    return f"{upright(elided(names[winner], NORMAL, 140))}: {evidence}"
