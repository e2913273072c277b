"""The commands for classes and weights, which the Edit and Data menus and the toolbar share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from margin_gui.core import edits
from margin_gui.core.errors import excerpt
from margin_gui.core.i18n import plural, tr
from margin_gui.core.points import MAX_CLASSES
from margin_gui.ui.actions.menus import CLASS_TOOLS, Command, Item, Menu, Menus
from margin_gui.ui.dialogs.forms import ClassWeightsDialog, NamesDialog, WeightDialog
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool, button_order
from margin_gui.ui.widgets.icons import class_icon


def class_tools(store: Store) -> list[Command]:
    """One for each place on the toolbar. `Menus` names those that the scene has a class for, and hides the others."""

    def at(place: int) -> Command:
        def is_in_hand() -> bool:
            points = store.scene.points
            held = button_order(points).index(store.tools.class_in_hand(points)) if store.stage.model.uses_labels else 0
            return store.tools.tool is Tool.ADD and held == place

        keys = [f"{place + 1}"] * (place < 2) + [f"Alt+{place + 1}"]  # 3 to 7 choose the other tools
        return Command(
            CLASS_TOOLS[place],
            "",
            lambda: _take(store, button_order(store.scene.points)[place]),
            keys,
            enabled=lambda: place < store.scene.points.class_count,
            checked=is_in_hand,
        )

    def take_next() -> None:
        """The spray stays in hand, so that it can change its class."""
        tool = Tool.SPRAY if store.tools.tool is Tool.SPRAY else Tool.ADD
        store.set_tools(tool=tool, class_number=store.tools.class_in_hand(store.scene.points, other=True))

    return [*map(at, range(MAX_CLASSES)), Command("next-class", tr("Next class"), take_next, ["K"])]


def selection_commands(store: Store, parent: QWidget) -> list[Item]:
    def has_selection() -> bool:
        return len(store.stage.selection) > 0 and not store.is_locked

    def relabel(number: int) -> None:
        store.edit(lambda scene: edits.relabel(scene, store.stage.selection, scene.points.labels[number]))

    return [
        Menu(tr("Move to class"), fill=partial(_list_classes, store, relabel, has_selection)),
        Command("weight", tr("Set the weight…"), lambda: WeightDialog(store, parent).open(), ["W"], has_selection),
    ]


def class_commands(store: Store, parent: QWidget) -> list[Item]:
    def add() -> None:
        store.edit(edits.add_class)
        if store.scene.points.has_many_classes:  # a lesson may have refused
            _take(store, store.scene.points.class_count - 1)

    def can_add() -> bool:
        return not store.is_locked and store.scene.points.class_count < MAX_CLASSES

    def ask_weights() -> None:
        ClassWeightsDialog(store, parent).open()

    return [
        Command("add-class", tr("Add a class"), add, ["Shift+K"], can_add),
        Menu(
            tr("Remove a class"),
            fill=partial(_list_classes, store, partial(_remove, store), partial(_can_remove, store)),
        ),
        Command("class-weights", tr("Class weights…"), ask_weights, enabled=lambda: not store.is_locked),
    ]


def add_button_menus(store: Store, menus: Menus) -> None:
    """A right-click on a class's button offers what can be done with that class."""

    def pop_up(button: QWidget, place: int, at: QPoint) -> None:
        if not store.stage.model.uses_labels:
            return
        number, menu = button_order(store.scene.points)[place], QMenu(button)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rename = menu.addAction(tr("Rename…"), lambda: NamesDialog(store, button.window(), number).open())
        rename.setEnabled(not store.is_locked)
        menu.addAction(menus.actions["class-weights"])
        menu.addAction(tr("Remove this class"), lambda: _remove(store, number)).setEnabled(_can_remove(store))
        menu.popup(button.mapToGlobal(at))

    for place, id in enumerate(CLASS_TOOLS):
        button = menus.toolbar.widgetForAction(menus.actions[id])
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.customContextMenuRequested.connect(partial(pop_up, button, place))


def _take(store: Store, number: int) -> None:
    store.set_tools(tool=Tool.ADD, class_number=number)


def _can_remove(store: Store) -> bool:
    return store.scene.points.has_many_classes and not store.is_locked


def _remove(store: Store, number: int) -> None:
    before = store.scene
    store.edit(partial(edits.remove_class, number=number))
    if store.scene is not before:
        store.choose_machine(None)  # the classes have new numbers
        if lost := len(before.points) - len(store.scene.points):
            name = excerpt(before.class_names[number], 20)
            store.announce(
                plural("Removed “{name}” and its {n} point.", "Removed “{name}” and its {n} points.", lost, name=name)
            )


def _list_classes(store: Store, act: Callable[[int], None], enabled: Callable[[], bool], menu: QMenu) -> None:
    for number in button_order(store.scene.points):
        name = excerpt(store.scene.class_names[number], 40).replace("&", "&&")
        action = menu.addAction(class_icon(number, store.stage.theme), name)
        action.triggered.connect(lambda _=False, number=number: act(number))
        action.setEnabled(enabled())
