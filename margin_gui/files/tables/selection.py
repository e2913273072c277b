"""Turns a table and the choices into labelled points, and accounts for every row that is left out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.arrays import Floats, Mask
from margin_gui.core.errors import InputError, list_lines, list_words
from margin_gui.core.i18n import plural, tr, translatable
from margin_gui.core.points import MAX_CLASSES, MAX_COORDINATE, Points, is_weight
from margin_gui.core.scene import Document, Names, Scene, all_but
from margin_gui.files.tables.classes import LabelClass, case_twins, find_class, list_classes, rows_of, usual_positive
from margin_gui.files.tables.column_roles import ask_for_columns, find_column, find_roles
from margin_gui.files.tables.table import NO_CHOICES, NO_LABEL, ImportChoices, NeedsChoice, Table

_LEFT_OUT = -1
# What Margin's own CSV has after the coordinates and the label.
_EXPORTED_COLUMN = re.compile(
    r"point_weight|held_out|class_name|predicted|\w+_margin|slack|alpha|loss|curve|residual|[fp](_\d)?|votes_\d"
)


@dataclass(frozen=True)
class Opened:
    document: Document
    is_scene_file: bool = False  # it came from a .margin file, which Save may overwrite
    notes: tuple[str, ...] = ()  # translated sentences for the user
    is_table: bool = False  # it holds points alone, and says nothing of a model or a view
    guessed_encoding: str = ""  # its title. A short file gives little to go on, so the user must hear of it
    has_labels: bool = True  # else every point is of class +1
    rows: Mask | None = field(default=None, compare=False)  # of the table: those that became points


def open_table(table: Table, choices: ImportChoices = NO_CHOICES) -> Opened:
    """Where labels are optional they are kept if that costs no row and no question, for the sake of other models."""
    if {choices.x, choices.y, choices.label} == {None} and _is_exported(table):
        return _reopened(table, choices)
    if choices.label == NO_LABEL:
        return _without_labels(table, choices)
    if not choices.labels_optional or any((choices.label, choices.positive, choices.negative, choices.classes)):
        return _with_labels(table, choices)
    x, y, _ = find_roles(table, choices)
    if x is not None and y is not None:
        choices = replace(choices, x=table.reference(x), y=table.reference(y))
    unlabelled = _without_labels(table, replace(choices, label=NO_LABEL))
    with suppress(InputError):
        labelled = _with_labels(table, choices)
        if len(labelled.document.scene.points) == len(unlabelled.document.scene.points):
            return replace(labelled, notes=unlabelled.notes)
    return unlabelled


def _is_exported(table: Table) -> bool:
    names = [column.name.lower() for column in table.columns[2:] if column.name or column.filled.any()]
    added, least = (names[1:], 1) if names[:1] == ["label"] else (names, 3)
    return len(added) >= least and all(map(_EXPORTED_COLUMN.fullmatch, added))


def _reopened(table: Table, choices: ImportChoices) -> Opened:
    """Margin's own CSV gives back its weights, its held-out points and its classes' names."""
    own = {column.name.lower(): column for column in table.columns[2:]}
    label = table.reference(2) if "label" in own else NO_LABEL
    weight = choices.weight or (own["point_weight"].name if "point_weight" in own else None)
    opened = open_table(table, replace(choices, x=table.reference(0), y=table.reference(1), label=label, weight=weight))
    assert opened.rows is not None
    scene, rows = opened.document.scene, np.flatnonzero(opened.rows)
    if column := own.get("held_out"):
        scene = replace(scene, points=scene.points.changed(held_out=column.numbers[rows] == 1))
    if (column := own.get("class_name")) and opened.has_labels and not (choices.positive or choices.negative):
        members = (rows[scene.points.class_numbers == number] for number in range(scene.points.class_count))
        names = [column.cell(each[0]).removeprefix("'") if len(each) else "" for each in members]
        if len(set(names)) == len(names):
            scene = replace(scene, names=scene.names.with_classes(names))
    return replace(opened, document=Document(scene))


def _without_labels(table: Table, choices: ImportChoices) -> Opened:
    x, y = _checked_coordinates(table, *find_roles(table, choices)[:2])
    first, second = table.columns[x], table.columns[y]
    if x == y or not (used := first.has_number & second.has_number).any():
        raise ask_for_columns(table, tr("The coordinates need two different columns, with numbers in the same rows."))
    weights = None if choices.weight is None else _weights(table, choices.weight, (x, y), used)
    X = _coordinates(table, x, y, used)
    notes = [*table.notes, *_number_notes(table, (x, y), ~used)]
    if count := int(np.count_nonzero(~used)):
        note = plural(
            "Left out {n} row that lacks a coordinate: line {lines}.",
            "Left out {n} rows that lack a coordinate: lines {lines}.",
            count,
            lines=list_lines(table.lines[~used]),
        )
        notes.append(note)
    scene = Scene(Points.of(X, np.ones(len(X)), None, weights), names=Names(first.name, second.name))
    return Opened(Document(scene), notes=tuple(notes), is_table=True, has_labels=False, rows=used)


def _coordinates(table: Table, x: int, y: int, rows: Mask | slice) -> Floats:
    X = np.array([table.columns[x].numbers[rows], table.columns[y].numbers[rows]]).T
    if max(X.max(), -X.min()) > MAX_COORDINATE:
        line = table.lines[rows][np.abs(X).max(axis=1).argmax()]
        raise InputError(tr("Line {line} has a coordinate beyond ±1e15.", line=line))
    return X


def _with_labels(table: Table, choices: ImportChoices) -> Opened:
    x, y, label = _chosen_columns(table, choices)
    first, second, labels = (table.columns[position] for position in (x, y, label))
    complete = table.complete_rows(x, y, label)
    if not complete.any():
        raise ask_for_columns(table, tr("No row has two coordinates and a label."))

    # A row that is no point, such as a footnote, does not add a class.
    classes = list_classes(labels, complete)
    numbers, class_names = _numbered_rows(table, label, classes, choices)
    wanted = numbers != _LEFT_OUT
    other_class = (complete & ~wanted) | (labels.filled & ~wanted & (len(classes) > len(class_names)))
    used = complete & wanted

    rows = slice(None) if used.all() else used  # A slice copies nothing.
    X = _coordinates(table, x, y, rows)
    weights = None if choices.weight is None else _weights(table, choices.weight, (x, y, label), used)
    count = len(class_names)
    points = Points.of(X, numbers[rows] if count > 2 else 2 * numbers[rows] - 1, None, weights, count)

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
    notes.append(_classes_note(table.title(label), class_names))
    if count == 2 and class_names[0] in ("-1", "") and class_names[1] in ("1", ""):
        class_names = ["", ""]
    names = Names(first.name, second.name).with_classes(class_names)
    return Opened(Document(Scene(points, names=names)), notes=tuple(notes), is_table=True, rows=used)


def _weights(table: Table, name: str, taken: tuple[int, ...], used: Mask) -> Floats:
    position = find_column(table, name)
    if position in taken:
        raise ask_for_columns(table, tr("The weights need a column of their own."))
    _check_numbers(table, position)
    column = table.columns[position]
    for row in np.flatnonzero(used & ~is_weight(column.numbers))[:1]:
        message = translatable("The weight on line {line} is “{text}”. It must be 0, or positive from 1e-12 to 1e12.")
        raise InputError(tr(message, line=table.lines[row], text=column.cell(row)))
    return column.numbers[used]


def _chosen_columns(table: Table, choices: ImportChoices) -> tuple[int, int, int]:
    x, y, label = find_roles(table, choices)
    if sum(bool(column.filled.any()) for column in table.columns) < 3:
        question = tr(
            "Three columns are needed: two coordinates and a label. "
            "If the labels are in a file of their own, drop both files on the window together."
        )
        advice = tr("Or name that file with --labels. The models one-class and svr need no labels.")
        raise NeedsChoice(question, advice, table)
    if label is None:
        raise ask_for_columns(table, tr("It is not clear which column holds the label."))
    if None not in (x, y) and len({x, y, label}) < 3:
        raise ask_for_columns(table, tr("The two coordinates and the label must be three different columns."))
    return *_checked_coordinates(table, x, y), label


def _checked_coordinates(table: Table, x: int | None, y: int | None) -> tuple[int, int]:
    if x is None or y is None:
        raise ask_for_columns(table, tr("It is not clear which two columns of numbers hold the coordinates."))
    _check_numbers(table, x)
    _check_numbers(table, y)
    return x, y


def _check_numbers(table: Table, position: int) -> None:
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


def _numbered_rows(
    table: Table, label: int, classes: list[LabelClass], choices: ImportChoices
) -> tuple[NDArray[np.int8], list[str]]:
    """Each row's class number, and the names of the classes. Of two, −1 comes first."""

    def ask(question: str) -> NeedsChoice:
        advice = tr(
            "Choose some with --classes. Or choose class +1 with --positive, and class −1 with --negative or leave it "
            "to be all the rest. "
            "The values are: {values}. Or choose another column with --label.",
            values=list_words([f"“{value.name}” ({value.size:,})" for value in classes]),
        )
        return NeedsChoice(question, advice, table)

    def named(text: str | None) -> LabelClass | None:
        found = None if text is None else find_class(classes, text)
        if text is not None and found is None:
            raise ask(tr("No point has “{value}” in {column}.", value=text, column=table.title(label)))
        return found

    if choices.classes is not None:
        listed = {named(text) for text in choices.classes}
        if len(listed) < 2:
            raise ask(tr("Choose at least two classes."))
        classes = [value for value in classes if value in listed]
    positive, negative = named(choices.positive), named(choices.negative)
    if positive and positive == negative:
        raise ask(tr("The two classes must differ."))
    for one, other in (
        case_twins(classes) if choices.case is None and not ((positive and negative) or choices.classes) else ()
    ):
        if positive in (None, one, other) or negative in (one, other):
            question = tr(
                "“{one}” and “{other}” in {column} differ only in letter case. They may be one class or two.",
                one=one.name,
                other=other.name,
                column=table.title(label),
            )
            advice = tr("Say which with --case matters or --case ignored, or name both --positive and --negative.")
            raise NeedsChoice(question, advice, table)

    column, numbers = table.columns[label], np.full(len(table), _LEFT_OUT, np.int8)
    if positive is None and len(classes) > 2:
        if negative:
            raise ask(tr("There are more than two classes in {column}.", column=table.title(label)))
        if len(classes) > MAX_CLASSES:
            raise ask(
                tr("There are more than {limit} classes in {column}.", limit=MAX_CLASSES, column=table.title(label))
            )
        for number, value in enumerate(classes):
            numbers[rows_of(column, value)] = number
        return numbers, [value.name for value in classes]

    if positive is None:
        positive = (
            next((value for value in classes if value != negative), None) if negative else usual_positive(classes)
        )
    rest = [negative] if negative else [value for value in classes if value != positive]
    if len(rest) > 1 and choices.classes is None:
        numbers[column.filled] = 0  # `classes` may not list them all
    else:
        for value in rest:
            numbers[rows_of(column, value)] = 0
    if positive:
        numbers[rows_of(column, positive)] = 1
    name = positive.name if positive else ""
    return numbers, [all_but(name) if len(rest) > 1 else rest[0].name if rest else "", name]


def _classes_note(column: str, names: list[str]) -> str:
    if len(names) > 2:
        return tr("Classes from {column}: {values}.", column=column, values=list_words([f"“{name}”" for name in names]))
    negative, positive = names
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
