"""The Maths page, and whose numbers it and the Points page show."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.i18n import tr, translatable
from margin_gui.core.scene import Scene
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.maths.classes import Place, closest_call, one_against_one, one_against_the_rest, place_section
from margin_gui.explain.maths.expression import printed
from margin_gui.explain.maths.kernel_trick import trick_sections
from margin_gui.explain.maths.point import Subject, point_section
from margin_gui.explain.maths.writing import POINT_NAME, Entry, Equality, Formula, Section, as_text, point_name, worked
from margin_gui.explain.table_cells import has_scores, has_smallest_margin
from margin_gui.figures.stage import Playback, Stage
from margin_gui.models.kernel.svr import RegressionFit
from margin_gui.models.kernel.unlabelled import UnlabelledFit
from margin_gui.models.registry import PARAMETERS, STRATEGIES, describe, resolved, strategy, uses_weights, weights_note
from margin_gui.models.result import Fit, Status, in_numbers

_WAYS = {
    "ovo": translatable("This is solved for each pair of classes. Most votes win. Select a pair to see its working."),
    "ovr": translatable(
        "This is solved for each class against the rest. The largest f wins. Select one to see its working."
    ),
}
_closest_call = lru_cache(maxsize=1)(closest_call)


class Page(NamedTuple):
    """In the order of reading."""

    problem: list[Section]  # what the model asks for
    subject: list[Section]  # one place
    answer: list[Section]  # the fit as a whole


def write_page(stage: Stage) -> Page:
    if stage.two_class is None:
        return _many_class_page(stage)
    if isinstance(stage.best, UnlabelledFit):
        return _unlabelled_page(stage, stage.best)
    page = _two_class_page(stage.two_class)
    return page if stage.two_class is stage else Page(*(renumbered(part, stage.two_class) for part in page))


def renumbered(sections: list[Section], stage: Stage) -> list[Section]:
    """A machine's working, with its points named by their numbers in the whole scene."""
    rows = stage.whole_rows(np.arange(len(stage.scene.points)))

    def renamed(text: str) -> str:
        return POINT_NAME.sub(lambda name: point_name(rows[min(int(name[1]), len(rows)) - 1]), text)

    def entry(old: Entry) -> Entry:
        return Equality(*map(renamed, old)) if isinstance(old, Equality) else old

    return [Section(renamed(title), [*map(entry, entries)]) for title, entries in sections]


def _with_hint(stage: Stage, reason: str) -> str:
    """An export has no pointer, and holds no hint about it."""
    return tr("{reason} Click another, or place the probe.", reason=reason) if stage.pointer else reason


def _many_class_page(stage: Stage) -> Page:
    page, fit, explanation = Page([problem_section(stage)], [], []), stage.many, EXPLANATIONS[stage.model.name]
    if fit is None or not fit.can_predict:
        page.subject.append(Section(whose(stage), []))
        return page
    names, chosen = [as_text(name) for name in stage.scene.class_names], Place.of(stage, fit)
    joint = None if fit.machines else explanation.joint
    if place := chosen or Place.at_row(fit, _closest_call(fit)):
        entries: list[Entry] = [] if chosen else [_with_hint(stage, tr("This point's own class does worst."))]
        if fit.machines:
            combined = one_against_one if fit.multiclass == "ovo" else one_against_the_rest
            entries += combined(fit, place, names, explanation.score)
        elif joint:
            entries += joint.place(fit, place, names)
        page.subject.append(place_section(fit, place, names, entries))
    else:
        page.subject.append(Section(whose(stage), []))
    if joint:
        working = joint.working(fit, tuple(names))
        page.problem.extend(working.problem)
        page.answer.extend(working.answer)
    return page


def _two_class_page(stage: Stage) -> Page:
    fit, explanation = explained(stage), EXPLANATIONS[stage.model.name]
    page = Page([problem_section(stage)], [], [])
    if fit is None:
        advice = [tr("Set a line of your own, and it is worked through here.")] if stage.model.straight else []
        page.subject.append(Section(whose(stage), advice if stage.concealed or stage.best else []))
        return page
    chosen = Subject.of(stage, fit)
    if subject := chosen or _most_telling(fit):
        title, entries = point_section(fit, subject, explanation.score(fit, subject), explanation.loss)
        reason = [] if chosen else [_with_hint(stage, tr("This point has the smallest margin."))]
        page.subject.append(Section(title, [*reason, *entries]))
    else:
        invitation = tr("Click a point, or put the probe anywhere with the Probe tool, to see its arithmetic here.")
        page.subject.append(Section(whose(stage), [invitation] if stage.pointer else []))
    page.problem.extend(trick_sections(fit, stage.selection, hints=stage.pointer is not None))
    if len(fit.points.training):
        working = explanation.working(fit, stage.best, subject)
        page.problem.extend(working.problem)
        page.answer.extend(working.answer)
    return page


