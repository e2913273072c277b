"""All the slow work behind a picture, as one job: the fit, the pinned fits and their curves."""

from dataclasses import dataclass, field, replace
from typing import Self

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import translatable
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.core.steps import Steps
from margin_gui.figures.field import Field, trace
from margin_gui.figures.marks.viewport import Viewport
from margin_gui.figures.regions import Regions, trace_regions
from margin_gui.models.multiclass import AnyFit, MulticlassFit, solve_any
from margin_gui.models.multipliers import reduced_hulls
from margin_gui.models.registry import MODELS, resolved
from margin_gui.models.result import Fit, Status

_NO_SUCH_MACHINE = translatable("This model has no such machine.")


@dataclass(frozen=True)
class Question:
    """What of a scene an answer depends on. Your line is not in it, so dragging that solves nothing."""

    points: Points
    choices: tuple[ModelChoice, ...]  # the scene's own model, then the pinned ones
    viewport: Viewport | None  # only curves depend on it
    machine: Machine | None = None  # the one whose curves are wanted
    hulls: bool = False  # whether to work out the reduced hulls ahead of the picture

    @classmethod
    def of(cls, scene: Scene, viewport: Viewport | None, machine: Machine | None = None, hulls: bool = False) -> Self:
        choices = tuple(map(resolved, [scene.choice, *(pin.choice for pin in scene.pins if pin.line is None)]))
        curved = not all(MODELS[choice.name].straight for choice in choices)
        has_regions = scene.points.has_many_classes and not machine
        return cls(scene.points, choices, viewport if curved or has_regions else None, machine, hulls)


@dataclass(frozen=True, eq=False)
class Answer:
    question: Question
    fits: tuple[AnyFit, ...]  # one for each of the question's choices
    fields: dict[Fit, Field]
    refusal: str = ""  # why the scene's own model would not take these points
    regions: dict[MulticlassFit, Regions] = field(default_factory=dict)
    _machines: dict[Machine, "Answer"] = field(default_factory=dict, init=False)

    @property
    def fit(self) -> AnyFit:
        return self.fits[0]

    def fit_for(self, choice: ModelChoice) -> AnyFit | None:
        return dict(zip(self.question.choices, self.fits, strict=False)).get(resolved(choice))

    def field_of(self, fit: Fit) -> Field | None:
        """At whatever threshold."""
        return next((field for traced, field in self.fields.items() if traced.classifier is fit.classifier), None)

    def of_machine(self, machine: Machine) -> "Answer | None":
        """The two-class answer of one machine, the very same object each time."""
        if machine not in self._machines and self.question.points.has_machine(machine):
            question = replace(self.question, points=self.question.points.machine(machine), machine=None)
            fits = tuple(_machine_fit(fit, machine) for fit in self.fits)
            self._machines[machine] = Answer(question, fits, self.fields, self.refusal)
        return self._machines.get(machine)


def _machine_fit(fit: AnyFit, machine: Machine) -> Fit:
    if isinstance(fit, MulticlassFit) and machine in fit.machines:
        return fit.machines[machine]
    reason = fit.reason if fit.status is Status.STOPPED else _NO_SUCH_MACHINE
    return Fit(fit.points.machine(machine), Status.STOPPED, choice=fit.choice, reason=reason)


def answer(question: Question, earlier: Answer | None = None) -> Steps[Answer]:
    """Fits of `earlier` that still hold are kept, so a pan or a new pin solves nothing twice."""
    fits: list[AnyFit] = []
    refusal = ""
    for choice in question.choices:
        try:
            old = earlier.fit_for(choice) if earlier else None
            fits.append(
                _still_holding(earlier, question, choice) or (yield from solve_any(question.points, choice, old))
            )
        except InputError as error:
            refusal = refusal if fits else str(error)
            fits.append(_unsolved(question.points, choice))
    _fill_caches(question, fits)
    fields: dict[Fit, Field] = {}
    regions: dict[MulticlassFit, Regions] = {}
    if viewport := question.viewport:
        for whole in dict.fromkeys(fits):
            is_pinned, machine = whole is not fits[0], question.machine
            fit = _machine_fit(whole, machine) if machine else whole
            if isinstance(fit, MulticlassFit):
                if fit.can_predict:
                    regions[fit] = yield from trace_regions(fit, viewport, borders_only=is_pinned)
            elif fit.classifier and not fit.line:
                fields[fit] = yield from trace(fit, viewport, boundary_only=is_pinned)
    return Answer(question, tuple(fits), fields, refusal, regions)


def _fill_caches(question: Question, fits: list[AnyFit]) -> None:
    """With what the picture will ask of the fits, and would take longer than a frame."""
    for fit in fits:
        if isinstance(fit, MulticlassFit):
            _ = fit.own_verdict, fit.support
    if question.hulls:
        own = _machine_fit(fits[0], question.machine) if question.machine else fits[0]
        if isinstance(own, Fit):
            reduced_hulls(own)


def abandoned(question: Question, earlier: Answer | None) -> Answer:
    """What there is to show when the user stops the work."""
    fits = [
        _still_holding(earlier, question, choice) or _unsolved(question.points, choice) for choice in question.choices
    ]
    fields, regions = (earlier.fields, earlier.regions) if earlier else ({}, {})
    return Answer(question, tuple(fits), fields, regions=regions)


def _unsolved(points: Points, choice: ModelChoice) -> AnyFit:
    is_many = points.has_many_classes and MODELS[choice.name].uses_labels
    return (MulticlassFit if is_many else Fit)(points, Status.STOPPED, choice=choice)


def _still_holding(earlier: Answer | None, question: Question, choice: ModelChoice) -> AnyFit | None:
    fit = earlier.fit_for(choice) if earlier and earlier.question.points is question.points else None
    return fit if fit and (fit.status is not Status.STOPPED or fit.reason) else None
