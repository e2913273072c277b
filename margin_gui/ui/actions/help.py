"""The Help menu."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from margin_gui.core.i18n import tr
from margin_gui.ui.actions.menus import Command, Keys, Menu, Role
from margin_gui.ui.widgets import devices
from margin_gui.ui.widgets.controls import row, screen_room, scroll_area


def _mouse() -> list[tuple[str, str]]:
    shift, alt = map(devices.modifier_name, ("Shift", "Alt"))
    control, meta = map(devices.modifier_name, ("Ctrl", "Meta"))
    other_keys = f"{meta} / {alt}" if devices.IS_MAC else alt  # there Qt makes a right-click of Control+click
    swipes = [(tr("Two fingers"), tr("Pan")), (tr("{key}two fingers", key=control), tr("Zoom"))]
    return [
        (tr("Click"), tr("Add a point, or select one")),
        (tr("Right-click, {key}click", key=other_keys), tr("Add a point of the other class")),
        (tr("Drag a point"), tr("Move it, with the rest of the selection")),
        (tr("Drag the line"), tr("Shift it")),
        (tr("Drag a handle ◇"), tr("Turn the line about the other handle")),
        (tr("Drag empty space"), tr("Pan")),
        (tr("{key}drag", key=shift), tr("Select with a box")),
        (tr("Double-click a note"), tr("Edit the words")),
        (tr("Wheel, pinch"), tr("Zoom")),
        *(swipes if devices.has_swipes() else [(tr("Two fingers"), tr("Zoom"))]),
    ]


def _keyboard(window: QWidget) -> list[tuple[str, str]]:
    def keys(id: str) -> str:
        action = next(action for action in window.actions() if action.objectName() == id)
        return ", ".join(map(devices.key_name, action.shortcuts()[:2]))

    control, shift, alt = map(devices.modifier_name, ("Ctrl", "Shift", "Alt"))
    enter, delete = ("↩", "⌫") if devices.IS_MAC else ("Enter", "Delete")
    return [
        ("1 … 7", tr("Choose a tool")),
        (f"K, {alt}1 … 8", tr("Choose the next class, or one by its place")),
        ("← ↑ → ↓", tr("Move the crosshair or the selection")),
        (enter, tr("Click at the crosshair")),
        (shift + enter, tr("Add a point of the other class")),
        ("N, P", tr("Select the next or previous point")),
        (f"{delete}, F", tr("Delete the selection, or flip its labels")),
        ("W", tr("Set the weight of the selection")),
        ("[  ]", tr("Turn the line")),
        (",  .", tr("Shift the line")),
        (f"{control}← ↑ → ↓", tr("Pan")),
        ("+  −  0", tr("Zoom in, zoom out, fit to the points")),
        (keys("present"), tr("Present")),
        ("C", tr("Show or hide the controls")),
        (keys("lesson-next"), tr("Go to a lesson’s next step")),
        (keys("lesson-previous"), tr("Go to its previous step")),
        ("B  .", tr("Blank the screen while presenting")),
    ]


def _show_gestures(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Gestures and keys"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    tables = []
    for title, entries in ((tr("Mouse and trackpad"), _mouse()), (tr("Keys on the canvas"), _keyboard(parent))):
        rows = "".join(f"<tr><td><b>{escape(how)}</b></td><td>{escape(what)}</td></tr>" for how, what in entries)
        tables.append(
            QLabel(f"<h3>{title}</h3><table cellpadding=4>{rows}</table>", alignment=Qt.AlignmentFlag.AlignTop)
        )
    content = row(*tables, spacing=30, margins=(20, 16, 20, 16))
    dialog.setLayout(row(scroll_area(content, dialog.windowTitle())))
    dialog.resize((content.sizeHint() + QSize(20, 0)).boundedTo(screen_room(dialog)))
    dialog.show()


def _show_about(parent: QWidget) -> None:
    from margin_gui.ui.dialogs.about import AboutDialog  # launch does not wait for it

    AboutDialog(parent).open()


def help_menu(parent: QWidget) -> Menu:
    gestures = Command(
        "gestures",
        tr("Gestures and keys"),
        lambda: _show_gestures(parent),
        [Keys.HelpContents],
        mac_keys=["Ctrl+/"],  # the standard ⌘? opens the system's search of the menus
    )
    about = Command("about", tr("About Margin"), lambda: _show_about(parent), role=Role.AboutRole)
    return Menu(tr("&Help"), [gestures, about])
