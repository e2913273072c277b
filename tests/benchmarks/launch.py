"""Launch and memory at rest, beside a bare pyqtgraph window: `python -m tests.benchmarks.launch` (Linux)."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.timing import duration, print_table, ratio

RUNS = 9
# Each program calls `painted` when its picture is up. That prints a line at once, and the memory a moment later.
_REPORTING = """
import os
from PySide6.QtCore import QTimer
def at_rest():
    print(int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE"), flush=True)
    os._exit(0)
def painted(once=[]):
    if not once:
        once.append(print(flush=True))
        QTimer.singleShot(1000, at_rest)
"""
_BARE = """
import pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        painted()
application = pg.mkQApp()
plot = Plot()
plot.plot([1, 2, 3, 4, 5, 3, 5], [1, 1, 1, 1, 2, 4, 5], pen=None, symbol="o")
plot.resize(1280, 720)
plot.show()
application.exec()
"""
_MARGIN = """
from margin_gui.cli import main
from margin_gui.ui.canvas.canvas_view import Canvas
def paint(canvas, event, paint=Canvas.paintEvent):
    paint(canvas, event)
    if canvas.store.stage.best:
        painted()
Canvas.paintEvent = paint
main([])
"""


def launch(program, environment):
    began = time.perf_counter()
    command = [sys.executable, "-c", _REPORTING + program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as process:
        process.stdout.readline()
        return time.perf_counter() - began, int(process.stdout.readline()) / 1e6


def main():
    with tempfile.TemporaryDirectory() as folder:
        # Both programs keep their bytecode, as an installed one does. The first run writes it.
        bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        environment = os.environ | {"XDG_CONFIG_HOME": folder} | bytecode
        if "DISPLAY" not in environment:
            environment["QT_QPA_PLATFORM"] = "offscreen"
        runs = [(*launch(_MARGIN, environment), *launch(_BARE, environment)) for _ in range(RUNS)]
    seconds, memory, bare_seconds, bare_memory = map(statistics.median, zip(*runs, strict=True))
    rows = [
        (
            "Launch to the first solved picture",
            duration(seconds),
            duration(bare_seconds),
            ratio(seconds / bare_seconds),
        ),
        ("Memory at rest", f"{memory:.0f} MB", f"{bare_memory:.0f} MB", ratio(memory / bare_memory)),
    ]
    print_table(("", "Margin", "Bare pyqtgraph", "Ratio"), rows)


if __name__ == "__main__":
    main()
