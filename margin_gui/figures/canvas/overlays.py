"""Other lines to compare with: the optimum behind yours, the pinned results and the trail of training."""

from functools import lru_cache

from margin_gui.core.geometry.equation import write_equation
from margin_gui.core.i18n import tr
from margin_gui.core.points import Points
from margin_gui.core.scene import MAX_PINS, Pin
from margin_gui.figures.answer import Answer
from margin_gui.figures.canvas.annotations import draw_moved_keys
from margin_gui.figures.canvas.captions import draw_key_card
from margin_gui.figures.canvas.curved_boundary import draw_curves
from margin_gui.figures.canvas.drawing import Drawing
from margin_gui.figures.marks.legend import Key
from margin_gui.figures.marks.primitives import Shape, Stroke, Symbol
from margin_gui.figures.marks.text import SMALL, elided
from margin_gui.figures.marks.theme import Theme, faded
from margin_gui.figures.stage import Playback, Stage
from margin_gui.figures.study import Fold
from margin_gui.models.fitting import assess
from margin_gui.models.multiclass import AnyFit, MulticlassFit
from margin_gui.models.registry import MODELS, STRATEGIES, describe, strategy
from margin_gui.models.result import Fit

_assess = lru_cache(maxsize=MAX_PINS)(assess)
_PIN_DASHES = ((7.0, 2.0), (1.0, 1.6), (5.0, 1.6, 1.0, 1.6), (2.8, 1.8), (9.0, 1.6, 2.5, 1.6), (1.0, 1.4, 1.0, 4.0))


def pin_label(pin: Pin, points: Points, threshold: float = 0.0) -> str:
    if pin.label:
        return pin.label
    if pin.line:
        return write_equation(pin.line, points, level=threshold)
    way = strategy(pin.choice) if points.has_many_classes else ""
    return f"{describe(pin.choice)}, {tr(STRATEGIES[way]).lower()}" if way else describe(pin.choice)


def pin_stroke(number: int, theme: Theme) -> Stroke:
    return Stroke(theme.pins[number], 2.3, _PIN_DASHES[number])


def pinned_fit(stage: Stage, pin: Pin) -> Fit | None:
    """None while it is being solved, or concealed."""
    if stage.scene.points.has_many_classes and pin.line:
        return None
    fit = _assess(stage.scene.points, pin.choice, pin.line) if pin.line else _solved_pin(stage, pin)
    if not isinstance(fit, Fit) or fit.points.class_count != stage.scene.points.class_count:
        return None
    return stage.at_threshold(fit)


def pinned_many(stage: Stage, pin: Pin) -> MulticlassFit | None:
    """The same among many classes, where a pinned line means nothing."""
    fit = None if pin.line else _solved_pin(stage, pin)
    return fit if isinstance(fit, MulticlassFit) and fit.points.class_count == stage.scene.points.class_count else None


def _solved_pin(stage: Stage, pin: Pin) -> AnyFit | None:
    return stage.answer.fit_for(pin.choice) if stage.answer and not (stage.concealed or stage.outdated) else None


def draw_reference(drawing: Drawing, fit: AnyFit, name: str) -> None:
    """A fit's boundary alone, faintly."""
    stroke = Stroke(faded(drawing.theme.ink, 0.55 if drawing.theme.dark else 0.45), 2.2)
    if _draw_boundary(drawing, fit, stroke):
        drawing.keys.append(Key(name, stroke))


def draw_pins(drawing: Drawing) -> None:
    """Their names go on a card, because pinned lines often run too close together to be labelled one by one."""
    scene, keys = drawing.stage.scene, []
    for number, pin in enumerate(scene.pins):
        stroke, fit = (
            pin_stroke(number, drawing.theme),
            pinned_fit(drawing.stage, pin) or pinned_many(drawing.stage, pin),
        )
        if fit and _draw_boundary(drawing, fit, stroke):
            keys.append(Key(elided(pin.label, SMALL, 260) or pin_label(pin, scene.points, scene.threshold), stroke))
    keys = draw_moved_keys(drawing, keys)
    if keys and not draw_key_card(drawing, keys):
        drawing.keys += keys


def draw_playback(drawing: Drawing, playback: Playback, point_radius: float) -> None:
    lines = [line for line in playback.trail if line.exists]
    for age, line in enumerate(lines):
        stroke = Stroke(faded(drawing.theme.yours, 0.08 + 0.3 * (age + 1) / len(lines)), 1)
        drawing.rule(drawing.viewport.project(line).level(drawing.stage.scene.threshold), stroke, avoided=False)
    marker = Symbol(Shape.DIAMOND, 2 * point_radius + 7, Stroke(drawing.theme.accent, 2.5))
    drawing.mark_points(drawing.stage.scene.points, playback.used, marker, tr("used in this step"))


def draw_fold(drawing: Drawing, fold: Fold, point_radius: float) -> None:
    """Its points, and the boundary that is fitted without them. Like the search, it is of the whole model."""
    points, colour, answer = (drawing.stage.whole or drawing.stage).scene.points, drawing.theme.accent, fold.answer
    if fold.whole is not points:
        return
    box = Symbol(Shape.DIAMOND, 2 * point_radius + 5, Stroke(colour, 1.6), faded(colour, 0.14))
    drawing.mark_points(points, fold.rows, box, tr("fold {number}", number=fold.number))
    stroke = Stroke(colour, 2.6, _PIN_DASHES[2])
    if answer and (wrong := fold.errors) is not None and _draw_boundary(drawing, answer.fit, stroke, answer):
        words = tr("fitted without it: {wrong} of {n} wrong", wrong=f"{wrong:,}", n=f"{len(fold.rows):,}")
        drawing.keys.append(Key(words, stroke))


def _draw_boundary(drawing: Drawing, fit: AnyFit, stroke: Stroke, answer: Answer | None = None) -> bool:
    answer = answer or drawing.stage.answer
    threshold = drawing.stage.scene.threshold if MODELS[fit.choice.name].uses_labels else 0.0
    if isinstance(fit, MulticlassFit):
        if not (answer and fit in answer.regions):
            return False
        draw_curves(drawing, answer.regions[fit].borders, stroke)
    elif fit.line and fit.line.exists:
        drawing.rule(drawing.viewport.project(fit.line).level(threshold), stroke)
    elif answer and (field := answer.field_of(fit)):
        draw_curves(drawing, field.boundary(threshold), stroke)
    else:
        return False
    return True
