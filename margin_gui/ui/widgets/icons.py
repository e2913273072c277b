"""The tools' icons and the program's own, drawn with the same marks as the figures."""

import math

from PySide6.QtGui import QIcon, QPixmap

from margin_gui.figures.canvas.scatter import point_symbols
from margin_gui.figures.marks.primitives import (
    Box,
    Figure,
    Mark,
    PaintLayer,
    Path,
    Rect,
    Shape,
    Stroke,
    Symbol,
    Symbols,
    arrow,
)
from margin_gui.figures.marks.theme import LIGHT, Theme
from margin_gui.render.images import figure_image

SIZE = 18


def icon(name: str, theme: Theme) -> QIcon:
    return _as_icon(_marks(name, theme), 3)


def class_icon(number: int, theme: Theme) -> QIcon:
    return _as_icon([Symbols([(9.0, 9.0)], symbol) for symbol in point_symbols(number, 6.5, theme)], 3)


def application_icon() -> QIcon:
    theme = LIGHT
    marks: list[Mark] = [
        Box(Rect(0.6, 0.6, 17.4, 17.4), theme.ground, Stroke(theme.rule, 0.4), 3.6),
        Path([(6.6, 2.6), (15.4, 11.4)], Stroke(theme.positive, 0.6, (2.5, 1.6))),
        Path([(2.6, 6.6), (11.4, 15.4)], Stroke(theme.negative, 0.6, (2.5, 1.6))),
        Path([(3.2, 3.2), (14.8, 14.8)], Stroke(theme.ink, 1.4)),
        Symbols([(12.9, 5.1)], Symbol(Shape.CIRCLE, 2.3, fill=theme.positive)),
        Symbols([(5.1, 12.9)], Symbol(Shape.CROSS, 2.2, Stroke(theme.negative, 1.2))),
    ]
    return _as_icon(marks, 256 / SIZE)


def _as_icon(marks: list[Mark], scale: float) -> QIcon:
    return QIcon(QPixmap.fromImage(figure_image(Figure(SIZE, SIZE, [PaintLayer(marks)]), scale, None)))


def _marks(name: str, theme: Theme) -> list[Mark]:
    pen, centre = Stroke(theme.ink, 1.4), [(9.0, 9.0)]
    if name == "add-class":
        return [Symbols(centre, Symbol(Shape.PLUS, 5, Stroke(theme.muted, 1.6)))]
    if name in ("undo", "redo"):
        side = 1 if name == "undo" else -1
        bend = [
            (9 + side * (1.5 + 4.2 * math.sin(t * math.pi / 8)), 10.5 - 4.2 * math.cos(t * math.pi / 8))
            for t in range(9)
        ]
        return [Path([*bend, (9 - side * 2, 14.7)], pen), *arrow(bend[0], (9 - side * 7.5, 6.3), pen)]
    drops = [(9.0, 9.0), (4, 6), (9, 3), (14, 6), (14.5, 12), (9.5, 15), (3.5, 12.5)]
    drawings: dict[str, list[Mark]] = {
        "spray": [Symbols(drops, Symbol(Shape.CIRCLE, 1.5, fill=theme.ink))],
        "select": [Box(Rect(2.5, 3.5, 15.5, 14.5), stroke=Stroke(theme.ink, 1.3, (2.0, 1.4)))],
        "erase": [
            Path([(2, 11), (10.5, 2.5), (16, 8), (9, 15), (6, 15), (2, 11)], pen),
            Path([(5.8, 7.2), (11.3, 12.7)], pen),
            Path([(9, 15), (15.5, 15)], pen),
        ],
        "note": [
            Path([(3.5, 5.5), (3.5, 3), (14.5, 3), (14.5, 5.5)], pen),
            Path([(9, 3), (9, 15)], pen),
            Path([(6.5, 15), (11.5, 15)], pen),
        ],
        "probe": [Symbols(centre, Symbol(Shape.CIRCLE, 4.8, pen)), Symbols(centre, Symbol(Shape.PLUS, 7.5, pen))],
    }
    return drawings[name]
