"""A straight boundary with its sides, its normal, L1, L2, the Gap and the distance to each class."""

import math
from collections.abc import Iterable
from itertools import chain, islice

import numpy as np

from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement
from margin_gui.core.numbers import fixed, short
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.field import PROBABILITY_BANDS, PROBABILITY_LEVELS
from margin_gui.figures.marks.labels import Label, around, at_tip, beside
from margin_gui.figures.marks.legend import Key, Shades
from margin_gui.figures.marks.primitives import DASHED, Colour, Region, Segments, Shape, Spot, Stroke, Symbol
from margin_gui.figures.marks.text import SMALL, label_size
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import ScreenLine, between
from margin_gui.figures.stage import Part, Stage, Target
from margin_gui.models.result import Fit

BOUNDARY_WIDTH = 3.0
_NORMAL_LENGTH, _NORMAL_REACH = 46, 76  # of the arrow, and of the room for it and its name
_MANY_PINS = 3
_ROOMY_STRIP = 70
_LEAST_LEVEL_SPACING = 9
_MOST_SKEW = math.radians(25)
_MANY_SLACKS = 40
_SCALE_LEVELS = [digit * 10**power for power in range(4) for digit in (1, 2, 5)]
_NEAREST_SCALE_LEVEL = 60  # figure units from the boundary
# Shares of the line's length: the best placed and well apart, then fine steps for giving way in a drag.
_SHARES = np.linspace(0.08, 0.92, 43).tolist()
_GAP_PLACES = (0.36, 0.24, 0.64, 0.76, 0.16, 0.84, *_SHARES)
_NORMAL_PLACES = (0.5, 0.64, 0.76, 0.36, 0.24, 0.86, *_SHARES)


def boundary_key(stage: Stage) -> Key:
    if stage.yours:
        name, colour = stage.playback.caption if stage.playback else tr("your line"), stage.theme.yours
    else:
        is_line = stage.model.straight and not stage.theme.plain  # A textbook's reader knows of no solver.
        name, colour = tr("solver’s line") if is_line else tr("boundary"), stage.theme.ink
    threshold = stage.scene.threshold
    return Key(
        f"{name}, {threshold_name(threshold)}" if threshold else name, Stroke(colour, BOUNDARY_WIDTH), "boundary"
    )


def threshold_name(threshold: float) -> str:
    return f"f = {short(threshold)}"


def probability_key(stage: Stage) -> Key:
    return Key("p(+1)", Shades(tuple(colour for _, colour in _probability_tints(stage.theme)), "0", "1"))


def probability_stroke(p: float, theme: Theme) -> Stroke:
    """The inner levels are dashed, so that the legend can tell them from the outer."""
    return Stroke(faded(theme.of_class(p - 0.5), 0.7), 1, () if p in (0.1, 0.9) else (7, 4))


def sides_key(theme: Theme) -> Key:
    return Key(tr("predicted"), Shades((theme.side(-1), theme.side(1)), "−1", "+1"))


def _probability_tints(theme: Theme) -> list[tuple[float, Colour]]:
    return [(band.high, theme.tint(band.strength)) for band in PROBABILITY_BANDS]


def draw_hyperplane(drawing: Drawing, fit: Fit, line: Line, measured: Measurement) -> None:
    stage, theme = drawing.stage, drawing.theme
    screen = drawing.viewport.project(line)
    boundary = screen.level(fit.threshold)
    is_yours = fit is stage.yours
    colour = theme.yours if is_yours else theme.ink
    # Among many pinned lines, the margins of this one would be so many more.
    is_one_of_many = stage.shows(Layer.PINS) and len(stage.scene.pins) >= _MANY_PINS
    has_margins = (is_yours or Layer.MARGINS in stage.model.layers) and not is_one_of_many
    at_unit_margin = Layer.SLACK in stage.model.layers
    upper, lower = _margin_levels(measured, at_unit_margin) if has_margins else (None, None)

    if stage.shows(Layer.PROBABILITY):
        _draw_probability(drawing, screen)
    elif stage.shows(Layer.SIDES):
        _tint(drawing, boundary, [(0, theme.side(-1)), (math.inf, theme.side(1))])
        drawing.keys.append(sides_key(theme))
    if stage.shows(Layer.MARGINS):
        _draw_margins(drawing, screen, upper, lower, at_unit_margin)
    if has_margins and stage.shows(Layer.SLACK):
        _draw_slack(drawing, screen, measured)
    if stage.shows(Layer.SCALE):
        _draw_levels(drawing, screen)
    if stage.shows(Layer.BOUNDARY):
        if stage.pointer and stage.pointer.target == Target(Part.LINE):
            drawing.rule(boundary, Stroke(faded(colour, 0.18), 12), avoided=False)
        key = boundary_key(stage)
        stroke = Stroke(colour, BOUNDARY_WIDTH)
        if fit.threshold:  # margins and distances are still measured from f = 0
            drawing.named_rule(
                boundary, stroke, threshold_name(fit.threshold), bold=True, keyed=False, role="threshold"
            )
            drawing.named_rule(screen, Stroke(faded(colour, 0.6), 1.2), "f = 0", SMALL)
        if not (boundary.chord(drawing.viewport.area) if fit.threshold else drawing.rule(screen, stroke)):
            key = key._replace(text=tr("{name} (out of view)", name=key.text))
        drawing.keys.insert(0, key)

    if has_margins and not at_unit_margin and stage.shows(Layer.DISTANCES) and not stage.projected:
        _draw_distances(drawing, screen, line, measured)
    if upper is not None and lower is not None and stage.shows(Layer.GAP):
        _draw_gap(drawing, screen, line, upper, lower, at_unit_margin)
    if stage.shows(Layer.VECTORS):
        return  # w stands at the origin
    if stage.shows(Layer.SCALE):
        _draw_true_normal(drawing, screen, line, colour)
    elif stage.shows(Layer.NORMAL) and not is_one_of_many and not _is_skewed(drawing, screen, line):
        _draw_normal(drawing, boundary, line, colour)


