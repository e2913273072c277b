"""A page is all that one exported picture holds: its ground, its title and its figures."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer
from margin_gui.core.steps import Steps
from margin_gui.figures.canvas.picture import solved
from margin_gui.figures.marks.primitives import Colour, Figure, PaintLayer, Rect, Text
from margin_gui.figures.marks.text import LINE_HEIGHT, Lettering, lettered, wrapped
from margin_gui.figures.page.export_options import CANVAS, SPACE, TRAINING, Export, Format, Ground, Size
from margin_gui.figures.page.fitting_figures import blank_top, drawn, finished, fitted
from margin_gui.figures.page.framing import is_shaped
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import studied
from margin_gui.figures.plots.space.space_plot import lift_and_turn
from margin_gui.figures.plots.sweep_plot import sweep_plot
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import sweepable
from margin_gui.figures.sweep import sweep_frames, sweep_of
from margin_gui.figures.training_run import distractions, training_frames

_TITLE_SIZES = (22.0, 19.0, 16.0, 13.0, 10.0)
_TITLE_MARGIN = 8
_NARROW = 500  # the title of a narrower page is hardly larger than its other text
_SWEEP_PLOT_HEIGHT = 150
_TALLEST = 1.05  # of a free height, against the width
_TALL_PLOTS = {
    "angle",
    "landscape",
    "softmax",
    "curves",
    "sweep",
    "roc",
    "precision-recall",
}  # mostly one chart above another
_ORNAMENTS = {Layer.GRID, Layer.DISTANCES, Layer.NORMAL}  # which a textbook leaves out


class PlacedFigure(NamedTuple):
    figure: Figure
    place: Rect  # the figure is scaled to fit it
    clip: Rect | None = None


class PageLayout(NamedTuple):
    width: float
    height: float
    ground: Colour | None
    parts: Sequence[PlacedFigure]
    lettering: Lettering = Lettering()
    stages: Sequence[Stage] = ()  # of a still page: each panel's, solved

    def size(self, export: Export) -> Size:
        """The export's, with the height that the page has taken."""
        size = export.size
        return replace(size, height=size.width * self.height / self.width) if size.free_height else size


class PageFrame:
    """The ground and the title of a page, and the `room` that they leave."""

    def __init__(self, stage: Stage, export: Export) -> None:
        export.check()
        width, height = export.size.layout
        theme = export.theme(stage.theme)
        title = " ".join(export.title.split())
        for usual in _TITLE_SIZES if width > _NARROW else _TITLE_SIZES[2:]:
            size = max(usual, export.lettering.least_size)
            with lettered(export.lettering):
                lines = wrapped(title, size, (width - 4 * _TITLE_MARGIN) * 0.92) if title else []  # bold is wider
            if len(lines) <= 2 and len(lines) * size * LINE_HEIGHT <= height / 5:
                break
        step = size * LINE_HEIGHT
        marks = [
            Text((width / 2, _TITLE_MARGIN + (number + 0.5) * step), line, theme.ink, size, bold=True)
            for number, line in enumerate(lines)
        ]
        ground = None if export.ground is Ground.TRANSPARENT else theme.ground
        heading = PlacedFigure(Figure(width, height, [PaintLayer(marks)]), Rect(0, 0, width, height))
        self._empty = PageLayout(width, height, ground, [heading], export.lettering)
        self.room = Rect(0, _TITLE_MARGIN + len(lines) * step if lines else 0, width, height)
        if self.room.height < height / 2:
            raise InputError(tr("The title is too long for a figure of this size."))

    def holding(self, *parts: PlacedFigure) -> PageLayout:
        return self._empty._replace(parts=[*parts, *self._empty.parts])


def usually_hidden(stage: Stage, export: Export) -> frozenset[Layer]:
    """The layers that are off until the user chooses: those of the view, and more in a film of training."""
    is_training = export.format is Format.GIF and (export.film or next(iter(films(stage)))) == TRAINING
    hidden = stage.view.hidden | distractions(stage.model) if is_training else stage.view.hidden
    if export.textbook:  # many classes need their tints
        hidden |= _ORNAMENTS if stage.scene.points.has_many_classes else {*_ORNAMENTS, Layer.SIDES}
    return hidden


