"""Whose numbers the Points and Maths panels show."""

from dataclasses import replace
from functools import lru_cache

from margin_gui.core.i18n import tr
from margin_gui.figures.stage import Playback, Stage
from margin_gui.models.result import Fit, Status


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
