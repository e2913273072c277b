"""The two further parts of an SVM's Maths page: the way to its dual, and the working of your own α."""

from collections.abc import Callable
from functools import lru_cache

from margin_gui.core.i18n import language, tr
from margin_gui.core.scene import Layer
from margin_gui.explain.by_model.svm_dual import alpha_sections
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.maths.writing import Section
from margin_gui.explain.maths_page import renumbered
from margin_gui.figures.panel_settings import MATHS_PARTS
from margin_gui.figures.stage import Stage
from margin_gui.models.multipliers import obstacle
from margin_gui.models.result import Fit, Status


def maths_parts(stage: Stage) -> tuple[str, ...]:
    """Those of `MATHS_PARTS` that the model has. A challenge has only the first."""
    has_dual = EXPLANATIONS[stage.model.name].dual is not None and not stage.concealed
    return MATHS_PARTS[: 1 + has_dual + (has_dual and Layer.ALPHA in stage.model.layers)]


def dual_part(stage: Stage) -> list[Section]:
    """Always with the solver's α, since your line has none."""
    machine, write = stage.two_class, EXPLANATIONS[stage.model.name].dual
    if machine is None:
        return [Section(tr("The dual"), [tr("Each machine has its own dual. Select one to see it.")])]
    best = machine.best
    if best and best.status is Status.NOT_SEPARABLE:
        sentence = tr(
            "No line is allowed in the primal, and the dual grows without bound. A soft margin bounds α by C."
        )
        return [Section(tr("The dual has no maximum"), [sentence])]
    if not (write and best and best.f is not None and best.alpha is not None):
        return [Section(tr("The solver has no answer") if best else tr("Solving…"), [])]
    sections = _written(write, best, language())
    return renumbered(sections, machine) if machine.whole else sections


def alpha_part(stage: Stage) -> list[Section]:
    if stage.of_alpha:
        return alpha_sections(stage.of_alpha)
    invitation = tr("Move a slider, and the canvas draws your α and numbers the points.")
    return [] if obstacle(stage.scene) else [Section(tr("The line of your α"), [invitation])]


@lru_cache(maxsize=1)
def _written(write: Callable[[Fit], list[Section]], fit: Fit, language: str) -> list[Section]:
    return write(fit)
