"""A scene at a glance: the points and the boundary, without axes or words."""

from margin_gui.core.scene import Layer, Scene, View
from margin_gui.core.steps import Steps
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.canvas.curved_boundary import draw_field
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.hyperplane import draw_hyperplane
from margin_gui.figures.canvas.scatter import point_radius, scatter_marks
from margin_gui.figures.marks.labels import PointDensity
from margin_gui.figures.marks.primitives import Figure, PaintLayer, Rect
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.marks.viewport import Viewport, framed
from margin_gui.figures.stage import Stage

_SHOWN = {Layer.SIDES, Layer.BOUNDARY, Layer.PROBABILITY}
_CLOSER = 1.2  # than the canvas, which leaves room for labels


def thumbnail(scene: Scene, theme: Theme, width: float, height: float, solve: bool = True) -> Steps[Figure]:
    view, area = framed(View(hidden=frozenset(Layer) - _SHOWN), scene.points), Rect(0, 0, width, height)
    assert view.bounds is not None
    viewport = Viewport.showing(area, view.bounds, bool(view.equal_axes))
    viewport = Viewport(area, viewport.bounds_of(Rect.around(area.centre, width / _CLOSER, height / _CLOSER)))
    found = (yield from answer(Question.of(scene, viewport))) if solve else None
    spots = viewport.spots(scene.points.X)
    drawing = Drawing(Stage(scene, view, found, theme), viewport, PointDensity(area, spots))
    if found and found.fit.line and found.fit.measured:
        draw_hyperplane(drawing, found.fit, found.fit.line, found.fit.measured)
    elif found and found.fit in found.fields:
        draw_field(drawing, found.fields[found.fit])
    points = scatter_marks(spots, scene.points, area, theme, radius=max(0.8 * point_radius(len(spots)), 1))
    return Figure(width, height, [PaintLayer([*drawing.tints, *drawing.behind, *points], area)])
