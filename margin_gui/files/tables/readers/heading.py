"""Finds where a table starts, under its titles and comments, and what its columns are called."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.files.tables.cells import is_comment, is_number, is_word, tidy, word_key
from margin_gui.files.tables.readers.rows import SPACES, Row, usual_width
from margin_gui.files.tables.table import LABEL_NAMES, check_size

_ORANGE_TYPES = {"c", "continuous", "n", "numeric", "d", "discrete", "categorical", "s", "string", "text", "t", "time"}
_ORANGE_LABEL = {"class", "c"}
_ORANGE_IGNORED = {"meta", "m", "ignore", "i", "weight", "w"}
_ORANGE_PREFIX = re.compile(r"(?=[^#])([cimw]?)([CNDST]?)([cimw]?)#(\S.*)")  # a role and a type, as in cD#name
_SAMPLE_ROWS = 200
_SIGN_AS_WORD = re.compile(r"[#%] ?of \w|% ?[^\W\d]{3}|% ?[一-鿿]", re.IGNORECASE)  # "# of hours", "% attendance"


@dataclass(frozen=True)
class Heading:
    names: list[str]  # one for each column; empty where the file gives none
    body_line: int  # the first line that may hold data
    titles: list[int]  # the lines above the table that are neither blank nor comments
    label: int | None = None
    ignored: frozenset[int] = frozenset()


def find_heading(all_rows: Sequence[Row], separator: str, has_names: bool | None) -> Heading:
    """`all_rows` are the first rows of the file. `has_names` overrules the guess whether there is a row of names."""
    rows = [row for row in all_rows if not is_comment(row.cells[0])][:_SAMPLE_ROWS]
    if not any(row.holds_a_point for row in rows):  # Each id may start with #.
        rows = [row for row in all_rows if not row.is_remark][:_SAMPLE_ROWS]
    data = [row for row in rows if row.holds_a_point]
    if not data:
        raise InputError(tr("No row holds two numbers. A point needs two coordinates, without units, and a label."))
    width, _ = usual_width(data)
    check_size(0, width)
    full = [row for row in data if len(row.cells) == width]
    numeric = [i for i in range(width) if 2 * sum(is_number(row.cells[i]) for row in full) >= len(full)]
    first = next((row for row in data if _is_data(row, numeric, width)), data[0])
    above = [row for row in rows if row.line < first.line]

    for skipped in range(len(above)):
        if orange := _orange_heading(above[skipped:], width):
            return replace(orange, titles=[row.line for row in above[:skipped]])
    header = None
    if has_names is not False:
        header = _row_of_names(above, numeric, width, separator)
        if header is None and (has_names or _has_numbers_as_names(first, full)):
            header = first
    for upper, lower in pairwise(above):
        if header in (upper, lower) and (joined := _names_in_two_rows(upper, lower, width)):
            return Heading(joined, lower.line + 1, [row.line for row in above if row.line < upper.line])
    if header:
        titles = [row.line for row in above if row.line < header.line]
        return _without_orange_prefixes(Heading(_names(header, full, width), header.line + 1, titles))

    start = next((row for row in above if len(row.cells) == width and _filled(row) > 1), first)
    comments = [row for row in all_rows if row.line < start.line and is_comment(row.cells[0])]
    body_line = start.line
    while comments and len(comments[-1].cells) == width and comments[-1].holds_a_point:
        body_line = comments.pop().line  # It may be data.
    names = _names_in_comment(comments[-1], width, separator) if comments and has_names is None else None
    return Heading(names or [""] * width, body_line, [row.line for row in above if row.line < body_line])


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _cells_at(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[i] for i in columns if i < len(row.cells)]


def _is_data(row: Row, numeric: list[int], width: int) -> bool:
    cells = _cells_at(row, numeric)
    return len(row.cells) >= min(width, 3) and sum(map(is_number, cells)) >= 2 and not any(map(is_word, cells))


def _names_a_label(row: Row) -> bool:
    return any(word_key(cell) in LABEL_NAMES for cell in row.cells)


def _row_of_names(above: list[Row], numeric: list[int], width: int, separator: str) -> Row | None:
    """Among titles, names and units, the names fill the most columns. Of equals, the nearest to the data wins."""

    def could_be_names(row: Row) -> bool:
        cells = _cells_at(row, numeric)
        fits = width - 1 <= len(row.cells) <= width if separator == SPACES else _filled(row) > 1
        fits = fits and len(row.cells) >= min(width, 3)
        return fits and (sum(map(is_word, cells)) > sum(map(is_number, cells)) or _names_a_label(row))

    def merit(row: Row) -> tuple[int, bool, bool, int]:
        other = any(cell.strip().startswith(("(", "[")) or cell.strip() == "-" or is_number(cell) for cell in row.cells)
        return min(_filled(row), width), _names_a_label(row), not other, row.line

    return max(filter(could_be_names, above), key=merit, default=None)


def _has_numbers_as_names(first: Row, full: list[Row]) -> bool:
    """As in "2023,2024,label" or pandas' "0,1,2": the first row has a label that no other row has."""
    others = [row for row in full if row is not first]
    counts_up = [cell.strip() for cell in first.cells if cell.strip()] == [str(i) for i in range(_filled(first))]
    for position, cell in enumerate(first.cells[: len(full[0].cells)]):
        if word_key(cell) in LABEL_NAMES or (counts_up and position == len(first.cells) - 1):
            values = {word_key(row.cells[position]) for row in others}
            return word_key(cell) not in values and len(values) > 1
    return False


