"""Sliders, and the logarithmic scale that some of them use."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from margin_gui.ui.widgets.controls import Entry, SymbolLabel, row

_SLIDER_STEPS = 3600
_KNOB = 0.8  # of the slider's least height


class Slider(QSlider):
    """Its position is a share from 0 to 1. A drag is many `moved` and then one `settled`; so is a key press."""

    moved = Signal(float)
    settled = Signal()

    def __init__(self, name: str, key_steps: int = 60) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setMaximum(_SLIDER_STEPS)
        self.setSingleStep(_SLIDER_STEPS // key_steps)
        self.setPageStep(max(_SLIDER_STEPS // 10, self.singleStep()))
        self.actionTriggered.connect(self._act)
        self.sliderReleased.connect(self.settled)

    def show_share(self, share: float) -> None:
        if not self.isSliderDown():
            self.setValue(round(_SLIDER_STEPS * min(max(share, 0), 1)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press anywhere on the track takes the knob there, which Fusion does for the middle button alone."""
        middle = Qt.MouseButton.MiddleButton
        button = middle if event.button() == Qt.MouseButton.LeftButton and not self._on_knob(event) else event.button()
        places = event.position(), event.globalPosition()
        super().mousePressEvent(QMouseEvent(event.type(), *places, button, button, event.modifiers()))

    def _on_knob(self, event: QMouseEvent) -> bool:
        size = _KNOB * self.minimumHeight()
        knob = size / 2 + (self.width() - size) * self.value() / _SLIDER_STEPS
        return abs(event.position().x() - knob) <= size / 2

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change the scene

    def _act(self, action: int) -> None:
        self.moved.emit(self.sliderPosition() / _SLIDER_STEPS)
        if not self.isSliderDown() and action != self.SliderAction.SliderMove.value:
            self.settled.emit()


class SliderRow(QWidget):
    """A name, a slider and a box to type in."""

    def __init__(
        self, name: str, hint: str = "", key_steps: int = 60, name_width: int = 52, box_width: int = 74
    ) -> None:
        super().__init__(toolTip=hint)
        self.slider, self.entry = Slider(name, key_steps), Entry(name, box_width)
        self.title = SymbolLabel(name)
        self.title.setMinimumWidth(name_width)
        self.setLayout(row(self.title, self.slider, self.entry))

    def show_value(self, share: float, text: str) -> None:
        self.slider.show_share(share)
        self.entry.show_value(text)


def log_share(value: float, low: float, high: float) -> float:
    """Where `value` lies on a logarithmic slider. One below its range, even 0, is at its start."""
    return math.log(max(value / low, 1)) / math.log(high / low)


def log_value(share: float, low: float, high: float) -> float:
    """The inverse of `log_share`, to two digits."""
    return float(f"{low * (high / low) ** share:.2g}")
