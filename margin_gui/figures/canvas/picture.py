"""The main picture, as the canvas shows it, as it is exported, and as a thumbnail."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from margin_gui.core.arrays import NO_ROWS, Floats
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer, Scene, View
from margin_gui.core.steps import Steps
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.canvas.annotations import (
    draw_moved_keys,
    draw_names,
    draw_notes,
    draw_numbers,
    grip_marks,
    reworded,
)
from margin_gui.figures.canvas.captions import Words, draw_captions, footer
from margin_gui.figures.canvas.constructions import draw_hulls, draw_probe, draw_projection, draw_vectors
from margin_gui.figures.canvas.curved_boundary import draw_ellipses, draw_field
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.hyperplane import draw_hyperplane
from margin_gui.figures.canvas.many_classes import draw_regions
from margin_gui.figures.canvas.notices import distortion_note, troubled_machine
from margin_gui.figures.canvas.overlays import draw_fold, draw_pins, draw_playback, draw_reference
from margin_gui.figures.canvas.pointer import draw_handles, draw_pointer, point_spots
from margin_gui.figures.canvas.region_and_tube import draw_unlabelled
from margin_gui.figures.canvas.scatter import (
    FULL_RADIUS,
    class_keys,
    draw_roles,
    draw_roles_among_many,
    fitting_radius,
    point_radii,
    point_radius,
    scatter_marks,
    weight_keys,
)
from margin_gui.figures.marks import axes
from margin_gui.figures.marks.labels import LabelPositions, PointDensity
from margin_gui.figures.marks.legend import Key, laid_out_legend, legend_height
from margin_gui.figures.marks.primitives import Cloud, Figure, Grip, Mark, PaintLayer, Rect
from margin_gui.figures.marks.text import SMALL, text_width
from margin_gui.figures.marks.theme import Theme
from margin_gui.figures.marks.viewport import Viewport, framed
from margin_gui.figures.stage import Stage
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.result import Status

_CROWDED_RADIUS = 3.0
_NARROW = 620  # the legend of a narrower figure starts at its edge

_axes_marks = lru_cache(maxsize=2)(axes.axes_marks)
_laid_out_legend = lru_cache(maxsize=2)(laid_out_legend)
_point_radii = lru_cache(maxsize=2)(point_radii)
_SHOWN = {Layer.SIDES, Layer.BOUNDARY, Layer.PROBABILITY, Layer.REGION, Layer.TUBE}
_CLOSER = 1.2  # than the canvas, which leaves room for labels


@dataclass(frozen=True)
class Picture(Figure):
    """A bare one hands on what it has left out."""

    keys: Sequence[Key] = ()
    left_over: Sequence[Words] = ()


def axis_titles(scene: Scene) -> tuple[str, str]:
    return scene.names.x1 or "x₁", scene.names.x2 or "x₂"


def picture_area(view: View, width: float, height: float) -> Rect:
    """Where the plot lies in a figure of this size."""
    return axes.plot_area(Rect(0, 0, width, height), 10 if Layer.LEGEND in view.hidden else legend_height(width) + 10)


def picture_viewport(view: View, points: Points, width: float, height: float) -> Viewport:
    view = framed(view, points)
    assert view.bounds is not None
    return Viewport.showing(picture_area(view, width, height), view.bounds, bool(view.equal_axes))


def solved(stage: Stage, width: float, height: float, viewport: Viewport | None = None) -> Steps[Stage]:
    """The stage with a present answer for a picture of this size, and without the pointer: ready to export."""
    viewport = viewport or picture_viewport(stage.view, stage.scene.points, width, height)
    present = yield from answer(Question.of(stage.scene, viewport, stage.machine), stage.answer)
    if fold := stage.fold:
        fold = replace(fold, answer=(yield from answer(Question.of(fold.scene, viewport), fold.answer)))
    return replace(stage, answer=present, outdated=False, pointer=None, fold=fold)


def picture(
    stage: Stage,
    width: float,
    height: float,
    positions: LabelPositions | None = None,
    viewport: Viewport | None = None,
    bare: bool = False,
) -> Picture:
    """The canvas gives its ViewBox's `viewport`, and `positions` that keep labels from jumping about during a drag.

    A card with no clear corner is written under the plot, which makes the figure higher than `height`.
    A `bare` picture is one panel of several, and leaves its legend, its axes' titles and such cards to the page.
    """
    stage = stage.whole or stage
    scene, machine, pointer = stage.scene, stage.machine, stage.pointer
    theme = stage.theme.around_machine(machine) if machine else stage.theme
    viewport = viewport or picture_viewport(stage.view, scene.points, width, height)
    # Dragged points are drawn apart from the rest, whose layer then stays the same throughout the drag.
    resting, lifted = (pointer.resting, stage.selection) if pointer and pointer.resting else (scene.points, NO_ROWS)
    scatter, density, radius = _scatter(stage.as_drawn(resting), lifted.astype(np.intp).tobytes(), viewport, theme)
    is_cloud = bool(scatter) and isinstance(scatter[0], Cloud)
    radii = None if is_cloud else _point_radii(scene.points, radius)

    drawing = Drawing(stage.two_class or stage, viewport, density, positions)
    if radii is not None:
        drawing.growth = (radii[scene.points.machine_rows(machine)] if machine else radii) - radius
    if len(lifted):
        held = stage.as_drawn(scene.points.take(lifted))
        spots = viewport.spots(held.X)
        own_radii = None if radii is None else radii[lifted]
        drawing.in_front += scatter_marks(spots, held, viewport.area, theme, radius=radius, radii=own_radii)
        drawing.labels.avoid_points(_with_rims(spots, own_radii))
    if stage.view.probe:
        draw_probe(drawing, stage.view.probe)
    draw_notes(drawing, scene, radius)
    left_over = draw_captions(drawing)
    if pointer:
        draw_handles(drawing, pointer)
    _draw_fits(drawing, radius)
    if stage.fold and not stage.concealed:
        draw_fold(drawing, stage.fold, radius)
    if pointer:
        draw_pointer(drawing, pointer, radius)
    keys = class_keys(scene.points, scene.names if stage.model.uses_labels else None, theme, machine)
    keys = _draw_words(drawing, scene, [*keys, *weight_keys(scene.points, radius, theme, is_cloud)], radius)

    area = viewport.area
    strip = Rect(area.left if width >= _NARROW else 8, 5, width - axes.RIGHT, area.top - 5)
    legend = _draw_legend(drawing, keys, strip, theme) if stage.shows(Layer.LEGEND) else ()
    titles, note = (("", ""), ("", 0.0)) if bare else (axis_titles(scene), _axis_note(stage))
    behind, in_front = drawing.behind + drawing.lines + drawing.backings, drawing.in_front
    if is_cloud:  # it would hide whatever is behind it
        behind, in_front = [], behind + in_front
    elif radius <= _CROWDED_RADIUS:  # these would hide the lines
        behind, in_front = drawing.behind, drawing.lines + drawing.backings + in_front
    layers = [
        PaintLayer(_axes_marks(viewport, *titles, theme, stage.shows(Layer.GRID), *note), steady=True),
        PaintLayer(drawing.tints + behind, area),
        PaintLayer(scatter, _around_points(resting, viewport), steady=True),
        PaintLayer(in_front + drawing.labels.marks, area),
        PaintLayer(legend, Rect(0, 0, width, area.top), steady=True),
    ]
    if bare:
        warning = [Key(text)] if (text := _axis_note(stage)[0]) else []
        return Picture(
            width, height, layers[:-1], keys=[*(reworded(key, scene) for key in keys), *warning], left_over=left_over
        )
    if left_over:
        marks, height = footer(left_over, strip.left, strip.right, height)
        layers.append(PaintLayer(marks))
    if pointer and (outlines := grip_marks(drawing.grips, pointer, theme)):
        layers.append(PaintLayer(outlines))
    return Picture(width, height, layers, grips=drawing.grips)


def _draw_words(drawing: Drawing, scene: Scene, keys: list[Key], point_radius: float) -> list[Key]:
    """Whatever the user has placed comes first. Gives all the entries that the legend's strip is to hold."""
    has_legend = drawing.stage.shows(Layer.LEGEND)
    keys = draw_moved_keys(drawing, keys + drawing.keys) if has_legend else []
    if scene.labels:
        drawing.put_chosen_labels()
    draw_names(drawing, scene, point_radius)
    late = draw_numbers(drawing, scene, point_radius) if drawing.stage.shows(Layer.NUMBERS) else []
    late += drawing.place_labels()
    return keys + draw_moved_keys(drawing, late) if has_legend else []