def _margin_levels(measured: Measurement, at_unit_margin: bool) -> tuple[float | None, float | None]:
    """f on L1 and on L2. Under the soft margin they are f = ±1, and otherwise they pass through the nearest points."""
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
            stroke = probability_stroke(p, drawing.theme)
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
        # In grey, one more shade would pass for a side.
        if upper > lower and not (theme.colourless and drawing.tints):
            shade = faded(theme.ink, 0.055)
            _tint(drawing, screen, [(lower, None), (upper, shade)])
            drawing.keys.append(Key(tr("band"), Symbol(Shape.SQUARE, 7, fill=faded(theme.ink, 0.11))))
        if abs(upper - lower) / screen.steepness < _ROOMY_STRIP:  # a name inside would end up beside the other line
            sides = (1,) if upper >= lower else (-1,)
    if upper is not None:
        name = "L1: f = +1" if at_unit_margin else "L1"
        drawing.named_rule(
            screen.level(upper), Stroke(theme.positive, 1.8, DASHED), name, bold=True, sides=sides, role="L1"
        )
    if lower is not None:
        name = "L2: f = −1" if at_unit_margin else "L2"
        outward = screen.level(lower).flipped()
        drawing.named_rule(outward, Stroke(theme.negative, 1.8, DASHED), name, bold=True, sides=sides, role="L2")


def _draw_slack(drawing: Drawing, screen: ScreenLine, measured: Measurement) -> None:
    """A segment from each point with ξ > 0 to where it ought to be: the line f = y."""
    points, theme = measured.points, drawing.theme
    short_of_margin = measured.short_of(1 - 1e-9)
    if not short_of_margin.any():
        return
    if (rows := drawing.in_sight(points, short_of_margin)) is None:
        return
    # The shortest way on the screen: its length is in proportion to ξ on any axes.
    starts, labels = drawing.viewport.spots(points.X[rows]), points.y[rows]
    ways = np.outer((labels - measured.f[rows]) / screen.steepness, (screen.nx, screen.ny))
    ends = np.stack([starts, starts + ways], axis=1)
    strong = (1.0, 2.0) if theme.plain else (0.6, 1.2)  # a pale hairline is lost in print
    opacity, width = strong if len(rows) <= _MANY_SLACKS else (0.3, 0.8)
    for label in (1, -1):
        drawing.behind.append(Segments(ends[labels == label], Stroke(faded(theme.of_class(label), opacity), width)))
    drawing.labels.avoid_segments(ends)
    drawing.keys.append(Key(tr("slack"), Stroke(faded(theme.positive, strong[0]), strong[1])))


def _draw_levels(drawing: Drawing, screen: ScreenLine) -> None:
    """f = ±1, and round levels beyond. They close in on the boundary as (w, b) grows."""
    for level in _SCALE_LEVELS:
        is_unit = level == 1
        if is_unit or level / screen.steepness >= _NEAREST_SCALE_LEVEL:
            for sign, outward in ((1, screen.level(level)), (-1, screen.level(-level).flipped())):
                colour, name = drawing.theme.of_class(sign), f"f = {'+' if sign > 0 else '−'}{level}"
                if is_unit:
                    drawing.named_rule(outward, Stroke(colour, 2, DASHED), name, bold=True, sides=(1,))
                else:
                    drawing.named_rule(outward, Stroke(faded(colour, 0.6), 1), name, SMALL, sides=(0,), keyed=False)


