"""A frame of turning the space view, beside matplotlib's mplot3d with the same points, facets, wires and planes."""

import statistics
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from margin_gui.core.generators import generate
from margin_gui.core.scene import Scene
from margin_gui.figures.plots.space.slabs import sliced
from margin_gui.figures.plots.space.surfaces import lifted, scored
from margin_gui.models.kernel.kernel_svm import lift_of
from margin_gui.models.registry import choose
from tests.benchmarks.timing import duration, print_table, ratio
from tests.ui.driver import LEFT, PLAIN, open_window

FRAMES = 30
CASES = [("circles", "bowl"), ("xor", "saddle"), ("moons", "rbf")]


def seconds(frame):
    times = []
    for number in range(FRAMES):
        began = time.process_time()
        frame(number)
        times.append(time.process_time() - began)
    return statistics.median(times)


def margin_frame(view):
    """From the mouse's move to the painted window."""
    surface = view.viewport()

    def frame(number):
        QTest.mouseMove(surface, QPoint(110 + 8 * number, 100))
        surface.repaint()

    QTest.mousePress(surface, LEFT, PLAIN, QPoint(100, 100))
    taken = seconds(frame)
    QTest.mouseRelease(surface, LEFT, PLAIN, QPoint(100, 100))
    return taken


def mplot3d_frame(stage, width, height):
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from mpl_toolkits.mplot3d.art3d import Line3DCollection, Poly3DCollection

    fit, lift = stage.best, lift_of(stage.best.options)
    surface = lifted(lift, fit.points, fit, True) if lift else scored(fit, True)
    figure = Figure(figsize=(width / 100, height / 100), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot(projection="3d", proj_type="ortho")
    for label, marker in ((1, "o"), (-1, "x")):
        axes.scatter(*surface.points[fit.points.y == label, :3].T, marker=marker, label=f"{label:+}")
    axes.scatter(*surface.points[fit.support, :3].T, s=90, facecolors="none", edgecolors="k", label="support vector")
    axes.add_collection3d(
        Poly3DCollection(surface.facets[..., :3], facecolors="C1", alpha=0.4, linewidths=0, shade=True)
    )
    axes.add_collection3d(Line3DCollection(surface.wires[..., :3], linewidths=0.7))
    for section in sliced(surface, fit, (-1.0, 0.0, 1.0), stage.theme, 0.4).sections:
        if lift or not section.level:
            axes.add_collection3d(Poly3DCollection([section.plane[:, :3]], alpha=0.3, edgecolors="k"))
        for curve in section.curves + section.dropped * (not section.level):
            axes.plot(*curve[:, :3].T, "k--" if section.level else "k-")
    axes.set(xlabel="x1", ylabel="x2", zlabel="z")
    axes.legend(loc="upper left")

    def frame(number):
        axes.view_init(17, -65 + 3.2 * number)
        canvas.draw()

    return seconds(frame)


def rows(user):
    user.store.use_panel(replace(user.store.panel, plot="space", swapped=True))
    user.store.open_page("plots")
    for shape, kernel in CASES:
        user.load(Scene(generate(shape, 500), choose("kernel", kernel=kernel)))
        view = user.window.side.pages["plots"].view
        rounds = [(margin_frame(view), mplot3d_frame(user.stage, view.width(), view.height())) for _ in range(3)]
        ours, theirs = np.median(rounds, axis=0)
        yield kernel, f"{view.width()} × {view.height()}", duration(ours), duration(theirs), ratio(theirs / ours)


def main():
    user = open_window()
    try:
        print_table(("500 points", "Pixels", "Margin", "mplot3d", "Margin is faster by"), rows(user))
    finally:
        user.store.close()


if __name__ == "__main__":
    main()
