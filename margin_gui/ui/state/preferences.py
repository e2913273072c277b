"""What is remembered between runs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QSettings, Qt

from margin_gui.ui.state.tools import Tools

if TYPE_CHECKING:
    from margin_gui.ui.window import Window

_MOST_RECENT = 10
_ROOM_FOR_A_FRAME = 60  # pixels; its real height is unknown until the window shows


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Margin", "Margin")


def recent_files() -> list[Path]:
    """The newest first."""
    return [Path(str(name)) for name in _recalled("recent", []) if name]


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files()])
    preferences().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


def clear_recent() -> None:
    preferences().remove("recent")


def recent_folder() -> Path:
    return next((path.parent for path in recent_files()), Path.home())


def remember_layout(window: Window) -> None:
    settings, drawer, tools = preferences(), window.drawer, window.store.tools
    settings.setValue("geometry", window.saveGeometry())
    settings.setValue("drawer", drawer.height() if window.store.page and not window.presenting else drawer.open_height)
    settings.setValue("snap", tools.snap)
    settings.setValue("spray", tools.spray_radius)


def restore_layout(window: Window) -> None:
    """The tool in hand is not restored: a first click should add a point, and never erase one."""
    if isinstance(geometry := preferences().value("geometry"), QByteArray):
        window.restoreGeometry(geometry)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
    elif window.screen().availableSize().height() < window.height() + _ROOM_FOR_A_FRAME:
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.drawer.open_height = max(0, _recalled("drawer", 0))
    radius = _recalled("spray", Tools.spray_radius)
    window.store.set_tools(
        snap=_recalled("snap", Tools.snap), spray_radius=radius if 1 < radius < 1000 else Tools.spray_radius
    )


def _recalled(key: str, default: object) -> Any:
    return preferences().value(key, default, type=type(default))
