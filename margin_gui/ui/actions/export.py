"""The commands that take a figure or data out, for the File and Edit menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from margin_gui.core.i18n import translatable
from margin_gui.ui.actions.command import Command, Item, Keys, Menu
from margin_gui.ui.lazy import lazy

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def _has_points(window: Window) -> bool:
    return len(window.store.scene.points) > 0


def _has_solution(window: Window) -> bool:
    return window.store.scene.points.has_both_classes and not window.store.stage.concealed


def _has_equation(window: Window) -> bool:
    return window.store.scene.line is not None or _has_solution(window)


def _data(ending: str, title: str, enabled: Callable[[Window], bool]) -> Command:
    return Command(
        f"export-{ending}",
        title,
        partial(lazy("dialogs.exporting.quick_exports:export_data"), ending=f".{ending}"),
        enabled=enabled,
    )


COPYING: list[Item] = [
    Command("copy-image", translatable("Copy image"), lazy("dialogs.exporting.quick_exports:copy_image"), [Keys.Copy]),
    Command(
        "copy-latex",
        translatable("Copy equation as LaTeX"),
        lazy("dialogs.exporting.quick_exports:copy_equation"),
        (),
        _has_equation,
    ),
]
EXPORTING: list[Item] = [
    Command("export", translatable("Export…"), lazy("dialogs.exporting.export_dialog:open_dialog"), ["Ctrl+E"]),
    Menu(
        translatable("Export data"),
        [
            _data("csv", translatable("Points and their numbers as CSV…"), _has_points),
            _data("libsvm", translatable("Points as LIBSVM…"), _has_points),
            _data("tex", translatable("Equation as LaTeX…"), _has_equation),
            _data("py", translatable("Script for scikit-learn…"), _has_solution),
        ],
    ),
]
