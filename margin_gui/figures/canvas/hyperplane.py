"""A straight boundary with its sides, its normal, L1, L2, the Gap and the distance to each class."""

import math
from collections.abc import Iterable
from itertools import chain

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.core.line import Line
from margin_gui.core.measurement import Measurement
from margin_gui.core.numbers import fixed
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.field import PROBABILITY_BANDS, PROBABILITY_LEVELS
from margin_gui.figures.marks.labels import around, beside
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DASHED, DOTTED, Colour, Path, Region, Segments, Spot, Stroke, arrow
from margin_gui.figures.marks.text import SMALL, label_size
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import ScreenLine, between
from margin_gui.figures.stage import Part, Stage, Target
from margin_gui.models.result import Fit

BOUNDARY_WIDTH = 3.0
_NORMAL_LENGTH = 46
_TURNS = ((1, 0), (0, 1), (0, -1), (0.71, 0.71), (0.71, -0.71))  # each a cosine and a sine
_MANY_PINS = 3
_ROOMY_STRIP = 70
_LEAST_LEVEL_SPACING = 9


def boundary_key(stage: Stage) -> Key:
    if stage.yours:
        name = stage.playback.caption if stage.playback else tr("your line")
        return Key(name, Stroke(stage.theme.yours, BOUNDARY_WIDTH))
    return Key(tr("solver’s line") if stage.model.straight else tr("boundary"), Stroke(stage.theme.ink, BOUNDARY_WIDTH))


def probability_key(stage: Stage) -> Key:
    return Key("p(+1)", tuple(colour for _, colour in _probability_tints(stage.theme)))


def _probability_tints(theme: Theme) -> list[tuple[float, Colour]]:
    return [(band.high, theme.tint(band.strength)) for band in PROBABILITY_BANDS]


def draw_hyperplane(drawing: Drawing, fit: Fit, line: Line, measured: Measurement) -> None:
    stage, theme = drawing.stage, drawing.theme
    screen = drawing.viewport.project(line)
    is_yours = fit is stage.yours
    colour = theme.yours if is_yours else theme.ink
    # Among many pinned lines, the margins of this one would be so many more.
    is_one_of_many = stage.shows(Layer.PINS) and len(stage.scene.pins) >= _MANY_PINS
    has_margins = (is_yours or Layer.MARGINS in stage.model.layers) and not is_one_of_many
    at_unit_margin = Layer.SLACK in stage.model.layers and not is_yours
    upper, lower = _margin_levels(measured, at_unit_margin) if has_margins else (None, None)

    if stage.shows(Layer.PROBABILITY):
        _draw_probability(drawing, screen)
    elif stage.shows(Layer.SIDES):
        _tint(drawing, screen, [(0, theme.side(-1)), (math.inf, theme.side(1))])
    if stage.shows(Layer.MARGINS):
        _draw_margins(drawing, screen, upper, lower, at_unit_margin)
    if has_margins and stage.shows(Layer.SLACK):
        _draw_slack(drawing, screen, line, measured, name_levels=is_yours)
    if stage.shows(Layer.BOUNDARY):
        if stage.pointer and stage.pointer.target == Target(Part.LINE):
            drawing.rule(screen, Stroke(faded(colour, 0.18), 12))
        key = boundary_key(stage)
        if not drawing.rule(screen, Stroke(colour, BOUNDARY_WIDTH)):
            key = key._replace(text=tr("{name} (out of view)", name=key.text))
        drawing.keys.insert(0, key)

    drawing.name_rules()
    if has_margins and not at_unit_margin and stage.shows(Layer.DISTANCES) and not stage.projected:
        _draw_distances(drawing, line, measured)
    if upper is not None and lower is not None and stage.shows(Layer.GAP):
        _draw_gap(drawing, screen, line, upper, lower, at_unit_margin)
    if stage.shows(Layer.NORMAL) and not is_one_of_many:
        _draw_normal(drawing, screen, line, colour)


