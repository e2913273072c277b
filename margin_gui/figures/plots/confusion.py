"""The confusion matrix of the training and the test points, with each class's precision and recall."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Rows
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement
from margin_gui.core.numbers import percent
from margin_gui.figures.canvas.notices import lack_of_a_fit, scores_of
from margin_gui.figures.marks.primitives import Box, Colour, Mark, PaintLayer, Rect, Spot, Text
from margin_gui.figures.marks.text import NORMAL, SMALL, elided, legible, text_width, upright
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import PlotFigure, side_by_side, stacked
from margin_gui.figures.stage import Stage

SMALL_MATRIX = (240, 130)  # the room in which a matrix of two classes can be read
_TEXT_LINES = 4  # above and below the cells
_LARGEST_TYPE = 20
_LEAST_NAME_SCALE = 0.7
_PRINTED_SMALL = 10  # an export's least text is larger than this where its type is under 9 pt


class Matrix(NamedTuple):
    held_out: bool
    counts: Rows  # a row is the true class, and a column the predicted
    names: Sequence[str]


def two_class_matrices(measured: Measurement, names: Sequence[str]) -> list[Matrix]:
    """+1 comes first, as in the textbooks."""
    parts = (False, True) if measured.points.any_held_out else (False,)
    return [Matrix(held_out, np.reshape(measured.confusion(held_out), (2, 2)), names[::-1]) for held_out in parts]


def draw(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    stage = stage.whole or stage
    fit = stage.many
    if fit and fit.can_predict:
        parts = (False, True) if fit.points.any_held_out else (False,)
        matrices = [Matrix(held_out, fit.confusion(held_out), stage.scene.class_names) for held_out in parts]
    elif stage.scene.points.has_many_classes:  # a machine may have its answer, but this plot judges the whole model
        raise lack_of_a_fit(replace(stage, view=replace(stage.view, machine=None)))
    else:
        matrices = two_class_matrices(scores_of(stage), stage.scene.class_names)
    marks = matrices_marks(matrices, Rect(0, 4, width, height - 4), stage.theme)
    return PlotFigure(width, height, [PaintLayer(marks)])


def matrices_marks(matrices: Sequence[Matrix], room: Rect, theme: Theme) -> list[Mark]:
    """Two go side by side or one above the other, whichever gives the larger type."""
    count = len(matrices[0].names)
    layouts = [side_by_side(room, 0.5), stacked(room, 0.5)] if len(matrices) > 1 else [(room,)]
    cells = max(layouts, key=lambda cells: _type_size(cells[0], count))
    return [mark for matrix, cell in zip(matrices, cells, strict=True) for mark in _matrix_marks(matrix, cell, theme)]


def _type_size(cell: Rect, count: int) -> float:
    return max(
        4, min(_LARGEST_TYPE, cell.height / (1.4 * _TEXT_LINES + 1.6 * count + 1), cell.width / (3.7 * count + 11))
    )


def _matrix_marks(matrix: Matrix, cell: Rect, theme: Theme) -> list[Mark]:
    counts, count = matrix.counts, len(matrix.names)
    size = _type_size(cell, count)
    if legible(0) > _PRINTED_SMALL:  # beside a page's own text, larger type would shout
        size = min(size, NORMAL)
    size = legible(size)
    line, precision, recall = 1.4 * size, tr("Precision"), tr("Recall")
    name_room = (
        min(max(text_width(name, size) for name in (*matrix.names, precision, tr("True class"))), 7 * size) + size / 2
    )
    wide = min((cell.width - name_room - 5 * size) / count, 7 * size)
    tall = min((cell.height - _TEXT_LINES * line - size) / count, 4.5 * size)
    whole = Rect.around(cell.centre, name_room + count * wide + 4 * size, count * tall + _TEXT_LINES * line)
    left, top = whole.left + name_room, whole.top + 3 * line
    right, bottom = left + count * wide, top + count * tall

    def text(spot: Spot, words: str, colour: Colour = theme.ink, anchor: float = 0.5, bold: bool = False) -> Text:
        return Text(spot, words, colour, size, anchor, bold)

    def share(part: int, total: int) -> str:
        if total and wide < text_width("100.0%", size):
            return f"{part / total:.0%}"
        return percent(part / total if total else None)

    name = tr("Test accuracy") if matrix.held_out else tr("Training accuracy")
    heading = tr("{name}: {value}", name=name, value=share(counts.trace(), counts.sum()))
    marks: list[Mark] = [
        text((whole.left, whole.top + 0.4 * line), heading, anchor=0, bold=True),
        text(((left + right) / 2, top - 1.5 * line), tr("Predicted class"), theme.muted),
        text((left - size / 2, top - line / 2), tr("True class"), theme.muted, 1),
        text((right + 2 * size, top - line / 2), recall, theme.muted),
        text((left - size / 2, bottom + 0.6 * line), precision, theme.muted, 1),
    ]
    # The names above narrow columns shrink a little before they are cut short.
    longest = max(1.0, *(text_width(name, size) for name in matrix.names))
    head_size = size * min(1, max(_LEAST_NAME_SCALE, (wide - 4) / longest))
    for k, name in enumerate(map(upright, matrix.names)):
        x, y = left + (k + 0.5) * wide, top + (k + 0.5) * tall
        is_main = count == 2 and k == 0  # "the" precision and recall are those of +1
        colour = theme.ink if is_main or count > 2 else theme.muted
        marks += [
            Text((x, top - line / 2), elided(name, head_size, wide - 2), theme.ink, head_size, 0.5),
            text((left - size / 2, y), elided(name, size, name_room - size / 2 + 1), anchor=1),
            text((right + 2 * size, y), share(counts[k, k], counts[k].sum()), colour, bold=is_main),
            text((x, bottom + 0.6 * line), share(counts[k, k], counts[:, k].sum()), colour, bold=is_main),
        ]
    figure_size = min(0.55 * tall, 1.5 * size, SMALL * (wide - 6) / text_width(f"{counts.max():,}", SMALL, True))
    for (truth, said), number in np.ndenumerate(counts):
        rect = Rect.around((left + (said + 0.5) * wide, top + (truth + 0.5) * tall), wide - 2, tall - 2)
        tint = faded(theme.measure, 0.18) if truth == said else faded(theme.warning, 1 if theme.colourless else 0.5)
        marks.append(Box(rect, tint if number else faded(theme.ink, 0.04), rounding=size / 4))
        colour = theme.ink if number else theme.muted
        marks.append(Text(rect.centre, f"{number:,}", colour, max(figure_size, 4), bold=bool(number)))
    return marks
