"""The regions of many classes, with their borders, names and w, and hatching where the machines do not agree."""

import math
from itertools import chain

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.curved_boundary import draw_curves, draw_ellipses, draw_shades
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.labels import Label, at_tip, beside
from margin_gui.figures.marks.legend import Key, Shades
from margin_gui.figures.marks.primitives import Path, Segments, Shape, Stroke, Symbol
from margin_gui.figures.marks.text import NORMAL, elided, upright
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.regions import CONTESTED, SURE_LEVELS, UNCLAIMED, Regions
from margin_gui.models.multiclass import MulticlassFit

BORDER_WIDTH = 2.2
_HATCH_SPACING = 15  # figure units, along an axis
_MOST_CROSSINGS = 50_000
_LONGEST_W, _SHORTEST_W = 64, 4
_LONGEST_NAME = 140


def draw_regions(drawing: Drawing, fit: MulticlassFit, regions: Regions) -> None:
    stage = drawing.stage
    as_probability = stage.shows(Layer.PROBABILITY) and fit.has_probability
    is_shaded = as_probability or stage.shows(Layer.SIDES)
    if is_shaded:
        _draw_tints(drawing, regions, as_probability)
        _draw_doubts(drawing, regions, fit.multiclass == "ovo")
    if stage.shows(Layer.BOUNDARY):
        stroke = Stroke(drawing.theme.ink, BORDER_WIDTH)
        draw_curves(drawing, regions.borders, stroke)
        drawing.keys.insert(0, Key(tr("boundary"), stroke))
    if fit.gaussians and stage.shows(Layer.ELLIPSES):
        draw_ellipses(drawing, fit.gaussians, fit.fitted)
    named = _draw_normals(drawing, fit, regions) if stage.shows(Layer.NORMAL) else set()
    if is_shaded and stage.shows(Layer.LEGEND):
        for number in sorted(regions.places.keys() - named):
            places = [((x, y), (0, 0)) for x, y in drawing.viewport.spots(regions.places[number]).tolist()]
            drawing.label(Label(_name(drawing, number), drawing.theme.ink, places, bold=True, role=f"region {number}"))


def _name(drawing: Drawing, number: int) -> str:
    return upright(elided(drawing.stage.scene.class_names[number], NORMAL, _LONGEST_NAME))


def _draw_tints(drawing: Drawing, regions: Regions, as_probability: bool) -> None:
    theme = drawing.theme
    for number, outline in regions.outlines.items():
        if as_probability:
            areas = [outline, *regions.sure[number]]
            draw_shades(drawing, [(area, theme.sureness(number, level)) for level, area in enumerate(areas)])
        else:
            draw_shades(drawing, [(outline, theme.region(number))])
    if as_probability:
        tints = tuple(theme.sureness(None, level) for level in range(len(SURE_LEVELS) + 1))
        drawing.keys.append(Key(tr("largest p"), Shades(tints, f"< {SURE_LEVELS[0]}", f"> {SURE_LEVELS[-1]}")))


def _draw_doubts(drawing: Drawing, regions: Regions, is_vote: bool) -> None:
    """The tint under the hatching is that of the class which is predicted all the same."""
    stroke = Stroke(faded(drawing.theme.ink, 0.75 if drawing.theme.is_for_print else 0.4), 0.8)
    kinds = {
        UNCLAIMED: (tr("no class claims"), Shape.HATCH, (1,)),
        CONTESTED: (tr("votes tie"), Shape.BARS, (0,)) if is_vote else (tr("several claim"), Shape.MESH, (1, -1)),
    }
    for claims, outline in regions.doubtful.items():
        name, shape, slants = kinds[claims]
        paths = outline.pieces(drawing.viewport)
        drawing.tints += [Segments(hatching(paths, slant), stroke) for slant in slants]
        drawing.tints += [Path(path, stroke) for path in paths]
        drawing.keys.append(Key(name, Symbol(shape, 7, Stroke(drawing.theme.muted, 1))))


def hatching(outlines: list[Floats], slant: int) -> Floats:
    """The parts of the lines x + slant·y = k·spacing that lie inside an odd number of these closed outlines."""
    starts, ends = (np.vstack([path[part] for path in outlines]) for part in (slice(-1), slice(1, None)))
    first, last = starts @ (1, slant) / _HATCH_SPACING, ends @ (1, slant) / _HATCH_SPACING
    lowest = np.ceil(np.minimum(first, last))
    counts = (np.ceil(np.maximum(first, last)) - lowest).astype(np.intp)
    if counts.sum() > _MOST_CROSSINGS:  # outlines of a far wider view, which are about to be traced again
        return np.empty((0, 2, 2))
    edges = np.repeat(np.arange(len(counts)), counts)
    lines = lowest[edges] + np.arange(len(edges)) - (counts.cumsum() - counts)[edges]
    shares = (lines - first[edges]) / (last - first)[edges]
    crossings: Floats = starts[edges] + shares[:, None] * (ends - starts)[edges]
    return crossings[np.lexsort((crossings[:, 1], lines))].reshape(-1, 2, 2)


def _draw_normals(drawing: Drawing, fit: MulticlassFit, regions: Regions) -> set[int]:
    """Softmax's w of each class in its region, all to one scale. Gives the classes that have an arrow."""
    x_scale, y_scale = drawing.viewport.scale
    if fit.w is None or not fit.w.any() or not math.isclose(x_scale, -y_scale, rel_tol=0.25):
        return set()
    ways = fit.w * (x_scale, y_scale)
    ways *= _LONGEST_W / np.hypot(*ways.T).max()
    drawn = set()
    for number, (dx, dy) in zip(fit.fitted, (ways / 2).tolist(), strict=True):
        if number not in regions.places or 2 * math.hypot(dx, dy) < _SHORTEST_W:
            continue
        middles = drawing.viewport.spots(regions.places[number]).tolist()
        arrows = (((x - dx, y - dy), (x + dx, y + dy)) for x, y in middles)
        if ends := drawing.labels.place_arrow(f"w arrow {number}", arrows):
            drawing.arrow(*ends, Stroke(drawing.theme.ink, 2.2))
            places = chain(beside(*ends, ()), at_tip(*ends))
            drawing.label(
                Label(f"w ({_name(drawing, number)})", drawing.theme.ink, places, bold=True, role=f"w {number}")
            )
            drawn.add(number)
    return drawn
