"""A subject drawn to fill its place on a page at the page's own scale, so that its type has the size asked for."""

from dataclasses import replace

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.figures.canvas.picture import picture, solved
from margin_gui.figures.marks.primitives import (
    Box,
    Cloud,
    Figure,
    Mark,
    PaintLayer,
    Path,
    Segments,
    Stroke,
    Symbols,
    Text,
)
from margin_gui.figures.marks.text import lettered
from margin_gui.figures.page.export_options import CANVAS, Export
from margin_gui.figures.page.framing import export_view, export_viewport
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage

_TOP_MARGIN = 2
_LEAST_HEIGHT, _THINNEST = 110, 48
_MOST_TRIES = 4


def drawn(stage: Stage, export: Export, settings: PanelSettings, width: float, height: float) -> Steps[Figure]:
    """A styled stage that has its answer. The figure can end below `height`, and its legend can start above 0."""
    if export.subject != CANVAS:
        with lettered(export.lettering):
            plot = PLOTS[export.subject].draw(stage, width, height, settings)
        if plot.refusal:
            raise plot.refusal.for_export()
        return finished(plot, export)
    view = export_view(stage, export)
    viewport = export_viewport(view, export, width, height)
    stage = replace(stage, view=view, theme=replace(stage.theme, has_axes=export.axes))
    if not stage.concealed:
        stage = yield from solved(stage, width, height, viewport)
    filled = export_viewport(replace(view, equal_axes=False), export, width, height)
    with lettered(export.lettering):
        figure = picture(stage, width, height - (filled.area.bottom - viewport.area.bottom), viewport=viewport)
    return finished(figure, export)


def fitted(
    stage: Stage, export: Export, settings: PanelSettings, width: float, height: float
) -> Steps[tuple[Figure, float]]:
    """The figure, and how far its legend rises above it. The plot gives way until both are within `height`."""
    room = height
    for _ in range(_MOST_TRIES):
        figure = yield from drawn(stage, export, settings, width, room)
        rise = overhang(figure)
        if (excess := rise + figure.height - height) < 0.01:
            break
        room = min(room, figure.height) - excess
        if room < _LEAST_HEIGHT:
            raise InputError(tr("The legend and the notes leave the plot no room. Make the figure higher."))
    if not export.is_thumbnail and any(map(_is_sliver, figure.layers)):
        raise InputError(tr("This size leaves the plot no room. Make the figure larger, or the type smaller."))
    return figure, rise


def _is_sliver(layer: PaintLayer) -> bool:
    """Whether it holds axes whose frame has collapsed."""
    frames = (mark.rect for mark in layer.marks if isinstance(mark, Box) and not mark.fill)
    is_axes = layer.steady and any(isinstance(mark, Segments) for mark in layer.marks)
    return is_axes and any(min(frame.width, frame.height) < _THINNEST for frame in frames)


def blank_top(figure: Figure) -> float:
    """The room above a figure of charts that a short legend leaves unused."""
    marks = [mark for layer in figure.layers for mark in layer.marks]
    tops = [mark.spot[1] - mark.size for mark in marks if isinstance(mark, Text)]
    tops += [layer.clip.top for layer in figure.layers if layer.clip and layer.clip.top > 0]
    return max(min(tops, default=0) - _TOP_MARGIN, 0)


def overhang(figure: Figure) -> float:
    """How far a legend rises above the figure."""
    legends = (layer for layer in figure.layers if layer.clip and layer.clip.top < 0)
    return max((-layer.clip.top for layer in legends if layer.clip), default=0.0)


def finished(figure: Figure, export: Export) -> Figure:
    """With points and lines at the export's size, and no text below its least."""
    scale, least = export.size.mark_scale, export.lettering.least_size
    layers = [layer._replace(marks=[_resized(mark, scale, least) for mark in layer.marks]) for layer in figure.layers]
    return replace(figure, layers=[_unclipped_above(layer) for layer in layers])


def _unclipped_above(layer: PaintLayer) -> PaintLayer:
    """Only a legend's clip starts at the top of the figure and has text beyond it."""
    top = min((mark.spot[1] - 0.7 * mark.size for mark in layer.marks if isinstance(mark, Text)), default=0)
    if layer.clip and layer.clip.top <= 0 and top < 0:
        return layer._replace(clip=layer.clip._replace(top=top - _TOP_MARGIN))
    return layer


def _resized(mark: Mark, scale: float, least: float) -> Mark:
    def wider(stroke: Stroke) -> Stroke:
        return stroke._replace(width=stroke.width * scale)

    match mark:
        case Text():
            return mark._replace(size=max(mark.size, least))
        case Path() | Box() | Segments() if mark.stroke:
            return mark._replace(stroke=wider(mark.stroke))
        case Symbols(symbol=symbol):
            stroke = symbol.stroke and wider(symbol.stroke)
            return mark._replace(symbol=symbol._replace(radius=symbol.radius * scale, stroke=stroke))
        case Cloud():
            return mark._replace(radius=mark.radius * scale)
    return mark