def styled(stage: Stage, export: Export) -> Stage:
    """The stage in the export's colours and layers. Without the pointer, no figure draws handles or a selection."""
    hidden = usually_hidden(stage, export) if export.hidden is None else export.hidden
    return replace(stage, theme=export.theme(stage.theme), view=replace(stage.view, hidden=hidden), pointer=None)


def answered(stage: Stage, width: float, height: float) -> Steps[Stage]:
    """With the answer to its own scene, whatever the screen had reached. A concealed answer is taken away."""
    if stage.concealed:
        return replace(stage, answer=None, outdated=False, pointer=None, study=None, fold=None)
    stage = yield from solved(stage, width, height)
    if stage.answer and stage.answer.refusal:
        raise InputError(stage.answer.refusal)
    return stage


def still_layout(stage: Stage, export: Export, settings: PanelSettings) -> Steps[PageLayout]:
    """The canvas or a side plot."""
    frame = PageFrame(stage, export)
    size = frame.room.width, frame.room.height
    stage = yield from answered(styled(stage, export), *size)
    earlier, stage = stage.study, (yield from studied(export.subject, stage, settings))
    if stage.study and stage.study is not earlier and stage.study.trouble:
        raise InputError(stage.study.trouble)
    room, is_free = frame.room, export.size.free_height
    is_tall = export.subject in _TALL_PLOTS or (export.subject == CANVAS and is_shaped(export))
    if is_free and is_tall:
        room = room._replace(bottom=room.top + max(room.height, min(_TALLEST * room.width, 1.4 * room.height)))
    figure, rise = yield from fitted(stage, export, settings, room.width, room.height)
    top = room.top + rise
    if is_free and export.subject != SPACE:
        top -= blank_top(figure)
    elif not export.title:
        top += max(room.height - rise - figure.height, 0) / 2
    place = room._replace(top=top, bottom=top + figure.height if is_free else room.bottom)
    page = frame.holding(PlacedFigure(figure, place))._replace(stages=[stage])
    return page._replace(height=place.bottom) if is_free else page


def films(stage: Stage) -> dict[str, str]:
    """What a GIF of this model can show, with titles."""
    found = {TRAINING: tr("Training")} if stage.model.trainers else {}
    found |= {p.name: tr("Sweep of {name}", name=tr(p.symbol)) for p in sweepable(stage.scene.choice)}
    return found | {SPACE: tr("The space view: a lift and a turn")}


def film_name(stage: Stage, export: Export) -> str:
    if stage.concealed:
        raise InputError(tr("The solver’s answers are hidden during a challenge."))
    return export.film or next(iter(films(stage)))


def film_frames(stage: Stage, export: Export, settings: PanelSettings) -> Steps[list[Stage]]:
    """The slow part of a GIF, which does not depend on how it is to look."""
    export.check()
    if (name := film_name(stage, export)) == SPACE:
        return lift_and_turn((yield from answered(stage, *export.size.layout)))
    if name != TRAINING:
        return (yield from sweep_frames(stage, name))
    return (yield from training_frames((yield from answered(stage, *export.size.layout)), settings.training))


def film_layout(frames: Sequence[Stage], number: int, export: Export) -> Steps[PageLayout]:
    """One frame. A sweep has its plot underneath, where there is room."""
    frame, stage = PageFrame(frames[number], export), styled(frames[number], export)
    room, parts = frame.room, []
    if film_name(stage, export) == SPACE:
        figure = yield from drawn(stage, replace(export, subject=SPACE), PanelSettings(), room.width, room.height)
        return frame.holding(PlacedFigure(figure, room))
    if not stage.playback and room.height >= 3 * _SWEEP_PLOT_HEIGHT:
        strip = room._replace(top=room.bottom - _SWEEP_PLOT_HEIGHT)
        room = room._replace(bottom=strip.top)
        with lettered(export.lettering):
            plot = sweep_plot(sweep_of(frames), stage, strip.width, strip.height)
        parts.append(PlacedFigure(finished(plot, export), strip))
    stage = yield from answered(stage, room.width, room.height)
    figure, rise = yield from fitted(stage, export, PanelSettings(), room.width, room.height)
    return frame.holding(PlacedFigure(figure, room._replace(top=room.top + rise)), *parts)
