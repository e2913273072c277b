"""The ROC and precision-recall curves. A place on either is a threshold, and a confusion matrix shows what it does."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement, Roc
from margin_gui.core.numbers import short
from margin_gui.core.scene import MAX_PINS, Bounds, Pin
from margin_gui.figures.canvas.notices import NothingToPlot, scores_of
from margin_gui.figures.canvas.overlays import pin_label, pin_stroke, pinned_fit
from margin_gui.figures.canvas.pointer import dot, marker
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import DASHED, DOTTED, PaintLayer, Path, Rect, Spot, Stroke
from margin_gui.figures.marks.text import SMALL, elided, upright
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.chart import Change, Chart, Handle, PlotFigure, below_legend, layers_of
from margin_gui.figures.plots.confusion import SMALL_MATRIX, matrices_marks, two_class_matrices
from margin_gui.figures.plots.sweep_plot import unseen_stroke
from margin_gui.figures.stage import Stage
from margin_gui.models.multiclass import MulticlassFit

_BOUNDS = Bounds(-0.04, 1.04, -0.04, 1.04)
_KEY_STEPS = 200  # at most, from one end of a curve to the other
_MOST_CORNERS = 2000
_CLASS_DASHES = ((), DASHED, DOTTED, (7, 2, 1, 2), (9, 2), (2.5, 2), (1, 1.4, 1, 4), (6, 2, 3, 2))


class Kind(NamedTuple):
    """What the two plots differ in."""

    titles: tuple[str, str]
    places: Callable[[Roc], tuple[Floats, Floats]]
    area_name: str
    area: Callable[[Roc], float]
    has_steps: bool  # between two thresholds, precision does not change in a straight line


class Curve(NamedTuple):
    name: str
    roc: Roc
    stroke: Stroke


def draw_roc(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    titles = tr("False positive rate"), tr("True positive rate")
    kind = Kind(titles, lambda roc: (roc.false_positive_rate, roc.recall), "AUC", lambda roc: roc.auc, False)
    return _draw(kind, stage, width, height)


def draw_precision_recall(stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
    titles = tr("Recall"), tr("Precision")
    kind = Kind(titles, lambda roc: (roc.recall, roc.precision), "AP", lambda roc: roc.average_precision, True)
    return _draw(kind, stage, width, height)


def threshold_at(roc: Roc, position: int) -> float:
    """The simplest number that gives this place on the curve, which is 0 if that does."""
    scores = roc.thresholds[1:]
    beyond = max(float(np.abs(scores).max()), 1e-300) / 10
    high = float(scores[position - 1] if position else max(scores[0] + beyond, 0))
    low = float(scores[position] if position < len(scores) else min(scores[-1], 0) - beyond)
    if low < 0 <= high:
        return 0.0
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 17))
    return next((value for value in rounded if low < value < high), high)


class _Scores:
    """A measurement as a key that ignores its threshold, so that dragging that sorts nothing again."""

    def __init__(self, measured: Measurement) -> None:
        self.measured = measured

    def __hash__(self) -> int:
        return id(self.measured.f)

    def __eq__(self, other: object) -> bool:
        mine = self.measured
        return isinstance(other, _Scores) and mine.f is other.measured.f and mine.points is other.measured.points


@lru_cache(maxsize=2 + MAX_PINS)
def _roc(scores: _Scores, held_out: bool) -> Roc | None:
    return scores.measured.roc(held_out)


def _own_curves(stage: Stage, measured: Measurement) -> list[Curve]:
    theme = (stage.whole or stage).theme
    training, test = (_roc(_Scores(measured), held_out) for held_out in (False, True))
    if training is None:
        raise NothingToPlot(tr("This needs training points of at least two classes."))
    curves = [Curve(tr("Training set"), training, Stroke(theme.yours if stage.yours else theme.ink, 2.4))]
    return [*curves, Curve(tr("Test set"), test, unseen_stroke(theme))] if test else curves


def _pinned_curves(stage: Stage, held_out: bool) -> list[Curve]:
    """On the test points, if there are some: models compare fairly there."""
    curves = []
    for number, pin in enumerate(stage.scene.pins):
        fit = pinned_fit(stage, pin)
        if fit and fit.measured and (roc := _roc(_Scores(fit.measured), held_out)):
            name = elided(pin_label(pin, stage.scene.points, stage.scene.threshold), SMALL, 260)
            name = tr("{name} (test)", name=name) if held_out else name
            curves.append(Curve(name, roc, pin_stroke(number, stage.theme)))
    return curves


@lru_cache(maxsize=1)
def _against_the_rest(fit: MulticlassFit) -> dict[int, Roc]:
    """Each class by its machine's f, or else by its log-odds. On the test points, if there are some."""
    chosen = fit.points.held_out == fit.points.any_held_out
    scores, numbers = fit.verdict(fit.points.X[chosen]).scores, fit.points.class_numbers[chosen]
    return {
        k: Roc.of(scores[k] - (0 if fit.machines else np.logaddexp.reduce(np.delete(scores, k, 0))), numbers == k)
        for k in fit.fitted
        if 0 < np.count_nonzero(numbers == k) < len(numbers)
    }


