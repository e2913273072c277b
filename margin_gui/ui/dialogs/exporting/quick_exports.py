"""The points and the fit, into a file or onto the clipboard, and the canvas onto the clipboard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication, QImage

from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.figures.answer import Question, answer
from margin_gui.figures.page.export_options import Export, Ground, Size
from margin_gui.figures.page.page_layout import still_plate
from margin_gui.figures.stage import Stage
from margin_gui.files.atomic import write_atomically
from margin_gui.files.export.data_export import WRITERS
from margin_gui.models.result import Fit, Status
from margin_gui.render.formats.export_file import export_image
from margin_gui.render.formats.page_painter import Print
from margin_gui.ui.dialogs.exporting.destination import ask_destination
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.worker import Job

if TYPE_CHECKING:
    from margin_gui.ui.window import Window


def export_data(window: Window, ending: str) -> None:
    store, stage = window.store, window.store.stage

    def write(path: Path) -> Steps[None]:
        data = yield from _data(stage, ending)
        yield 1.0
        write_atomically(path, data)

    def start(path: Path) -> None:
        window.documents.exports.start(path, tr("Exporting…"), write(path))

    ask_destination(window, store, [ending], start)


def copy_equation(window: Window) -> None:
    def put(latex: bytes) -> None:
        QGuiApplication.clipboard().setText(latex.decode())

    _copy(window.store, _data(window.store.stage, ".tex"), put, tr("Copied the equation as LaTeX."))


def copy_image(window: Window) -> None:
    stage, export = window.store.stage, Export(size=Size.on_screen(*window.store.canvas_size), ground=Ground.THEME)

    def image() -> Steps[QImage]:
        return (yield from export_image(Print((yield from still_plate(stage, export, {}))), export))

    _copy(window.store, image(), QGuiApplication.clipboard().setImage, tr("Copied the picture."))


def _copy(store: Store, steps: Steps[Any], put: Callable[[Any], None], news: str) -> None:
    def done(result: Any) -> None:
        put(result)
        store.announce(news)

    store.worker("clipboard").submit(Job(tr("Copying…"), steps, done, store.complain))


def _data(stage: Stage, ending: str) -> Steps[bytes]:
    """Of the fit that the panels explain. The script repeats the solver's, and LIBSVM holds the points alone."""
    scene = stage.scene
    fit = None if ending == ".py" else stage.yours
    if fit is None and not stage.concealed and ending != ".libsvm":
        fit = (yield from answer(Question.of(replace(scene, pins=()), None), stage.answer)).fit
    return (yield from WRITERS[ending](scene, fit or Fit(scene.points, Status.STOPPED, choice=scene.choice)))
