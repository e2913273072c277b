"""Carries out an export: a page or a film into the bytes of its format, and those into a file."""

from pathlib import Path
from typing import TypeAlias

from PySide6.QtGui import QImage

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document
from margin_gui.core.steps import Steps, finish
from margin_gui.figures.page.export_options import SPACE, Export, Format
from margin_gui.figures.page.page_layout import film_frames, film_layout, film_name, still_layout, styled
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage
from margin_gui.files.disk import write_atomically
from margin_gui.files.scenes.scene_file import scene_info
from margin_gui.render.formats.page_painter import PageContent, page_image
from margin_gui.render.formats.vector import pdf_bytes, svg_bytes
from margin_gui.render.images import png_bytes

_INCHES_PER_METRE = 1 / 0.0254

# Work already done: the window's print, which only the GUI thread can take, or the frames that a preview has made.
Ready: TypeAlias = PageContent | list[Stage] | None


def export_file(path: Path, stage: Stage, export: Export, settings: PanelSettings, ready: Ready = None) -> Steps[None]:
    """Nothing touches the disk before the last step, so a stopped or failed export leaves no file."""
    data = yield from export_bytes(stage, export, settings, ready)
    yield 1.0
    write_atomically(path, data)


def export_bytes(stage: Stage, export: Export, settings: PanelSettings, ready: Ready = None) -> Steps[bytes]:
    """`settings` are the panels'."""
    export.check()
    if export.format is Format.GIF:
        frames = ready if isinstance(ready, list) else (yield from film_frames(stage, export, settings))
        return (yield from _gif(frames, export))
    if export.embed_scene and stage.concealed:
        raise InputError(tr("A picture cannot carry its scene during a challenge."))
    if not isinstance(ready, PageContent):
        ready = PageContent((yield from still_layout(stage, export, settings)))
    if export.format is Format.SVG:
        return (yield from svg_bytes(ready, export))
    if export.format is Format.PDF:
        return (yield from pdf_bytes(ready, export))
    info = scene_info(Document(stage.scene, styled(stage, export).view)) if export.embed_scene else None
    return png_bytes((yield from export_image(ready, export)), info)


def export_image(source: PageContent, export: Export) -> Steps[QImage]:
    image = yield from page_image(source, *source.layout.size(export).pixels)
    image.setDotsPerMeterX(round(export.size.dpi * _INCHES_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    yield None
    return image


def _gif(frames: list[Stage], export: Export) -> Steps[bytes]:
    from margin_gui.render.formats.gif import gif_bytes  # Pillow is loaded for this alone.

    def frame(number: int) -> QImage:
        return finish(export_image(PageContent(finish(film_layout(frames, number, export))), export))

    return (yield from gif_bytes(len(frames), frame, is_motion=film_name(frames[0], export) == SPACE))
