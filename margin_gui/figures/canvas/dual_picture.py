"""The dual as a picture: the hulls that α can reach, its weighted mean in each, and the line of your own α."""

import math

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.figures.canvas.constructions import class_hulls, draw_hulls
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.labels import Label, around
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DOTTED, Colour, Path, Shape, Stroke, Symbol, Symbols
from margin_gui.figures.marks.text import LARGE, SMALL
from margin_gui.figures.marks.theme import faded
from margin_gui.models.multipliers import MAX_REDUCED_POINTS, class_means, most_share, reduced_hulls
from margin_gui.models.result import Fit

_DASH_DOT = (6.0, 1.6, 1.0, 1.6)
_SMALLEST_DISC, _LARGEST_DISC = 8.0, 24.0


def draw_dual(drawing: Drawing) -> None:
    """The hulls go with your α where those are shown, and else with the solver's."""
    stage = drawing.stage
    yours = stage.of_alpha if stage.shows_alpha else None
    fit = yours or stage.best
    if fit and most_share(fit):
        _draw_reduced_hulls(drawing, fit)
        if not (yours or stage.projected):
            _draw_means(drawing, fit, drawing.theme.measure, tr("closest pair"))
    else:
        draw_hulls(drawing, (fit or stage.scene).points)
    if yours:
        _draw_your_alpha(drawing, yours)


def _draw_reduced_hulls(drawing: Drawing, fit: Fit) -> None:
    """Inside the whole hulls, which are only outlined. Of the solver's α, the two means are their closest pair."""
    theme, spots, points = drawing.theme, drawing.viewport.spots, fit.points
    for number, polygon in class_hulls(points).items():
        outline = spots(np.vstack([polygon, polygon[:1]]))
        drawing.behind.append(Path(outline, Stroke(faded(theme.of_class(number), 0.6), 1.3, DOTTED)))
        drawing.labels.avoid_curves([outline])
    drawing.keys.append(Key(tr("convex hull"), Stroke(theme.muted, 1.3, DOTTED)))
    if not (hulls := reduced_hulls(fit)):
        drawing.keys.append(Key(tr("no reduced hulls above {limit} points", limit=f"{MAX_REDUCED_POINTS:,}")))
    else:
        for label, polygon in zip((1, -1), hulls, strict=True):
            colour = theme.of_class(label)
            drawing.behind.append(Path(spots(polygon), Stroke(colour, 2), faded(colour, 0.16)))
            drawing.labels.avoid_curves([spots(np.vstack([polygon, polygon[:1]]))])
        sample = Symbol(Shape.SQUARE, 7, Stroke(theme.muted, 1.6), faded(theme.muted, 0.2))
        drawing.keys.append(Key(tr("reduced hull"), sample))


def _draw_your_alpha(drawing: Drawing, fit: Fit) -> None:
    """A disc round each point that grows with its α, the two means, and the line with its levels f = ±1."""
    assert fit.alpha is not None and fit.support is not None and fit.line is not None
    colour = drawing.theme.measure
    if fit.line.exists:
        screen, stroke = drawing.viewport.project(fit.line), Stroke(colour, 3, _DASH_DOT)
        drawing.rule(screen, stroke)
        drawing.keys.append(Key(tr("line of your α"), stroke))
        for name, level in (("f = +1", screen.level(1)), ("f = −1", screen.level(-1).flipped())):
            drawing.named_rule(level, Stroke(colour, 1.4, DOTTED), name, SMALL, sides=(1,), keyed=False)
    disc = Symbol(Shape.CIRCLE, 7, Stroke(faded(colour, 0.6), 1), faded(colour, 0.16))
    drawing.keys.append(Key(tr("your α") if len(fit.support) else tr("your α, all 0"), disc))
    for row, spot in enumerate(drawing.viewport.spots(fit.points.X).tolist()):
        radius = _SMALLEST_DISC
        if fit.alpha[row]:
            radius += (_LARGEST_DISC - _SMALLEST_DISC) * math.sqrt(fit.alpha[row] / fit.alpha.max())
            drawing.behind.append(Symbols([spot], disc._replace(radius=round(4 * radius) / 4)))  # few sprites
        if drawing.viewport.area.contains(spot):  # as its slider is named
            drawing.label(Label(f"#{row + 1}", drawing.theme.muted, around(spot, max(radius - 4, 12)), SMALL))
    _draw_means(drawing, fit, colour, tr("means weighted by α"))


def _draw_means(drawing: Drawing, fit: Fit, colour: Colour, name: str) -> None:
    if means := class_means(fit):
        ends = drawing.viewport.spots(np.array(means))
        end = Symbol(Shape.DIAMOND, 7, Stroke(drawing.theme.ground, 1), colour)
        drawing.curves([ends], Stroke(colour, 2.5))
        drawing.lines.append(Symbols(ends, end))
        drawing.keys.append(Key(name, end))
        for letter, spot in zip("uv", ends.tolist(), strict=True):
            drawing.label(Label(letter, colour, around(spot, 12), LARGE, bold=True))
