"""The layers' names, and which of them a model has."""

from margin_gui.core.i18n import translatable
from margin_gui.core.scene import Layer
from margin_gui.models.model import Model

LAYER_TITLES = {
    Layer.GRID: translatable("Grid"),
    Layer.SIDES: translatable("The two sides"),
    Layer.BOUNDARY: translatable("Boundary"),
    Layer.NORMAL: translatable("Normal w"),
    Layer.MARGINS: translatable("L1, L2 and the band"),
    Layer.GAP: translatable("Gap"),
    Layer.DISTANCES: translatable("Distance to each class"),
    Layer.SUPPORT: translatable("Support vectors"),
    Layer.SLACK: translatable("Slack"),
    Layer.ERRORS: translatable("Misclassified points"),
    Layer.PROBABILITY: translatable("Probability map"),
    Layer.ELLIPSES: translatable("Class ellipses"),
    Layer.HULLS: translatable("Convex hulls"),
    Layer.OPTIMUM: translatable("Solver’s line behind yours"),
    Layer.PINS: translatable("Pinned results"),
    Layer.LEGEND: translatable("Legend"),
}
_OF_EVERY_MODEL = {Layer.GRID, Layer.SIDES, Layer.BOUNDARY, Layer.ERRORS, Layer.HULLS, Layer.PINS, Layer.LEGEND}
_OF_YOUR_LINE = {Layer.NORMAL, Layer.MARGINS, Layer.GAP, Layer.DISTANCES, Layer.SUPPORT, Layer.OPTIMUM}


def applies(layer: Layer, model: Model) -> bool:
    return layer in _OF_EVERY_MODEL or layer in model.layers or (model.straight and layer in _OF_YOUR_LINE)
