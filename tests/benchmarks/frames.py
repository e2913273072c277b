"""Frames of a drag, from the mouse event to the end of painting: `python -m tests.benchmarks.frames`.

A frame includes the side panel and any open page. Moves are sent at 60 a second, as a hand's are shown.
"""

import statistics
import sys
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from margin_gui.core.generators import generate
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.figures.pointer import handle_spots
from margin_gui.models.fitting import solve
from margin_gui.ui.drawer import PAGES
from margin_gui.ui.worker import Job
from tests.benchmarks.timing import duration, print_table, ratio
from tests.ui.driver import LEFT, PLAIN, open_window

FRAMES = 90
FRAME_INTERVAL = 1 / 60


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def drag_frames(user, start):
    painted = PaintCounter()
    user.surface.installEventFilter(painted)
    QTest.mousePress(user.surface, LEFT, PLAIN, start)
    times = []
    for frame in range(FRAMES + 5):
        place = start + QPoint(6 + 2 * abs(frame % 40 - 20), 6 + frame % 2)
        before, began = painted.count, time.perf_counter()
        QTest.mouseMove(user.surface, place)
        while painted.count == before:
            QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
        time.sleep(max(0, FRAME_INTERVAL - times[-1]))
    QTest.mouseRelease(user.surface, LEFT, PLAIN, place)
    user.surface.removeEventFilter(painted)
    return times[5:]


def line_frames(user):
    x, y = handle_spots(user.stage, user.store.viewport)[0]
    return drag_frames(user, QPoint(round(x), round(y)))


def matplotlib_frames(scene, size):
    """The least that shows the same: both classes, the line, L1, L2 and a legend, drawn again for each frame."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(figsize=(size[0] / 100, size[1] / 100), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.subplots()
    for label, marker in ((1, "o"), (-1, "x")):
        points = scene.points.X[scene.points.y == label]
        axes.scatter(*points.T, marker=marker, s=36 if len(scene.points) < 1000 else 4, label=f"{label:+}")
    lines = [axes.plot([-2, 2], [2, -2], style)[0] for style in ("k-", "b--", "r--")]
    axes.legend(loc="upper left")
    axes.grid()
    times = []
    for frame in range(20):
        began = time.perf_counter()
        for line, shift in zip(lines, (0, 1, -1), strict=True):
            line.set_ydata([2 + shift + frame / 50, -2 + shift])
        canvas.draw()
        times.append(time.perf_counter() - began)
    return times[2:]


def scene_of(count, model="hard"):
    return Scene(generate("separable" if model == "hard" else "overlapping", count, seed=3), ModelChoice(model))


def summary(times):
    return duration(statistics.median(times)), duration(float(np.percentile(times, 95)))


def beside_matplotlib(user):
    for count in (200, 20_000, 100_000, 200_000):
        for model in ("hard", "soft", "logistic"):
            user.load(scene_of(count, model))
            ours, peer = line_frames(user), statistics.median(matplotlib_frames(user.scene, user.store.canvas_size))
            yield f"{count:,}", model, *summary(ours), duration(peer), ratio(peer / statistics.median(ours))


def solve_for_ever(scene):
    while True:
        yield from solve(scene.points, scene.choice)


def beside_an_idle_frame(user):
    for count in (200, 100_000):
        scene = scene_of(count, "soft")

        def row(name, frames, idle):
            return f"{len(user.scene.points):,}", name, *summary(frames), ratio(statistics.median(frames) / idle)

        user.load(scene)
        frames = line_frames(user)
        idle = statistics.median(frames)
        yield row("idle", frames, idle)
        user.store.worker("solver").submit(Job("", solve_for_ever(scene_of(20_000, "soft")), print, print))
        yield row("solver busy", line_frames(user), idle)
        user.store.worker("solver").cancel()
        user.load(scene)
        yield row(
            "dragging a point", drag_frames(user, user.pixel(scene.points.X[scene.points.X[:, 0].argmax()])), idle
        )
        user.load(scene)
        yield row("panning", drag_frames(user, QPoint(120, 400)), idle)
        plots = [("plots", plot) for plot in ("output", "loss", "angle", "landscape", "softmax")]
        for page, plot in [(page, "") for page in PAGES if page != "plots"] + plots:
            user.load(replace(scene, choice=ModelChoice("logistic")) if plot else scene)
            user.store.set_panel(plot=plot or "output")
            user.store.open_page(page)
            user.store.select(np.array([0]))
            user.settle()
            yield row(f"{page} {plot}".strip(), line_frames(user), idle)
        user.store.open_page(None)


def main():
    user = open_window()
    try:
        if "pages" not in sys.argv:
            print_table(
                ("Points", "Model", "Median", "95th percentile", "matplotlib", "Ratio"), beside_matplotlib(user)
            )
            print()
        if "peer" not in sys.argv:
            print_table(("Points", "Frame", "Median", "95th percentile", "Of idle"), beside_an_idle_frame(user))
    finally:
        user.store.close()


if __name__ == "__main__":
    main()
