"""The exports that need no dialog: data, a handout, and copies for the clipboard.

Each imports its writer on first use, so that launch does not wait for them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.page.export_options import CANVAS, Export, Ground, Size
from margin_gui.figures.stage import Stage
from margin_gui.files.disk import write_atomically
from margin_gui.models.multiclass import MulticlassFit
from margin_gui.models.registry import has_enough_points
from margin_gui.models.result import Fit, Status
from margin_gui.ui.documents.running_exports import Exports
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.prompts import ask_destination, path_named, pick_target

if TYPE_CHECKING:
    from margin_gui.lessons.lesson import Lesson


def has_solution(store: Store) -> bool:
    return has_enough_points(store.scene.points, store.scene.choice) and not store.stage.concealed


def has_equation(store: Store) -> bool:
    return store.scene.line is not None or has_solution(store)


def export_data(store: Store, parent: QWidget, exports: Exports, ending: str) -> None:
    stage = store.stage

    def write(path: Path) -> Steps[None]:
        data = yield from _data(stage, ending)
        yield 1.0
        write_atomically(path, data)

    ask_destination(parent, store, [ending], lambda path: exports.start(path, tr("Exporting…"), write(path)))


def export_handout(parent: QWidget, exports: Exports, lesson: Lesson, answers: bool = False) -> None:
    from margin_gui.lessons.handout import HandoutStep, sections
    from margin_gui.render.formats.handout_pdf import handout_pdf

    def start(path: Path) -> None:
        def print_out(made: list[HandoutStep]) -> None:
            """Not in the worker: the typesetter reads one font file, which two threads cannot share."""
            write_atomically(path, handout_pdf(lesson.name, made))

        exports.start(path, tr("Making the handout…"), sections(lesson, answers), print_out)

    name = tr("{lesson} (answers)", lesson=lesson.name) if answers else lesson.name
    pick_target(parent, tr("Export a handout"), path_named(name, ".pdf"), [".pdf"], start)


def copy_equation(store: Store) -> None:
    def put(latex: bytes) -> None:
        QGuiApplication.clipboard().setText(latex.decode())

    _copy(store, _data(store.stage, ".tex"), put, tr("Copied the equation as LaTeX."))


def copy_image(store: Store) -> None:
    """Of the large picture: the canvas, or the plot that has its place."""
    from margin_gui.figures.page.page_layout import still_layout
    from margin_gui.render.formats.export_file import export_image
    from margin_gui.render.formats.page_painter import PageContent

    stage, panel = store.stage, store.panel
    subject = panel.plot if store.is_swapped else CANVAS
    export = Export(subject=subject, size=Size.on_screen(*store.picture_size), ground=Ground.THEME)

    def image() -> Steps[QImage]:
        return (yield from export_image(PageContent((yield from still_layout(stage, export, panel))), export))

    _copy(store, image(), QGuiApplication.clipboard().setImage, tr("Copied the picture."))


def _copy(store: Store, steps: Steps[Any], put: Callable[[Any], None], news: str) -> None:
    def done(result: Any) -> None:
        put(result)
        store.announce(news)

    store.worker("clipboard").submit(Job(tr("Copying…"), steps, done, store.complain))


def _data(stage: Stage, ending: str) -> Steps[bytes]:
    """Of the fit that the panels explain. The script repeats the solver's, and LIBSVM holds the points alone."""
    from margin_gui.explain.exports import WRITERS

    solved = stage.answer
    if ending != ".libsvm" and not stage.concealed and (ending == ".py" or not stage.yours):
        solved = yield from answer(Question.of(replace(stage.scene, pins=()), None), stage.answer)
    whole = replace(stage, answer=solved, outdated=False)
    # A machine is what is drawn, but a table of points must not lose the other classes.
    shown = whole.two_class if whole.two_class and ending in (".tex", ".py") else whole
    scene, fit = shown.scene, (None if ending == ".py" else shown.yours) or shown.solved
    if fit is None or ending == ".libsvm":
        fit = (MulticlassFit if scene.points.has_many_classes else Fit)(
            scene.points, Status.STOPPED, choice=scene.choice
        )
    return (yield from WRITERS[ending](scene, fit))
