"""The user's notes and arrows, the points' numbers, and the legend as the user has changed it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Scene
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.labels import Label
from margin_gui.figures.marks.legend import Key, entry_marks
from margin_gui.figures.marks.primitives import (
    DASHED,
    DOTTED,
    Box,
    Grip,
    Mark,
    Rect,
    Shape,
    Spot,
    Stroke,
    Symbol,
    Symbols,
    Text,
    arrow,
)
from margin_gui.figures.marks.text import (
    NORMAL,
    SMALL,
    Lettering,
    label_size,
    legible,
    lettering,
    text_height,
    text_width,
    wrapped,
)
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import between, nearest_between
from margin_gui.figures.stage import Part, Pointer, Target

MOST_NUMBERED = 100  # points in sight
NOTE_SIZE = NORMAL + 1
_WIDEST_NOTE = 280
_KEY_SIZE = 14
_REACH = 7
_MOST_AVOIDED = 2000  # points that a name keeps clear of; among more there is no room anyway
_SIDES = ((1, 0), (0.7, -0.7), (0.7, 0.7), (-1, 0), (-0.7, -0.7), (-0.7, 0.7), (0, -1), (0, 1))


def draw_notes(drawing: Drawing, scene: Scene, point_radius: float) -> None:
    """Those with a place of their own. They come before the automatic labels, which keep clear of them."""
    viewport, ink = drawing.viewport, drawing.theme.ink
    for index, note in enumerate(scene.notes):
        if note.at is None:
            continue
        lines = _lines(note.text, min(_WIDEST_NOTE, viewport.area.width - 12), lettering())
        sizes = [label_size(line, NOTE_SIZE, False) for line in lines] or [(0, 0)]
        rect = drawing.room_at(note.at, max(width for width, _ in sizes), sum(height for _, height in sizes))
        if rect and lines:
            _write(drawing, lines, rect)
        words, ends = rect or Rect.around(viewport.spot(note.at), 0, 0), None
        clearance = 0 if note.point is None else 1.6 * point_radius + 4
        if tip := note.tip(scene.points.X):
            ends = _arrow_ends(words, viewport.spot(tip), clearance)
            drawing.in_front += arrow(*ends, Stroke(ink, 1.6))
            drawing.labels.avoid_segment(*ends)
        elif rect and note.point is not None:
            drawing.lead_to(rect, viewport.spot(scene.points.X[note.point]), Stroke(ink, 1.2, DOTTED), clearance)
        if rect or ends:
            drawing.grips.append(Grip(index, words if lines else words.grown(_REACH), arrow=ends))


@lru_cache(maxsize=512)
def _lines(text: str, room: float, _: Lettering) -> list[str]:
    """The lettering only keeps the typefaces apart in the cache."""
    return [line for part in text.strip().splitlines() for line in wrapped(" ".join(part.split()), NOTE_SIZE, room)]


def _write(drawing: Drawing, lines: list[str], rect: Rect) -> None:
    """Over the lines, with a backing, but under the points."""
    theme, y = drawing.theme, rect.top
    drawing.labels.avoid_rect(rect)
    drawing.backings.append(Box(rect, faded(theme.ground, 0.86), rounding=4))
    for line in lines:
        height = text_height(line, NOTE_SIZE)
        drawing.labels.marks.append(Text((rect.centre[0], y + height / 2), line, theme.ink, NOTE_SIZE))
        y += height


def _arrow_ends(words: Rect, tip: Spot, clearance: float) -> tuple[Spot, Spot]:
    """From the edge of the words, to `clearance` short of the tip."""
    start, length = words.centre, math.dist(words.centre, tip) or 1
    rim = words.grown(2) if words.width else words
    across, down = abs(tip[0] - start[0]) or 1e-9, abs(tip[1] - start[1]) or 1e-9
    end = max(1 - clearance / length, 0)
    return between(start, tip, min(rim.width / 2 / across, rim.height / 2 / down, end)), between(start, tip, end)


def draw_names(drawing: Drawing, scene: Scene, point_radius: float) -> None:
    """The notes that stand wherever there is room beside their points. In a crowd, one covers its neighbours."""
    viewport, X = drawing.viewport, scene.points.X
    for index, note in enumerate(scene.notes):
        if note.at is None and viewport.area.contains(spot := viewport.spot(X[note.point])):
            text, others = " ".join(note.text.split()), viewport.spots(X[:_MOST_AVOIDED])
            if not (rect := _write_beside(drawing, text, NOTE_SIZE, spot, others, point_radius)):
                width, height = label_size(text, NOTE_SIZE, False)
                rect = Rect.around((spot[0], spot[1] - point_radius - 4 - height / 2), width, height)
                rect = drawing.labels.put(Label(text, drawing.theme.ink, (), NOTE_SIZE), rect.moved_into(viewport.area))
            drawing.grips.append(Grip(index, rect))


def draw_numbers(drawing: Drawing, scene: Scene, point_radius: float) -> list[Key]:
    """As on the Points page, from 1. A point with a name keeps that. Gives what the legend must say of them."""
    spots = drawing.viewport.spots(scene.points.X)
    rows = np.flatnonzero(drawing.viewport.area.covers(spots))
    if len(rows) > MOST_NUMBERED:
        return [Key(tr("no numbers above {limit} points", limit=MOST_NUMBERED), role="numbers")]
    named, seen = {note.point for note in scene.notes if note.at is None}, spots[rows]
    for row, (x, y) in zip(rows.tolist(), seen.tolist(), strict=True):
        if row not in named:
            _write_beside(drawing, str(row + 1), SMALL, (x, y), seen, point_radius)
    return []


def _write_beside(
    drawing: Drawing, text: str, size: float, spot: Spot, points: Floats, point_radius: float
) -> Rect | None:
    """Just outside a support vector's ring, even across a line: any farther, and it could be another point's."""
    labels, (x, y), radius = drawing.labels, spot, point_radius * lettering().mark_scale
    width, height, reach = text_width(text, size), text_height(text, size) - 0.5 * legible(size), 1.6 * radius + 3.5
    near = points[Rect.around(spot, 2 * width + 6 * reach, 2 * height + 6 * reach).covers(points)]
    centres = [(x + dx * reach + round(dx) * width / 2, y + dy * reach + round(dy) * height / 2) for dx, dy in _SIDES]
    gaps = np.maximum(np.abs(near - np.array(centres)[:, None]) - (width / 2, height / 2), 0)
    off_points = compress(centres, (np.hypot(gaps[..., 0], gaps[..., 1]) > reach - 1.5).all(axis=1))
    free = [rect for centre in off_points if labels.is_vacant(rect := Rect.around(centre, width, height))]
    if not free:
        return None
    rect = next(filter(labels.is_off_lines, free), free[0])
    if not labels.is_off_lines(rect):
        drawing.backings.append(Box(rect.grown(1), faded(drawing.theme.ground, 0.7), rounding=3))
    labels.avoid_rect(rect.grown(2))
    labels.marks.append(Text(rect.centre, text, drawing.theme.ink, size))
    return rect.grown(2)


def reworded(key: Key, scene: Scene) -> Key:
    return key._replace(text=scene.label(key.name).words(key.text), role=key.name) if scene.labels else key


def draw_moved_keys(drawing: Drawing, keys: list[Key]) -> list[Key]:
    """Draws the legend's entries that have been dragged into the plot. Gives the others, but for hidden ones."""
    scene, staying = drawing.stage.scene, []
    if not scene.labels:
        return keys
    for key in keys:
        if (edit := scene.label(key.name)).hidden:
            continue
        shown = reworded(key, scene)
        if rect := drawing.room_at(edit.at, shown.width(_KEY_SIZE) + 8, text_height(shown.text, _KEY_SIZE) + 2):
            drawing.labels.avoid_rect(rect)
            drawing.backings.append(Box(rect, faded(drawing.theme.ground, 0.86), rounding=4))
            drawing.labels.marks += entry_marks(shown, rect.left + 4, rect.centre[1], _KEY_SIZE, drawing.theme)
            drawing.grips.append(Grip(edit.name, rect, key.text))
        else:
            staying.append(key)
    return staying