def _key(kind: Kind, curve: Curve) -> Key:
    area = f"{kind.area_name} {kind.area(curve.roc):.3f}"
    return Key(tr("{name}: {value}", name=curve.name, value=area), curve.stroke)


def _draw_classes(kind: Kind, stage: Stage, fit: MulticlassFit, width: float, height: float) -> PlotFigure:
    theme, names = stage.theme, stage.scene.class_names
    curves = [
        Curve(upright(elided(names[k], SMALL, 140)), roc, Stroke(theme.classes[k], 2.4, _CLASS_DASHES[k]))
        for k, roc in _against_the_rest(fit).items()
    ]
    room = below_legend(width, height, max(1, math.ceil(len(curves) / max(1, width // 220))))
    part = tr("Test set") if fit.points.any_held_out else tr("Training set")
    chart = Chart(room, _BOUNDS, theme, tr("{name}: each class against the rest", name=part), *kind.titles)
    chart.marks += [Path(_corners(chart, kind, curve.roc), curve.stroke) for curve in curves]
    return PlotFigure(width, height, layers_of([chart], [_key(kind, curve) for curve in curves], room))


def _draw(kind: Kind, stage: Stage, width: float, height: float) -> PlotFigure:
    if (many := stage.many) and many.can_predict and many.multiclass != "ovo":  # votes give no ranking
        return _draw_classes(kind, stage, many, width, height)
    measured, theme = scores_of(stage), (stage.whole or stage).theme
    own = _own_curves(stage, measured)
    if theme.plain:
        return _draw_plain(kind, stage, own[-1], len(own) > 1, width, height)
    pinned = _pinned_curves(stage, held_out=len(own) > 1)
    keys = [_key(kind, curve) for curve in (*own, *pinned)]
    room = below_legend(width, height, 1 + math.ceil(len(pinned) / max(1, width // 330)))
    matrices = two_class_matrices(measured, stage.scene.class_names)
    cell, beside = _split(room, len(matrices))
    if beside.width < 1.8 * SMALL_MATRIX[0] and beside.height < 1.5 * SMALL_MATRIX[1]:
        matrices = matrices[-1:]
    heading = _machine_heading(stage) or tr("Threshold t = {value}", value=short(measured.threshold, 6))
    cell = cell._replace(bottom=min(cell.bottom, cell.top + 1.2 * cell.width))  # nearly square
    chart = Chart(cell, _BOUNDS, theme, heading, *kind.titles)

    _draw_chance(chart, kind, own[-1].roc)
    for curve in (*pinned, *own):
        chart.marks.append(Path(_corners(chart, kind, curve.roc), curve.stroke))
    can_drag = stage.pointer is not None and stage.whole is None and not stage.concealed
    handles = []
    for curve in own:
        place = [axis[curve.roc.position(measured.cutoff)] for axis in kind.places(curve.roc)]
        handle = marker(stage).symbol._replace(stroke=Stroke(curve.stroke.colour, 2.2))
        chart.mark(place, handle if can_drag else dot(curve.stroke.colour, theme, 6))
        if can_drag:
            handles.append(_handle(chart, kind, curve.roc, measured.threshold, place))
    layers = [*layers_of([chart], keys, room), PaintLayer(matrices_marks(matrices, beside, theme))]
    return PlotFigure(width, height, layers, handles[::-1])


def _draw_plain(kind: Kind, stage: Stage, own: Curve, held_out: bool, width: float, height: float) -> PlotFigure:
    """As a textbook has it: a curve for each model, all on the same points, with no threshold and no matrix."""
    scene, theme = stage.scene, (stage.whole or stage).theme
    name = tr("Your line") if stage.yours else pin_label(Pin(scene.choice), scene.points, 0.0)
    name = elided(name, SMALL, 260)
    name = tr("{name} (test)", name=name) if held_out else name
    curves = [Curve(name, own.roc, Stroke(theme.ink, 2.4)), *_pinned_curves(stage, held_out)]
    room = below_legend(width, height, math.ceil(len(curves) / max(1, width // 330)))
    chart = Chart(room, _BOUNDS, theme, _machine_heading(stage), *kind.titles)
    _draw_chance(chart, kind, own.roc)
    chart.marks += [Path(_corners(chart, kind, curve.roc), curve.stroke) for curve in curves]
    return PlotFigure(width, height, layers_of([chart], [_key(kind, curve) for curve in curves], room))


def _machine_heading(stage: Stage) -> str:
    negative, positive = map(upright, stage.scene.class_names)
    return tr("{positive} against {negative}", positive=positive, negative=negative) if stage.whole else ""


def _draw_chance(chart: Chart, kind: Kind, roc: Roc) -> None:
    """What scores drawn by lot would give."""
    chance = np.full(2, roc.precision[-1]) if kind.has_steps else np.array([0, 1])
    chart.curve(np.array([0, 1]), chance, Stroke(chart.theme.muted, 1.2, DOTTED))


def _split(room: Rect, matrices: int) -> tuple[Rect, Rect]:
    """For the chart and for the matrices, which go beside or under it, whichever leaves it larger."""
    width = min(max(SMALL_MATRIX[0], 0.36 * room.width, room.width - 1.25 * room.height), room.width / 2)
    height = max(SMALL_MATRIX[1], 0.27 * room.height)
    if min(room.width - width, room.height) >= min(room.width, room.height - height) - 20 * (matrices - 1):
        return room._replace(right=room.right - width), room._replace(left=room.right - width)
    return room._replace(bottom=room.bottom - height), room._replace(top=room.bottom - height)


def _corners(chart: Chart, kind: Kind, roc: Roc) -> Floats:
    xs, ys = kind.places(roc)
    if len(xs) > _MOST_CORNERS:  # evenly along the curve, so that no bend is cut
        lengths = np.append(0, np.hypot(np.diff(xs), np.diff(ys)).cumsum())
        kept = np.unique(np.searchsorted(lengths, np.linspace(0, lengths[-1], _MOST_CORNERS)))
        xs, ys = xs[kept], ys[kept]
    return chart.spots(xs.repeat(2)[:-1], ys.repeat(2)[1:]) if kind.has_steps else chart.spots(xs, ys)


def _handle(chart: Chart, kind: Kind, roc: Roc, threshold: float, place: Sequence[float]) -> Handle:
    def drag(spot: Spot) -> Change:
        distances = np.hypot(*(chart.spots(*kind.places(roc)) - spot).T)
        return Change(threshold=threshold_at(roc, int(distances.argmin())))

    def step(right: int, up: int) -> Change:
        """Along the curve, which rises in one plot and falls in the other."""
        last = len(roc.thresholds) - 1
        stride = (right + (-up if kind.has_steps else up)) * math.ceil(last / _KEY_STEPS)
        return Change(threshold=threshold_at(roc, min(max(roc.position(threshold) + stride, 0), last)))

    return Handle(chart.viewport.spot(place), drag, chart.area, step)
