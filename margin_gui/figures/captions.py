"""Words written over the plot: a notice, the key numbers, and the warning about unequal axes."""

from __future__ import annotations

from margin_gui.core.words import tr
from margin_gui.figures.drawing import Drawing
from margin_gui.figures.marks import Box, Colour, Rect, Stroke, Text
from margin_gui.figures.notices import Notice
from margin_gui.figures.readout import read_out, score
from margin_gui.figures.text import LARGE, LINE_HEIGHT, NORMAL, SMALL, text_width, wrapped
from margin_gui.figures.theme import faded

_PADDING = 10


def draw_notice(drawing: Drawing, notice: Notice) -> None:
    room, theme = min(420, drawing.viewport.area.width - 60), drawing.theme
    lines = [(line, NORMAL, theme.ink, True) for line in wrapped(notice.headline, NORMAL, room * 0.9)]
    lines += [(line, SMALL, theme.muted, False) for line in wrapped(notice.detail, SMALL, room) if line]
    _draw_card(drawing, lines)


def draw_key_numbers(drawing: Drawing) -> None:
    stage, theme = drawing.stage, drawing.theme
    if stage.focus is None or stage.focus.measured is None:
        return
    equation, numbers, counts = read_out(stage.focus)
    lines = [(equation, LARGE, theme.yours if stage.yours else theme.ink, True)]
    lines += [(f"{name}  {value}", NORMAL, theme.ink, False) for name, value in numbers]
    lines += [(counts, NORMAL, theme.ink, False), (score(stage).text, NORMAL, theme.yours, True)]
    _draw_card(drawing, [line for line in lines if line[0]], least_width=220)


def draw_caption(drawing: Drawing, caption: str) -> None:
    _draw_card(drawing, [(caption, LARGE, drawing.theme.ink, True)], least_width=120)


def draw_distortion_note(drawing: Drawing) -> None:
    _draw_card(drawing, [(tr("Unequal axes: angles are distorted"), SMALL, drawing.theme.muted, False)])


def _draw_card(drawing: Drawing, lines: list[tuple[str, float, Colour, bool]], least_width: float = 0) -> None:
    """Lines of text, each with its size, colour and boldness, in the corner that has the fewest points."""
    width = max(least_width, *(text_width(text, size, bold) for text, size, _, bold in lines)) + 2 * _PADDING
    height = sum(size * LINE_HEIGHT for _, size, _, _ in lines) + _PADDING * 1.4
    area = drawing.viewport.area.grown(-8)
    corners = [
        Rect(left, top, left + width, top + height)
        for top in (area.top, area.bottom - height)
        for left in (area.left, area.right - width)
    ]
    card = min(corners, key=lambda corner: drawing.labels.cost(corner, mind_lines=False))
    drawing.labels.keep_clear(card)
    drawing.labels.marks.append(Box(card, faded(drawing.theme.ground, 0.92), Stroke(drawing.theme.rule), 6))
    y = card.top + _PADDING * 0.7
    for text, size, colour, bold in lines:
        drawing.labels.marks.append(
            Text((card.left + _PADDING, y + size * LINE_HEIGHT / 2), text, colour, size, 0, bold)
        )
        y += size * LINE_HEIGHT
