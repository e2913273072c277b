"""The export dialog. It works on the stage as it was when it opened, so the file is what the preview shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import short
from margin_gui.core.steps import Steps
from margin_gui.figures.page.export_options import WINDOW, Export, Format, Size
from margin_gui.figures.page.page_layout import answered, film_frames, film_layout, film_name, films, still_layout
from margin_gui.figures.page.panel_grid import PanelGrid, Variation
from margin_gui.figures.page.panel_layout import panel_layout
from margin_gui.figures.stage import Stage
from margin_gui.render.formats.export_file import export_file, export_image
from margin_gui.render.formats.page_painter import PageContent, page_image
from margin_gui.ui.dialogs.exporting.form import SCREEN, ExportForm
from margin_gui.ui.dialogs.exporting.panels_form import PanelsForm, grid_panels
from margin_gui.ui.dialogs.exporting.window_picture import window_picture
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import LastExport
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.controls import JobProgress, button, column, label, row, screen_room, show_or_hide
from margin_gui.ui.widgets.prompts import ask_destination
from margin_gui.ui.widgets.sliders import Slider

_CHECK = 8  # pixels across a square of the pattern that stands for transparency


class ExportPreview(QWidget):
    """Shows the picture that an export would make."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.setAccessibleName(tr("Preview"))
        self.setMinimumSize(420, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    @property
    def room(self) -> QSizeF:
        """In the screen's own pixels."""
        return QSizeF(self.width() - 4, self.height() - 4) * self.devicePixelRatio()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image is None:
            return
        place = QRectF()
        place.setSize(QSizeF(*_filling(self.room, self.image.width(), self.image.height())) / self.devicePixelRatio())
        place.moveCenter(QRectF(self.rect()).center())
        frame = place.toRect()
        checks = QBrush(QColor("#e8e8e8"), Qt.BrushStyle.Dense4Pattern)
        checks.setTransform(QTransform.fromScale(_CHECK, _CHECK))
        with QPainter(self) as painter:
            painter.fillRect(frame, "white")
            painter.fillRect(frame, checks)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, self.image)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(frame.adjusted(-1, -1, 0, 0))


def _filling(room: QSizeF, width: float, height: float) -> tuple[int, int]:
    """The pixels with which a figure of this shape fills `room`."""
    size = QSizeF(width, height).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    return max(round(size.width()), 1), max(round(size.height()), 1)