def _draw_legend(drawing: Drawing, keys: list[Key], strip: Rect, theme: Theme) -> list[Mark]:
    marks, places = _laid_out_legend(tuple(reworded(key, drawing.stage.scene) for key in keys), strip, theme)
    drawing.grips += [Grip(key.name, places[key.name], key.text) for key in keys]
    return marks


@lru_cache(maxsize=2)
def _scatter(points: Points, lifted: bytes, viewport: Viewport, theme: Theme) -> tuple[list[Mark], PointDensity, float]:
    """`lifted` holds the rows to leave out, as bytes because an array cannot be a cache's key."""
    spots = point_spots(points, viewport)
    shown = np.ones(len(points), bool)
    shown[np.frombuffer(lifted, np.intp)] = False
    radius = fitting_radius(spots, viewport.area)
    radii = _point_radii(points, radius)
    marks = scatter_marks(spots, points, viewport.area, theme, shown, radius, radii)
    drawn = marks[0].spots if marks and isinstance(marks[0], Cloud) else _with_rims(spots, radii)
    return marks, PointDensity(viewport.area, drawn), radius


def _with_rims(spots: Floats, radii: Floats | None) -> Floats:
    """Labels keep clear of a point of the usual size, so a larger one counts as several of those."""
    if radii is None:
        return spots
    is_large = radii > FULL_RADIUS
    beyond = 1.5 * (radii[is_large, None] - FULL_RADIUS)
    return np.vstack([spots, *(spots[is_large] + beyond * way for way in ((1, 1), (1, -1), (-1, 1), (-1, -1)))])


