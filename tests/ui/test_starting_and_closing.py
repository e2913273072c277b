import os
import subprocess
import sys

import pytest

from margin_gui.core.errors import InputError
from margin_gui.render import display
from tests.ui import close_midway

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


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
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setitem(display._X_LIBRARIES, "libabsent.so.0", "libabsent0")
    with pytest.raises(InputError, match=r"sudo apt install .*libabsent0"):
        display.check_qt(needs_display=True)
