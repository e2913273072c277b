"""The rows of the command tables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from margin_gui.ui.lazy import lazy

if TYPE_CHECKING:
    from margin_gui.ui.window import Window

Keys = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    id: str
    title: str  # translatable
    run: Callable[[Window], object]
    keys: Sequence[str | QKeySequence.StandardKey] = ()  # a standard key is each platform's own
    enabled: Callable[[Window], object] | None = None
    checked: Callable[[Window], object] | None = None


@dataclass(frozen=True)
class Menu:
    title: str  # translatable
    items: Sequence[Item] = ()
    fill: Callable[[Window, QMenu], None] | None = None  # for a menu that is made anew each time it opens


Item: TypeAlias = Command | Menu | None  # None is a separator


def opening(dialog: str) -> Callable[[Window], object]:
    """What a command runs to open this dialog, which is named as for `lazy`."""
    return lambda window: lazy(dialog)(window.store, window).open()
