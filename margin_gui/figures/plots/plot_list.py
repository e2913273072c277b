"""Every side plot, in the order of the panel."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import translatable
from margin_gui.core.steps import Steps
from margin_gui.figures.canvas.notices import NothingToPlot, require_labels
from margin_gui.figures.marks.primitives import PaintLayer, Text
from margin_gui.figures.marks.text import LINE_HEIGHT, NORMAL, wrapped
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots import (
    angle,
    confusion,
    landscape,
    roc,
    softmax,
    sweep_plot,
    training_curves,
    validation_plot,
)
from margin_gui.figures.plots.chart import Dots, PlotFigure
from margin_gui.figures.plots.on_curve import draw_loss, draw_output
from margin_gui.figures.plots.space import space_plot
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import SWEEP, VALIDATION, Study, Topic, study


@dataclass(frozen=True)
class Plot:
    title: str  # translatable
    hint: str  # translatable; empty where the plot itself says what to do
    compose: Callable[[Stage, float, float, PanelSettings], PlotFigure]
    is_costly: bool = False  # to draw for a new fit, so it follows a drag less often, and in a worker
    starts_group: bool = False  # in the list of plots
    needs_labels: bool = True

    def draw(self, stage: Stage, width: float, height: float, settings: PanelSettings) -> PlotFigure:
        """Where there is nothing to plot, the figure is a sentence that says why."""
        stage = stage.two_class or stage
        try:
            if self.needs_labels:
                require_labels(stage)
            figure = self.compose(stage, width, height, settings)
        except NothingToPlot as reason:
            lines, step = wrapped(str(reason), NORMAL, max(min(width - 40, 560), 60)), NORMAL * LINE_HEIGHT
            top = height / 2 - len(lines) * step
            marks = [Text((width / 2, top + i * step), line, stage.theme.muted, NORMAL) for i, line in enumerate(lines)]
            return PlotFigure(width, height, [PaintLayer(marks)], refusal=reason.with_traceback(None))
        if (fit := stage.solved) and fit.n != len(stage.scene.points):  # it lags behind an edit, so its rows are others
            return replace(figure, dots=())
        if stage.whole:  # a click on a machine's dot selects that point of the whole scene
            return replace(figure, dots=tuple(Dots(spots, stage.whole_rows(rows)) for spots, rows in figure.dots))
        return figure


PLOTS: dict[str, Plot] = {
    "output": Plot(translatable("Score to output"), "", draw_output),
    "space": Plot(
        translatable("Space (3D)"),
        translatable("Drag to turn, and scroll to zoom."),
        space_plot.draw,
        is_costly=True,
        needs_labels=False,
    ),
    "loss": Plot(translatable("Loss of each point"), "", draw_loss),
    "angle": Plot(translatable("Margin by angle"), translatable("Drag the marker to turn your line."), angle.draw),
    "landscape": Plot(
        translatable("Loss landscape"),
        translatable("Drag the marker to move your line."),
        landscape.draw,
        is_costly=True,
    ),
    "softmax": Plot(
        translatable("Softmax"), translatable("Drag the middle handle to move both vectors."), softmax.draw
    ),
    "curves": Plot(
        translatable("Training curves"), translatable("Choose the method on the Training page."), training_curves.draw
    ),
    "confusion": Plot(translatable("Confusion matrix"), "", confusion.draw, starts_group=True),
    "roc": Plot(translatable("ROC curve"), "", roc.draw_roc),
    "precision-recall": Plot(translatable("Precision and recall"), "", roc.draw_precision_recall),
    SWEEP: Plot(translatable("Sweep"), "", sweep_plot.draw, is_costly=True, starts_group=True),
    VALIDATION: Plot(translatable("Cross-validation"), "", validation_plot.draw, is_costly=True),
}


def studied(plot: str, stage: Stage, settings: PanelSettings) -> Steps[Stage]:
    """With the whole of the sweep or the search that this plot draws, if it draws one."""
    if plot not in (SWEEP, VALIDATION) or stage.concealed:
        return stage
    topic, earlier = Topic.of(plot, stage.scene, settings), stage.study
    if not topic.parameters or (earlier and earlier.topic == topic and earlier.is_complete):
        return stage
    try:
        return replace(stage, study=(yield from study(topic, stage.scene.class_names)))
    except InputError as error:
        return replace(stage, study=Study(topic, trouble=str(error)))
