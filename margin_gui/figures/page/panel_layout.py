"""Panels on one page, with shared axes and one legend. No panel is scaled, so its type is as large as any figure's."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Bounds, Layer
from margin_gui.core.steps import Steps, at_progress
from margin_gui.figures.canvas.captions import Words, footer
from margin_gui.figures.canvas.picture import Picture, axis_titles, picture, solved
from margin_gui.figures.marks import axes
from margin_gui.figures.marks.legend import Key, legend_block
from margin_gui.figures.marks.primitives import Figure, Mark, PaintLayer, Rect, Text
from margin_gui.figures.marks.text import LINE_HEIGHT, NORMAL, SMALL, lettered, text_width, wrapped
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.figures.page.export_options import Export
from margin_gui.figures.page.fitting_figures import finished, fitted
from margin_gui.figures.page.page_layout import PageFrame, PageLayout, PlacedFigure, styled
from margin_gui.figures.page.panel_grid import Panel, PanelGrid
from margin_gui.figures.page.panel_sharing import merged_keys, sharing_axes, spans
from margin_gui.figures.plots.plot_list import studied
from margin_gui.figures.stage import Stage
from margin_gui.files.disk import naming

_EDGE, _GUTTER, _ROW_GAP = 6, 16, 6
_LINE = NORMAL * LINE_HEIGHT
_TICKS_HEIGHT = 22
_LEAST_CANVAS, _LEAST_PLOT = (90, 70), (250, 190)  # smaller is a sliver
_THINNEST = 40  # where exact limits ask for a strip
_GOOD_CANVAS_WIDTH, _GOOD_PLOT_WIDTH = 150, 330
_SHAPES = (0.55, 1.15)  # the least and the most height of a canvas, for a width of 1
_USUAL_SHAPE = 0.8
_LEAST_PAGE_HEIGHT = 170
_NARROW = 620  # the legend of a narrower page starts at its edge


class _Room(NamedTuple):
    """What the words around the plots take. It depends on the plots' size, so it grows until all fits."""

    title: float = 0
    legend: float = 0
    headings: float = 0
    footer: float = 0
    numbers: float = 14  # beside an upright axis
    upright_title: float = _LINE
    lower_title: float = _LINE


def panel_layout(grid: PanelGrid, panels: Sequence[Panel], export: Export) -> Steps[PageLayout]:
    """Each panel shows the layers of its own stage."""
    sheet = _Sheet(grid, panels, export)
    room = _Room(title=PageFrame(panels[0].stage, export).room.top)
    while True:
        page, needed = yield from sheet.draw(room)
        if (grown := _Room(*map(max, room, needed))) == room:
            replace(export, size=page.size(export)).check()  # A free height can pass the limits.
            return page._replace(stages=sheet.stages)
        room = grown


@dataclass
class _Cell:
    """A panel in its place."""

    panel: Panel
    name: str  # what the legend and a message call it
    heading: str
    group: int | None  # canvases of one group have the same axes; a plot has none
    has_left_axis: bool = True
    has_lower_axis: bool = True


