"""What a user says on the figure: notes, arrows, and changes to the labels that Margin writes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from margin_gui.core.arrays import Floats, Mask
from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import MAX_COEFFICIENT
from margin_gui.core.i18n import tr, untranslated

MAX_NOTES = 200  # and as many changed labels
MAX_LETTERS = 300  # of one note or label
MAX_FORMULAS, MAX_FORMULAS_IN_ALL = 8, 100  # each takes milliseconds to set
MAX_LATEX = 2000  # characters, in all of a scene's formulas

# As in Pandoc, "$5 and $10" is no formula: one has no space inside its ends, and no digit after it.
# Nor are the units in "cost ($) by wage ($)" and "US$/CA$".
INLINE_FORMULA = r"\$(?P<inline>[^\s$)\]/](?:[^$\n]*[^\s$\\])?)\$(?!\d)"
_FORMULA_OR_DOLLAR = re.compile(rf"\\\$|{INLINE_FORMULA}")
_NUMBER = re.compile(r"(?<![\w(+−.])−?\d+(?:\.\d+)?(?:e−?\d+)?(?![\w/.])")  # but not those of L1, (+1) and 2/‖w‖
OF_A_CLASS = ("class ", "region ", "w ")  # how the names of labels begin that end in a class's number

Place: TypeAlias = tuple[float, float]  # in the plane


class Span(NamedTuple):
    text: str
    is_formula: bool = False

    @property
    def source(self) -> str:
        """What to type for it."""
        return f"${self.text}$" if self.is_formula else self.text.replace("$", r"\$")


def spans(text: str) -> Iterator[Span]:
    """The words and the $…$ formulas of a text. \\$ is a dollar sign."""
    position = 0
    for match in _FORMULA_OR_DOLLAR.finditer(text):
        yield Span(text[position : match.start()])
        yield Span(match["inline"], True) if match["inline"] else Span("$")
        position = match.end()
    yield Span(text[position:])


def formulas_in(text: str) -> list[str]:
    return [span.text for span in spans(text) if span.is_formula] if "$" in text else []


@dataclass(frozen=True)
class Note:
    """Words, an arrow, or both."""

    text: str = ""
    at: Place | None = None  # the middle of the words, where the arrow starts; None finds room beside the point
    to: Place | None = None  # the tip of an arrow that ends at no point
    point: int | None = None  # the row of the point that it moves with
    arrow: bool = False  # to that point

    def tip(self, X: Floats) -> Place | None:
        if self.point is None or not self.arrow:
            return self.to
        return X.item(self.point, 0), X.item(self.point, 1)

    def mapped(self, move: Callable[[Place], Place]) -> Self:
        return replace(self, at=self.at and move(self.at), to=self.to and move(self.to))

    def shifted(self, dx: float, dy: float) -> Self:
        return self.mapped(lambda place: (place[0] + dx, place[1] + dy))


@dataclass(frozen=True)
class LabelEdit:
    """A change to an automatic label or an entry of the legend. What it names is drawn as ever."""

    name: str  # the same in every language, and whatever number the label shows
    text: str = ""  # empty keeps the automatic words; each # stands for the next of their numbers
    at: Place | None = None
    hidden: bool = False

    def words(self, automatic: str) -> str:
        numbers = iter(_NUMBER.findall(automatic))
        return re.sub("#", lambda _: next(numbers, "#"), self.text) or automatic

    def template(self, automatic: str) -> str:
        """The automatic words with # for each measured number, so that a reworded label never shows an old one."""
        is_fixed = self.name in (untranslated(automatic), "L1", "L2") or self.name.startswith(OF_A_CLASS)
        return automatic if is_fixed else _NUMBER.sub("#", automatic)


def following(notes: tuple[Note, ...], old: Floats, new: Floats) -> tuple[Note, ...]:
    """After the points have moved from `old` to `new`."""
    return tuple(
        note if note.point is None else note.shifted(*(new[note.point] - old[note.point]).tolist()) for note in notes
    )


def of_kept_points(notes: tuple[Note, ...], kept: Mask) -> tuple[Note, ...]:
    """A note goes with its point, and the others follow theirs to their new rows."""
    rows = np.cumsum(kept) - 1 if notes else kept
    return tuple(
        note if note.point is None else replace(note, point=int(rows[note.point]))
        for note in notes
        if note.point is None or kept[note.point]
    )


def untied(notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """Those that outlive a whole new set of points."""
    return tuple(note for note in notes if note.point is None)


def check_notes(notes: Sequence[Note], labels: Sequence[LabelEdit], point_count: int) -> None:
    if max(len(notes), len(labels)) > MAX_NOTES:
        raise InputError(tr("A scene holds at most {limit} notes, and as many changed labels.", limit=MAX_NOTES))
    texts = [note.text for note in notes] + [text for label in labels for text in (label.name, label.text)]
    if any(len(text) > MAX_LETTERS for text in texts):
        raise InputError(tr("A note or label holds at most {limit} characters.", limit=MAX_LETTERS))
    counts = [len(formulas_in(text)) for text in texts]
    if max(counts, default=0) > MAX_FORMULAS or sum(counts) > MAX_FORMULAS_IN_ALL:
        message = tr(
            "A note or label holds at most {each} formulas, and a scene {limit}.",
            each=MAX_FORMULAS,
            limit=MAX_FORMULAS_IN_ALL,
        )
        raise InputError(message)
    if sum(len(latex) for text in texts for latex in formulas_in(text)) > MAX_LATEX:
        raise InputError(tr("A scene's formulas hold at most {limit} characters in all.", limit=f"{MAX_LATEX:,}"))
    places = [place for note in notes for place in (note.at, note.to)] + [label.at for label in labels]
    if not all(abs(value) <= MAX_COEFFICIENT for place in places for value in place or ()):
        raise InputError(tr("The place of a note or label must be numbers between −1e100 and 1e100."))
    if len({label.name for label in labels}) < len(labels):
        raise InputError(tr("A label is changed twice."))
    for number, note in enumerate(notes, 1):
        if fault := _fault(note, point_count):
            raise InputError(tr("Note {n}: {fault}", n=number, fault=fault))


def _fault(note: Note, point_count: int) -> str:
    has_arrow = note.arrow or note.to is not None
    if note.point is not None and not 0 <= note.point < point_count:
        return tr("there is no such point.")
    if note.at is None and (has_arrow or note.point is None):
        return tr("it needs a place, “at”.")
    if note.arrow if note.point is None else note.to is not None:
        return tr("an arrow has either “to”, or “point” and “arrow”.")
    return "" if has_arrow or note.text.strip() else tr("it has neither words nor an arrow.")
