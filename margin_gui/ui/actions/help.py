"""The Help menu."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from margin_gui.core.i18n import tr
from margin_gui.ui.actions.menus import Command, Keys, Menu
from margin_gui.ui.widgets.controls import row, screen_room, scroll_area


def _mouse() -> list[tuple[str, str]]:
    return [
        (tr("Click"), tr("Add a point, or select one")),
        (tr("Right-click, Alt+click"), tr("Add a point of the other class")),
        (tr("Drag a point"), tr("Move it, with the rest of the selection")),
        (tr("Drag the line"), tr("Shift it")),
        (tr("Drag a handle ◇"), tr("Turn the line about the other handle")),
        (tr("Drag empty space"), tr("Pan")),
        (tr("Shift+drag"), tr("Select with a box")),
        (tr("Double-click a note"), tr("Edit the words")),
        (tr("Wheel, pinch"), tr("Zoom")),
        (tr("Two fingers"), tr("Pan")),
    ]


def _keyboard() -> list[tuple[str, str]]:
    control = QKeySequence("Ctrl+A").toString(QKeySequence.SequenceFormat.NativeText)[:-1]
    return [
        ("1 … 7", tr("Choose a tool")),
        ("K, Alt+1 … 8", tr("Choose the next class, or one by its place")),
        ("← ↑ → ↓", tr("Move the crosshair or the selection")),
        ("Enter", tr("Click at the crosshair")),
        ("Shift+Enter", tr("Add a point of the other class")),
        ("N, P", tr("Select the next or previous point")),
        ("Delete, F", tr("Delete the selection, or flip its labels")),
        ("W", tr("Set the weight of the selection")),
        ("[  ]", tr("Turn the line")),
        (",  .", tr("Shift the line")),
        (f"{control}← ↑ → ↓", tr("Pan")),
        ("+  −  0", tr("Zoom in, zoom out, fit to the points")),
        ("F5", tr("Present")),
        ("C", tr("Show or hide the controls")),
        ("Page Up, Page Down", tr("Step through a lesson")),
        ("B  .", tr("Blank the screen while presenting")),
    ]


def _show_gestures(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Gestures and keys"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    tables = []
    for title, entries in ((tr("Mouse and trackpad"), _mouse()), (tr("Keys on the canvas"), _keyboard())):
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
    gestures = Command("gestures", tr("Gestures and keys"), lambda: _show_gestures(parent), [Keys.HelpContents])
    return Menu(tr("&Help"), [gestures, Command("about", tr("About Margin"), lambda: _show_about(parent))])
