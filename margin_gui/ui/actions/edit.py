"""The Edit and Data menus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.errors import excerpt
from margin_gui.core.i18n import tr
from margin_gui.core.notes import LabelEdit
from margin_gui.core.scene import Scene
from margin_gui.ui.actions.classes import class_commands, class_tools, selection_commands
from margin_gui.ui.actions.menus import Command, Keys, Menu
from margin_gui.ui.appearance import Appearance
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.dialogs.forms import NamesDialog
from margin_gui.ui.dialogs.gallery import Gallery
from margin_gui.ui.dialogs.generator_dialog import GeneratorDialog
from margin_gui.ui.documents.loading import Loading
from margin_gui.ui.documents.quick_exports import copy_equation, copy_image, has_equation
from margin_gui.ui.pages.compare.held_out import toggle_hold_out
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import Tool
from margin_gui.ui.widgets import devices


def edit_menu(store: Store, loading: Loading, canvas: Canvas, appearance: Appearance) -> Menu:
    def on_selection(id: str, title: str, edit: Callable[[Scene, Rows], Scene], *keys: str | Keys) -> Command:
        def run() -> None:
            store.apply(edit(store.scene, store.stage.selection))

        return Command(id, title, run, keys, lambda: len(store.stage.selection))

    def delete() -> None:
        if store.chosen:
            canvas.notes.remove(store.chosen)
        else:
            store.apply(edits.delete_points(store.scene, store.stage.selection))

    def select_all() -> None:
        store.select(np.arange(len(store.scene.points)))

    def toggle_snap() -> None:
        store.set_tools(snap=not store.tools.snap)

    def paste() -> None:
        loading.take(QGuiApplication.clipboard().mimeData())

    def text_box() -> QLineEdit | None:
        focused = canvas.window().focusWidget()
        return focused if isinstance(focused, QLineEdit) else None

    # Only macOS needs it: there ⌘X reaches a file dialog through the menu.
    cut = Command(
        "cut",
        tr("Cut"),
        lambda: box.cut() if (box := text_box()) else None,
        [Keys.Cut],
        text_box,
        editing_title=tr("Cut"),
    )
    redo_keys: list[str | Keys] = [Keys.Redo, "Ctrl+Y", "Ctrl+Shift+Z"]
    clear_keys = ["Ctrl+Shift+Del", "Ctrl+Shift+Backspace"]
    copy_latex = partial(copy_equation, store)
    return Menu(
        tr("&Edit"),
        [
            Command("undo", tr("Undo"), store.undo, [Keys.Undo], lambda: store.history.past),
            Command("redo", tr("Redo"), store.redo, redo_keys, lambda: store.history.future),
            None,
            *([cut] if devices.IS_MAC else []),
            Command("copy-image", tr("Copy image"), partial(copy_image, store), [Keys.Copy], editing_title=tr("Copy")),
            Command("copy-latex", tr("Copy equation as LaTeX"), copy_latex, enabled=partial(has_equation, store)),
            Command("paste", tr("Paste cells"), paste, [Keys.Paste], editing_title=tr("Paste")),
            None,
            Command("select-all", tr("Select all"), select_all, [Keys.SelectAll], editing_title=tr("Select all")),
            Command("escape", tr("Deselect"), partial(_escape, store, canvas, appearance), ["Esc"]),
            Command(
                "delete",
                tr("Delete"),
                delete,
                [Keys.Delete, "Backspace"],
                lambda: store.chosen or len(store.stage.selection),
            ),
            on_selection("flip", tr("Flip the label"), edits.flip_labels, "F"),
            *selection_commands(store, canvas),
            Menu(tr("Bring back"), fill=partial(_list_changed_labels, store)),
            Command("clear", tr("Clear the canvas"), partial(store.edit, edits.clear), clear_keys),
            None,
            Menu(tr("Tool"), _tools(store)),
            Command("snap", tr("Snap to the grid"), toggle_snap, ["G"], checked=lambda: store.tools.snap),
        ],
    )


def data_menu(store: Store, parent: QWidget) -> Menu:
    def ask_names() -> None:
        NamesDialog(store, parent).open()

    def has_free_points() -> bool:
        return not store.is_locked and len(store.scene.points) > 0

    return Menu(
        tr("&Data"),
        [
            Command("examples", tr("Examples…"), lambda: Gallery(store, parent).open()),
            Command("generate", tr("Generate…"), lambda: GeneratorDialog(store, parent).open()),
            None,
            Command("names", tr("Name the classes and axes…"), ask_names, enabled=lambda: not store.is_locked),
            *class_commands(store, parent),
            None,
            Command(
                "hold-out",
                tr("Hold out test points"),
                partial(toggle_hold_out, store),
                enabled=has_free_points,
                checked=lambda: store.scene.points.any_held_out,
            ),
            Command("standardise", tr("Standardise"), store.standardise, enabled=has_free_points),
        ],
    )


def _tools(store: Store) -> list[Command]:
    def using(tool: Tool, title: str, key: str) -> Command:
        choose = partial(store.set_tools, tool=tool)
        return Command(tool.value, title, choose, [key], checked=lambda: store.tools.tool is tool)

    return [
        *class_tools(store),
        using(Tool.SPRAY, tr("Spray"), "3"),
        using(Tool.SELECT, tr("Select"), "4"),
        using(Tool.ERASE, tr("Erase"), "5"),
        using(Tool.PROBE, tr("Probe"), "6"),
        replace(using(Tool.NOTE, tr("Note"), "7"), enabled=lambda: not store.is_locked),
    ]


def _list_changed_labels(store: Store, menu: QMenu) -> None:
    """Each goes back to its automatic words and place."""

    def restore(name: str) -> None:
        store.apply(edits.put_label(store.scene, LabelEdit(name)))

    everything = menu.addAction(tr("All labels"), lambda: store.apply(replace(store.scene, labels=())))
    everything.setEnabled(bool(store.scene.labels))
    for label in store.scene.labels:
        menu.addAction(excerpt(tr(label.name), 40).replace("&", "&&"), partial(restore, label.name))


def _escape(store: Store, canvas: Canvas, appearance: Appearance) -> None:
    """Backs out of one thing at a time. A task may be about the selection or the probe, so they stay during one."""
    has_task = bool((run := playing(store)) and run.step.task)
    if isinstance(canvas.window().focusWidget(), QLineEdit):
        canvas.setFocus()
    elif store.scene != store.history.present.scene:
        store.revert()
    elif store.chosen:
        store.set_pointer(chosen=None)
    elif len(store.stage.selection) and not has_task:
        store.select(NO_ROWS)
    elif store.stage.view.probe and not has_task:
        store.set_view(probe=None)
    else:
        store.set_pointer(caret=None)
        appearance.present(False)
