"""Words written over the plot: a notice, a caption, the key numbers and the pins' names."""

from margin_gui.core.equation import wrapped_equation
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.canvas.notices import Notice, notice_for
from margin_gui.figures.marks.primitives import Box, Colour, Path, Rect, Stroke, Text
from margin_gui.figures.marks.text import LARGE, LINE_HEIGHT, NORMAL, SMALL, text_width, wrapped
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.readout import read_out, score
from margin_gui.models.registry import describe_options

_PADDING, _SAMPLE = 10, 36
_NUMBERS_WIDTH = 170
_TextLine = tuple[str, float, Colour, bool]  # with its size, colour and boldness


def draw_captions(drawing: Drawing) -> None:
    stage = drawing.stage
    if stage.caption:
        _draw_card(drawing, [(stage.caption, LARGE, drawing.theme.ink, True)], least_width=120)
    if stage.key_numbers and not stage.concealed:
        _draw_key_numbers(drawing)
    # On the screen it is a widget, with a button for the way out.
    if stage.pointer is None and stage.shows(Layer.LEGEND) and (notice := notice_for(stage)):
        _draw_notice(drawing, notice)


def _draw_notice(drawing: Drawing, notice: Notice) -> None:
    """In a wide shape or a narrow one, whichever hides less."""
    theme, shapes = drawing.theme, []
    for widest in (420, 200):
        room = min(widest, drawing.viewport.area.width - 60)
        lines = [(line, NORMAL, theme.ink, True) for line in wrapped(notice.headline, NORMAL, room * 0.9)]
        lines += [(line, SMALL, theme.muted, False) for line in wrapped(notice.detail, SMALL, room) if line]
        shapes.append(lines)
    _draw_card(drawing, min(shapes, key=lambda lines: _best_corner(drawing, lines, 0)[0]))


def _draw_key_numbers(drawing: Drawing) -> None:
    stage, theme = drawing.stage, drawing.theme
    if stage.focus is None or stage.focus.measured is None:
        return
    equation, numbers, counts = read_out(stage.focus)
    size = LARGE if text_width(equation, LARGE, bold=True) <= _NUMBERS_WIDTH else NORMAL  # to fit a free corner
    parts = wrapped_equation(equation, lambda part: text_width(part, size, bold=True) <= _NUMBERS_WIDTH)
    lines = [(part, size, theme.yours if stage.yours else theme.ink, True) for part in parts]
    lines += [(f"{name}  {value}", NORMAL, theme.ink, False) for name, value in numbers]
    lines += [
        (counts, SMALL, theme.ink, False),
        (", ".join(describe_options(stage.focus.choice)), SMALL, theme.muted, False),
        (score(stage).text, NORMAL, theme.yours, True),
    ]
    _draw_card(drawing, [line for line in lines if line[0]], least_width=_NUMBERS_WIDTH)


def draw_key_card(drawing: Drawing, keys: list[tuple[str, Stroke]]) -> None:
    """A legend of lines, inside the plot."""
    width = max(text_width(name, SMALL) for name, _ in keys) + _SAMPLE + 8
    card = _draw_card(drawing, [("", SMALL, drawing.theme.ink, False)] * len(keys), width)
    for number, (name, stroke) in enumerate(keys):
        x, y = card.left + _PADDING, card.top + _PADDING * 0.7 + (number + 0.5) * SMALL * LINE_HEIGHT
        words = Text((x + _SAMPLE + 8, y), name, drawing.theme.ink, SMALL, 0)
        drawing.labels.marks += [Path([(x, y), (x + _SAMPLE, y)], stroke), words]


def _best_corner(drawing: Drawing, lines: list[_TextLine], least_width: float) -> tuple[float, Rect]:
    """It minds the solver's line and not yours, so that the card stays put while you drag."""
    width = max(least_width, *(text_width(text, size, bold) for text, size, _, bold in lines)) + 2 * _PADDING
    height = sum(size * LINE_HEIGHT for _, size, _, _ in lines) + _PADDING * 1.4
    area, best = drawing.viewport.area.grown(-8), drawing.stage.best
    line = drawing.viewport.project(best.line) if best and best.line and best.line.exists else None
    rules = [line.level(f) for f in (-1, 0, 1)] if line else []
    corners = [
        Rect(left, top, left + width, top + height)
        for top in (area.top, area.bottom - height)
        for left in (area.left, area.right - width)
    ]
    costs = [
        drawing.labels.cost(corner, mind_lines=False) + sum(bool(rule.chord(corner)) for rule in rules)
        for corner in corners
    ]
    return min(zip(costs, corners, strict=True), key=lambda pair: pair[0])


def _draw_card(drawing: Drawing, lines: list[_TextLine], least_width: float = 0) -> Rect:
    _, card = _best_corner(drawing, lines, least_width)
    drawing.labels.keep_clear(card)
    drawing.labels.marks.append(Box(card, faded(drawing.theme.ground, 0.92), Stroke(drawing.theme.rule), 6))
    y = card.top + _PADDING * 0.7
    for text, size, colour, bold in lines:
        spot = card.left + _PADDING, y + size * LINE_HEIGHT / 2
        drawing.labels.marks.append(Text(spot, text, colour, size, 0, bold))
        y += size * LINE_HEIGHT
    return card
