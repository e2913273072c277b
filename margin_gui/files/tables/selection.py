"""Turns a table and the choices into labelled points, and accounts for every row that is left out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from margin_gui.core.arrays import Mask
from margin_gui.core.errors import InputError, list_lines, list_words
from margin_gui.core.i18n import plural, tr
from margin_gui.core.points import MAX_COORDINATE, Points
from margin_gui.core.scene import Document, Names, Scene
from margin_gui.files.tables.classes import LabelClass, case_twins, find_class, list_classes, rows_of, usual_positive
from margin_gui.files.tables.column_roles import ask_for_columns, find_roles
from margin_gui.files.tables.table import NO_CHOICES, ImportChoices, NeedsChoice, Table


@dataclass(frozen=True)
class Opened:
    document: Document
    is_scene_file: bool = False  # it came from a .margin file, which Save may overwrite
    notes: tuple[str, ...] = ()  # translated sentences for the user
    is_table: bool = False  # it holds points alone, and says nothing of a model or a view
    guessed_encoding: str = ""  # its title. A short file gives little to go on, so the user must hear of it


def open_table(table: Table, choices: ImportChoices = NO_CHOICES) -> Opened:
    x, y, label = _chosen_columns(table, choices)
    first, second, labels = (table.columns[position] for position in (x, y, label))
    complete = table.complete_rows(x, y, label)
    if not complete.any():
        raise ask_for_columns(table, tr("No row has two coordinates and a label."))

    # A row that is no point, such as a footnote, does not add a class.
    classes = list_classes(labels, complete)
    positive, negative = _chosen_classes(table, label, classes, choices)
    is_positive = rows_of(labels, positive) if positive else np.zeros(len(table), bool)
    wanted = is_positive | rows_of(labels, negative) if negative else labels.filled
    other_class = (complete & ~wanted) | (labels.filled & ~wanted & (len(classes) > 2))
    used = complete & wanted

    rows = slice(None) if used.all() else used  # A slice copies nothing.
    X = np.array([first.numbers[rows], second.numbers[rows]]).T
    if max(X.max(), -X.min()) > MAX_COORDINATE:
        line = table.lines[rows][np.abs(X).max(axis=1).argmax()]
        raise InputError(tr("Line {line} has a coordinate beyond ±1e15.", line=line))
    points = Points.of(X, 2 * is_positive[rows].view(np.int8) - 1)

    positive_name = positive.name if positive else ""
    negative_name = negative.name if negative else all_but(positive_name) if len(classes) > 1 else ""
    lacking = ~used & ~other_class
    notes = [*table.notes, *_number_notes(table, (x, y), lacking), *_left_out_notes(table, lacking, other_class)]
    if len(classes) == 1 and (unlabelled := first.has_number & second.has_number & ~labels.filled).any():
        note = tr(
            "Only one class is left, because a label that is empty, NA or the like counts as missing, as on line "
            "{line}. If those rows are a class, give them another label in the file.",
            line=table.lines[unlabelled.argmax()],
        )
        notes.append(note)
    if labels.merged:
        notes.append(tr("“{one}” and “{other}” count as one class.", one=labels.merged[0], other=labels.merged[1]))
    notes.append(_classes_note(table.title(label), positive_name, negative_name))
    if positive_name in ("1", "") and negative_name in ("-1", ""):
        positive_name = negative_name = ""
    names = Names(first.name, second.name, positive_name, negative_name)
    return Opened(Document(Scene(points, names=names)), notes=tuple(notes), is_table=True)


def all_but(positive: str) -> str:
    """The name of all the rest. It is saved with the scene, so it is in no one language."""
    return f"≠ {positive}"


def _chosen_columns(table: Table, choices: ImportChoices) -> tuple[int, int, int]:
    x, y, label = find_roles(table, choices)
    if sum(bool(column.filled.any()) for column in table.columns) < 3:
        question = tr(
            "Three columns are needed: two coordinates and a label. "
            "If the labels are in a file of their own, drop both files on the window together."
        )
        raise NeedsChoice(question, tr("Or name that file with --labels."), table)
    if label is None:
        raise ask_for_columns(table, tr("It is not clear which column holds the label."))
    if x is None or y is None:
        raise ask_for_columns(table, tr("It is not clear which two columns of numbers hold the coordinates."))
    if len({x, y, label}) < 3:
        raise ask_for_columns(table, tr("The two coordinates and the label must be three different columns."))
    for position in (x, y):
        column = table.columns[position]
        if not column.has_number.any():
            raise ask_for_columns(table, tr("There are no numbers in {column}.", column=table.title(position)))
        if column.doubt:
            line, text = column.doubt
            question = tr(
                "“{text}” on line {line} is ambiguous: its mark may start the decimals or group the thousands.",
                text=text,
                line=line,
            )
            raise NeedsChoice(question, tr("Name the decimal mark with --decimal point or --decimal comma."), table)
        if column.unscaled:
            line, text = column.unscaled
            message = tr(
                "“{text}” on line {line} has no % sign, but other numbers in {column} have one. "
                "Write all of them with it, or all without.",
                text=text,
                line=line,
                column=table.title(position),
            )
            raise InputError(message)
    return x, y, label


def _chosen_classes(
    table: Table, label: int, classes: list[LabelClass], choices: ImportChoices
) -> tuple[LabelClass | None, LabelClass | None]:
    """Class +1 and class −1. Where the second is None, −1 is all the rest."""

    def ask(question: str) -> NeedsChoice:
        advice = tr(
            "Choose class +1 with --positive, and class −1 with --negative or leave it to be all the rest. "
            "The values are: {values}. Or choose another column with --label.",
            values=list_words([f"“{value.name}” ({value.size:,})" for value in classes]),
        )
        return NeedsChoice(question, advice, table)

    def named(text: str | None) -> LabelClass | None:
        found = None if text is None else find_class(classes, text)
        if text is not None and found is None:
            raise ask(tr("No point has “{value}” in {column}.", value=text, column=table.title(label)))
        return found

    positive, negative = named(choices.positive), named(choices.negative)
    if positive and positive == negative:
        raise ask(tr("The two classes must differ."))
    for one, other in case_twins(classes) if choices.case is None and not (positive and negative) else ():
        if positive in (None, one, other) or negative in (one, other):
            question = tr(
                "“{one}” and “{other}” in {column} differ only in letter case. They may be one class or two.",
                one=one.name,
                other=other.name,
                column=table.title(label),
            )
            advice = tr("Say which with --case matters or --case ignored, or name both --positive and --negative.")
            raise NeedsChoice(question, advice, table)
    if positive is None:
        if len(classes) > 2:
            raise ask(tr("There are more than two classes in {column}.", column=table.title(label)))
        others = [value for value in classes if value != negative]
        positive = next(iter(others), None) if negative else usual_positive(classes)
    rest = [value for value in classes if value != positive]
    return positive, negative or (rest[0] if len(rest) == 1 else None)


def _classes_note(column: str, positive: str, negative: str) -> str:
    if negative == all_but(positive):
        return tr("Classes from {column}: +1 is “{plus}”, −1 is all the rest.", column=column, plus=positive)
    if positive and negative:
        return tr(
            "Classes from {column}: +1 is “{plus}”, −1 is “{minus}”.", column=column, plus=positive, minus=negative
        )
    sign = "+1" if positive else "−1"
    return tr("Classes from {column}: {sign} is “{value}”.", column=column, sign=sign, value=positive or negative)


def _number_notes(table: Table, coordinates: tuple[int, int], lacking: Mask) -> Iterator[str]:
    for position in coordinates:
        column = table.columns[position]
        if column.grouped:
            line, text = column.grouped
            whole = text.replace(",", "").replace(".", "")
            yield tr("Numbers such as “{text}” on line {line} are read as {value}.", text=text, line=line, value=whole)
        for row in np.flatnonzero(lacking & column.filled & ~column.has_number)[:1]:
            yield tr("“{text}” on line {line} is not a number.", text=column.cell(row), line=table.lines[row])


def _left_out_notes(table: Table, lacking: Mask, other_class: Mask) -> Iterator[str]:
    if count := int(lacking.sum()):
        yield plural(
            "Left out {n} row that lacks a coordinate or a label: line {lines}.",
            "Left out {n} rows that lack a coordinate or a label: lines {lines}.",
            count,
            lines=list_lines(table.lines[lacking]),
        )
        if table.unfilled_merges:
            yield tr("In an ods file, a merged cell counts only for its top row. Save it as xlsx to count it for each.")
    if count := int(other_class.sum()):
        yield plural("Left out {n} row of another class.", "Left out {n} rows of other classes.", count)
