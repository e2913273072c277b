"""Replaces PyInstaller's hook, which takes every plugin and with them GTK, Qt Network and Qt's GPL-only keyboard."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# Desktops, input methods, the desktop's file dialogs, and JPEG for the pictures in a PDF.
USED = re.compile(
    r"(lib)?(q(windows|cocoa|xcb|wayland|offscreen|xdgdesktopportal|jpeg)|xdg-shell|adwaita|bradient"
    r"|(compose|ibus)platforminputcontextplugin|qwayland-generic)"
)

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in binaries if USED.fullmatch(Path(source).stem)]
