"""What is remembered between runs."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from margin_gui.ui.state.tools import Tools

_MOST_RECENT = 10


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Margin", "Margin")


def recent_files() -> list[Path]:
    """The newest first."""
    return [Path(str(name)) for name in recalled("recent", []) if name]


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files()])
    preferences().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


def clear_recent() -> None:
    preferences().remove("recent")


def recent_folder() -> Path:
    return next((path.parent for path in recent_files()), Path.home())


def remember_tools(tools: Tools) -> None:
    preferences().setValue("snap", tools.snap)
    preferences().setValue("spray", tools.spray_radius)


def recalled_tools() -> Tools:
    """The tool in hand is not restored: a first click should add a point, and never erase one."""
    radius = recalled("spray", Tools.spray_radius)
    return Tools(snap=recalled("snap", Tools.snap), spray_radius=radius if 1 < radius < 1000 else Tools.spray_radius)


def recalled(key: str, default: object) -> Any:
    return preferences().value(key, default, type=type(default))
