"""Frames of a drag: `python -m tests.benchmarks.frames [display] [peer | large | WORD ...]`.

With no words it drags in every model, number of classes, page and plot, at 500 points. Words keep the rows that hold
them all, and `a,b` stands for either: `frames kernel 3,8 pan`. `peer` compares with matplotlib, and `large` has more
points. It runs offscreen, or with `display` on the screen:

    QT_SCALE_FACTOR=2 xvfb-run -s "-screen 0 2560x1440x24" python -m tests.benchmarks.frames display

Moves fall due 60 times a second, as a hand's are shown. "To paint" runs from that moment until the window is painted,
so work that holds a move up counts. "All work" is the processor time of the GUI thread from one move to the next,
which includes the column and any open page. "Solver" is that of the other threads.
"""

import gc
import re
import statistics
import sys
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtTest import QTest

from margin_gui.core import edits
from margin_gui.core.generators import generate
from margin_gui.core.notes import Note
from margin_gui.core.scene import MAX_ALPHA_POINTS, Layer, ModelChoice, Pin, Scene
from margin_gui.figures.canvas.pointer import handle_spots, point_spots, target_at
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.models.fitting import solve
from margin_gui.models.registry import MODELS
from margin_gui.render.application import start_qt
from margin_gui.ui.pages.side_column import PAGES
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.sliders import Slider
from tests.benchmarks.timing import duration, print_table, ratio
from tests.ui.driver import LEFT, PLAIN, open_window

POINTS = 500
FRAMES, WARM_UP = 60, 4
ROUNDS = 3  # in turn with the peer, so that a change in the machine's speed affects both
FRAME_INTERVAL = 1 / 60
LONGEST_WAIT = 0.1  # for a move that changes nothing
MOST_WORK, MOST_RATIO = 0.016, 3  # the goals for the 95th percentile
TIMES = ("To paint: median, 95th percentile", "All work: mean, 95th percentile", "Solver: mean")
CHOICES = {name: ModelChoice(name) for name in MODELS} | {
    "kernel": ModelChoice("kernel", {"C": 10.0}),
    "kernel overfitted": ModelChoice("kernel", {"C": 100.0, "gamma": 30.0}),
    "kernel poly": ModelChoice("kernel", {"kernel": "poly", "coef0": 1.0}),
}


class Frames(NamedTuple):
    to_paint: list[float]
    all_work: list[float]
    solver: list[float]

    @property
    def slow(self):
        return float(np.percentile(self.all_work, 95))

    def cells(self):
        """All work is a mean, because the column's share falls on some frames only."""
        return (
            f"{duration(statistics.median(self.to_paint))}, {duration(float(np.percentile(self.to_paint, 95)))}",
            f"{duration(statistics.mean(self.all_work))}, {duration(self.slow)}",
            duration(abs(round(statistics.mean(self.solver), 4))),
        )


class PaintClock(QObject):
    """Says when the window has finished an update that paints this widget."""

    painted = Signal()

    def __init__(self, widget):
        super().__init__()
        self._widget, self._is_painted = widget, False
        for watched in (widget.window(), widget):
            watched.installEventFilter(self)

    def eventFilter(self, watched, event):
        if watched is self._widget:
            self._is_painted |= event.type() == QEvent.Type.Paint
        elif event.type() == QEvent.Type.UpdateRequest:
            watched.event(event)
            if self._is_painted:
                self._is_painted = False
                self.painted.emit()
            return True
        return False


def run_until(moment, signal=None):
    """The event loop, asleep when it has nothing to do. Its timers count whole milliseconds."""
    loop = QEventLoop()
    alarm = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer, timeout=loop.quit)
    alarm.start(max(int(1000 * (moment - time.perf_counter())) - 1, 0))
    if signal:
        signal.connect(loop.quit)
    loop.exec()


def drag_frames(widget, start, watched=None, stride=2):
    """To and fro over 20 strides. Each move waits until the one before has painted `watched`."""
    clock, frames, late = PaintClock(watched or widget), Frames([], [], []), 0
    QTest.mousePress(widget, LEFT, PLAIN, start)
    for frame in range(WARM_UP + FRAMES):
        place = start + QPoint(6 + stride * (20 - abs(frame % 40 - 20)), 6 + frame % 2)
        began, own, everyones = time.perf_counter(), time.thread_time(), time.process_time()
        QTest.mouseMove(widget, place)
        run_until(began + LONGEST_WAIT, clock.painted)
        frames.to_paint.append(time.perf_counter() - began + late)
        if time.perf_counter() < began + FRAME_INTERVAL:  # else the next move is already waiting
            run_until(began + FRAME_INTERVAL)
        late = time.perf_counter() - began - FRAME_INTERVAL
        time.sleep(max(-late, 0))
        late = max(late, 0)
        frames.all_work.append(time.thread_time() - own)
        frames.solver.append(time.process_time() - everyones - frames.all_work[-1])
    QTest.mouseRelease(widget, LEFT, PLAIN, place)
    return Frames(*(times[WARM_UP:] for times in frames))


