"""Margin: exact two-dimensional classifiers. Importing this package loads no Qt."""

from margin_gui.api import cross_validate, fit
from margin_gui.core.errors import InputError
from margin_gui.core.measurement import Measurement, measure
from margin_gui.models.multiclass import MulticlassFit
from margin_gui.models.result import Fit
from margin_gui.models.validation import Search

__all__ = ["Fit", "InputError", "Measurement", "MulticlassFit", "Search", "cross_validate", "fit", "measure"]
