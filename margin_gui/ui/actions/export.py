"""The commands that take a figure or data out, for the File and Edit menus."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from margin_gui.core.steps import finish
from margin_gui.core.words import translatable
from margin_gui.figures.picture import picture, solved
from margin_gui.render.images import figure_image
from margin_gui.ui.actions.command import Command, Item, Keys

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def _copy_image(window: Window) -> None:
    size = window.store.canvas_size
    stage = finish(solved(window.store.stage, *size))
    QGuiApplication.clipboard().setImage(figure_image(picture(stage, *size), 2, stage.theme.ground))


COPYING: list[Item] = [Command("copy-image", translatable("Copy image"), _copy_image, [Keys.Copy])]
EXPORTING: list[Item] = []
