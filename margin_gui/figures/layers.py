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


def applies(layer: Layer, model: Model) -> bool:
    if layer in (Layer.NORMAL, Layer.GAP, Layer.DISTANCES, Layer.OPTIMUM):
        return model.straight or (model.has_support_vectors and layer is not Layer.OPTIMUM)
    return {
        Layer.MARGINS: model.straight or model.has_support_vectors,
        Layer.SUPPORT: model.straight or model.has_support_vectors,
        Layer.SLACK: model.has_slack,
        Layer.PROBABILITY: model.has_probability,
        Layer.ELLIPSES: model.has_probability and not model.straight,
    }.get(layer, True)
