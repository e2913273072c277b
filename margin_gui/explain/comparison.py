"""Results side by side: the rows and the numbers of the Compare table."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import MISSING, fixed
from margin_gui.core.scene import MAX_PINS, Pin
from margin_gui.figures.answer import Answer
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.stage import Stage
from margin_gui.models.fitting import check_size
from margin_gui.models.losses import hinge_loss, log_loss
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit, Status


class Heading(NamedTuple):
    title: str  # translatable
    hint: str  # translatable


COLUMNS = (
    Heading(translatable("Errors"), translatable("Training points on the wrong side")),
    Heading(translatable("Margin"), translatable("The geometric margin, negative when a point is on the wrong side")),
    Heading(translatable("Hinge loss"), translatable("The mean of max(0, 1 − γ̂) over the training points")),
    Heading(translatable("Log loss"), translatable("The mean of log(1 + e^−γ̂) over the training points")),
    Heading(translatable("Support"), translatable("The number of support vectors")),
    Heading(translatable("Test"), translatable("Accuracy on the held-out points")),
)


def percent(share: float | None) -> str:
    """Only none and all come out as 0% and 100%."""
    if share is None:
        return MISSING
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


@lru_cache(maxsize=MAX_PINS + 2)
def cells(fit: Fit) -> list[str]:
    """One for each of the columns, or none where the fit has no answer."""
    measured = fit.measured
    if measured is None or not len(fit.points.training):
        return []
    return [
        f"{measured.errors:,}",
        fixed(measured.margin),
        *(fixed(float(np.mean(loss(measured.training_margins)))) for loss in (hinge_loss, log_loss)),
        MISSING if fit.support is None else f"{len(fit.support):,}",
        percent(measured.confusion(held_out=True).accuracy),
    ]


def why_no_answer(stage: Stage, pin: Pin, fit: Fit | None) -> str:
    """In the canvas's own words for a fit that ended this way."""
    if stage.concealed and not pin.line:
        return tr("Hidden for now")
    if fit is None or stage.answer is None:
        return tr("Solving…")
    if fit.status is Status.STOPPED:
        model = MODELS[fit.choice.name]
        try:
            check_size(fit.points, model.title, model.max_points)
        except InputError as error:
            return str(error)
    scene = replace(stage.scene, choice=fit.choice, line=None)
    notice = notice_for(Stage(scene, answer=Answer(stage.answer.question, (fit,), {})))
    return notice.headline if notice else ""