class ExportDialog(QDialog):
    """`window` is its parent, and what a picture of the whole window shows."""

    def __init__(self, store: Store, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Export a figure"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._store = window, store
        self._stage = replace(store.stage, view=store.view_as_seen)
        self._settings = store.panel
        self._worker = store.worker("export dialog")
        self._films: dict[str, list[Stage]] = {}
        self._solved: tuple[Sequence[Variation], Sequence[Stage]] = (), ()  # the last still page's panels
        self._is_exporting = False
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self._draw_preview)
        self._work = store.history.present.origin.key
        export, preset, work = store.last_used.export or LastExport(Export(), SCREEN, self._work)
        self._build(export if work is self._work else replace(export, title="", bounds=None, equal_axes=None), preset)
        self.resize(QSize(1020, 640).boundedTo(window.size() - QSize(40, 40)).boundedTo(screen_room(self)))

    def _build(self, export: Export, preset: str) -> None:
        self.form, self.preview = ExportForm(self._stage, export, preset, self._size_on_screen), ExportPreview()
        self.form.setFixedWidth(340)
        self.panels = PanelsForm(self._stage)
        self.form.tabs.addTab(self.panels, tr("Panels"))
        self.frame = Slider(tr("Frame"))
        self.frame.show_share(0.5)
        self.summary, self.trouble = label(role="muted"), label(role="trouble", wrap=True)
        self.progress = JobProgress(self._show_progress)
        self._worker.activity_changed.connect(self._show_progress)
        self.cancel = button(tr("Cancel"), self._cancel)
        self.copy = button(tr("Copy"), self._copy, tr("Copy this picture to the clipboard"))
        self.save = button(tr("Export…"), self._ask)
        self.save.setDefault(True)
        shown = column(self.preview, self.frame, self.trouble, label(tr("Layers"), "heading"), self.form.layer_grid)
        shown.setStretch(0, 1)
        top = row(column(self.form, None), shown, spacing=22)
        footer = row(self.summary, self.progress, None, self.cancel, self.copy, self.save)
        self.setLayout(column(top, footer, spacing=14, margins=(18, 16, 18, 14)))
        for signal in (self.form.changed, self.panels.changed, self.preview.resized, self.frame.moved):
            signal.connect(self._schedule_preview)

    def done(self, result: int) -> None:
        self._pending.stop()
        self._worker.cancel()
        self._is_exporting = True  # so that nothing starts another preview
        kept = replace(self.form.export, hidden=None, film="", embed_scene=False)
        self._store.set_last_used(export=LastExport(kept, self.form.preset, self._work))
        super().done(result)

    def _size_on_screen(self, subject: str) -> Size:
        window = self._window
        return Size.on_screen(*((window.width(), window.height()) if subject == WINDOW else self._store.picture_size))

    def _start(
        self, export: Export, pixels: int, work: Callable[[PageContent | None], Steps[Any]], done: Callable[[Any], None]
    ) -> None:
        """First the answer, then in this thread the window if it is the subject, and then the rest."""

        def go_on(stage: Stage) -> None:
            self._stage = stage
            try:
                is_window = export.subject == WINDOW
                source = window_picture(self._window, self._store, stage, export, pixels) if is_window else None
            except InputError as error:
                self._refuse(error)
                return
            self._worker.submit(Job(tr("Exporting…"), work(source), done, self._refuse, self._resume))

        steps = answered(self._stage, *self._store.canvas_size)
        self._worker.submit(Job(tr("Solving…"), steps, go_on, self._refuse, self._resume))

    def _schedule_preview(self) -> None:
        if not self._is_exporting:
            self._pending.start()

    def _draw_preview(self) -> None:
        share, is_gif = self.frame.value() / self.frame.maximum(), self.form.export.format is Format.GIF
        self.frame.setVisible(is_gif)
        self.copy.setVisible(self.form.export.format is Format.PNG)
        self.form.tabs.setTabVisible(self.form.tabs.indexOf(self.panels), self._may_have_panels)
        try:
            export, grid = self._chosen()
            film = film_name(self._stage, export) if is_gif else ""
        except InputError as error:
            self._worker.cancel()
            self._refuse(error)
            return
        self._tell("")
        room = self.preview.room
        pixels = _filling(room, *export.size.layout)

        def work(window: PageContent | None) -> Steps[tuple[QImage, Size]]:
            if not is_gif:
                still = yield from self._still(export, grid, window)
                page = still.layout  # It may have chosen its own height.
                return (yield from page_image(still, *_filling(room, page.width, page.height))), page.size(export)
            if film not in self._films:
                self._films[film] = yield from film_frames(self._stage, export, self._settings)
            frames = self._films[film]
            layout = yield from film_layout(frames, round(share * (len(frames) - 1)), export)
            return (yield from page_image(PageContent(layout), *pixels)), export.size

        def done(result: tuple[QImage, Size]) -> None:
            image, size = result
            self.preview.show_image(image)
            self.summary.setText(_summary(replace(export, size=size), len(self._films.get(film, ()))))

        self._start(export, pixels[0], work, done)

    @property
    def _may_have_panels(self) -> bool:
        export = self.form.export
        return not (export.format is Format.GIF or export.subject == WINDOW or self._stage.concealed)

    def _chosen(self) -> tuple[Export, PanelGrid | None]:
        """What the controls ask for, checked. The screen's size leaves the height to the panels."""
        export = self.form.export
        export.check()
        if not (self.panels.is_used and self._may_have_panels):
            return export, None
        grid = self.panels.grid()
        grid.check(export)
        is_free = export.size.free_height or self.form.preset == SCREEN
        return replace(export, size=replace(export.size, free_height=is_free)), grid

    def _still(self, export: Export, grid: PanelGrid | None, window: PageContent | None) -> Steps[PageContent]:
        """A change of looks, and the export itself, repeat no fit and no search."""
        if window:
            return window
        variations, (before, solved) = grid.variations if grid else (), self._solved

        def reusing(number: int, stage: Stage) -> Stage:
            old = solved[number] if solved and variations == before else stage
            return replace(stage, scene=old.scene, answer=old.answer, study=old.study)

        if grid:
            panels = yield from grid_panels(grid, self._stage, export, self._settings)
            panels = [panel._replace(stage=reusing(number, panel.stage)) for number, panel in enumerate(panels)]
            layout = yield from panel_layout(grid, panels, export)
        else:
            layout = yield from still_layout(reusing(0, self._stage), export, self._settings)
        self._solved = variations, layout.stages
        return PageContent(layout)

    def _ask(self) -> None:
        try:
            self._chosen()  # Enter in a field gets here before the preview has seen what was typed.
        except InputError as error:
            self._refuse(error)
            return
        endings = [f".{format}" for format in (self.form.export.format, *Format)]
        ask_destination(self, self._store, endings, self._export)

    def _export(self, path: Path) -> None:
        export, grid = self._chosen()
        export = replace(export, format=Format.of(path))
        frames = self._films.get(export.film or next(iter(films(self._stage)), ""))

        def work(window: PageContent | None) -> Steps[None]:
            is_film = export.format is Format.GIF and not grid
            ready = frames if is_film else (yield from self._still(export, grid, window))
            yield from export_file(path, self._stage, export, self._settings, ready)

        self._run(export, work, lambda _: self._store.announce(tr("Exported {file}.", file=path.name)))

    def _copy(self) -> None:
        try:
            export, grid = self._chosen()
        except InputError as error:
            self._refuse(error)
            return

        def work(window: PageContent | None) -> Steps[QImage]:
            return (yield from export_image((yield from self._still(export, grid, window)), export))

        def put(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._store.announce(tr("Copied the picture."))

        self._run(export, work, put)

    def _run(
        self, export: Export, work: Callable[[PageContent | None], Steps[Any]], deliver: Callable[[Any], None]
    ) -> None:
        def done(result: Any) -> None:
            deliver(result)
            self.accept()

        self._pending.stop()
        self._tell("")
        self._set_exporting(True)
        self._start(export, export.size.pixels[0], work, done)

    def _set_exporting(self, exporting: bool) -> None:
        self._is_exporting = exporting
        for control in (self.form, self.frame, self.copy, self.save):
            control.setEnabled(not exporting)
        self.form.enable_layers()
        self.cancel.setText(tr("Stop") if exporting else tr("Cancel"))

    def _cancel(self) -> None:
        if self._is_exporting:
            self._worker.stop()
            self._schedule_preview()
        else:
            self.reject()

    def _resume(self) -> None:
        self._set_exporting(False)

    def _refuse(self, error: InputError) -> None:
        """A file that could not be written can be tried elsewhere. A figure that cannot be drawn cannot."""
        self._tell(str(error))
        if self._is_exporting:
            self._resume()
            return
        self.preview.show_image(None)
        self.summary.clear()
        self.save.setEnabled(False)
        self.copy.setEnabled(False)

    def _tell(self, trouble: str) -> None:
        show_or_hide(self.trouble, trouble)
        self.save.setEnabled(True)
        self.copy.setEnabled(True)

    def _show_progress(self) -> None:
        self.progress.show_job(self._worker.job)


def _summary(export: Export, frames: int) -> str:
    size = export.size
    width, height = size.pixels
    parts = [tr("{width} × {height} pixels", width=width, height=height)] if export.has_pixels else []
    if frames:
        parts.append(plural("{n} frame", "{n} frames", frames))
    else:
        parts.append(f"{short(2.54 * size.width, 3)} × {short(2.54 * size.height, 3)} cm")
    return "  ·  ".join(parts)
