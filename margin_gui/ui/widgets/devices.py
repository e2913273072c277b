"""How keyboards and trackpads differ from system to system."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QWheelEvent

IS_MAC = sys.platform == "darwin"


def key_name(key: str | QKeySequence) -> str:
    """As the system writes it: Ctrl+A is ⌘A on macOS."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def modifier_name(modifier: str) -> str:
    """To go before a key or a click: Alt+, or ⌥ on macOS."""
    return key_name(f"{modifier}+A")[:-1]


def step_keys(offset: int) -> list[str]:
    """For a lesson's next or previous step. The first is the one to show: a Mac laptop has no page keys."""
    page, arrow = ("PgDown", "Alt+Right") if offset > 0 else ("PgUp", "Alt+Left")
    return [arrow, page] if IS_MAC else [page, arrow]


def is_swipe(event: QWheelEvent) -> bool:
    """Whether fingers are scrolling, without the Ctrl that makes them zoom.

    Only fingers have a phase. The device's type would not do: Wayland does not know it, and macOS may go on calling a
    wheel a touchpad once fingers have scrolled.
    """
    has_phase = event.phase() != Qt.ScrollPhase.NoScrollPhase
    return has_phase and not event.modifiers() & Qt.KeyboardModifier.ControlModifier


def has_swipes() -> bool:
    """Windows and X11 report two fingers as a wheel."""
    return QGuiApplication.platformName().startswith(("cocoa", "wayland"))
