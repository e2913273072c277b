"""A row of key numbers with the counts below it."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from margin_gui.figures.readout import Readout
from margin_gui.ui.widgets import SymbolLabel, column, holder, row, steady_label

_MOST = 3


class Numbers(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.names = [SymbolLabel(role="muted") for _ in range(_MOST)]
        self.values = [steady_label("figure") for _ in range(_MOST)]
        self.counts = steady_label()
        self._tiles = [holder(column(*pair, spacing=0)) for pair in zip(self.names, self.values, strict=True)]
        for name in self.names:
            name.setSizePolicy(self.counts.sizePolicy())
        self.setLayout(column(row(*self._tiles), self.counts, spacing=2))

    def show_readout(self, readout: Readout, tiles: int) -> None:
        """The number of `tiles` is the caller's, so that the layout holds still while there is nothing to show."""
        for index, tile in enumerate(self._tiles):
            name, value = readout.numbers[index] if index < len(readout.numbers) else (" ", " ")
            self.names[index].show_text(name)
            self.values[index].setText(value)
            tile.setVisible(index < tiles)
        self.counts.setText(readout.counts or " ")
