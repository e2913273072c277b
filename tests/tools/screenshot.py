"""Retakes docs/pictures from the real window: `python -m tests.tools.screenshot [NAME…]`."""

import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import ModelChoice
from tests.ui.driver import open_window, show_window

ROOT = Path(__file__).parents[2]


def example(user, id, model=None, plot=None, **options):
    if plot:
        user.store.open_page("plots")
        user.store.set_panel(plot=plot)
        user.settle()
    scene = EXAMPLES[id].scene()
    user.load(replace(scene, choice=ModelChoice(model, options)) if model else scene)


def window(user):
    user.store.apply(replace(user.scene, line=Line(4, 7, -28)))


def maths(user):
    user.store.open_page("maths")
    user.settle()
    user.click((5, 5))


def presenting(user):
    example(user, "overlapping")
    user.present(1280, 720)


def lesson(user):
    user.command("lesson-gap")
    user.command("lesson-next")


def lift(user):
    example(user, "circles", "kernel", "space", kernel="bowl")
    user.store.set_panel(swapped=True)


def your_alpha(user):
    user.store.open_page("maths")
    user.store.set_panel(maths="alpha")
    user.store.apply(replace(user.scene, alpha=(0, 0, 0, 0.5, 0.4, 0.1, 0)))


def many_classes(user):
    example(user, "blobs")
    user.store.apply(replace(user.scene, choice=ModelChoice("soft", multiclass="ovr")))


def cross_validation(user):
    example(user, "noisy-moons", "kernel", "validation")


def import_dialog(user):
    user.window.documents.loading.open(ROOT / "resources/data/penguins.csv", choosing=True)


def export_dialog(user):
    user.command("export")
    form = QApplication.activeModalWidget().form
    user.choose(form.presets, "column")
    form.style_tab.textbook.click()
    form.tabs.setCurrentWidget(form.style_tab)


def chinese(user):
    """Taken last, since the language stays."""
    user.command("language-zh")
    window(user)


PICTURES = {
    arrange.__name__.replace("_", "-"): arrange
    for arrange in (
        window,
        maths,
        presenting,
        lesson,
        lift,
        your_alpha,
        many_classes,
        cross_validation,
        import_dialog,
        export_dialog,
        chinese,
    )
}

if __name__ == "__main__":
    for number, name in enumerate(sys.argv[1:] or PICTURES):
        user = show_window() if number else open_window()
        PICTURES[name](user)
        user.settle()
        shown = QApplication.activeModalWidget() or user.window
        picture = ImageQt.fromqimage(shown.grab().toImage()).convert("RGB")
        small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
        small.save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)
        shown.hide()
        user.window.hide()
        user.store.close()
