"""A curved boundary over its shaded field, and the class ellipses of a generative model."""

import math
from collections.abc import Iterator

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.hyperplane import BOUNDARY_WIDTH, boundary_key, probability_key
from margin_gui.figures.field import PROBABILITY_LEVELS, Contour, Field
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DASHED, DOTTED, Path, Rect, Region, Shape, Spot, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import NORMAL, SMALL, label_size
from margin_gui.figures.marks.theme import faded
from margin_gui.models.gaussians import Gaussians

_MOST_DASHED_CURVES = 60  # more are mostly specks, whose dashes would pass for points
_CIRCLE = np.column_stack([np.cos(_turn := np.linspace(0, 2 * np.pi, 97)), np.sin(_turn)])


def draw_field(drawing: Drawing, field: Field) -> None:
    stage, theme, viewport = drawing.stage, drawing.theme, drawing.viewport
    boundary = viewport.spots(field.curves[0.0].vertices)
    as_probability = stage.shows(Layer.PROBABILITY)
    if as_probability or stage.shows(Layer.SIDES):
        graded = as_probability or not stage.model.has_probability
        for band, outlines in field.bands.items():
            tint = theme.tint(band.strength) if graded else theme.side(band.strength)
            drawing.tints.append(Region(outlines.pieces(viewport), tint))
    if as_probability:
        for level, p in PROBABILITY_LEVELS.items():
            stroke = Stroke(faded(theme.of_class(level), 0.7), 1)
            _draw_named_curves(drawing, field.curves[level], stroke, f"p = {p}", SMALL, boundary)
        drawing.keys.append(probability_key(stage))
    if stage.shows(Layer.MARGINS):
        if len(field.curves[1.0].cuts) + len(field.curves[-1.0].cuts) > _MOST_DASHED_CURVES:
            for level in (1.0, -1.0):
                draw_curves(drawing, field.curves[level], Stroke(faded(theme.of_class(level), 0.7), 1))
            drawing.keys.append(Key("f = ±1", Stroke(theme.muted, 1)))
        else:
            for level, name in ((1.0, "f = +1"), (-1.0, "f = −1")):
                stroke = Stroke(theme.of_class(level), 1.6, DASHED)
                _draw_named_curves(drawing, field.curves[level], stroke, name, NORMAL, boundary)
    if stage.shows(Layer.BOUNDARY):
        draw_curves(drawing, field.curves[0.0], Stroke(theme.ink, BOUNDARY_WIDTH))
        drawing.keys.insert(0, boundary_key(stage))


def draw_curves(drawing: Drawing, contour: Contour, stroke: Stroke) -> list[Floats]:
    paths = contour.pieces(drawing.viewport)
    drawing.behind += [Path(path, stroke) for path in paths]
    return paths


def _draw_named_curves(
    drawing: Drawing, contour: Contour, stroke: Stroke, name: str, size: float, boundary: Floats
) -> None:
    """The name lies on the longest curve. Where it would cover the boundary, it stands beside the curve instead."""
    paths = draw_curves(drawing, contour, stroke)
    if not paths:
        return
    extent = label_size(name, size, False)

    def place_at(spot: Spot) -> tuple[Spot, Spot]:
        if not Rect.around(spot, *extent).grown(BOUNDARY_WIDTH).covers(boundary).any():
            return spot, (0, 0)
        x, y = (spot - boundary[np.hypot(*(boundary - spot).T).argmin()]).tolist()
        distance = math.hypot(x, y) or 1
        return spot, (x / distance, y / distance)

    places = map(place_at, _on_curve(max(paths, key=len)))
    drawing.labels.place(name, "#" + stroke.colour[-6:], places, size, optional=True)


def draw_ellipses(drawing: Drawing, gaussians: Gaussians) -> None:
    centre = Symbol(Shape.PLUS, 8, Stroke(drawing.theme.ink, 2.2))
    for label, mean, variance in zip((1, -1), gaussians.means, gaussians.variances, strict=True):
        stroke = Stroke(drawing.theme.of_class(label), 2, DOTTED)
        for reach in (1, 2):
            drawing.behind.append(Path(drawing.viewport.spots(mean + reach * np.sqrt(variance) * _CIRCLE), stroke))
        drawing.in_front.append(Symbols([drawing.viewport.spot(mean)], centre))
    drawing.keys += [Key(tr("mean"), centre), Key(tr("1 and 2 deviations"), Stroke(drawing.theme.muted, 2, DOTTED))]


def _on_curve(path: Floats) -> Iterator[Spot]:
    for turn in range(1, 30):  # steps of the golden ratio spread evenly, however few are tried
        x, y = path[int(turn * 0.618 % 1 * len(path))].tolist()
        yield x, y
