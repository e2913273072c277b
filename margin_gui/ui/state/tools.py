"""The mouse tool, and the choices that pages and dialogs come back to."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from margin_gui.core.generators import ALL_GENERATORS, MANY_CLASS_GENERATORS
from margin_gui.core.points import Points
from margin_gui.figures.page.export_options import Export


class Tool(Enum):
    ADD = "add"
    SPRAY = "spray"
    SELECT = "select"
    ERASE = "erase"
    PROBE = "probe"
    NOTE = "note"


@dataclass(frozen=True)
class Tools:
    tool: Tool = Tool.ADD
    class_number: int = 1  # of the class that a click adds; a right-click adds the next
    snap: bool = False
    spray_radius: float = 36.0

    def class_in_hand(self, points: Points, other: bool = False) -> int:
        """The chosen class may since have been removed. The last then stands in."""
        return (min(self.class_number, points.class_count - 1) + other) % points.class_count


def button_order(points: Points) -> list[int]:
    """The classes as the toolbar and the dialogs list them: of two, +1 comes first."""
    return list(range(points.class_count)) if points.has_many_classes else [1, 0]


class Split(NamedTuple):
    """What was asked for. Few points cannot follow the share exactly, and the slider must not jump back."""

    share: float = 0.0
    seed: int = 0
    held: int = 0


class GeneratorChoices(NamedTuple):
    """The arguments of `generate`."""

    id: str
    size: int
    noise: float
    balance: float | None
    seed: int
    classes: int | None = None  # in place of a balance, for the shapes that take many

    @staticmethod
    def usual(id: str, seed: int = 0) -> GeneratorChoices:
        generator = ALL_GENERATORS[id]
        if id in MANY_CLASS_GENERATORS:
            return GeneratorChoices(id, generator.size, generator.noise, None, seed, generator.classes)
        return GeneratorChoices(id, generator.size, generator.noise, generator.balance, seed)


class LastExport(NamedTuple):
    """So that a set of figures comes out alike."""

    export: Export
    preset: str
    work: object  # the key of the origin that its title was for


@dataclass(frozen=True)
class LastUsed:
    """It lasts while the window is open. No lesson or file holds it."""

    sort: tuple[str, bool] | None = None  # of the table of points: a column's key, and whether it descends
    split: Split = field(default_factory=Split)
    recipe: GeneratorChoices | None = None
    export: LastExport | None = None
    offered_plot: str = "output"  # follows the model, until the user chooses a plot