def _draw_distances(drawing: Drawing, screen: ScreenLine, line: Line, measured: Measurement) -> None:
    if _is_skewed(drawing, screen, line):
        return
    viewport, (step_x, step_y) = drawing.viewport, _unit_step(drawing, line)
    for row in measured.nearest:
        label, height = measured.points.y.item(row), measured.f.item(row) / line.norm
        start = viewport.spot(measured.points.X[row])
        if viewport.area.contains(start):
            end, colour = (start[0] - height * step_x, start[1] - height * step_y), drawing.theme.of_class(label)
            drawing.segment(start, end, Stroke(colour, 1.8))
            places = chain(beside(end, start, (0, 14)), islice(around(start, 16), 8))  # a bare number must stay close
            drawing.label(Label(fixed(label * height), colour, places, SMALL, role=f"distance {label:+.0f}"))


def _draw_gap(
    drawing: Drawing, screen: ScreenLine, line: Line, upper: float, lower: float, at_unit_margin: bool
) -> None:
    viewport, stroke = drawing.viewport, Stroke(drawing.theme.measure, 2)
    chord = screen.level((upper + lower) / 2).chord(viewport.area)
    if not chord:
        return
    gap = (upper - lower) / line.norm
    if at_unit_margin:
        text = f"2/‖w‖ = {fixed(gap)}"
    else:
        text = tr("Gap {gap}", gap=fixed(gap)) if gap >= 0 else tr("Gap {gap} (overlap)", gap=fixed(gap))
    if _is_skewed(drawing, screen, line):
        drawing.keys.append(Key(text, role="gap"))
        return
    half_x, half_y = (0.5 * gap * part for part in _unit_step(drawing, line))
    middles = (between(*chord, share) for share in _GAP_PLACES)
    arrows = (((x - half_x, y - half_y), (x + half_x, y + half_y)) for x, y in middles)
    if not (ends := drawing.labels.place_arrow("gap arrow", arrows)):
        drawing.keys.append(Key(text, role="gap"))
        return
    drawing.arrow(*ends, stroke, both_ends=True)
    # Of an arrow that is longer than the plot is high, the middle is all that shows.
    share = min(0.6 * viewport.area.height / (math.dist(*ends) or 1), 0.5)
    shown = between(*ends, 0.5 - share), between(*ends, 0.5 + share)
    places = beside(*shown, (0, 14, 34, 60, 95))
    drawing.label(Label(text, stroke.colour, places, bold=True, role="gap"), stroke, tied_to=shown)


def _draw_normal(drawing: Drawing, screen: ScreenLine, line: Line, colour: Colour) -> None:
    chord = screen.chord(drawing.viewport.area)
    if not chord:
        return
    step = _unit_step(drawing, line)
    dx, dy = (part * _NORMAL_REACH / math.hypot(*step) for part in step)
    feet = (between(*chord, share) for share in _NORMAL_PLACES)
    arrows = (((x, y), (x + dx, y + dy)) for x, y in feet if drawing.viewport.area.contains((x + dx, y + dy)))
    if ends := drawing.labels.place_arrow("normal arrow", arrows):
        ends = ends[0], between(*ends, _NORMAL_LENGTH / _NORMAL_REACH)
        drawing.arrow(*ends, Stroke(colour, 2.2))
        drawing.label(Label("w", colour, at_tip(*ends), bold=True), tied_to=ends)


def _draw_true_normal(drawing: Drawing, screen: ScreenLine, line: Line, colour: Colour) -> None:
    """w as long as it is, from the middle of the line. It stays there as it grows."""
    viewport, stroke = drawing.viewport, Stroke(colour, 2.6)
    if chord := screen.chord(viewport.area):
        tail = between(*chord, 0.5)
        tip = viewport.spot(viewport.point(tail) + line.w)
        drawing.arrow(tail, tip, stroke)
        seen = between(tail, tip, min(viewport.area.height / 2 / (math.dist(tail, tip) or 1), 1))
        places = chain(at_tip(tail, tip), beside(tail, seen, ()))
        drawing.label(Label(f"‖w‖ = {fixed(line.norm)}", colour, places, bold=True, role="norm"), stroke)


def _is_skewed(drawing: Drawing, screen: ScreenLine, line: Line) -> bool:
    """Whether unequal axes lay the perpendiculars so far over that their arrows would run along the boundary."""
    x, y = _unit_step(drawing, line)
    return x * screen.nx + y * screen.ny < math.cos(_MOST_SKEW) * math.hypot(x, y)


def _unit_step(drawing: Drawing, line: Line) -> Spot:
    """w/‖w‖ in figure units."""
    x_scale, y_scale = drawing.viewport.scale
    return x_scale * line.w1 / line.norm, y_scale * line.w2 / line.norm
