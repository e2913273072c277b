"""The Data menu."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from margin_gui.core import edits
from margin_gui.core.scene import Document
from margin_gui.core.words import translatable
from margin_gui.ui.actions.command import Command, Menu
from margin_gui.ui.challenge_rules import running
from margin_gui.ui.store import Store

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def standardise(store: Store) -> None:
    view = replace(store.stage.view, bounds=None, equal_axes=None, probe=None)
    store.replace_scene(Document(edits.standardise(store.scene), view))


def _show_examples(window: Window) -> None:
    from margin_gui.ui.gallery import Gallery

    Gallery(window.store, window).open()


def _generate(window: Window) -> None:
    from margin_gui.ui.generator_dialog import GeneratorDialog

    GeneratorDialog(window.store, window).open()


def _name(window: Window) -> None:
    from margin_gui.ui.names_dialog import NamesDialog

    NamesDialog(window.store, window).open()


def _toggle_hold_out(window: Window) -> None:
    from margin_gui.ui.panels.compare_test import USUAL_SHARE, preview_split, split_of

    store = window.store
    holding = not store.scene.points.any_held_out
    preview_split(store, USUAL_SHARE if holding else 0, split_of(store).seed)
    store.commit()
    if holding:
        store.set_panel(compare="test")
        store.open_page("compare")


def _is_editable(window: Window) -> bool:
    return running(window.store) is None


def _has_points(window: Window) -> bool:
    return _is_editable(window) and len(window.store.scene.points) > 0


MENU = Menu(
    translatable("&Data"),
    [
        Command("examples", translatable("Examples…"), _show_examples),
        Command("generate", translatable("Generate…"), _generate),
        None,
        Command("names", translatable("Name the classes and axes…"), _name, enabled=_is_editable),
        Command(
            "hold-out",
            translatable("Hold out test points"),
            _toggle_hold_out,
            enabled=_has_points,
            checked=lambda w: w.store.scene.points.any_held_out,
        ),
        Command("standardise", translatable("Standardise"), lambda w: standardise(w.store), enabled=_has_points),
    ],
)
