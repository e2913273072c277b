"""A first answer to all that the rule leaves open, so that the import dialog has something to show at once."""

from dataclasses import replace

import numpy as np

from margin_gui.files.tables.choices import ImportChoices, NeedsChoice
from margin_gui.files.tables.classes import LabelClass, count_values, find_class, list_classes, usual_positive
from margin_gui.files.tables.column_roles import find_column, find_roles
from margin_gui.files.tables.table import Table


def suggest_choices(table: Table, choices: ImportChoices) -> tuple[ImportChoices, list[LabelClass]]:
    """Keeps those of `choices` that the table has, and fills in the others. Also gives the label's classes."""
    roles = guess_roles(table, choices)
    x, y, label = (None if position is None else table.reference(position) for position in roles)
    classes = _classes(table, *roles)

    positive, negative = (find_class(classes, name) if name else None for name in (choices.positive, choices.negative))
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
        return name is not None and find_column(table, name) >= 0
    except NeedsChoice:
        return False


def guess_roles(table: Table, choices: ImportChoices) -> list[int | None]:
    """As `find_roles`, with a guess wherever that leaves a doubt."""
    across, up, named = (name if _has_column(table, name) else None for name in (choices.x, choices.y, choices.label))
    x, y, label = find_roles(table, replace(choices, x=across, y=up, label=named))
    columns = table.columns
    free = [i for i, column in enumerate(columns) if i not in (x, y, label) and column.filled.any()]
    if label is None and free:
        words = [i for i in free if not columns[i].is_numeric and count_values(columns[i]) > 1]
        label = min(words, key=lambda i: len(columns[i].words), default=free[-1])
        free.remove(label)
    # A column that counts up by one numbers the rows.
    free.sort(key=lambda i: (not columns[i].is_numeric, np.diff(columns[i].numbers[:3]).tolist() == [1, 1]))
    remaining = iter(free)
    return [next(remaining, None) if position is None else position for position in (x, y)] + [label]
