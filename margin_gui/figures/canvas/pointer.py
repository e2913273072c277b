"""What the hand works with: handles, highlights, the selection and a challenge's picks, and what a press would grab."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.geometry.line import Line
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.scatter import MOST_SYMBOLS, uncovered_rows
from margin_gui.figures.marks.labels import Label, Labels, PointDensity, around
from margin_gui.figures.marks.primitives import (
    DASHED,
    Box,
    Cloud,
    Figure,
    PaintLayer,
    Rect,
    Shape,
    Spot,
    Stroke,
    Symbol,
    Symbols,
)
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import Viewport, between
from margin_gui.figures.stage import Part, Pointer, Stage, Target

HANDLE_REACH, POINT_REACH, LINE_REACH = 13, 10, 7
_HANDLE_INSET = 0.19
_RADIUS = 19


@lru_cache(maxsize=1)
def point_spots(points: Points, viewport: Viewport) -> Floats:
    return viewport.spots(points.X)


def _grabbable_line(stage: Stage) -> Line | None:
    line = stage.two_class.line if stage.two_class and stage.shows(Layer.BOUNDARY) else None
    return line.level(stage.scene.threshold) if line else None


def handle_spots(stage: Stage, viewport: Viewport) -> list[Spot]:
    """Where the last drag left the handles, for as long as that is on the line and in sight."""
    if not (line := _grabbable_line(stage)) or not stage.pointer:
        return []
    screen = viewport.project(line)
    if stage.pointer.handles:
        spots = [viewport.spot(point) for point in stage.pointer.handles]
        if all(abs(screen.distance(spot)) < 0.5 and viewport.area.contains(spot) for spot in spots):
            return spots
    chord = screen.chord(viewport.area)
    inset = _HANDLE_INSET / 3 if stage.projected else _HANDLE_INSET  # out of the construction's way
    return [between(*chord, inset), between(*chord, 1 - inset)] if chord else []


def nearest_row(spots: Floats, spot: Spot, reach: float = POINT_REACH) -> int | None:
    column = np.flatnonzero(np.abs(spots[:, 0] - spot[0]) <= reach)
    distances = np.hypot(*(spots[column] - spot).T)
    return int(column[distances.argmin()]) if len(column) and distances.min() <= reach else None


def target_at(stage: Stage, viewport: Viewport, spot: Spot) -> Target | None:
    handle = nearest_row(np.reshape(handle_spots(stage, viewport), (-1, 2)), spot, HANDLE_REACH)
    if handle is not None:
        return Target(Part.HANDLE, handle)
    if stage.view.probe and nearest_row(np.array([viewport.spot(stage.view.probe)]), spot) is not None:
        return Target(Part.PROBE)
    row = nearest_row(point_spots(stage.scene.points, viewport), spot)
    point = None if row is None else Target(Part.POINT, row)
    line = _grabbable_line(stage)
    if line and abs(viewport.project(line).distance(spot)) <= LINE_REACH:
        # In a dense cloud some point is always under the cursor, and the line could never be caught.
        return point if point and len(stage.scene.points) <= MOST_SYMBOLS else Target(Part.LINE)
    return point


def draw_handles(drawing: Drawing, pointer: Pointer) -> None:
    stage, theme = drawing.stage, drawing.theme
    colour = theme.yours if stage.yours else theme.ink
    for index, spot in enumerate(handle_spots(stage, drawing.viewport)):
        is_hot = pointer.target == Target(Part.HANDLE, index)
        handle = Symbol(Shape.DIAMOND, 11 if is_hot else 8.5, Stroke(colour, 2.2), colour if is_hot else theme.ground)
        drawing.labels.marks.append(Symbols([spot], handle))  # above the cards, which must not hide it
        drawing.labels.avoid_rect(Rect.around(spot, 24, 24))


def draw_pointer(drawing: Drawing, pointer: Pointer, point_radius: float) -> None:
    stage, viewport, accent = drawing.stage.whole or drawing.stage, drawing.viewport, drawing.theme.accent
    X = stage.scene.points.X
    if len(stage.selection):
        _draw_selection(drawing, viewport.spots(X[stage.selection]), point_radius)
    if pointer.target and pointer.target.part is Part.POINT and pointer.target.index < len(X):
        glow = Symbol(Shape.CIRCLE, 2 * point_radius + 3, fill=faded(accent, 0.22))
        drawing.behind.append(Symbols([viewport.spot(X[pointer.target.index])], glow))
    if pointer.box:
        drawing.in_front.append(Box(pointer.box, faded(accent, 0.1), Stroke(accent, 1.2, DASHED)))
    if pointer.brush:
        centre, radius = pointer.brush
        outline = Stroke(drawing.theme.muted, 1.2, DASHED)
        drawing.in_front.append(Box(Rect.around(centre, 2 * radius, 2 * radius), None, outline, radius))
    if pointer.caret:
        drawing.in_front.append(Symbols([viewport.spot(pointer.caret)], Symbol(Shape.PLUS, 15, Stroke(accent, 1.5))))


def _draw_selection(drawing: Drawing, selected: Floats, point_radius: float) -> None:
    viewport, accent = drawing.viewport, drawing.theme.accent
    visible = viewport.area.covers(selected)
    if np.count_nonzero(visible) > MOST_SYMBOLS:
        selected = selected[uncovered_rows(selected, visible, viewport.area)]
        drawing.in_front.append(
            Cloud(selected, np.zeros(len(selected), np.intp), 1.6, [drawing.theme.ink], [Shape.CIRCLE])
        )
    else:
        drawing.in_front.append(Symbols(selected[visible], selection_symbol(accent, point_radius)))


def selection_symbol(accent: str, point_radius: float) -> Symbol:
    return Symbol(Shape.CIRCLE, 1.8 * point_radius + 4, Stroke(accent, 2.2), faded(accent, 0.14))


class Marker(NamedTuple):
    name: str
    symbol: Symbol


def marker(stage: Stage) -> Marker:
    """The line in focus, in a side plot. On the screen it looks like the canvas's handles."""
    theme = stage.theme
    colour = theme.yours if stage.yours else theme.ink
    name = stage.playback.caption if stage.playback else tr("your line") if stage.yours else tr("solver’s line")
    return Marker(name, handle_symbol(colour, theme) if stage.pointer else dot(colour, theme, 6))


def handle_symbol(colour: str, theme: Theme) -> Symbol:
    return Symbol(Shape.DIAMOND, 8.5, Stroke(colour, 2.2), theme.ground)


def dot(colour: str, theme: Theme, radius: float = 4.5) -> Symbol:
    return Symbol(Shape.CIRCLE, radius, Stroke(theme.ground, 1.2), colour)


def reference_marker(theme: Theme) -> Marker:
    return Marker(tr("solver’s line"), Symbol(Shape.PLUS, 7, Stroke(theme.ink, 2)))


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
                places = around(viewport.spot(points.X[row]), _RADIUS - 5)
                labels.place(Label(word, colour, places, bold=True, role=str(row)))
    # In a crowd a verdict may find no room, so a missed point has a mark too.
    missed = Symbols(
        spots[sorted((answer or picks) - picks)], Symbol(Shape.DIAMOND, _RADIUS, Stroke(theme.ink, 1.6, DASHED))
    )
    marks = [Symbols(spots[sorted(picks)], diamond), missed, *labels.marks]
    return Figure(area.right, area.bottom, [PaintLayer(marks, area)])