def _margin_levels(measured: Measurement, at_unit_margin: bool) -> tuple[float | None, float | None]:
    """f on L1 and on L2. The soft margin's own are f = ±1, and all others pass through the nearest points."""
    if at_unit_margin:
        return 1.0, -1.0
    rows = measured.nearest_positive, measured.nearest_negative
    upper, lower = (None if row is None else float(measured.f[row]) for row in rows)
    return upper, lower


def _tint(drawing: Drawing, screen: ScreenLine, strips: Iterable[tuple[float, Colour | None]]) -> None:
    """Shades strips along the line. Each is given by the f at which it ends, in rising order."""
    rest = drawing.viewport.area.corners
    for end, colour in strips:
        strip, rest, _ = screen.level(end).cut(rest)
        if strip and colour:
            drawing.tints.append(Region([strip], colour))


def _draw_probability(drawing: Drawing, screen: ScreenLine) -> None:
    _tint(drawing, screen, _probability_tints(drawing.theme))
    # A name lies on its own line, since between two it could be either's. Without room, the outer two must do.
    inner, outer = min(map(abs, PROBABILITY_LEVELS)), max(map(abs, PROBABILITY_LEVELS))
    has_room = _name_fits_on(screen, inner)
    for level, p in PROBABILITY_LEVELS.items():
        if has_room or (outer / screen.steepness >= _LEAST_LEVEL_SPACING and p in (0.1, 0.9)):
            outward = screen.level(level) if level > 0 else screen.level(level).flipped()
            stroke = Stroke(faded(drawing.theme.of_class(level), 0.7), 1)
            drawing.named_rule(outward, stroke, f"p = {p}", SMALL, sides=(0,) if has_room else (1,))
    drawing.keys.append(probability_key(drawing.stage))


def _name_fits_on(screen: ScreenLine, level: float) -> bool:
    """Whether a short name that lies on this level leaves the boundary clear."""
    width, height = label_size("p = 0.0", SMALL, False)
    return level / screen.steepness >= (abs(screen.nx) * width + abs(screen.ny) * height) / 2 + BOUNDARY_WIDTH


def _draw_margins(
    drawing: Drawing, screen: ScreenLine, upper: float | None, lower: float | None, at_unit_margin: bool
) -> None:
    theme = drawing.theme
    sides: tuple[int, ...] = (1, -1)
    if upper is not None and lower is not None:
        if upper > lower:
            _tint(drawing, screen, [(lower, None), (upper, faded(theme.ink, 0.055))])
        if abs(upper - lower) / screen.steepness < _ROOMY_STRIP:  # a name inside would end up beside the other line
            sides = (1,) if upper >= lower else (-1,)
    if upper is not None:
        name = "L1: f = +1" if at_unit_margin else "L1"
        drawing.named_rule(screen.level(upper), Stroke(theme.positive, 1.8, DASHED), name, bold=True, sides=sides)
    if lower is not None:
        name = "L2: f = −1" if at_unit_margin else "L2"
        outward = screen.level(lower).flipped()
        drawing.named_rule(outward, Stroke(theme.negative, 1.8, DASHED), name, bold=True, sides=sides)


def _draw_slack(drawing: Drawing, screen: ScreenLine, line: Line, measured: Measurement, name_levels: bool) -> None:
    """A segment from each point with ξ > 0 to where it ought to be: the line f = y."""
    points, theme = measured.points, drawing.theme
    short_of_margin = measured.short_of(1 - 1e-9)
    if not short_of_margin.any():
        return
    if name_levels:
        sides = (0,) if _name_fits_on(screen, 1) else (1,)
        for label, name, level in ((1, "f = +1", screen.level(1)), (-1, "f = −1", screen.level(-1).flipped())):
            drawing.named_rule(level, Stroke(theme.of_class(label), 1.7, DOTTED), name, SMALL, sides=sides)
    if (rows := drawing.in_sight(points, short_of_margin)) is None:
        return
    for label in (1, -1):
        own, stroke = rows[points.y[rows] == label], Stroke(faded(theme.of_class(label), 0.55), 1.2)
        targets = points.X[own] + np.outer((label - measured.f[own]) / line.norm, line.w / line.norm)
        drawing.behind.append(Segments(drawing.viewport.spots(np.stack([points.X[own], targets], axis=1)), stroke))
    drawing.keys.append(Key(tr("slack"), Stroke(faded(theme.positive, 0.55), 1.2)))


