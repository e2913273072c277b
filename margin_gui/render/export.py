"""Figures into files."""

from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.scene import Document
from margin_gui.core.steps import finish
from margin_gui.figures.picture import picture, solved
from margin_gui.figures.stage import Stage
from margin_gui.files.atomic import write_atomically
from margin_gui.render.application import start_qt
from margin_gui.render.images import figure_image, png_bytes
from margin_gui.render.language import set_language

SIZE = (900, 600)


def render_to_file(document: Document, path: Path, language: str) -> None:
    start_qt(needs_display=False)
    set_language(language)
    stage = finish(solved(Stage(document.scene, document.view), *SIZE))
    if stage.answer and stage.answer.refusal:
        raise InputError(stage.answer.refusal)
    write_atomically(path, png_bytes(figure_image(picture(stage, *SIZE), 2, stage.theme.ground)))
