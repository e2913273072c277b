"""Builds the menus and the toolbar from the command tables, and keeps their states true."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import TypeAlias

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QToolBar, QToolButton, QWidget

from margin_gui.core.errors import excerpt
from margin_gui.core.i18n import tr
from margin_gui.core.points import MAX_CLASSES
from margin_gui.figures.marks.theme import Theme
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool, button_order
from margin_gui.ui.widgets import devices, icons
from margin_gui.ui.widgets.sliders import Slider

CLASS_TOOLS = tuple(f"class-{place + 1}" for place in range(MAX_CLASSES))
_TOOLS = ("spray", "select", "erase", "probe", "note")
_WITH_ICONS = (*_TOOLS, "add-class", "undo", "redo")
_NAME_WIDTHS = (130, 90, 72, 64, 56, 50, 44, 38, 30)  # pixels, tried in turn
_MOST_BESIDE_COPY = 4  # classes
_SPRAY_RADII = (12, 120)
Keys = QKeySequence.StandardKey
Role = QAction.MenuRole


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    run: Callable[[], object]
    keys: Sequence[str | QKeySequence.StandardKey] = ()  # a standard key is each platform's own
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    mac_keys: Sequence[str | QKeySequence.StandardKey] = ()  # on macOS, in place of `keys`
    # Left to itself, macOS goes by a title's first word, and would take 退出挑战 (Leave the challenge) for Quit.
    role: QAction.MenuRole = Role.NoRole
    # Its title on macOS, where the system's file dialogs need commands named exactly Cut, Copy, Paste and Select all.
    editing_title: str = ""


@dataclass(frozen=True)
class Menu:
    title: str
    items: Sequence[Item] = ()
    fill: Callable[[QMenu], None] | None = None  # for a menu that is made anew each time it opens


Item: TypeAlias = Command | Menu | None  # None is a separator


class Toolbar(QToolBar):
    """Short of room, it drops the words beside some icons.

    Then it puts the classes' names under theirs and shortens them.
    """

    def __init__(self) -> None:
        super().__init__(tr("Tools"), movable=False, iconSize=QSize(icons.SIZE, icons.SIZE))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        self.shortenable: list[list[QAction]] = []  # in groups, the first to lose its words first
        self.class_names: dict[QAction, str] = {}

    def magnify(self, zoom: float) -> None:
        self.setIconSize(QSize(icons.SIZE, icons.SIZE) * zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.fit()

    def fit(self) -> None:
        beside, classes = Qt.ToolButtonStyle.ToolButtonTextBesideIcon, list(self.class_names)
        self._name_classes(_NAME_WIDTHS[0])
        for group in (*self.shortenable, classes):
            self.show_as(group, beside)
        for group in self.shortenable:
            if self._overflows():
                self.show_as(group, Qt.ToolButtonStyle.ToolButtonIconOnly)
        if len(classes) > 2 and self._overflows():
            self.show_as(classes, Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        for width in _NAME_WIDTHS[1:]:
            if self._overflows():
                self._name_classes(width)

    def _overflows(self) -> bool:
        return self.sizeHint().width() > self.width()

    def _name_classes(self, width: int) -> None:
        room = width * self.iconSize().width() // icons.SIZE
        for action, name in self.class_names.items():
            shown = self.widgetForAction(action).fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
            action.setIconText(shown.replace("&", "&&"))

    def show_as(self, actions: list[QAction], style: Qt.ToolButtonStyle) -> None:
        for button in map(self.widgetForAction, actions):
            if isinstance(button, QToolButton):
                button.setToolButtonStyle(style)


class Menus(QObject):
    """`keys_to` holds the actions too, so that their keys work while presenting, without the menu bar."""

    def __init__(self, store: Store, menus: Sequence[Menu], keys_to: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.actions: dict[str, QAction] = {}
        self._commands: list[Command] = []
        self._theme: Theme | None = None
        self._classes: tuple[object, ...] = ()
        self.menu_bar = QMenuBar()
        self._fill(self.menu_bar, menus)
        keys_to.addActions(list(self.actions.values()))
        self.toolbar = self._toolbar()
        self._store.changed.connect(self._refresh_unless_dragging)
        store.stage_replaced.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for command in self._commands:
            action = self.actions[command.id]
            if command.enabled:
                action.setEnabled(bool(command.enabled()))
            if command.checked:
                action.setChecked(bool(command.checked()))
        tools, (smallest, largest) = self._store.tools, _SPRAY_RADII
        if self._radius_action.isVisible() != (tools.tool is Tool.SPRAY):
            self._radius_action.setVisible(tools.tool is Tool.SPRAY)
            self.toolbar.fit()
        self.radius.show_share((tools.spray_radius - smallest) / (largest - smallest))
        if self._theme is not self._store.stage.theme:
            self._theme = self._store.stage.theme
            for name in _WITH_ICONS:
                self.actions[name].setIcon(icons.icon(name, self._theme))
        if self._classes != (
            classes := (self._store.scene.class_names, self._store.stage.model.uses_labels, self._theme)
        ):
            self._classes = classes
            self._show_classes()

    def _show_classes(self) -> None:
        scene, bar = self._store.scene, self.toolbar
        order, is_many = button_order(scene.points), scene.points.has_many_classes
        names = [" ".join(name.split()) for name in scene.class_names] if is_many else ["−1", "+1"]
        if not (has_labels := self._store.stage.model.uses_labels):
            order, names = [1], ["", tr("Point")]  # such a model draws every point as a circle
        bar.class_names = {}
        for place, id in enumerate(CLASS_TOOLS):
            action = self.actions[id]
            action.setVisible(place < len(order))
            if place < len(order):
                name = bar.class_names[action] = names[order[place]]
                title = tr("Add {name}", name=excerpt(name, 40)) if has_labels else tr("Add a point")
                key = devices.key_name(action.shortcut())
                action.setText(title.replace("&", "&&"))
                action.setToolTip(f"<nobr>{escape(title)} ({key})</nobr>")
                action.setIcon(icons.class_icon(order[place], self._store.stage.theme))
        self.actions["add-class"].setVisible(has_labels and len(order) < MAX_CLASSES)
        # Copying has its key and its menu, and leaves its room to the names.
        bar.removeAction(self.actions["copy-image"])
        if len(order) <= _MOST_BESIDE_COPY:
            bar.insertAction(self.actions["export"], self.actions["copy-image"])
        bar.fit()

    def _refresh_unless_dragging(self) -> None:
        if not self._store.is_dragging:
            self.refresh()

    def _fill(self, menu: QMenu | QMenuBar, items: Sequence[Item]) -> None:
        for item in items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Menu):
                submenu = QMenu(item.title, menu)
                submenu.menuAction().setMenuRole(Role.NoRole)
                menu.addMenu(submenu)
                submenu.aboutToShow.connect(self.refresh)
                self._fill(submenu, item.items)
                if item.fill:
                    submenu.aboutToShow.connect(partial(_refill, submenu, item.fill))
            else:
                menu.addAction(self._action(item))

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self, checkable=command.checked is not None, iconVisibleInMenu=False)
        action.setObjectName(command.id)
        action.setMenuRole(command.role)
        if devices.IS_MAC and command.editing_title:
            action.setIconText(command.title)
            action.setText(command.editing_title)
            action.setMenuRole(Role.TextHeuristicRole)  # Qt has no other way to give these roles
        keys: list[QKeySequence] = []
        for key in command.mac_keys if devices.IS_MAC and command.mac_keys else command.keys:
            # One key bound twice is ambiguous to Qt, and then does nothing.
            found = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            keys += [sequence for sequence in found if sequence not in keys]
        action.setShortcuts(keys)
        if keys:
            action.setToolTip(f"{action.iconText()} ({devices.key_name(keys[0])})")
        action.triggered.connect(lambda: self._run(command))
        self.actions[command.id] = action
        self._commands.append(command)
        return action

    def _run(self, command: Command) -> None:
        if self._store.is_writing:  # the command is to see the words that have been typed
            self._store.commit()
        if command.enabled is None or command.enabled():  # the menus do not follow a drag
            self._store.attempt(command.run)
        self.refresh()  # Qt has toggled a checkable action, whether or not anything changed

    def _toolbar(self) -> Toolbar:
        bar = Toolbar()
        bar.addActions([self.actions[id] for id in (*CLASS_TOOLS, "add-class", *_TOOLS)])
        bar.show_as([self.actions["add-class"]], Qt.ToolButtonStyle.ToolButtonIconOnly)
        for id in (*CLASS_TOOLS, "add-class"):
            bar.widgetForAction(self.actions[id]).setProperty("role", "class")
        bar.addSeparator()
        bar.addActions([self.actions["undo"], self.actions["redo"]])
        bar.addSeparator()
        self.radius = Slider(tr("Spray radius"))
        self.radius.setToolTip(tr("Spray radius"))
        self.radius.setFixedWidth(90)
        self.radius.moved.connect(self._set_radius)
        self._radius_action = bar.addWidget(self.radius)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(spacer)
        bar.addActions([self.actions[id] for id in ("examples", "present", "copy-image", "export")])
        bar.shortenable = [[self.actions[id] for id in ids] for ids in (("undo", "redo"), _TOOLS)]
        return bar

    def _set_radius(self, share: float) -> None:
        smallest, largest = _SPRAY_RADII
        self._store.set_tools(spray_radius=smallest + share * (largest - smallest))


def _refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    menu.clear()
    fill(menu)
    for action in menu.actions():
        action.setMenuRole(Role.NoRole)
