"""Training that can be watched: the textbook methods, one update at a time. Start from `Recording`."""

from margin_gui.models.training.methods import LOSS, METHODS, RATE, SEED, SPEED, Method
from margin_gui.models.training.recording import Curves, Recording
from margin_gui.models.training.records import MAX_STEPS, Ending, Settings, TrainingStep
from margin_gui.models.training.surface import LOSSES, Surface

__all__ = ["LOSS", "LOSSES", "MAX_STEPS", "METHODS", "RATE", "SEED", "SPEED"]
__all__ += ["Curves", "Ending", "Method", "Recording", "Settings", "Surface", "TrainingStep"]