def pixel(view, spot):
    return QPoint(round(spot[0] * view.zoom), round(spot[1] * view.zoom))


def drag_line(user):
    spots = handle_spots(user.stage, user.store.viewport)
    return drag_frames(user.surface, pixel(user.window.canvas, spots[0])) if spots else None


def drag_point(user):
    """The one nearest the middle, where the classes meet and the boundary follows it."""
    X = user.scene.points.X
    return drag_frames(user.surface, user.pixel(X[np.hypot(*(X - X.mean(axis=0)).T).argmin()]))


def pan(user):
    viewport = user.store.viewport
    area, taken = viewport.area, point_spots(user.scene.points, viewport)
    spots = [(area.left + 8, y) for y in np.linspace(area.bottom - 20, area.top + 20, 20)]
    free = (spot for spot in spots if not target_at(user.stage, viewport, spot))
    start = max(free, key=lambda spot: np.hypot(*(taken - spot).T).min())
    return drag_frames(user.surface, pixel(user.window.canvas, start))


def drag_slider(user):
    """The page's first, or else the model's."""
    side = user.window.side
    parts = (side.pages[side.open_page], side.model) if user.store.panel.maths == "alpha" else (side.model,)
    slider = next((each for part in parts for each in part.findChildren(Slider) if each.isVisible()), None)
    if slider is None:
        return None
    knob = round(8 + (slider.width() - 16) * slider.value() / slider.maximum())
    return drag_frames(slider, QPoint(min(knob, slider.width() - 40), slider.height() // 2 - 6), stride=1)


def drag_plot(user):
    """Its marker, or the space view itself."""
    view = user.window.side.pages["plots"].view
    if user.store.panel.plot == "space":
        return drag_frames(view.viewport(), QPoint(40, 100))
    handles, watched = view.figure.handles, None if user.store.panel.plot == "softmax" else user.surface
    return drag_frames(view.viewport(), pixel(view, handles[0].spot), watched) if handles else None


DRAGS = {"line": drag_line, "point": drag_point, "pan": pan, "slider": drag_slider, "marker": drag_plot}


class Case(NamedTuple):
    name: str
    scene: Scene
    drags: tuple[str, ...] = ("line", "point", "pan", "slider")  # each where the scene has it
    page: str | None = None
    panel: PanelSettings = PanelSettings()
    layer: Layer | None = None  # switched on
    presenting: bool = False


def scene_of(model, count=POINTS, classes=2, multiclass=""):
    choice = replace(CHOICES[model], multiclass=multiclass)
    if classes > 2:
        return Scene(generate("blobs", count, 0.05 if model == "hard" else None, seed=3, classes=classes), choice)
    return Scene(generate("separable" if model == "hard" else "overlapping", count, seed=3), choice)


def model_cases():
    for name, choice in CHOICES.items():
        model = MODELS[choice.name]
        yield Case(f"{name}, 2 classes", scene_of(name))
        ways = model.strategies if name in ("soft", "logistic", "kernel") else model.strategies[:1]
        for classes in (3, 8) if model.uses_labels else ():
            for way in ways or ("",):
                yield Case(f"{name}, {classes} classes {way}".strip(), scene_of(name, POINTS, classes, way))


def page_cases():
    scenes = {name: edits.hold_out(scene_of(name), 0.2, 0) for name in ("soft", "logistic", "kernel")}
    scenes["soft, 8 classes"] = scene_of("soft", classes=8)
    for name, scene in scenes.items():
        drags = ("line", "point", "marker") if name == "soft" else ("line",) if name == "logistic" else ("point",)
        pinned = replace(scene, pins=(Pin(CHOICES["logistic"]), Pin(CHOICES["bayes"])))
        for page in [page for page in PAGES if page not in ("line", "plots")]:
            yield Case(f"{name}, page {page}", pinned if page == "compare" else scene, drags[:2], page)
        for plot in PLOTS if "classes" not in name else ("space", "confusion", "roc"):
            own = (*drags, "marker") if plot in ("space", "landscape", "softmax") and name != "soft" else drags
            yield Case(f"{name}, plot {plot}", scene, own, "plots", PanelSettings(plot))
    for name in ("soft", "kernel"):
        yield Case(f"{name}, plot loss", scenes[name], ("pan", "slider"), "plots", PanelSettings("loss"))
        yield Case(f"{name}, page maths", scenes[name], ("pan", "slider"), "maths")
        yield Case(f"{name}, page maths dual", scenes[name], ("point", "slider"), "maths", PanelSettings(maths="dual"))
        large = PanelSettings("space", swapped=True)
        yield Case(f"{name}, plot space swapped", scenes[name], ("marker", "slider"), "plots", large)


def extra_cases():
    soft, few = scene_of("soft"), scene_of("soft", MAX_ALPHA_POINTS)
    yield Case("soft, reduced hulls", soft, layer=Layer.HULLS)
    own_alpha = replace(few, alpha=(0.1,) * len(few.points))
    yield Case("soft, your alpha", own_alpha, ("point", "slider"), "maths", PanelSettings(maths="alpha"))
    notes = tuple(Note(f"Note {row}: $x_{row}$", point=row, arrow=True) for row in range(8))
    yield Case("soft, notes", replace(soft, notes=notes))
    weights = np.random.default_rng(3).uniform(0.2, 5, POINTS)
    yield Case("soft, weights", edits.set_weights(soft, np.arange(POINTS), weights))
    for name in ("soft", "logistic", "kernel"):
        yield Case(f"{name}, presenting", scene_of(name), ("line", "point", "pan"), presenting=True)


def large_cases():
    scene = scene_of("soft", 100_000)
    yield Case("soft, 100,000 points", scene, ("line", "point", "pan"))
    for page in PAGES:
        yield Case(f"soft, 100,000 points, page {page}", scene, ("line",), page)
    yield Case("kernel overfitted, 4,000 points", scene_of("kernel overfitted", 4000), ("point", "pan"))


def measure(user, case, drag):
    store = user.store
    if case.presenting != user.window.appearance.presenting:
        user.window.appearance.present(case.presenting)
        user.settle()
        user.window.resize(1280, 720)
    store.use_panel(case.panel)
    store.open_page(case.page)
    user.load(case.scene)
    store.set_view(hidden=store.stage.view.hidden - {case.layer})
    if case.page:
        store.select(np.array([0]))
    user.settle()
    if case.page == "plots" and case.panel.plot != "confusion" and case.scene.points.has_many_classes:
        store.choose_machine(next(iter(store.stage.many.machines)))  # or the plot would only ask for one
        user.settle()
    return DRAGS[drag](user)


def is_chosen(name, words):
    return all(set(word.split(",")) & set(re.split(r"[ ,:]+", name)) for word in words)


def beside_a_straight_line(user, cases, words):
    """The line's frame is taken again every ten rows, so that a change in the machine's speed affects both."""
    chosen = [(case, drag) for case in cases for drag in case.drags if is_chosen(f"{case.name}: {drag}", words)]
    straight, results = [], []

    def rows():
        for number, (case, drag) in enumerate(chosen):
            if number % 10 == 0:
                straight.append(measure(user, Case("", scene_of("soft")), "line").slow)
            if frames := measure(user, case, drag):
                name, times = f"{case.name}: {drag}", frames.slow / statistics.median(straight[-3:])
                results.append((frames.slow, times, name))
                yield name, *frames.cells(), ratio(times)

    print_table(("Frame", *TIMES, "95th percentile, times the line's"), rows())
    if results:
        met = sum(slow <= MOST_WORK and times <= MOST_RATIO for slow, times, _ in results)
        print(f"\nThe straight line's 95th percentile is {duration(statistics.median(straight))}.")
        print(f"{met} of {len(results)} rows are within {duration(MOST_WORK)} and {ratio(MOST_RATIO)}. The worst:\n")
        worst = [(name, duration(slow), ratio(times)) for slow, times, name in sorted(results, reverse=True)[:12]]
        print_table(("Frame", "All work, 95th percentile", "Times the line's"), worst)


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


def solve_for_ever(scene):
    while True:
        yield from solve(scene.points, scene.choice)


def beside_matplotlib(user):
    def row(model, count, name):
        ours, theirs = Frames([], [], []), []
        for _ in range(ROUNDS):
            user.load(scene_of(model, count))
            if name != model:
                user.store.worker("solver").submit(Job("", solve_for_ever(scene_of(model, 20_000)), print, print))
            for times, more in zip(ours, drag_line(user), strict=True):
                times += more
            user.store.worker("solver").cancel()
            theirs += matplotlib_frames(user.scene, user.store.canvas_size)
        peer = statistics.median(theirs)
        usual = statistics.median(ours.to_paint), statistics.mean(ours.all_work)
        return f"{count:,}", name, *ours.cells(), duration(peer), *(ratio(peer / own) for own in usual)

    for count in (200, 20_000, 100_000, 200_000):
        for model in ("hard", "soft", "logistic"):
            yield row(model, count, model)
        yield row("soft", count, "soft, solver busy")


def main():
    words = [word for word in sys.argv[1:] if word not in ("display", "large")]
    start_qt(needs_display="display" in sys.argv)
    user = open_window()
    gc.freeze()  # as the program does once it has started
    try:
        if "peer" in words:
            header = ("Points", "Model", *TIMES, "matplotlib", "Ratio, to paint", "Ratio, all work")
            print_table(header, beside_matplotlib(user))
        else:
            cases = large_cases() if "large" in sys.argv else [*model_cases(), *page_cases(), *extra_cases()]
            beside_a_straight_line(user, cases, words)
    finally:
        user.store.close()


if __name__ == "__main__":
    main()
