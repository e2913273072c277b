"""A curved boundary over its shaded field, and the class ellipses of a generative model."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.hyperplane import (
    BOUNDARY_WIDTH,
    boundary_key,
    probability_key,
    probability_stroke,
    sides_key,
    threshold_name,
)
from margin_gui.figures.field import PROBABILITY_LEVELS, SCORE_BANDS, Contour, Field
from margin_gui.figures.marks.labels import Label, Option
from margin_gui.figures.marks.legend import Key, Shades
from margin_gui.figures.marks.primitives import DASHED, DOTTED, Colour, Rect, Region, Shape, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import NORMAL, SMALL
from margin_gui.figures.marks.theme import faded, opacity_of
from margin_gui.models.gaussians import Gaussians

_MOST_DASHED_CURVES = 60  # more are mostly specks, whose dashes would pass for points
_CROWD = 1000  # among more points, an ellipse of their own colour would be lost
_CIRCLE = np.column_stack([np.cos(_turn := np.linspace(0, 2 * np.pi, 97)), np.sin(_turn)])


def draw_field(drawing: Drawing, field: Field) -> None:
    stage, theme = drawing.stage, drawing.theme
    threshold = stage.scene.threshold
    as_probability = stage.shows(Layer.PROBABILITY)
    if as_probability or stage.shows(Layer.SIDES):
        graded = as_probability or not (stage.model.has_probability or threshold)
        bands = field.sides(threshold) if threshold and not graded else field.bands
        for side in (-1, 1):
            shades = [(each, theme.tint(band.strength)) for band, each in bands.items() if band.strength * side > 0]
            draw_shades(drawing, shades if graded else [(whole, theme.side(side)) for whole, _ in shades[:1]])
        if not graded:
            drawing.keys.append(sides_key(theme))
        elif not as_probability:
            tints = tuple(theme.tint(band.strength) for band in SCORE_BANDS)
            drawing.keys.append(Key("f", Shades(tints, "≤ −2", "≥ 2")))
    if as_probability:
        for level, p in PROBABILITY_LEVELS.items():
            draw_named_curves(drawing, field.curves[level], probability_stroke(p, theme), f"p = {p}", SMALL)
        drawing.keys.append(probability_key(stage))
    if stage.shows(Layer.MARGINS):
        if len(field.curves[1.0].cuts) + len(field.curves[-1.0].cuts) > _MOST_DASHED_CURVES:
            for level in (1.0, -1.0):
                draw_curves(drawing, field.curves[level], Stroke(faded(theme.of_class(level), 0.7), 1))
            drawing.keys.append(Key("f = ±1", Stroke(theme.muted, 1)))
        else:
            for level, name in ((1.0, "f = +1"), (-1.0, "f = −1")):
                dashes = DOTTED if level < 0 and theme.is_for_print else DASHED  # their colours may be lost
                stroke = Stroke(theme.of_class(level), 1.6, dashes)
                draw_named_curves(drawing, field.curves[level], stroke, name, NORMAL)
    if stage.shows(Layer.BOUNDARY):
        stroke = Stroke(theme.ink, BOUNDARY_WIDTH)
        if threshold:
            draw_named_curves(
                drawing, field.boundary(threshold), stroke, threshold_name(threshold), NORMAL, False, "threshold"
            )
        else:
            draw_curves(drawing, field.curves[0.0], stroke)
        drawing.keys.insert(0, boundary_key(stage))


def draw_shades(drawing: Drawing, shades: Sequence[tuple[Contour, Colour]]) -> None:
    """Areas that lie one inside the other, each with the tint that it is to have in the end.

    Laid over each other they have half the edges that rings would have. Only a lighter tint needs a hole cut for it.
    """
    areas, opacities = [area.pieces(drawing.viewport) for area, _ in shades], [opacity_of(tint) for _, tint in shades]
    if opacities != sorted(opacities):
        rings = zip(areas, [*areas[1:], []], shades, strict=True)
        drawing.tints += [Region(outer + inner, tint) for outer, inner, (_, tint) in rings]
        return
    for area, (_, tint), (under, wanted) in zip(areas, shades, pairwise([0, *opacities]), strict=True):
        drawing.tints.append(Region(area, faded(tint, (wanted - under) / (1 - under))))


def draw_curves(drawing: Drawing, contour: Contour, stroke: Stroke) -> list[Floats]:
    paths = contour.pieces(drawing.viewport)
    drawing.curves(paths, stroke)
    return paths


def draw_named_curves(
    drawing: Drawing, contour: Contour, stroke: Stroke, name: str, size: float, keyed: bool = True, role: str = ""
) -> None:
    if paths := draw_curves(drawing, contour, stroke):
        places = _on_longest(paths)
        drawing.label(
            Label(name, "#" + stroke.colour[-6:], places, size, own=paths, role=role), stroke if keyed else None
        )


def draw_ellipses(drawing: Drawing, gaussians: Gaussians, classes: Sequence[int] = (1, 0)) -> None:
    """`classes` has the number of the class of each Gaussian."""
    centre = Symbol(Shape.PLUS, 8, Stroke(drawing.theme.ink, 2.2))
    if Shape.PLUS in (drawing.theme.shapes[number] for number in classes):  # it would pass for a point
        centre = Symbol(Shape.CIRCLE, 4, Stroke(drawing.theme.ground, 2), drawing.theme.ink)
    points = drawing.stage.scene.points
    is_crowd = points.has_many_classes and len(points) > _CROWD
    for number, mean, variance in zip(classes, gaussians.means, gaussians.variances, strict=True):
        stroke = Stroke(drawing.theme.ink if is_crowd else drawing.theme.classes[number], 2, DOTTED)
        drawing.curves([drawing.viewport.spots(mean + reach * np.sqrt(variance) * _CIRCLE) for reach in (1, 2)], stroke)
        spot = drawing.viewport.spot(mean)
        drawing.lines.append(Symbols([spot], centre))
        drawing.labels.avoid_rect(Rect.around(spot, 18, 18))
    drawing.keys += [Key(tr("mean"), centre), Key(tr("1 and 2 deviations"), Stroke(drawing.theme.muted, 2, DOTTED))]


def _on_longest(paths: list[Floats]) -> Iterator[Option]:
    """A name lies on its curve, since between two it could be either's."""
    curves = [path.dot((1, 1j)) for path in paths]
    measured = ((np.abs(curve[1:] - curve[:-1]).cumsum(), curve) for curve in curves)
    along, curve = max(measured, key=lambda each: each[0][-1])
    shares = np.arange(1, 30) * 0.618 % 1  # steps of the golden ratio spread evenly, however few are tried
    for place in np.interp(shares * along[-1], np.append(0, along), curve).tolist():
        yield (place.real, place.imag), (0, 0)
