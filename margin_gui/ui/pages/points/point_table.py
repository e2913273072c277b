"""The Points table's view. The store holds the selection: Qt's own takes minutes over many scattered rows."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import MISSING, short
from margin_gui.explain.table_cells import LABELS, NUMBER, RowText, copied, in_full, with_cell
from margin_gui.figures.marks.primitives import Stroke
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.stage import Stage
from margin_gui.render.shapes import pen
from margin_gui.render.text import fonts
from margin_gui.ui.pages.points.point_rows import Index, PointRows
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.style import FONT_SIZE

_UNSORTED = (NUMBER, False)
_ROW_HEIGHT = 23
_LABEL_WIDTH, _NUMBER_WIDTH = 30, 58
_LONGEST_NAME = 80
_PADDING = 5
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MARGINS = ("functional_margin", "geometric_margin")
_HEADER_STYLE = """
QHeaderView::section { background: palette(window); border: none; border-bottom: 1px solid palette(mid);
    padding: 0 4px; }
"""
Modifier = Qt.KeyboardModifier


class PointTable(QTableView):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store, self.rows = store, PointRows(self)
        self._anchor = 0  # the row from which Shift extends the selection
        self._seen = NO_ROWS  # the selection that was last brought into sight
        self._theme, self._names = store.stage.theme, store.scene.names
        self._base: Rows | None = None  # while the mouse is down: what stays selected beside its sweep
        self._cells = _Cells(self)
        self.setAccessibleName(tr("The points"))
        self.setModel(self.rows)
        self.setItemDelegate(self._cells)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # else the page scrolls too
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(_LABEL_WIDTH)
        header.setHighlightSections(False)
        header.setDefaultAlignment(_RIGHT)
        header.setToolTip(tr("Click a heading to sort, or press S in its column."))
        header.sectionPressed.disconnect()  # from Qt's choosing of a whole column
        header.sectionClicked.connect(self._sort_by)
        self.rows.modelReset.connect(self._share_width)
        self.magnify(1.0)

    def magnify(self, zoom: float) -> None:
        self.zoom, self.type_size = zoom, round(FONT_SIZE * zoom)
        self.verticalHeader().setDefaultSectionSize(round(_ROW_HEIGHT * zoom))
        header = self.horizontalHeader()
        font = f"font-size: {round(16 * zoom)}px; font-family: {fonts.maths_families()}"
        header.setStyleSheet(f"{_HEADER_STYLE} QHeaderView {{ {font}; }}")
        header.setFixedHeight(round((_ROW_HEIGHT + 3) * zoom))
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self._cells.paint_rows(painter)

    def follow(self, stage: Stage) -> None:
        rows, current, order = self.rows, self.currentIndex(), self.rows.order
        row, column = (int(order[current.row()]), current.column()) if current.isValid() else (None, 1)
        sort = self.store.last_used.sort or _UNSORTED
        is_editing = self.state() == self.State.EditingState
        if rows.follow(stage, sort, self.store.is_dragging, is_editing) or stage.theme is not self._theme:
            self._theme = stage.theme
            self.viewport().update()
            self.horizontalHeader().viewport().update()
        if stage.scene.names is not self._names:
            self._names = stage.scene.names
            self._share_width()
        column = min(column, len(rows.heads) - 1)
        if stage.selection is not self._seen and rows.selected.any() and not is_editing:
            if row is None or row >= len(rows.order) or not rows.selected[row]:
                row = self._anchor = int(rows.selected_in_order()[0])
            self.setCurrentIndex(rows.index(rows.position_of(row), column))
            self.scrollTo(self.currentIndex())
        if row is not None and len(rows.order) and (rows.order is not order or not self.currentIndex().isValid()):
            self.setCurrentIndex(rows.index(rows.position_of(min(row, len(rows.order) - 1)), column))
        self._seen = stage.selection

    @property
    def _listed(self) -> Stage:
        """The stage whose points are the rows: the selected machine's, if there is one."""
        return self.store.stage.two_class or self.store.stage

    def copy(self) -> None:
        """The selected rows, or else all."""
        rows = self.rows.selected_in_order()
        rows = rows if len(rows) else self.rows.order
        done = partial(_to_clipboard, self.store, len(rows))
        self.store.worker("copy").submit(Job(tr("Copying…"), copied(self.rows.fit, rows), done, self.store.complain))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._wants(event):
            event.accept()  # ahead of the window, where a digit picks a tool and Copy takes the picture
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif self._sorts(event):
            self._sort_by(max(before.column(), 0))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() != self.State.EditingState and self._is_editable(before):
                self.edit(before)
        elif event.key() == Qt.Key.Key_Space:
            self._choose(before.row(), event.modifiers())
        else:
            super().keyPressEvent(event)
            self.scrollTo(self.currentIndex())
            if self.currentIndex().row() != before.row():
                self._choose(self.currentIndex().row(), event.modifiers() & Modifier.ShiftModifier)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            position = self.rowAt(round(event.position().y()))
            self._choose(position, event.modifiers())
            kept = self._listed.selection if event.modifiers() & Modifier.ControlModifier else NO_ROWS
            self._base = kept if position >= 0 else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._base is None or not event.buttons() & Qt.MouseButton.LeftButton or not len(self.rows.order):
            return
        top = self.rowAt(0)
        position = top + round(event.position().y() - self.rowViewportPosition(top)) // self.rowHeight(0)
        index = self.rows.index(min(max(position, 0), len(self.rows.order) - 1), max(self.currentIndex().column(), 0))
        if index.row() != self.currentIndex().row():
            self.setCurrentIndex(index)
            self.scrollTo(index)
            self._select(np.concatenate([self._base, self._from_anchor(index.row())]))

    def _wants(self, event: QKeyEvent) -> bool:
        starts_number = event.text() in set("0123456789+-−.") and self._is_editable(self.currentIndex())
        starts_number = starts_number and not event.modifiers() & Modifier.ControlModifier
        return starts_number or self._sorts(event) or event.matches(QKeySequence.StandardKey.Copy)

    @staticmethod
    def _sorts(event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_S and event.modifiers() == Modifier.NoModifier

    def _is_editable(self, index: QModelIndex) -> bool:
        return bool(self.rows.flags(index) & Qt.ItemFlag.ItemIsEditable)

    def _choose(self, position: int, modifiers: Qt.KeyboardModifier) -> None:
        if position < 0:
            self._select(NO_ROWS)
        elif modifiers & Modifier.ShiftModifier:
            self._select(self._from_anchor(position))
        else:
            self._anchor = int(self.rows.order[position])
            kept = self._listed.selection if modifiers & Modifier.ControlModifier else NO_ROWS
            self._select(kept[kept != self._anchor] if self._anchor in kept else np.append(kept, self._anchor))

    def _from_anchor(self, position: int) -> Rows:
        first, last = sorted((self.rows.position_of(self._anchor), position))
        return self.rows.order[first : last + 1]

    def _select(self, rows: Rows) -> None:
        listed = self._listed
        self.store.select(listed.whole_rows(rows[rows < len(listed.scene.points)]))  # the table can be a frame behind
        self._seen = self.store.stage.selection

    def _sort_by(self, column: int) -> None:
        key = self.rows.keys[column]
        self.store.set_last_used(sort=(key, (self.store.last_used.sort or _UNSORTED) == (key, False)))
        self.scrollToTop()

    def _label_width(self) -> float:
        scene = self.rows.stage.scene
        names = scene.class_names if scene.points.has_many_classes else ()
        widths = [fonts.measure_text(name, self.type_size, False) + 2 * _PADDING * self.zoom for name in names]
        return min(max([_LABEL_WIDTH * self.zoom, *widths]), _LONGEST_NAME * self.zoom)

    def _share_width(self) -> None:
        """A loss that is the slack is not shown twice."""
        keys, header = self.rows.keys, self.horizontalHeader()
        if not keys:
            return
        longest = "0" * max(len(str(len(self.rows.order))), 2)
        fixed = {
            NUMBER: fonts.measure_text(f"({longest})", self.type_size, False) + 2 * _PADDING * self.zoom,
            **dict.fromkeys(LABELS, self._label_width()),
            **{key: _LABEL_WIDTH * self.zoom for key in keys if key.startswith("votes")},
        }
        shown = [key for key in keys if key != "loss" or "slack" not in keys]
        needed = sum(fixed.get(key, _NUMBER_WIDTH * self.zoom) for key in shown)
        if self.rows.fit.points.has_many_classes and needed > self.viewport().width():
            fixed = dict.fromkeys(keys, _NUMBER_WIDTH * self.zoom) | fixed  # it scrolls sideways
        for column, key in enumerate(keys):
            self.setColumnHidden(column, key not in shown)
            header.setSectionResizeMode(column, header.ResizeMode.Fixed if key in fixed else header.ResizeMode.Stretch)
            if key in fixed:
                header.resizeSection(column, math.ceil(fixed[key]))


class _Cells(QStyledItemDelegate):
    """Paints all the cells in sight at once, where Qt's view would ask the model and the style about each."""

    def __init__(self, table: PointTable) -> None:
        super().__init__(table)
        self._table, self._store, self._rows = table, table.store, table.rows

    def paint_rows(self, painter: QPainter) -> None:
        table, rows, theme = self._table, self._rows, self._rows.stage.theme
        header, height, first = table.horizontalHeader(), table.rowHeight(0), max(table.rowAt(0), 0)
        columns = [(key, header.sectionViewportPosition(i), header.sectionSize(i)) for i, key in enumerate(rows.keys)]
        columns = [(key, left, width) for key, left, width in columns if width and -width < left < table.width()]
        tops = range(table.rowViewportPosition(first), table.viewport().height(), height or 1)
        for position, top in zip(range(first, len(rows.order)), tops, strict=False):
            painter.setFont(fonts.font(table.type_size))
            if (is_selected := rows.selected[rows.order[position]]) or position % 2:
                shade = faded(theme.accent, 0.22) if is_selected else faded(theme.ink, 0.04)
                painter.fillRect(-header.offset(), top, header.length(), height, QColor(shade))
            row = rows.text_at(position)
            for key, left, width in columns:
                self._paint_cell(painter, row, key, QRect(left, top, width, height))
        if table.hasFocus() and table.currentIndex().isValid():
            painter.setPen(QColor(theme.accent))
            painter.drawRect(table.visualRect(table.currentIndex()).adjusted(0, 0, -1, -1))

    def _paint_cell(self, painter: QPainter, row: RowText, key: str, area: QRect) -> None:
        theme = self._rows.stage.theme
        is_marked = row.smallest and key in _MARGINS
        colour = theme.muted if row.held_out or key == NUMBER else theme.measure if is_marked else theme.ink
        if key in LABELS and key in row.values:
            label = row.values[key]
            colour = theme.classes[int(label)] if self._rows.fit.points.has_many_classes else theme.of_class(label)
        painter.setPen(pen(Stroke(colour)))
        size = self._table.type_size
        if row.smallest:
            painter.setFont(fonts.font(size, is_marked))
        text = row.cells.get(key, MISSING)
        if key == NUMBER and row.held_out:
            text = f"({text})"
        room = area.width() - _PADDING - 2
        if key in LABELS and self._rows.fit.points.has_many_classes:
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        elif key in row.values and fonts.measure_text(text, size, is_marked) > room:  # cut digits would mislead
            shorter = [short(row.values[key], digits) for digits in (5, 4, 3, 2, 1)]
            last_resort = "≈0" if abs(row.values[key]) < 0.01 else "…"
            text = next((each for each in shorter if fonts.measure_text(each, size, is_marked) <= room), last_resort)
        painter.drawText(area.adjusted(0, 0, -_PADDING, 0), _RIGHT, text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=200)
        editor.setAlignment(_RIGHT)
        editor.setStyleSheet("padding: 0 4px; border-radius: 0")
        editor.setAccessibleName(self._rows.heads[index.column()][1])
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        """Wider than its cell where the number in full needs that."""
        area = option.rect
        needed = fonts.measure_text(self._full_text(index), self._table.type_size, False) + 2 * _PADDING
        editor.setGeometry(area.adjusted(0, 0, max(round(needed) - area.width(), 0), 0))

    def _full_text(self, index: Index) -> str:
        row, key = self._rows.text_at(index.row()), self._rows.keys[index.column()]
        return row.cells[key] if key == "y" and self._rows.fit.points.has_many_classes else in_full(row.values[key])

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        editor.setText(self._full_text(index))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        stage, key = self._store.stage, self._rows.keys[index.column()]
        listed = stage.two_class or stage
        is_current = len(self._rows.order) == len(listed.scene.points)
        if isinstance(editor, QLineEdit) and editor.isModified() and is_current:
            text, row = editor.text(), int(listed.whole_rows(self._rows.order)[index.row()])
            editor.setModified(False)
            self._store.edit(lambda scene: with_cell(scene, row, key, text, stage.machine))


def _to_clipboard(store: Store, count: int, text: str) -> None:
    QGuiApplication.clipboard().setText(text)
    store.announce(plural("Copied {n} row.", "Copied {n} rows.", count))
