"""Cards of words: a notice, a caption, the key numbers and the pins' names. Each takes a corner that has no points."""

from typing import NamedTuple

from margin_gui.core.geometry.equation import wrapped_equation
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.annotations import reworded
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.notices import Notice, notice_for
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Box, Colour, Grip, Mark, Path, Rect, Stroke, Text
from margin_gui.figures.marks.text import LARGE, LINE_HEIGHT, NORMAL, SMALL, text_width, wrapped
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.readout import read_out, score
from margin_gui.models.registry import describe_options

_PADDING, _SAMPLE = 10, 36
_NUMBERS_WIDTH = 170


class Words(NamedTuple):
    text: str
    size: float
    colour: Colour
    bold: bool = False


def draw_captions(drawing: Drawing) -> list[Words]:
    """Gives the words that found no clear corner."""
    stage, left_over = drawing.stage, []
    if stage.caption:
        caption = [Words(stage.caption, LARGE, drawing.theme.ink, True)]
        left_over += [] if _draw_card(drawing, caption, least_width=120) else caption
    if stage.key_numbers and not stage.concealed and (numbers := _key_numbers(drawing)):
        left_over += [] if _draw_card(drawing, numbers, least_width=_NUMBERS_WIDTH) else numbers
    # On the screen it is a widget, with a button for the way out.
    if stage.pointer is None and stage.shows(Layer.LEGEND) and (notice := notice_for(stage)):
        left_over += _draw_notice(drawing, notice)
    return left_over


def footer(words: list[Words], left: float, right: float, top: float) -> tuple[list[Mark], float]:
    """Words that run on under the plot, and where they end."""
    marks: list[Mark] = []
    x, y, row_height = left, top, max(part.size for part in words) * LINE_HEIGHT
    for text, size, colour, bold in words:
        for line in wrapped(text, size, right - left, bold):
            width = text_width(line, size, bold)
            if x > left and x + width > right:
                x, y = left, y + row_height
            marks.append(Text((x, y + row_height / 2), line, colour, size, 0, bold))
            x += width + size
    return marks, y + row_height + _PADDING / 2


def _draw_notice(drawing: Drawing, notice: Notice) -> list[Words]:
    """In a wide shape, or else a narrow one."""
    theme = drawing.theme
    words = [Words(notice.headline, NORMAL, theme.ink, True), Words(notice.detail, SMALL, theme.muted)]
    words = [part for part in words if part.text]
    for widest in (420, 200):
        room = min(widest, drawing.viewport.area.width - 60)
        lines = [part._replace(text=line) for part in words for line in wrapped(part.text, part.size, room, part.bold)]
        if _draw_card(drawing, lines):
            return []
    return words


def _key_numbers(drawing: Drawing) -> list[Words]:
    stage, theme = drawing.stage, drawing.theme
    if not (fit := stage.focus or stage.many):
        return []
    equation, numbers, counts = read_out(fit)
    if not counts:
        return []
    size = LARGE if text_width(equation, LARGE, bold=True) <= _NUMBERS_WIDTH else NORMAL  # to fit a free corner
    parts = wrapped_equation(equation, lambda part: text_width(part, size, bold=True) <= _NUMBERS_WIDTH)
    lines = [Words(part, size, theme.yours if stage.yours else theme.ink, True) for part in parts]
    lines += [Words(f"{name}  {value}", NORMAL, theme.ink) for name, value in numbers]
    lines += [
        Words(counts, SMALL, theme.ink),
        Words(", ".join(describe_options(fit.choice)), SMALL, theme.muted),
        Words(score(stage).text, NORMAL, theme.yours, True),
    ]
    return [line for line in lines if line.text]


def draw_key_card(drawing: Drawing, keys: list[Key]) -> bool:
    """A legend of lines inside the plot, if a corner is clear."""
    texts, step = [reworded(key, drawing.stage.scene).text for key in keys], SMALL * LINE_HEIGHT
    width = max(text_width(text, SMALL) for text in texts) + _SAMPLE + 8
    if not (card := _draw_card(drawing, [Words("", SMALL, drawing.theme.ink)] * len(keys), width)):
        return False
    for number, (key, text) in enumerate(zip(keys, texts, strict=True)):
        assert isinstance(key.sample, Stroke)
        x, y = card.left + _PADDING, card.top + _PADDING * 0.7 + (number + 0.5) * step
        words = Text((x + _SAMPLE + 8, y), text, drawing.theme.ink, SMALL, 0)
        drawing.labels.marks += [Path([(x, y), (x + _SAMPLE, y)], key.sample), words]
        drawing.grips.append(Grip(key.name, Rect.around((card.centre[0], y), width + 6, step), key.text))
    return True


def _clear_corner(drawing: Drawing, width: float, height: float) -> Rect | None:
    """It minds the solver's line and not yours, so that the card stays put while you drag."""
    area, best = drawing.viewport.area.grown(-8), drawing.stage.best
    line = drawing.viewport.project(best.line) if best and best.line and best.line.exists else None
    rules = [line.level(f) for f in (-1, drawing.stage.scene.threshold, 1)] if line else []
    corners = [
        Rect(left, top, left + width, top + height)
        for top in (area.top, area.bottom - height)
        for left in (area.left, area.right - width)
    ]
    clear = filter(drawing.labels.is_free, corners)
    return min(clear, key=lambda corner: sum(bool(rule.chord(corner)) for rule in rules), default=None)


def _draw_card(drawing: Drawing, lines: list[Words], least_width: float = 0) -> Rect | None:
    width = max(least_width, *(text_width(text, size, bold) for text, size, _, bold in lines)) + 2 * _PADDING
    height = sum(line.size * LINE_HEIGHT for line in lines) + _PADDING * 1.4
    if not (card := _clear_corner(drawing, width, height)):
        return None
    drawing.labels.avoid_rect(card)
    drawing.labels.marks.append(Box(card, faded(drawing.theme.ground, 0.92), Stroke(drawing.theme.rule), 6))
    y = card.top + _PADDING * 0.7
    for text, size, colour, bold in lines:
        spot = card.left + _PADDING, y + size * LINE_HEIGHT / 2
        drawing.labels.marks.append(Text(spot, text, colour, size, 0, bold))
        y += size * LINE_HEIGHT
    return card