def _unlabelled_page(stage: Stage, fit: UnlabelledFit) -> Page:
    assert fit.f is not None
    explanation, chosen = EXPLANATIONS[stage.model.name], Subject.of(stage, fit)
    distances = np.abs(fit.f) if isinstance(fit, RegressionFit) else -fit.f
    subject = chosen or Subject.at_row(fit, int(np.where(fit.points.held_out, -np.inf, distances).argmax()))
    entries = [] if chosen else [_with_hint(stage, tr("This point lies farthest out."))]
    title = subject.title
    if subject.row is not None:
        title = tr("Point {name} at {place}", name=point_name(subject.row), place=printed(subject.x).text)
    working = explanation.working(fit, fit, subject)
    place = Section(title, [*entries, *explanation.score(fit, subject)])
    return Page([problem_section(stage), *working.problem], [place], [*working.answer])


def problem_section(stage: Stage) -> Section:
    """What the model asks for, with the weights and the γ that these points give it."""
    points, choice = stage.as_drawn(stage.scene.points), resolved(stage.scene.choice)
    lines, weighting = stage.model.problem(choice.options), EXPLANATIONS[choice.name].weighting
    joint, way = EXPLANATIONS[choice.name].joint, strategy(choice) if points.has_many_classes else ""
    notes: list[Entry] = [tr(_WAYS[way])] if way in _WAYS else []
    if points.has_many_classes and not notes and joint and joint.problem:
        lines, weighting = joint.problem(choice.options, points.is_weighted), None
    if stage.whole:
        negative, positive = map(as_text, stage.scene.class_names)
        notes.append(
            tr("In this machine, {positive} is +1 and {negative} is −1.", positive=positive, negative=negative)
        )
    if note := weights_note(stage.scene.points, choice):
        notes.append(note)
    if points.is_weighted and uses_weights(choice):
        lines = tuple(line.replace(*weighting) for line in lines) if weighting else lines
        notes += _weights(replace(stage.scene, points=points))
    if choice.options.get("gamma") == "scale" and PARAMETERS["gamma"].applies(choice.options):
        gamma = in_numbers(choice.options, (stage.whole or stage).scene.points)["gamma"]
        both = tr("scale: 1/(2 Var), over both coordinates together")
        notes.append(worked("γ", "", gamma, remark=tr("scale: 1/Var of x₁") if "epsilon" in choice.options else both))
    title = ", ".join([describe(choice), *([tr(STRATEGIES[way])] if way else [])])
    return Section(title, [*map(Formula, lines), *notes])


def _weights(scene: Scene) -> list[Entry]:
    points = scene.points
    entries: list[Entry] = [tr("Point i has the weight sᵢ, and counts as that many copies.")]
    if points.class_weight is not None:
        rule = "n/(K nₖ)" if points.class_weight == "balanced" else ""
        for number in np.flatnonzero(points.counted.class_sizes if rule else points.class_sizes):
            name = as_text(scene.class_names[number])
            entries.append(worked(tr("class weight"), rule, points.class_weights[number], remark=name))
    return entries


def _most_telling(fit: Fit) -> Subject | None:
    """The training point with the smallest margin. Of several the first, so that rounding does not pick."""
    rows = np.flatnonzero(has_smallest_margin(fit, np.arange(fit.n)))
    return Subject.at_row(fit, int(rows[0])) if len(rows) else None


def explained(stage: Stage) -> Fit | None:
    """The fit in focus if it has scores, with the α of a training step that has them."""
    fit = stage.focus
    if fit is None or not has_scores(fit):
        return None
    if fit is stage.yours and stage.playback and stage.playback.alpha is not None:
        return _with_alpha(fit, stage.playback)
    return fit


def is_awaited(stage: Stage) -> bool:
    return stage.focus is None and stage.many is None and not stage.concealed


def whose(stage: Stage) -> str:
    """A title for the numbers, or the reason why there are none."""
    stage = stage.two_class or stage
    if stage.yours:
        return tr("Training: {step}", step=stage.playback.caption) if stage.playback else tr("Your line")
    if stage.concealed:
        return tr("The optimum is hidden")
    if (fit := stage.solved) is None:
        return tr("Solving…")
    if not has_scores(fit):
        return tr("The solver has no answer")
    if fit.status is not Status.OPTIMAL:
        return tr("Where the solver stopped")
    return tr("The solver's line") if stage.model.straight and stage.best else tr("The solver's answer")


@lru_cache(maxsize=1)
def _with_alpha(fit: Fit, playback: Playback) -> Fit:
    return replace(fit, alpha=playback.alpha)
