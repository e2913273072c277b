"""Asks which columns and classes to take from a table, and lets the user correct how it was read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QListWidget, QTableView, QWidget

from margin_gui.core.i18n import plural, tr
from margin_gui.core.points import MAX_CLASSES
from margin_gui.core.steps import Steps
from margin_gui.files.opening import Opened, Table
from margin_gui.files.tables.classes import LabelClass, case_twins, find_class
from margin_gui.files.tables.readers.decoding import ENCODING_TITLES
from margin_gui.files.tables.table import NO_LABEL, ImportChoices, NeedsChoice
from margin_gui.ui.dialogs.importing.import_preview import Cells, PointsPreview, Preview, previewing, with_own_weights
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.controls import (
    JobProgress,
    column,
    label,
    named,
    row,
    screen_room,
    scroll_area,
    set_items,
    show_or_hide,
)

Items = Sequence[tuple[str, object]]

_COLUMNS, _CLASSES = ("x", "y", "label"), ("positive", "negative")
_WIDEST_COLUMN = 180


class ClassList(QListWidget):
    """The values of the label column, each with a tick."""

    ticked = Signal(object)  # their names

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The classes to import"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._classes: list[LabelClass] = []
        self.itemChanged.connect(self._report)

    def show_classes(self, classes: list[LabelClass], chosen: tuple[str, ...] | None) -> None:
        """With no choice yet, all are ticked if Margin can take all, and else none."""
        self.blockSignals(True)
        if classes != self._classes:
            self._classes = classes
            self.clear()
            self.addItems([_with_size(value) for value in classes])
        usual = classes if len(classes) <= MAX_CLASSES else []
        ticked = usual if chosen is None else [find_class(classes, name) for name in chosen]
        for at, value in enumerate(classes):
            self.item(at).setCheckState(Qt.CheckState.Checked if value in ticked else Qt.CheckState.Unchecked)
        self.setFixedHeight(max(self.sizeHintForRow(0), 0) * min(len(classes), MAX_CLASSES) + 6)
        self.blockSignals(False)

    def _report(self) -> None:
        is_ticked = (self.item(at).checkState() == Qt.CheckState.Checked for at in range(self.count()))
        self.ticked.emit(tuple(value.name for value, tick in zip(self._classes, is_ticked, strict=True) if tick))


def _with_size(value: LabelClass) -> str:
    return f"{value.name}  ({value.size:,})"


class ImportDialog(QDialog):
    """Each box sets the field of ImportChoices that it is named after."""

    imported = Signal(object)  # the Opened table

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        name: str,
        read: Callable[[ImportChoices], Steps[Table]],
        choices: ImportChoices,
        need: NeedsChoice | None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import “{name}”", name=name.replace("[*]", "[*][*]")))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._store, self._worker, self._read = store, store.worker("import"), read
        self._table = need.table if need else None
        # Only a sheet that can be read brings the list of the others.
        self._choices = replace(choices, sheet=None) if self._table is None else choices
        if self._table:
            self._choices = with_own_weights(self._table, self._choices)
        self._listed: Table | None = None
        self._in_sight = "label"  # the box whose column the grid scrolls to
        self.opened: Opened | None = None
        self.boxes: dict[str, QComboBox] = {}
        self._build(need.question if need else tr("Choose the columns and the classes."))
        self.resize(screen_room(self).boundedTo(QSize(1000, 660)))
        self._show(Preview(self._choices))
        self._start_preview()

    def accept(self) -> None:
        if opened := self.opened:
            super().accept()
            self.imported.emit(opened)

    def done(self, result: int) -> None:
        self._worker.cancel()
        super().done(result)

    def _build(self, question: str) -> None:
        self._form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(5)
        self._add_group(tr("Columns"), x=tr("Across (x₁)"), y=tr("Up (x₂)"), label=tr("Label"), weight=tr("Weight"))
        self._classes_title = self._add_group(tr("Classes"), positive="● +1", negative="✕ −1", case=tr("Letter case"))
        self.classes = ClassList()
        self.classes.ticked.connect(self._tick)
        self._form.addRow(self.classes)
        self._reading = self._add_group(
            tr("Reading"),
            sheet=tr("Sheet"),
            encoding=tr("Encoding"),
            separator=tr("Separator"),
            decimal=tr("Decimal mark"),
            header=tr("First row"),
        )
        self._form.setRowVisible(self.boxes["sheet"], False)
        side = scroll_area(column(self._form, None, margins=(0, 0, 4, 0)))
        side.setFixedWidth(326)

        self._cells = Cells(self._store.stage.theme, self)
        self.grid = named(QTableView(wordWrap=False), tr("The table’s first rows"))
        self.grid.setTabKeyNavigation(False)
        self.grid.setModel(self._cells)
        self.grid.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.grid.verticalHeader().setDefaultSectionSize(22)
        self.grid.horizontalHeader().setResizeContentsPrecision(20)
        self.grid.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.grid.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        # A bar that came late would cover the column that was scrolled to.
        self.grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.points = PointsPreview(self._store)

        self.notes, self.problem, self.count = label(role="muted", wrap=True), label("", "trouble", True), label()
        self._progress = JobProgress(self._show_progress)
        self._worker.activity_changed.connect(self._show_progress)
        buttons = QDialogButtonBox()
        self.confirm = buttons.addButton(tr("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        shown = column(self.grid, self.points, self.notes, self.problem, spacing=8)
        shown.setStretchFactor(self.grid, 1)
        shown.setStretchFactor(self.points, 1)
        body = row(side, shown, spacing=18)
        footer = row(self.count, self._progress, None, buttons, spacing=12)
        layout = column(label(question, wrap=True), body, footer, spacing=12, stretch=body, margins=(16, 14, 16, 14))
        self.setLayout(layout)

    def _add_group(self, heading: str, **titles: str) -> QWidget:
        title = label(heading, "heading")
        title.setContentsMargins(0, 10 if self.boxes else 0, 0, 0)
        self._form.addRow(title)
        for field, text in titles.items():
            box = self.boxes[field] = named(QComboBox(minimumContentsLength=8), text)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(partial(self._choose, field))
            self._form.addRow(text, box)
        return title

    def _choose(self, field: str, position: int) -> None:
        value, old = self.boxes[field].itemData(position), getattr(self._choices, field)
        changes: dict[str, Any] = {field: value}
        peers = _COLUMNS if field in _COLUMNS else _CLASSES if field in _CLASSES else ()
        # Taking what another box holds swaps the two.
        changes |= {
            peer: old or None for peer in peers if peer != field and value and getattr(self._choices, peer) == value
        }
        self._in_sight = field if field in _COLUMNS else "label"
        if not (peers or field == "weight") or (field in _COLUMNS and self._table and self._table.depends_on_label):
            self._table = None
        if field in ("sheet", "separator", "header"):
            changes |= dict.fromkeys((*_COLUMNS, "weight", "classes"))
        if field == "case" or changes.get("label", self._choices.label) != self._choices.label:
            changes |= dict.fromkeys((*_CLASSES, "classes"))
        if field == "positive":
            changes |= {"classes": None} if value else dict.fromkeys(_CLASSES)
        self._choices = replace(self._choices, **changes)
        self._start_preview()

    def _tick(self, names: tuple[str, ...]) -> None:
        self._choices = replace(self._choices, classes=names)
        self._start_preview()

    def _start_preview(self) -> None:
        self.opened = None
        self.confirm.setEnabled(False)
        steps = previewing(self._read, self._table, self._choices)
        self._worker.submit(Job(tr("Reading…"), steps, self._show, self._store.complain, self.reject))

    def _show_progress(self) -> None:
        self._progress.show_job(job := self._worker.job)
        if job and job.is_long:
            self.count.setText(job.title)

    def _show(self, preview: Preview) -> None:
        self._choices, self.opened, table = preview.choices, preview.opened, preview.table
        if table is not None:
            self._table = table
        self._fill_boxes(preview)
        titles = zip(_COLUMNS, ("x₁", "x₂", tr("label")), strict=True)
        roles = {self.boxes[field].currentIndex(): title for field, title in titles}
        self._cells.show_table(table, {self.boxes["weight"].currentIndex() - 1: tr("weight")} | roles)
        if table is not self._listed:
            self._listed = table
            self.grid.resizeColumnsToContents()
        self.grid.scrollTo(self._cells.index(max(self.grid.rowAt(0), 0), self.boxes[self._in_sight].currentIndex()))
        self.points.show_sample(preview.sample)
        show_or_hide(self.notes, " ".join(self.opened.notes) if self.opened else "")
        show_or_hide(self.problem, preview.problem)
        size = len(self.opened.document.scene.points) if self.opened else 0
        self.count.setText(plural("{n} point", "{n} points", size) if size else "")
        self.confirm.setEnabled(self.opened is not None)

    def _fill_boxes(self, preview: Preview) -> None:
        table = preview.table
        columns = [(table.title(i), table.reference(i)) for i in range(len(table.columns))] if table else []
        separators = {",": tr("Comma"), ";": tr("Semicolon"), "\t": tr("Tab"), " ": tr("Spaces"), "|": tr("Bar")}
        for field in _COLUMNS:
            self._fill(field, [*columns, (tr("None: no labels"), NO_LABEL)] if field == "label" and table else columns)
        self._fill("weight", [(tr("None"), None), *columns])
        self._fill_classes(preview.classes)
        self._fill_automatic("encoding", ENCODING_TITLES, table.encoding if table else "")
        self._fill_automatic("separator", separators, table.separator if table else "")
        self._fill_automatic("decimal", {".": tr("Point (1.5)"), ",": tr("Comma (1,5)")})
        self._fill_automatic("header", {True: tr("Column names"), False: tr("Data")})
        self._fill_case(preview)
        if table:
            self._fill("sheet", [(sheet, sheet) for sheet in table.sheets])
            self.boxes["sheet"].setCurrentText(table.sheet)
            is_split = bool(table.separator) or self._choices.separator is not None
            for field, applies in (("sheet", table.sheets), ("encoding", table.encoding), ("separator", is_split)):
                self._form.setRowVisible(self.boxes[field], bool(applies))
            for field in ("decimal", "header"):
                self._form.setRowVisible(self.boxes[field], not table.is_typed)
            self._reading.setVisible(bool(table.sheets or table.encoding))

    def _fill_classes(self, classes: list[LabelClass]) -> None:
        """Of more than two, either the ticked ones are kept apart, or one is +1."""
        items: Items = [(_with_size(value), value.name) for value in classes]
        is_many = len(classes) > 2
        self._fill("positive", [(tr("None: use the ticked classes"), None), *items] if is_many else items)
        self._fill("negative", [(tr("All the rest"), None), *items] if is_many else items)
        has_ticks = is_many and self._choices.positive is None
        self.classes.show_classes(classes if has_ticks else [], self._choices.classes)
        self._form.setRowVisible(self.classes, has_ticks)
        has_labels = self._choices.label != NO_LABEL
        self._form.setRowVisible(self.boxes["negative"], has_labels and not has_ticks)
        for part in (self._classes_title, self.boxes["positive"]):
            self._form.setRowVisible(part, has_labels)

    def _fill_case(self, preview: Preview) -> None:
        """The box shows only where letter case can matter."""
        has_twins = bool(case_twins(preview.classes))
        has_merged = preview.table is not None and any(column.merged for column in preview.table.columns)
        self.boxes["case"].setPlaceholderText(tr("Please choose") if has_twins else tr("Automatic"))
        self._fill("case", [(tr("Matters (aa ≠ AA)"), True), (tr("Ignored (aa = AA)"), False)])
        self._form.setRowVisible(self.boxes["case"], has_twins or has_merged or self._choices.case is not None)

    def _fill_automatic(self, field: str, titles: dict[Any, str], found: str = "") -> None:
        chosen = getattr(self._choices, field)
        automatic = tr("Automatic")
        if found and chosen is None:
            automatic = tr("Automatic: {found}", found=titles.get(found, found))
        items: list[tuple[str, object]] = [(automatic, None), *((title, value) for value, title in titles.items())]
        self._fill(field, items if chosen is None or chosen in titles else [*items, (chosen, chosen)])

    def _fill(self, field: str, items: Items) -> None:
        box, chosen = self.boxes[field], getattr(self._choices, field)
        set_items(box, items)
        box.setCurrentIndex(next((i for i, (_, value) in enumerate(items) if value == chosen), -1))
