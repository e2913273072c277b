"""Margin: exact two-dimensional classifiers. Importing this package loads no Qt."""

from margin_gui.core.errors import InputError
from margin_gui.core.measurement import Measurement, measure
from margin_gui.models.fitting import fit
from margin_gui.models.result import Fit

__all__ = ["Fit", "InputError", "Measurement", "fit", "measure"]
