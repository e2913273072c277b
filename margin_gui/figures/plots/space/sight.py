"""What one frame of the space view is drawn from: the fit, its surface and the projection."""

import numpy as np

from margin_gui.core.arrays import Mask
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Layer
from margin_gui.figures.canvas.notices import NothingToPlot, scores_of
from margin_gui.figures.canvas.scatter import point_radius
from margin_gui.figures.marks.legend import legend_height
from margin_gui.figures.marks.primitives import Rect, Shape, Stroke, Symbol
from margin_gui.figures.marks.theme import faded
from margin_gui.figures.marks.viewport import framed
from margin_gui.figures.plots.space.box import Words
from margin_gui.figures.plots.space.projection import Projection, aimed
from margin_gui.figures.plots.space.slabs import Section
from margin_gui.figures.plots.space.surfaces import lifted, scored
from margin_gui.figures.stage import Stage
from margin_gui.models.kernel.kernel_svm import lift_of
from margin_gui.models.registry import resolved
from margin_gui.models.result import Fit, in_numbers
from margin_gui.solvers.kernel.lifts import Lift
from margin_gui.solvers.kernel.solution import KernelClassifier

MOST_STEMS = 40  # lines from points down to the floor
_MANY_RINGS, _MOST_RINGS = 30, 2000
_LEAST_HEIGHT_FOR_LEGEND = 280
_PLANES_APPEAR = 0.7  # at this much of the lift


class Sight:
    def __init__(self, stage: Stage, width: float, height: float) -> None:
        self.stage, self.theme, self.lift = stage, stage.theme, _lift(stage)
        if Layer.TUBE in stage.model.layers:
            raise NothingToPlot(tr("Regression has one input, so the canvas already shows its whole graph."), "kernel")
        self.fit = fit = stage.focus if stage.focus and stage.focus.f is not None and stage.focus.n else None
        if not (fit or self.lift):  # lifted points are worth seeing even where no plane parts them
            scores_of(stage)  # says why there is no fit
        self.points = stage.as_drawn(fit.points if fit else stage.scene.points)
        self.has_margins = bool(fit and fit.measured and not fit.has_probability and self.shows(Layer.MARGINS))
        self.bump = _bump(stage, fit) if fit else None
        equal_axes = bool(framed(stage.view, self.points).equal_axes)
        if self.lift:
            self.surface = lifted(self.lift, self.points, fit, equal_axes)
        else:
            self.surface = scored(fit, equal_axes, self.bump[1] if self.bump else 0.0)
        self.camera = aimed(stage.view.camera, self.surface.slope)
        self.presence = max((self.camera.lift - _PLANES_APPEAR) / (1 - _PLANES_APPEAR), 0)  # of the planes

        self.has_legend = self.shows(Layer.LEGEND) and height >= _LEAST_HEIGHT_FOR_LEGEND
        self.area = Rect(0, legend_height(width) + 4 if self.has_legend else 0, width, height)
        room = Rect(44, self.area.top + 16, width - 64, height - 30)
        self.view = Projection(self.camera, room, self.surface.top, self.surface.is_round)
        self.spots = self.view.spots(self.surface.points)
        self.radius = point_radius(len(self.points)) * min(max(self.view.scale / 200, 0.6), 1)
        self.words = Words(self.area, self.spots, self.theme)
        self.ink = self.theme.yours if stage.yours else self.theme.ink
        self.roles = self._roles()

    def shows(self, layer: Layer) -> bool:
        return layer not in self.stage.view.hidden

    def is_boundary(self, section: Section) -> bool:
        return self.fit is not None and section.level == self.fit.threshold

    def _roles(self) -> list[tuple[str, Mask, Symbol]]:
        """The outlines that tell a point's part in the fit, as on the canvas."""
        fit, theme, radius = self.fit, self.theme, self.radius
        if fit is None or not self.presence:
            return []
        roles, width = [], 0.3 * radius + 0.2
        if fit.measured and self.shows(Layer.ERRORS):
            halo = Symbol(Shape.CIRCLE, 1.6 * radius, fill=faded(theme.warning, 0.35 if theme.dark else 0.65))
            roles.append((tr("misclassified"), fit.measured.wrong, halo))
        if fit.support is not None and self.shows(Layer.SUPPORT):
            is_bound, is_free = np.zeros((2, fit.n), bool)
            is_bound[fit.at_bound], is_free[fit.support], is_free[fit.at_bound] = True, True, False
            ink = faded(theme.ink, 0.5 if is_free.sum() > _MANY_RINGS else 1)
            square = Symbol(Shape.SQUARE, 1.2 * radius + 1, Stroke(faded(theme.ink, 0.4), 0.55 * width))
            is_plain = fit.measured and not fit.points.is_weighted
            roles.append((tr("support, α = C") if is_plain else tr("support, at the bound"), is_bound, square))
            roles.append((tr("support vector"), is_free, Symbol(Shape.CIRCLE, 1.6 * radius + 0.8, Stroke(ink, width))))
        return [role for role in roles if 0 < np.count_nonzero(role[1]) <= _MOST_RINGS]


def _lift(stage: Stage) -> Lift | None:
    options = stage.best.options if stage.best else in_numbers(resolved(stage.scene.choice).options, stage.scene.points)
    return lift_of(options) if len(stage.scene.points) and not stage.concealed else None


def _bump(stage: Stage, fit: Fit) -> tuple[int, float] | None:
    """The row and the αy of the one selected point, if it is a support vector of the RBF kernel."""
    if fit.options.get("kernel") != "rbf" or not isinstance(fit.classifier, KernelClassifier) or fit.support is None:
        return None
    peaks = fit.classifier.coefficients[np.isin(fit.support, stage.selection)]
    return (int(stage.selection[0]), float(peaks[0])) if len(peaks) == len(stage.selection) == 1 else None
