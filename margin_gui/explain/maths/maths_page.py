"""The Maths page: three columns of sections."""

from __future__ import annotations

from typing import NamedTuple

from margin_gui.core.i18n import tr
from margin_gui.explain.maths import bayes_rule as bayes
from margin_gui.explain.maths import likelihood as logistic
from margin_gui.explain.maths import svm
from margin_gui.explain.maths.margins import margin_section, training_margins
from margin_gui.explain.maths.point import point_section
from margin_gui.explain.maths.subject import Subject
from margin_gui.explain.maths.writing import Entry, Formula, Section, worked
from margin_gui.explain.source import explained, whose
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import describe, resolved
from margin_gui.models.result import Fit


class Page(NamedTuple):
    problem: list[Section]  # what the model asks for, and how well the fit does
    subject: list[Section]  # one place
    answer: list[Section]  # the fit as a whole


def write_page(stage: Stage) -> Page:
    choice, fit = resolved(stage.scene.choice), explained(stage)
    page = Page([Section(describe(choice), [Formula(line) for line in stage.model.problem(choice.options)])], [], [])
    if fit is None:
        advice = [tr("Set a line of your own, and it is worked through here.")] if stage.model.straight else []
        page.subject.append(Section(whose(stage), advice if stage.concealed or stage.best else []))
        return page
    subject = Subject.of(stage, fit)
    invitation = tr("Click a point, or put the probe anywhere with the Probe tool, to see its arithmetic here.")
    page.subject.append(point_section(fit, subject) if subject else Section(whose(stage), [invitation]))
    if fit.gaussians:
        page.problem.append(bayes.class_section(fit.gaussians))
        page.answer.append(bayes.rule_section(fit.gaussians, subject))
    elif len(fit.points.positive) or len(fit.points.negative):
        _add_answer(page, stage, fit, subject)
    return page


def _add_answer(page: Page, stage: Stage, fit: Fit, subject: Subject | None) -> None:
    model = stage.model
    margins = [margin_section(fit)] if model.straight else []
    if model.has_support_vectors:
        # Your line has no α, so it is set beside the solver's.
        weighted = next((each for each in (fit, stage.best) if each and each.alpha is not None), None)
        page.problem.append(svm.duality_section(fit, weighted))
        working = _from_alpha(weighted, weighted is fit) if weighted else []
        page.answer.extend(working + margins if weighted is fit else margins + working)
    elif model.has_probability and fit.line:
        page.problem.extend([logistic.label_section(subject), logistic.theta_section(fit.line, subject)])
        page.answer.extend([logistic.likelihood_section(fit), *margins])
    else:
        entries: list[Entry] = [worked("Σ ℓᵢ", "Σ max(0, −γ̂ᵢ)", fit.objective)]
        if (training_margins(fit) == 0).any():
            entries.append(tr("A point with γ̂ = 0 adds no loss, but the perceptron still corrects it."))
        page.problem.append(Section(tr("The objective"), entries))
        page.answer.extend(margins)


def _from_alpha(fit: Fit, in_focus: bool) -> list[Section]:
    weights = tr("w from the support vectors") if in_focus else tr("The solver's w")
    conditions = tr("Optimality conditions") if in_focus else tr("The solver's optimality conditions")
    sections = [svm.weight_section(fit, weights)] if fit.line else []
    return [*sections, svm.condition_section(fit, conditions), *svm.hull_sections(fit)]
