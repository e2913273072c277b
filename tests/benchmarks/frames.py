"""Frames of a drag: `python -m tests.benchmarks.frames [peer] [pages]`.

Moves fall due 60 times a second, as a hand's are shown. "To paint" runs from that moment until the canvas is painted,
so work that holds a move up counts. "All work" is the processor time of the GUI thread from one move to the next,
which includes the side panel and any open page.
"""

import gc
import statistics
import sys
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from margin_gui.core.generators import generate
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.figures.canvas.pointer import handle_spots
from margin_gui.models.fitting import solve
from margin_gui.ui.pages.side_column import PAGES
from margin_gui.ui.state.worker import Job
from tests.benchmarks.timing import duration, print_table, ratio
from tests.ui.driver import LEFT, PLAIN, open_window

FRAMES = 90
ROUNDS = 3  # in turn with the peer, so that a change in the machine's speed affects both
FRAME_INTERVAL = 1 / 60
TIMES = ("To paint: median, 95th percentile", "All work: mean, 95th percentile")
RATIOS = ("Ratio, to paint", "Ratio, all work")


class Frames(NamedTuple):
    to_paint: list[float]
    all_work: list[float]


class PaintClock(QObject):
    """Notes when the window has finished each update that paints the canvas."""

    def __init__(self, user):
        super().__init__()
        self.ends, self._surface, self._canvas_painted = [], user.surface, False
        for watched in (user.window, user.surface):
            watched.installEventFilter(self)

    def eventFilter(self, watched, event):
        if watched is self._surface:
            self._canvas_painted |= event.type() == QEvent.Type.Paint
        elif event.type() == QEvent.Type.UpdateRequest:
            watched.event(event)
            if self._canvas_painted:
                self._canvas_painted = False
                self.ends.append(time.perf_counter())
            return True
        return False


def run_until(moment):
    """The event loop, asleep when it has nothing to do. Its timers count whole milliseconds."""
    loop = QEventLoop()
    alarm = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer, timeout=loop.quit)
    alarm.start(max(int(1000 * (moment - time.perf_counter())) - 1, 0))
    loop.exec()
    late = time.perf_counter() - moment
    time.sleep(max(-late, 0))
    return max(late, 0)


def drag_frames(user, start):
    clock, surface, frames = PaintClock(user), user.surface, Frames([], [])
    QTest.mousePress(surface, LEFT, PLAIN, start)
    late = 0
    for frame in range(FRAMES + 5):
        place = start + QPoint(6 + 2 * abs(frame % 40 - 20), 6 + frame % 2)
        clock.ends.clear()
        due, worked = time.perf_counter() - late, time.thread_time()
        QTest.mouseMove(surface, place)
        while not clock.ends:
            QApplication.processEvents()
        frames.to_paint.append(clock.ends[0] - due)
        late = run_until(due + late + FRAME_INTERVAL)
        frames.all_work.append(time.thread_time() - worked)
    QTest.mouseRelease(surface, LEFT, PLAIN, place)
    return Frames(frames.to_paint[5:], frames.all_work[5:])


def line_frames(user):
    x, y = handle_spots(user.stage, user.store.viewport)[0]
    return drag_frames(user, QPoint(round(x), round(y)))


def point_frames(user):
    X = user.scene.points.X
    return drag_frames(user, user.pixel(X[X[:, 0].argmax()]))


def pan_frames(user):
    return drag_frames(user, QPoint(120, 400))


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


def typical(frames):
    """All work is a mean, because the panels' share falls on some frames only."""
    return statistics.median(frames.to_paint), statistics.mean(frames.all_work)


def summary(frames):
    pairs = zip(typical(frames), frames, strict=True)
    return [f"{duration(usual)}, {duration(float(np.percentile(times, 95)))}" for usual, times in pairs]


def beside_matplotlib(user):
    for count in (200, 20_000, 100_000, 200_000):
        for model in ("hard", "soft", "logistic"):
            user.load(scene_of(count, model))
            ours, theirs = Frames([], []), []
            for _ in range(ROUNDS):
                for times, more in zip(ours, line_frames(user), strict=True):
                    times += more
                theirs += matplotlib_frames(user.scene, user.store.canvas_size)
                user.store.undo()
                user.settle()
            peer = statistics.median(theirs)
            yield f"{count:,}", model, *summary(ours), duration(peer), *(ratio(peer / own) for own in typical(ours))


def solve_for_ever(scene):
    while True:
        yield from solve(scene.points, scene.choice)


def beside_an_idle_frame(user):
    for count in (200, 100_000):
        scene = scene_of(count, "soft")

        def row(name, frames, idle):
            ratios = map(ratio, np.divide(typical(frames), idle))
            return f"{len(user.scene.points):,}", name, *summary(frames), *ratios

        user.load(scene)
        frames = line_frames(user)
        idle = typical(frames)
        yield row("idle", frames, idle)
        user.store.worker("solver").submit(Job("", solve_for_ever(scene_of(20_000, "soft")), print, print))
        yield row("solver busy", line_frames(user), idle)
        user.store.worker("solver").cancel()
        user.load(scene)
        yield row("dragging a point", point_frames(user), idle)
        user.load(scene)
        yield row("panning", pan_frames(user), idle)
        plots = [("plots", plot) for plot in ("output", "loss", "angle", "landscape", "softmax")]
        for page, plot in [(page, "") for page in PAGES if page != "plots"] + plots:
            user.load(replace(scene, choice=ModelChoice("logistic")) if plot else scene)
            user.store.set_panel(plot=plot or "output")
            user.store.open_page(page)
            user.store.select(np.array([0]))
            user.settle()
            yield row(f"{page} {plot}".strip(), line_frames(user), idle)
        user.store.open_page(None)
        if count == 200:
            for size, gamma in ((200, 1.0), (200, 30.0), (600, 30.0), (4000, 30.0)):
                user.load(replace(scene_of(size, "soft"), choice=ModelChoice("kernel", {"C": 100.0, "gamma": gamma})))
                yield row(f"RBF, γ = {gamma:g}, dragging a point", point_frames(user), idle)
                user.settle()
                yield row(f"RBF, γ = {gamma:g}, panning", pan_frames(user), idle)


def main():
    user = open_window()
    gc.freeze()  # as the program does once it has started
    try:
        if "pages" not in sys.argv:
            print_table(("Points", "Model", *TIMES, "matplotlib", *RATIOS), beside_matplotlib(user))
            print()
        if "peer" not in sys.argv:
            print_table(("Points", "Frame", *TIMES, *RATIOS), beside_an_idle_frame(user))
    finally:
        user.store.close()


if __name__ == "__main__":
    main()
