"""The Edit menu."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QLineEdit

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.i18n import translatable
from margin_gui.core.scene import Scene
from margin_gui.ui.actions import file
from margin_gui.ui.actions.command import Command, Keys, Menu
from margin_gui.ui.state.tools import Tool

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def _on_selection(edit: Callable[[Scene, Rows], Scene]) -> Callable[[Window], None]:
    return lambda window: window.store.apply(edit(window.store.scene, window.store.stage.selection))


def _has_selection(window: Window) -> bool:
    return len(window.store.stage.selection) > 0


def _escape(window: Window) -> None:
    """Backs out of one thing at a time."""
    store = window.store
    if isinstance(window.focusWidget(), QLineEdit):
        window.canvas.setFocus()
    elif store.scene != store.history.present.scene:
        store.revert()
    elif _has_selection(window):
        store.select(NO_ROWS)
    elif store.stage.view.probe:
        store.set_view(probe=None)
    else:
        store.set_pointer(caret=None)
        window.present(False)


def _adding(id: str, title: str, key: str, label: int) -> Command:
    def choose(window: Window) -> None:
        window.store.set_tools(tool=Tool.ADD, label=label)

    return Command(
        id, title, choose, [key], checked=lambda w: (w.store.tools.tool, w.store.tools.label) == (Tool.ADD, label)
    )


def _tool(tool: Tool, title: str, key: str) -> Command:
    return Command(
        tool.value, title, lambda w: w.store.set_tools(tool=tool), [key], checked=lambda w: w.store.tools.tool is tool
    )


TOOLS = (
    _adding("positive", translatable("Add +1"), "1", 1),
    _adding("negative", translatable("Add −1"), "2", -1),
    _tool(Tool.SPRAY, translatable("Spray"), "3"),
    _tool(Tool.SELECT, translatable("Select"), "4"),
    _tool(Tool.ERASE, translatable("Erase"), "5"),
    _tool(Tool.PROBE, translatable("Probe"), "6"),
)

MENU = Menu(
    translatable("&Edit"),
    [
        Command("undo", translatable("Undo"), lambda w: w.store.undo(), [Keys.Undo], lambda w: w.store.history.past),
        Command(
            "redo",
            translatable("Redo"),
            lambda w: w.store.redo(),
            [Keys.Redo, "Ctrl+Y", "Ctrl+Shift+Z"],
            lambda w: w.store.history.future,
        ),
        None,
        *file.CLIPBOARD,
        None,
        Command(
            "select-all",
            translatable("Select all"),
            lambda w: w.store.select(np.arange(len(w.store.scene.points))),
            [Keys.SelectAll],
        ),
        Command("escape", translatable("Deselect"), _escape, ["Esc"]),
        Command(
            "delete",
            translatable("Delete"),
            _on_selection(edits.delete_points),
            [Keys.Delete, "Backspace"],
            _has_selection,
        ),
        Command("flip", translatable("Flip the label"), _on_selection(edits.flip_labels), ["F"], _has_selection),
        Command("clear", translatable("Clear the canvas"), lambda w: w.store.edit(edits.clear), ["Ctrl+Shift+Del"]),
        None,
        Menu(translatable("Tool"), TOOLS),
        Command(
            "snap",
            translatable("Snap to the grid"),
            lambda w: w.store.set_tools(snap=not w.store.tools.snap),
            ["G"],
            checked=lambda w: w.store.tools.snap,
        ),
    ],
)
