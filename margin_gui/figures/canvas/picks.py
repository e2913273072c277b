"""The points that a player takes for support vectors, and the verdict on each."""

from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.figures.marks.labels import Labels, PointDensity, around
from margin_gui.figures.marks.primitives import Figure, PaintLayer, Shape, Stroke, Symbol, Symbols
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import Viewport

_RADIUS = 19


def picks_figure(
    points: Points, picks: frozenset[int], answer: frozenset[int] | None, viewport: Viewport, theme: Theme
) -> Figure:
    """There are no verdicts without the `answer`."""
    area, spots = viewport.area, viewport.spots(points.X)
    diamond = Symbol(Shape.DIAMOND, _RADIUS, Stroke(theme.yours, 2.2), faded(theme.yours, 0.1))
    labels = Labels(PointDensity(area, spots), theme)
    if answer is not None:
        for rows, word, colour in (
            (answer - picks, tr("missed"), theme.ink),
            (answer & picks, tr("right"), theme.measure),
            (picks - answer, tr("wrong"), theme.yours),
        ):
            for row in sorted(rows):
                labels.place(word, colour, around(viewport.spot(points.X[row]), _RADIUS - 5), bold=True)
    return Figure(area.right, area.bottom, [PaintLayer([Symbols(spots[sorted(picks)], diamond), *labels.marks], area)])
