"""Checks that a window can open, because Qt's own way of saying that it cannot is to abort."""

import ctypes
import os
import sys

from margin_gui.core.errors import InputError

_WITHOUT_A_WINDOW = "`margin-gui fit` and `margin-gui render` work without a window."
# Each library with its package on Debian and Ubuntu.
_BASE_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_WAYLAND_LIBRARIES = {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"}


def check_qt(needs_display: bool) -> None:
    """Call this before importing Qt. Its messages are in English, because translation needs Qt."""
    if not sys.platform.startswith("linux"):
        return
    troubles = []
    for platform in _platforms() if needs_display else ["offscreen"]:
        if not (trouble := _trouble_with(platform)):
            return
        troubles.append(trouble)
    raise InputError(troubles[0])


def _platforms() -> list[str]:
    """In the order in which Qt tries them."""
    on_wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return (os.environ.get("QT_QPA_PLATFORM") or ("wayland;xcb" if on_wayland else "xcb")).split(";")


def _trouble_with(platform: str) -> str:
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return f"There is no display. Start Margin from a desktop, or over `ssh -X`. {_WITHOUT_A_WINDOW}"
    libraries = _BASE_LIBRARIES | {"xcb": _X_LIBRARIES, "wayland": _WAYLAND_LIBRARIES}.get(platform, {})
    if missing := [package for library, package in libraries.items() if not _loads(library)]:
        return f"Qt lacks system libraries. On Debian or Ubuntu: sudo apt install {' '.join(missing)}"
    if platform == "xcb" and not _x_server_answers():
        return f"The display {os.environ['DISPLAY']} does not answer. Check DISPLAY. {_WITHOUT_A_WINDOW}"
    if platform == "wayland" and not _compositor_answers():
        return f"The Wayland display does not answer. Check WAYLAND_DISPLAY. {_WITHOUT_A_WINDOW}"
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    """The connection stays open: a bare X server resets, and turns Qt away, when its last client leaves."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _compositor_answers() -> bool:
    if "WAYLAND_SOCKET" in os.environ:  # a connection that is handed over, and can be used only once
        return True
    wayland = ctypes.CDLL("libwayland-client.so.0")
    wayland.wl_display_connect.restype = ctypes.c_void_p
    if connection := wayland.wl_display_connect(None):
        wayland.wl_display_disconnect(ctypes.c_void_p(connection))
    return bool(connection)
