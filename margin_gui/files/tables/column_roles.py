"""Which column is what: the user's choices first, then the rule in docs/reference/data-files.md, then a guess."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from margin_gui.core.errors import list_words
from margin_gui.core.i18n import tr
from margin_gui.core.points import MAX_CLASSES
from margin_gui.files.tables.cells import word_key
from margin_gui.files.tables.classes import LabelClass, count_values, find_class, list_classes, usual_positive
from margin_gui.files.tables.table import LABEL_NAMES, NO_LABEL, Column, ImportChoices, NeedsChoice, Table


class Roles(NamedTuple):
    """Positions of columns, from 0. None where it is not clear."""

    x: int | None
    y: int | None
    label: int | None


def find_roles(table: Table, choices: ImportChoices) -> Roles:
    names = choices.x, choices.y, choices.label or None
    x, y, label = (None if name is None else find_column(table, name) for name in names)
    weight = None if choices.weight is None else find_column(table, choices.weight)
    free = [
        position
        for position, column in enumerate(table.columns)
        if position not in (x, y, label, weight, *table.ignored) and column.filled.any()
    ]
    wanted = [x, y].count(None)
    if choices.label is None:
        label = _label_among(table, free, wanted)
    if label is not None or choices.label == NO_LABEL:
        numeric = [position for position in free if position != label and table.columns[position].is_numeric]
        if len(numeric) > wanted and _numbers_the_rows(table, table.columns[numeric[0]]):
            del numeric[0]
        if len(numeric) == wanted:
            x, y = (numeric.pop(0) if given is None else given for given in (x, y))
    return Roles(x, y, label)


def find_column(table: Table, name: str) -> int:
    """By its exact name, else by its name in any letter case, else by its position from 1."""
    names = [column.name for column in table.columns]
    found = [i for i, other in enumerate(names) if other and other == name]
    found = found or [i for i, other in enumerate(names) if other and word_key(other) == word_key(name)]
    if len(found) > 1:
        raise ask_for_columns(table, tr("Several columns are called “{name}”.", name=name))
    if found:
        return found[0]
    if name.isdecimal() and len(name) < 10 and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise ask_for_columns(table, tr("There is no column “{name}”.", name=name))


def ask_for_columns(table: Table, question: str) -> NeedsChoice:
    def entry(position: int, column: Column) -> str:
        kind = tr("numbers") if column.is_numeric else tr("text") if column.filled.any() else tr("empty")
        return f"{position} “{column.name}” ({kind})" if column.name else f"{position} ({kind})"

    columns = list_words([entry(position, column) for position, column in enumerate(table.columns, 1)])
    advice = tr("Choose with --x, --y and --label, by name or position. The columns are: {columns}.", columns=columns)
    return NeedsChoice(question, advice, table)


def suggest_choices(table: Table, choices: ImportChoices) -> tuple[ImportChoices, list[LabelClass]]:
    """A first answer for the import dialog: those of `choices` that the table has, and guesses for the others.

    Also gives the label's classes.
    """
    if choices.label is None and sum(bool(column.filled.any()) for column in table.columns) == 2:
        choices = replace(choices, label=NO_LABEL)
    roles = guess_roles(table, choices)
    x, y, label = (None if position is None else table.reference(position) for position in roles)
    if choices.label == NO_LABEL:
        return replace(choices, x=x, y=y, positive=None, negative=None, classes=None), []
    classes = _classes(table, *roles)
    positive, negative = (find_class(classes, name) if name else None for name in (choices.positive, choices.negative))
    if len(classes) > 2 and positive is None and negative is None:  # each is a class of its own
        return replace(choices, x=x, y=y, label=label, positive=None, negative=None), classes
    if positive is None and (others := [value for value in classes if value != negative]):
        positive = others[0] if negative or len(others) > 2 else usual_positive(others)
    if negative is None and len(others := [value for value in classes if value != positive]) == 1:
        negative = others[0]
    names = [value.name if value else None for value in (positive, negative)]
    return replace(choices, x=x, y=y, label=label, positive=names[0], negative=names[1]), classes


def _classes(table: Table, x: int | None, y: int | None, label: int | None) -> list[LabelClass]:
    """Those of the rows that would become points, or while there are none, of all rows."""
    if label is None:
        return []
    complete = table.complete_rows(x, y, label)
    return list_classes(table.columns[label], complete if complete.any() else None)


def _has_column(table: Table, name: str | None) -> bool:
    try:
        return find_column(table, name) >= 0 if name else False
    except NeedsChoice:
        return False


def guess_roles(table: Table, choices: ImportChoices) -> list[int | None]:
    """As `find_roles`, with a guess wherever that leaves a doubt."""
    across, up, named = (name if _has_column(table, name) else None for name in (choices.x, choices.y, choices.label))
    named = NO_LABEL if choices.label == NO_LABEL else named
    x, y, label = find_roles(table, replace(choices, x=across, y=up, label=named))
    columns = table.columns
    if named is None and label is not None and None in (x, y):
        label = _without_gaps(table, label)
    free = [i for i, column in enumerate(columns) if i not in (x, y, label) and column.filled.any()]
    if label is None and free and named != NO_LABEL:
        words = [i for i in free if not columns[i].is_numeric and count_values(columns[i]) > 1]
        label = min(words, key=lambda i: len(columns[i].words), default=free[-1])
        free.remove(label)
    # A column that counts up by one numbers the rows.
    free.sort(key=lambda i: (not columns[i].is_numeric, np.diff(columns[i].numbers[:3]).tolist() == [1, 1]))
    remaining = iter(free)
    return [next(remaining, None) if position is None else position for position in (x, y)] + [label]


def _without_gaps(table: Table, label: int) -> int:
    """An inferred label that some rows lack gives way to the first column of a few words that every row has."""
    if label == table.label or word_key(table.columns[label].name) in LABEL_NAMES or table.columns[label].filled.all():
        return label
    whole = (
        position
        for position, column in enumerate(table.columns)
        if position not in table.ignored and column.filled.all() and not column.is_numeric
        if 2 <= count_values(column) <= min(MAX_CLASSES, len(table) // 2)
    )
    return next(whole, label)


def _label_among(table: Table, free: list[int], coordinates_wanted: int) -> int | None:
    if table.label in free:
        return table.label
    named = [position for position in free if word_key(table.columns[position].name) in LABEL_NAMES]
    if named or not free:
        return named[0] if len(named) == 1 else None
    last = table.columns[free[-1]]
    if count_values(last) == 1 and len(free) > coordinates_wanted + 1:
        return None  # A constant remark is more likely than a single class.
    if not last.is_numeric or count_values(last) <= 2:
        return free[-1]
    two_valued = [position for position in free if count_values(table.columns[position]) == 2]
    if two_valued:
        return two_valued[0] if len(two_valued) == 1 else None
    if len(free) != coordinates_wanted + 1:
        return None
    if texts := [position for position in free if not table.columns[position].is_numeric]:
        return texts[0] if len(texts) == 1 and len(table.columns[texts[0]].words) <= MAX_CLASSES else None
    return free[-1] if _numbers_classes(last) else None


def _numbers_classes(column: Column) -> bool:
    """It holds a few whole numbers, which repeat."""
    numbers = column.numbers[column.has_number]
    return not (numbers % 1).any() and len(np.unique(numbers)) <= min(MAX_CLASSES, len(numbers) // 2)


def _numbers_the_rows(table: Table, column: Column) -> bool:
    """The index that pandas and R write first, with no name above it."""
    unnamed = column.name in ("", "Unnamed: 0") and any(other.name for other in table.columns[:-1])
    return unnamed and column is table.columns[0] and column.may_be_ids
