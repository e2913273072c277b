"""The rows of the Points table. Numbers are worked out only for the rows in sight, so their count hardly matters."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from margin_gui.core.arrays import NO_ROWS, Mask, Rows
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import MISSING
from margin_gui.core.points import NO_POINTS
from margin_gui.core.scene import Scene
from margin_gui.explain.maths_page import explained, is_awaited
from margin_gui.explain.table_cells import EDITABLE, NUMBER, WEIGHT, RowText, has_scores, row_texts, sorted_rows
from margin_gui.figures.stage import Stage
from margin_gui.models.columns import columns
from margin_gui.models.multiclass import AnyFit
from margin_gui.models.result import Fit, Status
from margin_gui.render.text.maths_html import with_italics

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_BLOCK = 20  # rows that are worked out together
_MOST_KEPT = 256
_MOST_SORTED_LIVE = 20_000
_FIRST = (NUMBER, "#", translatable("The point's number"))
_ROOT = QModelIndex()


class PointRows(QAbstractTableModel):
    """A position is a place in the table, and a row is a point's place in the scene."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.fit: AnyFit = Fit(NO_POINTS, Status.GIVEN)
        self.stage = Stage(Scene())  # with a machine selected, the machine's
        self.heads: list[tuple[str, str, str]] = []  # each column's key, symbol and hint
        self.order: Rows = NO_ROWS  # the row at each position
        self.selected: Mask = np.zeros(0, bool)  # by row
        self._selection = NO_ROWS
        self._sort_in_use = (NUMBER, False)
        self._sorted_for: object = None
        self._texts: dict[int, RowText] = {}  # by position

    def follow(self, stage: Stage, sort: tuple[str, bool], is_dragging: bool, is_editing: bool) -> bool:
        """Tells whether anything has changed."""
        before = self.fit, self.order, self.selected, self.stage.scene.names
        self.stage = stage = stage.two_class or stage
        points, fit = stage.scene.points, explained(stage) or stage.many
        is_coming = is_awaited(stage) or (fit is not None and has_scores(fit))
        if fit is None or fit.n != len(points):
            is_kept = self.fit.points is points and not has_scores(self.fit)
            fit = self.fit if is_kept else Fit(points, Status.GIVEN)
        heads = [_FIRST, *((column.key, column.symbol, column.hint) for column in columns(fit))]
        is_missing = is_coming and not has_scores(fit)
        is_resized = fit.n != len(self.order)
        # The columns wait for their numbers, so that nothing jumps; and for an editor, which a reset would close.
        if self.heads and (is_missing or (is_editing and not is_resized)):
            heads = self.heads
        if is_reshaped := is_resized or heads != self.heads:
            self.beginResetModel()
        self.fit, self.heads = fit, heads
        # Rows stay put under an editor, and where sorting them would hold up a drag.
        if is_reshaped or not (is_editing or (is_dragging and fit.n > _MOST_SORTED_LIVE)):
            self._sort(*sort, keep=not is_resized)
        if is_resized or stage.selection is not self._selection:
            self._selection, self.selected = stage.selection, np.zeros(fit.n, bool)
            self.selected[stage.selection] = True
        now = fit, self.order, self.selected, stage.scene.names
        if changed := any(old is not new for old, new in zip(before, now, strict=True)):
            self._texts.clear()
        if is_reshaped:
            self.endResetModel()
        return changed

    @property
    def keys(self) -> list[str]:
        return [key for key, _, _ in self.heads]

    def position_of(self, row: int) -> int:
        return int((self.order == row).argmax())

    def selected_in_order(self) -> Rows:
        return self.order[self.selected[self.order]]

    def text_at(self, position: int) -> RowText:
        if position not in self._texts:
            if len(self._texts) >= _MOST_KEPT:
                self._texts.clear()
            texts = row_texts(self.fit, self.order[position : position + _BLOCK], self.stage)
            self._texts.update(enumerate(texts, position))
        return self._texts[position]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.heads)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole or not index.isValid():
            return None
        return self.text_at(index.row()).cells.get(self.heads[index.column()][0], MISSING)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        key, symbol, hint = self.heads[section]
        arrow = ("▾ " if self._sort_in_use[1] else "▴ ") if key == self._sort_in_use[0] else ""
        return tr(hint) if role == Role.ToolTipRole else arrow + with_italics(tr(symbol))

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        key = self.heads[index.column()][0] if index.isValid() else ""
        # A machine's weights take in those of the classes.
        is_editable = key in EDITABLE and not (key == WEIGHT and self.stage.whole)
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def _sort(self, key: str, descending: bool, keep: bool) -> None:
        if key not in self.keys:
            key, descending = NUMBER, False
        self._sort_in_use = key, descending
        basis = self.fit.n if key == NUMBER else self.fit.points if key in EDITABLE else self.fit
        if basis is self.fit and not has_scores(self.fit):  # its numbers are yet to come
            self._sorted_for, self.order = None, self.order if keep else np.arange(self.fit.n)
        elif (key, descending, basis) != self._sorted_for:
            self._sorted_for, self.order = (key, descending, basis), sorted_rows(self.fit, key, descending)
