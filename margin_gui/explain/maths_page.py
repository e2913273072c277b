"""The Maths page, and whose numbers it and the Points page show."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.i18n import tr
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.maths.kernel_trick import trick_sections
from margin_gui.explain.maths.point import Subject, point_section
from margin_gui.explain.maths.writing import Formula, Section
from margin_gui.explain.table_cells import has_smallest_margin
from margin_gui.figures.stage import Playback, Stage
from margin_gui.models.registry import describe, resolved
from margin_gui.models.result import Fit, Status


class Page(NamedTuple):
    """In the order of reading."""

    problem: list[Section]  # what the model asks for
    subject: list[Section]  # one place
    answer: list[Section]  # the fit as a whole


def write_page(stage: Stage) -> Page:
    choice, fit, explanation = resolved(stage.scene.choice), explained(stage), EXPLANATIONS[stage.model.name]
    page = Page([Section(describe(choice), [Formula(line) for line in stage.model.problem(choice.options)])], [], [])
    if fit is None:
        advice = [tr("Set a line of your own, and it is worked through here.")] if stage.model.straight else []
        page.subject.append(Section(whose(stage), advice if stage.concealed or stage.best else []))
        return page
    chosen = Subject.of(stage, fit)
    if subject := chosen or _most_telling(fit):
        title, entries = point_section(fit, subject, explanation.score(fit, subject), explanation.loss)
        reason = [] if chosen else [tr("This point has the smallest margin. Click another, or place the probe.")]
        page.subject.append(Section(title, [*reason, *entries]))
    else:
        invitation = tr("Click a point, or put the probe anywhere with the Probe tool, to see its arithmetic here.")
        page.subject.append(Section(whose(stage), [invitation]))
    page.problem.extend(trick_sections(fit, stage.selection))
    if len(fit.points.training):
        working = explanation.working(fit, stage.best, subject)
        page.problem.extend(working.problem)
        page.answer.extend(working.answer)
    return page


def _most_telling(fit: Fit) -> Subject | None:
    """The training point with the smallest margin. Of several the first, so that rounding does not pick."""
    rows = np.flatnonzero(has_smallest_margin(fit, np.arange(fit.n)))
    return Subject.at_row(fit, int(rows[0])) if len(rows) else None


def explained(stage: Stage) -> Fit | None:
    """The fit in focus if it has scores, with the α of a training step that has them."""
    fit = stage.focus
    if fit is None or fit.measured is None:
        return None
    if fit is stage.yours and stage.playback and stage.playback.alpha is not None:
        return _with_alpha(fit, stage.playback)
    return fit


def is_awaited(stage: Stage) -> bool:
    return stage.focus is None and not stage.concealed


def whose(stage: Stage) -> str:
    """A title for the numbers, or the reason why there are none."""
    if stage.yours:
        return tr("Training: {step}", step=stage.playback.caption) if stage.playback else tr("Your line")
    if stage.concealed:
        return tr("The optimum is hidden")
    if stage.best is None:
        return tr("Solving…")
    if stage.best.measured is None:
        return tr("The solver has no answer")
    if stage.best.status is not Status.OPTIMAL:
        return tr("Where the solver stopped")
    return tr("The solver's line") if stage.model.straight else tr("The solver's answer")


@lru_cache(maxsize=1)
def _with_alpha(fit: Fit, playback: Playback) -> Fit:
    return replace(fit, alpha=playback.alpha)
