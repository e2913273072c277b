"""Does the main job in a real window, through the X server: `xvfb-run -a python -m tests.desktop.drive_window`.

Give the path of another `margin-gui` to try that one: an installed wheel's, or a stand-alone folder's.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document
from tests.scene_files import decode_document, save_document


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, timeout=60).stdout.strip()


def eventually(find, what):
    deadline = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < deadline, f"never happened: {what}"
        time.sleep(0.1)
    return found


class Desktop:
    def __init__(self, path):
        self.path = path
        self.window = eventually(lambda: xdotool("search", "--onlyvisible", "--name", "seven.*Margin"), "a window")
        xdotool("windowfocus", "--sync", self.window)
        time.sleep(0.5)

    def move(self, pixel):
        xdotool("mousemove", "--window", self.window, *np.round(pixel).astype(int), "sleep", 0.05)

    def click(self, pixel, button):
        self.move(pixel)
        xdotool("click", button)

    def drag(self, start, end):
        self.move(start)
        xdotool("mousedown", 1)
        for pixel in np.linspace(start, end, 6):
            self.move(pixel)
        xdotool("mouseup", 1)

    def saved(self):
        before = self.path.read_bytes()
        xdotool("key", "ctrl+s")
        eventually(lambda: self.path.read_bytes() != before, "a save")
        eventually(lambda: "*" not in xdotool("getwindowname", self.window), "a clean title")
        return decode_document(self.path.read_bytes()).scene


def do_the_main_job(desktop):
    clicks = np.array([(850.0, 200.0), (200.0, 470.0)])
    desktop.click(clicks[0], 1)
    desktop.click(clicks[1], 3)
    scene = desktop.saved()
    assert scene.points.y[7:].tolist() == [1, -1]
    added = scene.points.X[7:]
    scale = (clicks[1] - clicks[0]) / (added[1] - added[0])
    assert np.isclose(scale[0], -scale[1], rtol=0.02), "the axes are equal"

    def pixel(*point):
        return clicks[0] + (point - added[0]) * scale

    desktop.drag(pixel(5, 2), pixel(5, 4))
    xdotool("key", "ctrl+z")
    desktop.drag(pixel(3, 3), pixel(3.2, 3.2))
    scene = desktop.saved()
    assert scene.points.X[4].tolist() == [5, 2], "undo took the point back"
    assert np.allclose([*scene.line.w, scene.line.b], [1, 1, -6.4], atol=0.05), scene.line


def main():
    command = sys.argv[1:] or [Path(sys.executable).with_name("margin-gui")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "seven.margin"
        save_document(path, Document(seven_points()))
        environment = os.environ | {"XDG_CONFIG_HOME": folder, "QT_QPA_PLATFORM": "xcb"}
        process = subprocess.Popen([*command, path], env=environment, cwd=folder, stderr=subprocess.PIPE, text=True)
        try:
            do_the_main_job(Desktop(path))
            xdotool("key", "ctrl+q")
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 0 and "Traceback" not in errors, errors
    print("The real window added points, solved, undid, moved the line, saved and quit.")


if __name__ == "__main__":
    main()
