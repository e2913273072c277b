"""What the choices so far would give: worked out off the GUI thread, and shown as cells and as a picture."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document, ModelChoice, Scene, View
from margin_gui.core.steps import Steps
from margin_gui.figures.canvas.picture import picture
from margin_gui.figures.marks.primitives import Figure
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.marks.viewport import framed
from margin_gui.figures.stage import Pointer, Stage
from margin_gui.files.opening import Opened, Table, open_table
from margin_gui.files.tables.classes import LabelClass
from margin_gui.files.tables.column_roles import suggest_choices
from margin_gui.files.tables.table import ImportChoices, NeedsChoice
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.state.store import Store

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_WITHOUT_LABELS = ModelChoice("one-class")  # so that the points look alike
_ROOT = QModelIndex()
_MOST_DRAWN = 20_000
_MOST_LISTED = 1000
_OWN_WEIGHTS = "point_weight"


@dataclass(frozen=True)
class Preview:
    choices: ImportChoices
    table: Table | None = None
    classes: list[LabelClass] = field(default_factory=list)
    opened: Opened | None = None
    sample: Document = field(default_factory=lambda: Document(Scene()))
    problem: str = ""


def previewing(
    read: Callable[[ImportChoices], Steps[Table]], table: Table | None, choices: ImportChoices
) -> Steps[Preview]:
    """Reads the table first, if there is none."""
    preview = Preview(choices)
    try:
        if table is None:
            table = yield from read(choices)
            choices = with_own_weights(table, choices)
        choices, classes = suggest_choices(table, choices)
        preview = Preview(choices, table, classes)
        yield None
        opened = open_table(table, choices)
    except InputError as error:
        # The rest of a NeedsChoice speaks of the command line's flags.
        return replace(preview, problem=error.question if isinstance(error, NeedsChoice) else str(error))
    scene = opened.document.scene
    scene = scene if opened.has_labels else replace(scene, choice=_WITHOUT_LABELS)
    view = framed(View(), scene.points)
    if len(scene.points) > _MOST_DRAWN:
        rows = np.random.default_rng(0).choice(len(scene.points), _MOST_DRAWN, replace=False)
        scene = replace(scene, points=scene.points.take(rows), alpha=None, notes=())
    return replace(preview, opened=opened, sample=Document(scene, view))


def with_own_weights(table: Table, choices: ImportChoices) -> ImportChoices:
    """Rows that Margin copied or exported bring their weights back. A column called "weight" may be a coordinate."""
    is_there = any(column.name == _OWN_WEIGHTS for column in table.columns)
    return replace(choices, weight=_OWN_WEIGHTS) if is_there and choices.weight is None else choices


class PointsPreview(FigureView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setAccessibleName(tr("Preview of the points"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(340, 220)
        self._sample = Document(Scene())

    def show_sample(self, sample: Document) -> None:
        self._sample = sample
        self.schedule_redraw()

    def draw(self, width: float, height: float) -> Figure:
        stage = Stage(self._sample.scene, self._sample.view, theme=self.store.stage.theme, pointer=Pointer())
        return picture(stage, width, height)


class Cells(QAbstractTableModel):
    """The first rows, numbered by their lines in the file, with the chosen columns marked."""

    def __init__(self, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self._theme = theme
        self._table: Table | None = None
        self._roles: dict[int, str] = {}

    def show_table(self, table: Table | None, roles: dict[int, str]) -> None:
        self.beginResetModel()
        self._table, self._roles = table, roles
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return min(len(self._table), _MOST_LISTED) if self._table else 0

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._table.columns) if self._table else 0

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        assert self._table
        column, is_chosen = self._table.columns[index.column()], index.column() in self._roles
        if role == Role.DisplayRole:
            return column.cell(index.row())
        if role == Role.TextAlignmentRole and column.is_numeric:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.BackgroundRole and is_chosen:
            return QColor(faded(self._theme.accent, 0.12))
        return QColor(self._theme.muted) if role == Role.ForegroundRole and not is_chosen else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole or not self._table:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._table.lines[section])
        return f"{self._table.title(section)}\n{self._roles.get(section, '')}"
