"""Everyday work in the window, until it is solved and painted: `python -m tests.benchmarks.window` (Linux)."""

import resource
import tempfile
import time
from itertools import cycle
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt

from margin_gui.core.generators import generate
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.figures.page.export_options import Export, Format
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.render.formats.export_file import export_file
from margin_gui.ui.state.worker import Job
from tests.benchmarks.timing import duration, print_table, ratio, timed
from tests.ui.driver import CONTROL, open_window

SIZES = (2_000, 20_000, 200_000)


def everyday_work(user):
    def in_turn(*commands):
        ids = cycle(commands)
        return lambda: user.command(next(ids))

    def there_and_back(*commands):
        return lambda: [user.command(id) for id in commands]

    corner = user.store.viewport.point((100, 100))
    return {
        "Add a point and undo it": lambda: (user.click(corner), user.key(Qt.Key.Key_Z, CONTROL)),
        "Select all, flip and undo": there_and_back("select-all", "flip", "undo", "escape"),
        "Zoom": in_turn("zoom-in", "zoom-out"),
        "Open and fold the Points page": there_and_back("page-points", "page-points"),
        "Open and fold the Maths page": there_and_back("page-maths", "page-maths"),
        "Switch theme": in_turn("theme-dark", "theme-light"),
        "Switch language and back": there_and_back("language-zh", "language-en"),
        "Start a lesson, step and leave": there_and_back("lesson-gap", "lesson-next", "lesson-leave"),
        "Copy the picture": there_and_back("copy-image"),
    }


def growth_rows(user):
    seconds = {}
    for size in SIZES:
        user.load(Scene(generate("overlapping", size, seed=4), ModelChoice("soft")))
        for name, work in everyday_work(user).items():
            seconds.setdefault(name, []).append(timed(work, budget=0.6).seconds)
    return [(name, *map(duration, times), ratio(times[-1] / times[-2])) for name, times in seconds.items()]


def million_rows(user, folder):
    path = folder / "million.csv"
    points = generate("overlapping", 1_000_000, seed=4)
    np.savetxt(path, np.column_stack([points.X, points.y]), fmt=("%.6f", "%.6f", "%d"), delimiter=",")
    del points
    user.load(Scene(choice=ModelChoice("soft")))

    def export(format):
        steps = export_file(folder / f"million.{format}", user.stage, Export(format), PanelSettings())
        user.store.worker("export").submit(Job("", steps, lambda _: None, print))

    steps = {
        "Open the CSV and solve the soft margin": lambda: user.window.documents.loading.open(path),
        "Solve logistic regression": lambda: user.choose(user.window.side.model.models, "logistic"),
        "Pan, in six moves": lambda: user.drag_on(user.surface, QPoint(100, 100), QPoint(160, 130)),
        **{f"Export {format.name}": lambda f=format: export(f) for format in (Format.PNG, Format.SVG, Format.PDF)},
    }
    for name, work in steps.items():
        began = time.perf_counter()
        work()
        user.settle()
        assert user.stage.best.n == 1_000_000
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        yield name, duration(time.perf_counter() - began), f"{peak:.0f} MB"


def main():
    user = open_window()
    try:
        with tempfile.TemporaryDirectory() as folder:
            print_table(("A million points", "Time", "Peak memory so far"), million_rows(user, Path(folder)))
        print()
        print_table(("Points", *(f"{size:,}" for size in SIZES), "Last tenfold"), growth_rows(user))
    finally:
        user.store.close()


if __name__ == "__main__":
    main()