def _names(header: Row, full: list[Row], width: int) -> list[str]:
    names = [tidy(cell) for cell in header.cells]
    if len(names) == width - 1 and any(row.cells[-1].strip() for row in full):
        # R leaves the name of its row names out. Any other surplus cell shifts the columns, and is refused later.
        row_names = {row.cells[0] for row in full}
        return ["", *names] if len(row_names) == len(full) and not any("." in name for name in row_names) else names
    return names + [""] * (width - len(names)) if not any(row.cells[-1].strip() for row in full) else names


def _names_in_two_rows(upper: Row, lower: Row, width: int) -> list[str] | None:
    """As "Exam" spans "Mid" and "Final", beside names that need no second row."""
    if lower.line != upper.line + 1 or min(_filled(upper), _filled(lower)) < 2 or lower.holds_a_point:
        return None
    tops, bottoms = ([tidy(cell) for cell in (row.cells + [""] * width)[:width]] for row in (upper, lower))
    pairs = list(zip(tops, bottoms, strict=True))[1:]
    if not any(top and not bottom for top, bottom in pairs) or not any(bottom and not top for top, bottom in pairs):
        return None
    spans: Iterable[str] = accumulate(tops, lambda left, top: top or left)
    return [tidy(f"{span} {low}") if low else top for span, top, low in zip(spans, tops, bottoms, strict=True)]


def _names_in_comment(comment: Row, width: int, separator: str) -> list[str] | None:
    """numpy.savetxt writes its header as a comment."""
    names = [tidy(cell) for cell in (comment.cells[0].lstrip(" #%/"), *comment.cells[1:])]
    if separator == SPACES and not names[0]:
        del names[0]
    elif _SIGN_AS_WORD.match(whole := tidy(comment.cells[0])) and word_key(names[0]) not in LABEL_NAMES:
        names[0] = whole
    return names if len(names) == width and not any(map(is_number, names)) else None


def _orange_heading(above: list[Row], width: int) -> Heading | None:
    """Orange's three header rows: names, types (or a list of the values), and roles. The last two may be blank."""
    names, *others = above
    below = {row.line - names.line: [cell.strip() for cell in row.cells[:width]] for row in others}
    types, roles = below.get(1, []), [set(cell.split()) for cell in below.get(2, [])]
    if len(names.cells) != width or _filled(names) < 2:
        return None
    if not all(kind in _ORANGE_TYPES or " " in kind for kind in types if kind):
        return None
    flags = {flag for role in roles for flag in role if "=" not in flag}
    has_roles = flags <= _ORANGE_LABEL | _ORANGE_IGNORED
    if not _ORANGE_TYPES.intersection(types) and not (flags and has_roles):
        return None
    heading = Heading([tidy(cell) for cell in names.cells], names.line + (3 if roles and has_roles else 2), [])
    return _with_orange_roles(heading, types, roles if has_roles else [])


def _without_orange_prefixes(heading: Heading) -> Heading:
    matches = [_ORANGE_PREFIX.fullmatch(name) for name in heading.names]
    names = [found[4] if found else name for found, name in zip(matches, heading.names, strict=True)]
    types = [found[2].lower() if found else "" for found in matches]
    roles = [{found[1], found[3]} if found else set() for found in matches]
    return _with_orange_roles(replace(heading, names=names), types, roles)


def _with_orange_roles(heading: Heading, types: list[str], roles: list[set[str]]) -> Heading:
    labels = [position for position, role in enumerate(roles) if role & _ORANGE_LABEL]
    ignored = {position for position, role in enumerate(roles) if role & _ORANGE_IGNORED}
    ignored |= {position for position, kind in enumerate(types) if kind in ("s", "string", "text")} - set(labels)
    return replace(heading, label=labels[0] if len(labels) == 1 else None, ignored=frozenset(ignored))
