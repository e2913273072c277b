"""Margin: exact two-dimensional classifiers. Importing this package loads no Qt."""

from margin_gui.api import cross_validate, fit, show
from margin_gui.core.errors import InputError
from margin_gui.core.measurement import Measurement, measure
from margin_gui.models.multiclass import MulticlassFit
from margin_gui.models.result import Fit
from margin_gui.models.validation import Search
from margin_gui.notebook.figure import Figure

__all__ = [
    "Figure",
    "Fit",
    "InputError",
    "Measurement",
    "MulticlassFit",
    "Search",
    "cross_validate",
    "fit",
    "measure",
    "show",
]