def grip_target(grips: Sequence[Grip], spot: Spot, with_labels: bool) -> Target | None:
    """Words come before arrows, and the later before the earlier."""
    for owner, rect, _, ends in reversed(grips):
        if isinstance(owner, str):
            if with_labels and rect.contains(spot):
                return Target(Part.LABEL, name=owner)
        elif ends and math.dist(ends[1], spot) <= _REACH + 2:
            return Target(Part.TIP, owner)
        elif rect.contains(spot):
            return Target(Part.NOTE, owner)
    for owner, _, _, ends in reversed(grips):
        if isinstance(owner, int) and ends and math.dist(nearest_between(*ends, spot), spot) <= _REACH - 2:
            return Target(Part.SHAFT, owner)
    return None


def grip_marks(grips: Sequence[Grip], pointer: Pointer, theme: Theme) -> list[Mark]:
    """Outlines of what is chosen, and of what a press would grab."""
    marks: list[Mark] = []
    for target, stroke in (
        (pointer.target, Stroke(theme.accent, 1.2, DASHED)),
        (pointer.chosen, Stroke(theme.accent, 2)),
    ):
        for grip in grips if target else ():
            if target and grip.owner == target.owner:
                marks.append(Box(grip.rect.grown(1), None, stroke, 4))
                if grip.arrow:
                    fill = faded(theme.accent, 0.4 if target.part is Part.TIP else 0)
                    marks.append(Symbols([grip.arrow[1]], Symbol(Shape.CIRCLE, _REACH, stroke, fill)))
    return marks