def _draw_distances(drawing: Drawing, line: Line, measured: Measurement) -> None:
    viewport, (step_x, step_y) = drawing.viewport, _unit_step(drawing, line)
    for row in measured.nearest:
        label, height = measured.points.y.item(row), measured.f.item(row) / line.norm
        start = viewport.spot(measured.points.X[row])
        if viewport.area.contains(start):
            end, colour = (start[0] - height * step_x, start[1] - height * step_y), drawing.theme.of_class(label)
            drawing.behind.append(Path([start, end], Stroke(colour, 1.8)))
            places = chain(beside(end, start, (0, 14)), around(start, 16))  # a bare number must stay close
            drawing.labels.place(fixed(label * height), colour, places, SMALL, optional=True)
            drawing.labels.keep_clear_of_arrow(start, end)


def _draw_gap(
    drawing: Drawing, screen: ScreenLine, line: Line, upper: float, lower: float, at_unit_margin: bool
) -> None:
    viewport, colour = drawing.viewport, drawing.theme.measure
    chord = screen.level((upper + lower) / 2).chord(viewport.area)
    if not chord:
        return
    gap = (upper - lower) / line.norm
    half_x, half_y = (0.5 * gap * part for part in _unit_step(drawing, line))
    middles = (between(*chord, share) for share in (0.36, 0.3, 0.42, 0.24, 0.5, 0.6, 0.68, 0.76, 0.12, 0.88))
    tail, tip = drawing.labels.clearest(((x - half_x, y - half_y), (x + half_x, y + half_y)) for x, y in middles)
    drawing.in_front += arrow(tail, tip, Stroke(colour, 2), both_ends=True)
    if at_unit_margin:
        text = f"2/‖w‖ = {fixed(gap)}"
    else:
        text = tr("Gap {gap}", gap=fixed(gap)) if gap >= 0 else tr("Gap {gap} (overlap)", gap=fixed(gap))
    # Of an arrow that is longer than the plot is high, the middle is all that shows.
    share = min(0.6 * viewport.area.height / (math.dist(tail, tip) or 1), 0.5)
    shown = between(tail, tip, 0.5 - share), between(tail, tip, 0.5 + share)
    if label := drawing.labels.place(text, colour, beside(*shown, (0, 14, 34, 60, 95)), bold=True):
        drawing.leader(label, shown, colour)
    drawing.labels.keep_clear_of_arrow(tail, tip)


def _draw_normal(drawing: Drawing, screen: ScreenLine, line: Line, colour: Colour) -> None:
    chord = screen.chord(drawing.viewport.area)
    if not chord:
        return
    step = _unit_step(drawing, line)
    dx, dy = (part * _NORMAL_LENGTH / math.hypot(*step) for part in step)
    feet = (between(*chord, share) for share in (0.5, 0.56, 0.44, 0.64, 0.72, 0.3, 0.24, 0.9, 0.1))
    tail, tip = drawing.labels.clearest(((x, y), (x + dx, y + dy)) for x, y in feet)
    drawing.in_front += arrow(tail, tip, Stroke(colour, 2.2))
    # Only about the tip: a name by the tail would stand on the side that w points away from.
    ux, uy = dx / _NORMAL_LENGTH, dy / _NORMAL_LENGTH
    ways = [(ux * cos - uy * sin, ux * sin + uy * cos) for cos, sin in _TURNS]
    places = (((tip[0] + off * x, tip[1] + off * y), (x, y)) for off in (0, 14) for x, y in ways)
    drawing.labels.place("w", colour, places, bold=True)
    drawing.labels.keep_clear_of_arrow(tail, tip)


def _unit_step(drawing: Drawing, line: Line) -> Spot:
    """w/‖w‖ in figure units."""
    x_scale, y_scale = drawing.viewport.scale
    return x_scale * line.w1 / line.norm, y_scale * line.w2 / line.norm
