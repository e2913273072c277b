"""A row of key numbers with the counts below it."""

from __future__ import annotations

import re

from PySide6.QtWidgets import QWidget

from margin_gui.figures.readout import Readout
from margin_gui.ui.widgets.controls import SymbolLabel, column, holder, row, steady_label

_CLAUSE_END = re.compile("(,(?= )|，) ?")


class Numbers(QWidget):
    def __init__(self, tiles: int) -> None:
        super().__init__()
        self.names = [SymbolLabel(role="muted") for _ in range(tiles)]
        self.values = [steady_label("figure") for _ in range(tiles)]
        self.counts = steady_label()
        columns = [column(*pair, spacing=0) for pair in zip(self.names, self.values, strict=True)]
        for name in self.names:
            name.setSizePolicy(self.counts.sizePolicy())
        self.setLayout(column(row(*map(holder, columns)), self.counts, spacing=2))

    def show_readout(self, readout: Readout) -> None:
        for index in range(len(self.values)):
            name, value = readout.numbers[index] if index < len(readout.numbers) else (" ", " ")
            self.names[index].show_text(name)
            self.values[index].setText(value)
        counts = readout.counts or " "
        fits = self.counts.fontMetrics().horizontalAdvance(counts) <= self.counts.width()
        self.counts.setText(counts if fits else _CLAUSE_END.sub(r"\1\n", counts, count=1))
