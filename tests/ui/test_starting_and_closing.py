import os
import subprocess
import sys

import pytest

from margin_gui.core.errors import InputError
from margin_gui.render import display
from tests.ui import close_midway

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")

LOADED_ON_FIRST_USE = (
    "scipy",
    "PIL",
    "ziamath",
    "python_calamine",
    "numpy.random",
    "importlib.metadata",
    "margin_gui.cli.fit",
    "margin_gui.cli.render",
    "margin_gui.explain",
    "margin_gui.figures.page.page_layout",
    "margin_gui.figures.plots",
    "margin_gui.files.opening",
    "margin_gui.lessons.lesson",
    "margin_gui.render.formats",
    "margin_gui.ui.dialogs.exporting",
    "margin_gui.ui.dialogs.importing",
    "margin_gui.ui.pages.plots",
)
_LIST_MODULES_AT_FIRST_PICTURE = """
import os, sys
from margin_gui.cli import main
from margin_gui.ui.canvas.canvas_view import Canvas
def paint(canvas, event, paint=Canvas.paintEvent):
    paint(canvas, event)
    if canvas.store.stage.best:
        print(*sys.modules, flush=True)
        os._exit(0)
Canvas.paintEvent = paint
main([])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable move the user's settings")
def test_the_first_picture_waits_for_no_heavy_module(tmp_path):
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, "-c", _LIST_MODULES_AT_FIRST_PICTURE]
    loaded = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=60).stdout.split()
    assert "margin_gui.ui.window" in loaded
    assert [name for name in LOADED_ON_FIRST_USE if name in loaded] == []


@on_linux
@pytest.mark.parametrize("kind", close_midway.KINDS)
def test_closing_in_mid_work_exits_cleanly(kind, tmp_path):
    if kind == "import":
        close_midway.write_table(tmp_path)
    assert close_midway.closes_cleanly(kind, tmp_path, delay_ms=0) == ""


@on_linux
def test_without_a_display_it_says_what_to_do():
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    ended = subprocess.run([sys.executable, "main.py"], capture_output=True, text=True, env=environment)
    assert ended.returncode == 2
    assert "no display" in ended.stderr
    assert "margin-gui render" in ended.stderr


@on_linux
@pytest.mark.parametrize(
    ("platform", "libraries"), [("xcb", display._X_LIBRARIES), ("wayland", display._WAYLAND_LIBRARIES)]
)
def test_a_missing_library_is_named_with_its_package(monkeypatch, platform, libraries):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setitem(libraries, "libabsent.so.0", "libabsent0")
    with pytest.raises(InputError, match=r"sudo apt install .*libabsent0"):
        display.check_qt(needs_display=True)


@on_linux
def test_a_wayland_display_that_is_gone_is_named_unless_x_can_stand_in(monkeypatch, tmp_path):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "gone"))
    cause = "WAYLAND_DISPLAY" if all(map(display._loads, display._WAYLAND_LIBRARIES)) else "libwayland"
    with pytest.raises(InputError, match=cause):
        display.check_qt(needs_display=True)
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(display, "_X_LIBRARIES", {})
    monkeypatch.setattr(display, "_x_server_answers", lambda: True)
    display.check_qt(needs_display=True)
