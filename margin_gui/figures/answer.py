"""All the slow work behind a picture, as one job: the fit, the pinned fits and their curves."""

from dataclasses import dataclass
from typing import Self

from margin_gui.core.errors import InputError
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.core.steps import Steps
from margin_gui.figures.field import Field, trace
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.models.fitting import solve
from margin_gui.models.registry import MODELS, resolved
from margin_gui.models.result import Fit, Status


@dataclass(frozen=True)
class Question:
    """What of a scene an answer depends on. Your line is not in it, so dragging that solves nothing."""

    points: Points
    choices: tuple[ModelChoice, ...]  # the scene's own model, then the pinned ones
    viewport: Viewport | None  # only curves depend on it

    @classmethod
    def of(cls, scene: Scene, viewport: Viewport | None) -> Self:
        choices = tuple(map(resolved, [scene.choice, *(pin.choice for pin in scene.pins if pin.line is None)]))
        curved = not all(MODELS[choice.name].straight for choice in choices)
        return cls(scene.points, choices, viewport if curved else None)


@dataclass(frozen=True, eq=False)
class Answer:
    question: Question
    fits: tuple[Fit, ...]  # one for each of the question's choices
    fields: dict[Fit, Field]
    refusal: str = ""  # why the scene's own model would not take these points

    @property
    def fit(self) -> Fit:
        return self.fits[0]

    def fit_for(self, choice: ModelChoice) -> Fit | None:
        wanted = resolved(choice)
        return next((fit for fit in self.fits if fit.choice == wanted), None)


def answer(question: Question, earlier: Answer | None = None) -> Steps[Answer]:
    """Fits of `earlier` that still hold are kept, so a pan or a new pin solves nothing twice."""
    fits: list[Fit] = []
    refusal = ""
    for choice in question.choices:
        try:
            fits.append(_still_holding(earlier, question, choice) or (yield from solve(question.points, choice)))
        except InputError as error:
            refusal = refusal if fits else str(error)
            fits.append(Fit(question.points, Status.STOPPED, choice=choice))
    fields: dict[Fit, Field] = {}
    for fit in fits:
        if question.viewport and fit.classifier and not fit.line and fit not in fields:
            fields[fit] = yield from trace(fit, question.viewport, boundary_only=fit is not fits[0])
    return Answer(question, tuple(fits), fields, refusal)


def abandoned(question: Question, earlier: Answer | None) -> Answer:
    """What there is to show when the user stops the work."""
    fits = [
        _still_holding(earlier, question, choice) or Fit(question.points, Status.STOPPED, choice=choice)
        for choice in question.choices
    ]
    return Answer(question, tuple(fits), earlier.fields if earlier else {})


def _still_holding(earlier: Answer | None, question: Question, choice: ModelChoice) -> Fit | None:
    fit = earlier.fit_for(choice) if earlier and earlier.question.points is question.points else None
    return fit if fit and (fit.status is not Status.STOPPED or fit.reason) else None
