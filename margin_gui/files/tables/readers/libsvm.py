"""Reads LIBSVM's sparse format: a label, then index:value pairs, with zeros left out."""

import math
import re
from array import array
from collections import defaultdict
from itertools import islice

import numpy as np

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.steps import Steps
from margin_gui.files.tables.readers.column_builder import ColumnBuilder
from margin_gui.files.tables.readers.decoding import blocks
from margin_gui.files.tables.table import ImportChoices, Table, check_size

_SPARSE_LINE = re.compile(r"^[ \t]*[^\s#,;:]+(?:[ \t]+qid:\d+)?[ \t]+\d+:[^\s:,;]+(?:[ \t]+\d+:|[ \t]*(?:#|$))", re.M)
_SAMPLE_LINES = 50


def is_libsvm(text: str) -> bool:
    """Most of the first lines that hold more than a label have the form."""
    start = next(blocks(text)).text
    if ":" not in start:
        return False
    lines = (line.partition("#")[0] for line in start.split("\n"))
    sample = list(islice((line for line in lines if len(line.split()) > 1), _SAMPLE_LINES))
    return 2 * sum(bool(_SPARSE_LINE.match(line)) for line in sample) > len(sample)


def read_libsvm(text: str, choices: ImportChoices) -> Steps[Table]:
    """The features come first and the label last, so that a feature's index is its column's position."""
    labels, lines = ColumnBuilder("label", choices.case), array("q")
    rows: dict[int, array[int]] = defaultdict(lambda: array("i"))  # those that have each index
    values: dict[int, array[float]] = defaultdict(lambda: array("d"))
    for block in blocks(text):
        yield block.progress
        block_labels = []
        for line, content in enumerate(block.text.split("\n"), block.first_line):
            if tokens := content.partition("#")[0].split():
                for index, value in _pairs(tokens, line).items():
                    rows[index].append(len(lines))
                    values[index].append(value)
                block_labels.append(tokens[0])
                lines.append(line)
        labels.add_cells(block_labels)
        check_size(len(lines), max(rows, default=0) + 1)

    line_numbers = np.array(lines, np.intp)
    first = 0 if 0 in rows else 1  # scikit-learn counts from 0
    columns = []
    for index in range(first, max([first + 1, *rows]) + 1):
        yield None
        numbers, column = np.zeros(len(lines)), ColumnBuilder("")
        if index in rows:
            numbers[np.asarray(rows.pop(index))] = values.pop(index)
        column.add_numbers(numbers)
        columns.append(column.finish(".", line_numbers))
    return Table((*columns, labels.finish(".", line_numbers)), line_numbers, label=len(columns), is_typed=True)


def _pairs(tokens: list[str], line: int) -> dict[int, float]:
    if ":" in tokens[0]:
        raise InputError(tr("Line {line} has no label.", line=line))
    pairs: dict[int, float] = {}
    for token in tokens[1:]:
        name, _, text = token.partition(":")
        if name == "qid":
            continue
        try:
            index, value = int(name), math.nan if text in ("?", "NA") else float(text)
        except ValueError:
            index = -1
        if index < 0 or index in pairs:
            raise InputError(tr("Line {line}: “{text}” is no new index:value pair.", line=line, text=token[:40]))
        pairs[index] = value
    return pairs