class _Sheet:
    def __init__(self, grid: PanelGrid, panels: Sequence[Panel], export: Export) -> None:
        self._export = export
        self._width = export.size.layout[0]
        self._theme = export.theme(panels[0].stage.theme)
        cells: list[_Cell] = []
        self._cells = cells
        styled_panels = [
            panel._replace(stage=styled(panel.stage, replace(export, hidden=panel.stage.view.hidden)))
            for panel in panels
        ]
        for number, (panel, group) in enumerate(sharing_axes(styled_panels, export)):
            letter, is_unique = grid.letter(number), [each.title for each in panels].count(panel.title) == 1
            name = letter or f"({panel.title if panel.title and is_unique else number + 1})"
            cells.append(_Cell(panel, name, f"{letter} {panel.title}".strip(), group))
        self._has_plots = any(cell.group is None for cell in cells)
        self._columns = columns = grid.given_columns or self._suiting_columns()
        self._rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
        for number, cell in enumerate(cells):
            if cell.group is not None:
                cell.has_left_axis = number % columns == 0 or cells[number - 1].group != cell.group
                cell.has_lower_axis = number + columns >= len(cells) or cells[number + columns].group != cell.group

    @property
    def stages(self) -> list[Stage]:
        return [cell.panel.stage for cell in self._cells]

    def _suiting_columns(self) -> int:
        count, is_shared = len(self._cells), len({cell.group for cell in self._cells}) == 1
        good = _GOOD_PLOT_WIDTH if self._has_plots else _GOOD_CANVAS_WIDTH + (0 if is_shared else axes.LEFT / 2)
        most = max(1, int((self._width - (0 if self._has_plots else axes.LEFT)) // good))
        return min(count if count <= 3 else math.ceil(math.sqrt(count)), most)

    def draw(self, room: _Room) -> Steps[tuple[PageLayout, _Room]]:
        """The page with this room for its words, and the room that they turn out to need."""
        areas, height = self._areas(room)
        parts, pictures = [], {}
        whole = Rect(0, 0, self._width, height)
        for number, (cell, area) in enumerate(zip(self._cells, areas, strict=True)):
            with naming(cell.heading or cell.name):
                yield from at_progress(self._solve(cell, area), number / len(areas))
                if cell.group is None:
                    parts.append((yield from self._plot(cell, area, room)))
                else:
                    pictures[number] = self._canvas(cell, area, whole)
                    parts.append(PlacedFigure(finished(pictures[number], self._export), whole))
        with lettered(self._export.lettering):
            marks, needed = self._words(areas, pictures, room, whole)
        words = finished(Figure(whole.width, height, [PaintLayer(marks)]), self._export)
        frame = PageFrame(self._cells[0].panel.stage, self._export)
        parts.append(PlacedFigure(words, whole))
        if self._export.size.free_height:
            return frame.holding(*parts)._replace(height=height), needed
        drop = (frame.room.bottom - height) / 2  # Exact limits can leave room to spare.
        places = [part.place._replace(top=part.place.top + drop, bottom=part.place.bottom + drop) for part in parts]
        return frame.holding(*map(PlacedFigure, [part.figure for part in parts], places)), needed

    def _words(
        self, areas: Sequence[Rect], pictures: dict[int, Picture], room: _Room, page: Rect
    ) -> tuple[list[Mark], _Room]:
        """All that is written around the plots."""
        left, right = areas[0].left if page.width >= _NARROW else _EDGE, page.right - _EDGE
        legend, legend_height = legend_block(self._keys(pictures), (left, room.title + _EDGE), right, self._theme)
        headings, headings_height = self._headings(areas, room)
        titles, upright, lower = self._axis_titles(areas, room)
        top = page.bottom - room.footer
        notes, end = footer(words, left, right, top) if (words := self._notes(pictures)) else ([], top)
        numbers = [text for number, drawn in pictures.items() for text in _upright_numbers(drawn, areas[number])]
        widest = max((text_width(text.text, text.size) for text in numbers), default=0)
        needed = map(math.ceil, (legend_height, headings_height, round(end - top, 3), widest, upright, lower))
        return [*legend, *headings, *titles, *notes], _Room(room.title, *needed)

    def _margins(self, room: _Room) -> tuple[float, float]:
        """Of a canvas that shows both its axes: at the left and underneath."""
        if not (self._export.axes or self._has_plots):
            return 0, 0
        return room.upright_title + room.numbers + 10, _TICKS_HEIGHT + room.lower_title

    def _areas(self, room: _Room) -> tuple[list[Rect], float]:
        """All of one size, and the height that they take with their words."""
        left, lower = self._margins(room)
        columns = [self._cells[start :: self._columns] for start in range(self._columns)]
        lefts = [left * any(cell.has_left_axis for cell in column) for column in columns]
        lowers = [lower * any(cell.has_lower_axis for cell in row) + _ROW_GAP for row in self._rows]
        width = (self._width - _EDGE - sum(lefts)) / len(columns) - _GUTTER
        top = room.title + _EDGE + room.legend + _ROW_GAP / 2
        around = top + len(lowers) * room.headings + sum(lowers) + room.footer
        least_width, least_height = _LEAST_PLOT if self._has_plots else _LEAST_CANVAS
        is_free = self._export.size.free_height
        if is_free:
            tall = max(width * self._shape(), least_height, (_LEAST_PAGE_HEIGHT - around) / len(lowers))
        else:
            tall = (self._export.size.layout[1] - around) / len(lowers)
        if width < least_width or tall < least_height:
            raise InputError(self._too_small(width < least_width))
        start, shapes = float(_EDGE), self._equal_shapes()
        if self._export.bounds and shapes and not self._has_plots:  # Exact limits on equal axes set the shape.
            full, tall = width, min(width * _SHAPES[1] if is_free else tall, width * shapes[0])
            width = tall / shapes[0]
            start += len(columns) * (full - width) / 2
            if min(width, tall) < _THINNEST:
                raise InputError(self._too_small(width > tall))
        areas = []
        for row, lower in zip(self._rows, lowers, strict=True):
            x, top = start, top + room.headings
            for cell, margin in zip(row, lefts, strict=False):
                areas.append(self._exact(cell, Rect(x + margin, top, x + margin + width, top + tall)))
                x += margin + width + _GUTTER
            top += tall + lower
        return areas, top + room.footer

    def _exact(self, cell: _Cell, area: Rect) -> Rect:
        """Beside a plot, a canvas with exact limits and equal axes leaves part of its room empty."""
        if not (self._export.bounds and cell.group is not None and cell.panel.stage.view.equal_axes):
            return area
        across, down = spans(self._export.bounds)
        scale = min(area.width / across, area.height / down)
        return area._replace(right=area.left + scale * across, bottom=area.top + scale * down)

    def _too_small(self, is_narrow: bool) -> str:
        if is_narrow:
            return tr("The panels are too narrow to read. Widen the figure, or use fewer columns or smaller type.")
        return tr("The panels are too low to read. Make the figure higher, or use fewer panels or smaller type.")

    def _equal_shapes(self) -> list[float]:
        """The height, for a width of 1, of what each canvas with equal axes is to show."""
        views = [cell.panel.stage.view for cell in self._cells if cell.group is not None]
        return [spans(view.bounds)[1] / spans(view.bounds)[0] for view in views if view.equal_axes and view.bounds]

    def _shape(self) -> float:
        least = _USUAL_SHAPE if self._has_plots else _SHAPES[0]
        return min(max(*shapes, least), _SHAPES[1]) if (shapes := self._equal_shapes()) else _USUAL_SHAPE

    def _viewport(self, cell: _Cell, area: Rect) -> Viewport:
        """Where equal axes need more of the plane, an axis that has no negative values gains none."""
        view = cell.panel.stage.view
        assert view.bounds is not None
        own, wide = view.bounds, Viewport.showing(area, view.bounds, bool(view.equal_axes)).bounds
        sharing = [other for other in self._cells if other.group == cell.group]
        lowest = np.min([other.panel.stage.scene.points.extent[0] for other in sharing], axis=0)
        overshoot = np.minimum((own.left, own.bottom), 0) - (wide.left, wide.bottom)
        right, up = np.where(lowest >= 0, np.maximum(overshoot, 0), 0).tolist()
        return Viewport(area, Bounds(wide.left + right, wide.right + right, wide.bottom + up, wide.top + up))

    def _solve(self, cell: _Cell, area: Rect) -> Steps[None]:
        """The cell keeps the answer, so that the next round solves nothing again."""
        stage, subject, _, settings = cell.panel
        stage = yield from solved(stage, area.width, area.height, self._viewport(cell, area))
        if stage.answer and stage.answer.refusal:
            raise InputError(stage.answer.refusal)
        earlier, stage = stage.study, (yield from studied(subject, stage, settings))
        if stage.study and stage.study is not earlier and stage.study.trouble:
            raise InputError(stage.study.trouble)
        cell.panel = cell.panel._replace(stage=stage)

    def _canvas(self, cell: _Cell, area: Rect, page: Rect) -> Picture:
        def is_wanted(text: Text) -> bool:
            if text.spot[1] <= area.bottom + 1:
                return cell.has_left_axis
            reach = abs(text.spot[0] - area.centre[0]) + text_width(text.text, text.size) / 2
            return cell.has_lower_axis and reach < (area.width + _GUTTER) / 2 - 1

        stage = replace(cell.panel.stage, theme=replace(cell.panel.stage.theme, has_axes=self._export.axes))
        with lettered(self._export.lettering):
            drawn = picture(stage, page.width, page.height, viewport=self._viewport(cell, area), bare=True)
            frame, *others = drawn.layers
            marks = [mark for mark in frame.marks if not isinstance(mark, Text) or is_wanted(mark)]
        return replace(drawn, layers=[frame._replace(marks=marks), *others])

    def _plot(self, cell: _Cell, area: Rect, room: _Room) -> Steps[PlacedFigure]:
        """It draws its own axes and legend, so it takes their margins too."""
        stage, subject, _, settings = cell.panel
        left, lower = self._margins(room)
        place = Rect(area.left - left, area.top, area.right + _GUTTER / 2, area.bottom + lower)
        figure, rise = yield from fitted(
            stage, replace(self._export, subject=subject), settings, place.width, place.height
        )
        return PlacedFigure(figure, place._replace(top=place.top + rise))

    def _keys(self, pictures: dict[int, Picture]) -> list[Key]:
        cells = [(self._cells[number], drawn) for number, drawn in pictures.items()]
        return merged_keys({cell.name: drawn.keys for cell, drawn in cells if cell.panel.stage.shows(Layer.LEGEND)})

    def _notes(self, pictures: dict[int, Picture]) -> list[Words]:
        """What found no clear corner in its panel."""
        return [
            words
            for number, drawn in pictures.items()
            if drawn.left_over
            for words in (Words(self._cells[number].name, SMALL, self._theme.ink, True), *drawn.left_over)
        ]

    def _headings(self, areas: Sequence[Rect], room: _Room) -> tuple[list[Mark], float]:
        marks: list[Mark] = []
        height = 0.0
        for cell, area in zip(self._cells, areas, strict=True):
            lines = wrapped(cell.heading, NORMAL, area.width + _GUTTER / 2) if cell.heading else []
            height = max(height, len(lines) * _LINE + 4)
            top = area.top - room.headings
            marks += [
                Text((area.left, top + (i + 0.5) * _LINE), line, self._theme.ink, NORMAL, 0)
                for i, line in enumerate(lines)
            ]
        return marks, height

    def _axis_titles(self, areas: Sequence[Rect], room: _Room) -> tuple[list[Mark], float, float]:
        """One for each run of neighbours that share an axis, and the room of the upright and the lower ones."""
        marks: list[Mark] = []
        ink, heights = self._theme.ink, [0.0, 0.0]
        for axis, first, span in self._runs(areas) if self._export.axes else ():
            cell = self._cells[first]
            title = axes.ticks_of(self._viewport(cell, areas[first]))[axis].title(
                axis_titles(cell.panel.stage.scene)[axis]
            )
            lines = wrapped(title, NORMAL, (span.height + 24) if axis else (span.width + _GUTTER / 2))
            heights[axis] = max(heights[axis], len(lines) * _LINE)
            for number, line in enumerate(lines):
                if axis:
                    x = span.left - room.numbers - 10 - (len(lines) - number - 0.5) * _LINE
                    marks.append(Text((x, span.centre[1]), line, ink, NORMAL, upward=len(title) > 2))
                else:
                    marks.append(
                        Text((span.centre[0], span.bottom + _TICKS_HEIGHT + (number + 0.5) * _LINE), line, ink, NORMAL)
                    )
        return marks, heights[1], heights[0]

    def _runs(self, areas: Sequence[Rect]) -> Iterator[tuple[int, int, Rect]]:
        """Each run's axis, its first panel and all that it covers."""
        numbers, cells, columns = range(len(areas)), self._cells, self._columns
        rows = [numbers[start : start + columns] for start in numbers[::columns]]
        for axis, lines in enumerate((rows, [numbers[start::columns] for start in range(columns)])):
            groups = [cell.group if (cell.has_lower_axis, cell.has_left_axis)[axis] else None for cell in cells]
            for line in lines:
                for group, members in groupby(line, groups.__getitem__):
                    run = list(members)
                    if group is not None:
                        yield axis, run[0], Rect.spanning(areas[run[0]][:2], areas[run[-1]][2:])


def _upright_numbers(drawn: Picture, area: Rect) -> list[Text]:
    return [mark for mark in drawn.layers[0].marks if isinstance(mark, Text) and mark.spot[1] <= area.bottom + 1]
