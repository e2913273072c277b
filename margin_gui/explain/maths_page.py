"""The Maths page: the model's problem, one place worked through, and the fit as a whole."""

from typing import NamedTuple

from margin_gui.core.i18n import tr
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.maths.point import Subject, point_section
from margin_gui.explain.maths.writing import Formula, Section
from margin_gui.explain.source import explained, whose
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import describe, resolved


class Page(NamedTuple):
    problem: list[Section]  # what the model asks for, and how well the fit does
    subject: list[Section]  # one place
    answer: list[Section]  # the fit as a whole


def write_page(stage: Stage) -> Page:
    choice, fit, explanation = resolved(stage.scene.choice), explained(stage), EXPLANATIONS[stage.model.name]
    page = Page([Section(describe(choice), [Formula(line) for line in stage.model.problem(choice.options)])], [], [])
    if fit is None:
        advice = [tr("Set a line of your own, and it is worked through here.")] if stage.model.straight else []
        page.subject.append(Section(whose(stage), advice if stage.concealed or stage.best else []))
        return page
    if subject := Subject.of(stage, fit):
        page.subject.append(point_section(fit, subject, explanation.score(fit, subject), explanation.loss))
    else:
        invitation = tr("Click a point, or put the probe anywhere with the Probe tool, to see its arithmetic here.")
        page.subject.append(Section(whose(stage), [invitation]))
    if len(fit.points.training):
        working = explanation.working(fit, stage.best, subject)
        page.problem.extend(working.problem)
        page.answer.extend(working.answer)
    return page