def _around_points(points: Points, viewport: Viewport) -> Rect:
    """The part of the plot that holds points. Their layer is blended into every frame, so the smaller the better."""
    reach = (2 if points.point_weights is None else 3) * FULL_RADIUS
    area, box = viewport.area, Rect.spanning(*map(viewport.spot, points.extent)).grown(reach)
    (left, top), (right, bottom) = area.nearest(box[:2]), area.nearest(box[2:])
    return Rect(left, top, right, bottom) if left < right and top < bottom else area


def _axis_note(stage: Stage) -> tuple[str, float]:
    """The warning about unequal axes, and its room. On the screen it is a widget, with a button."""
    if stage.theme.plain and stage.theme.has_axes:  # a textbook lets the ticks say it
        return "", 0
    if framed(stage.view, stage.scene.points).equal_axes or not (stage.pointer or stage.shows(Layer.LEGEND)):
        return "", 0
    room = text_width(distortion_note(), SMALL) + 20
    return ("", room + 100) if stage.pointer else (distortion_note(), room)


def _draw_fits(drawing: Drawing, point_radius: float) -> None:
    stage = drawing.stage
    focus, best = stage.yours if stage.shows_alpha else stage.focus, stage.best
    if (stage.yours or stage.shows_alpha) and best and stage.shows(Layer.OPTIMUM):
        draw_reference(drawing, best, tr("solver’s line"))
    elif not focus and stage.outdated and stage.answer and not stage.concealed:
        draw_reference(drawing, stage.answer.fit, tr("previous answer"))
    if stage.shows(Layer.PINS):
        draw_pins(drawing)
    if stage.playback:
        draw_playback(drawing, stage.playback, point_radius)

    found, many = stage.solved, stage.many
    inseparable = found is not None and found.status is Status.NOT_SEPARABLE and stage.model.straight
    if stage.shows_alpha or (best and stage.shows(Layer.HULLS)):
        from margin_gui.figures.canvas.dual_picture import draw_dual  # which the first screen does not need

        draw_dual(drawing)
    elif stage.shows(Layer.HULLS) or inseparable:
        draw_hulls(drawing, (found or stage.scene).points, troubled_machine(many) if many and inseparable else None)

    if many:
        if stage.answer and many in stage.answer.regions:
            draw_regions(drawing, many, stage.answer.regions[many])
        draw_roles_among_many(drawing, many, point_radius)
    if isinstance(focus, UnlabelledFit):
        draw_unlabelled(drawing, focus, point_radius)
    if focus and focus.measured:
        line = focus.line
        if line and line.exists:
            if stage.shows(Layer.VECTORS):
                draw_vectors(drawing, line, stage.subject)
            elif stage.projected:
                draw_projection(drawing, line, stage.projected)
            draw_hyperplane(drawing, focus, line, focus.measured)
        elif stage.answer and (field := stage.answer.field_of(focus)):
            draw_field(drawing, field)
        if focus.gaussians and stage.shows(Layer.ELLIPSES):
            draw_ellipses(drawing, focus.gaussians)
        # On the optimum, your line has its support vectors too.
        is_optimum = best and best.points is focus.points and not stage.playback and _coincide(line, best.line)
        draw_roles(drawing, best if best and is_optimum else focus, focus.measured, point_radius)


def _coincide(a: Line | None, b: Line | None) -> bool:
    if not (a and b and a.exists and b.exists):
        return False
    pairs = ((a.w1, b.w1), (a.w2, b.w2), (a.b, b.b))
    return all(math.isclose(ours / a.norm, theirs / b.norm, rel_tol=1e-12, abs_tol=1e-15) for ours, theirs in pairs)


def thumbnail(scene: Scene, theme: Theme, width: float, height: float, solve: bool = True) -> Steps[Figure]:
    view, area = framed(View(hidden=frozenset(Layer) - _SHOWN), scene.points), Rect(0, 0, width, height)
    assert view.bounds is not None
    viewport = Viewport.showing(area, view.bounds, bool(view.equal_axes))
    viewport = Viewport(area, viewport.bounds_of(Rect.around(area.centre, width / _CLOSER, height / _CLOSER)))
    found = (yield from answer(Question.of(scene, viewport))) if solve else None
    spots = viewport.spots(scene.points.X)
    drawing = Drawing(Stage(scene, view, found, theme), viewport, PointDensity(area, spots))
    if found and found.fit.status is not Status.NOT_SEPARABLE:
        _draw_fits(drawing, 0)
    radius = max(0.8 * point_radius(len(spots)), 1)
    drawn = drawing.stage.as_drawn(scene.points)
    points = scatter_marks(spots, drawn, area, theme, radius=radius, radii=point_radii(drawn, radius))
    return Figure(width, height, [PaintLayer([*drawing.tints, *drawing.lines, *points], area)])
