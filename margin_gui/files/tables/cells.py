"""What one cell of a table holds: a number in any country's spelling, a word, or nothing."""

import math
import re
from typing import NamedTuple

from margin_gui.core.numbers import NUMBER_PATTERN, plain

_MAX_NUMBER_LENGTH = 100
_SPREADSHEET_ERRORS = {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# "-" and "none" are not here, because they are also the names of classes.
_MISSING = {"", "?", ".", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", *_SPREADSHEET_ERRORS}

_SIMPLE = re.compile(rf"[+-]?{NUMBER_PATTERN}", re.ASCII)
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:,\d\d)+(?=,))?([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?", re.ASCII)
_FORMATTED = re.compile(
    r"'?(?:(?P<open>\()|(?P<minus>-))?[$€£¥]? ?(?P<digits>[+-]?[\d.,' ]*\d) ?(?:[$€£¥]|(?P<percent>%))?"
    r"(?:(?P<close>\))|(?P<late_minus>-))?"
)
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")
_OTHER_MARK = {".": ",", ",": "."}


class Number(NamedTuple):
    value: float
    mark: str = ""  # the decimal mark that this spelling has or implies, if any
    ambiguous: bool = False  # as 1,234 is: `value` takes its mark as decimal, but it may group thousands
    percent: bool = False


def read_number(cell: str) -> Number | None:
    if cell.isascii():
        text = cell.strip().lower()
    elif any(letter.isdigit() and not letter.isdecimal() for letter in cell):
        return None  # In plain form, 10² would be 102.
    else:
        text = plain(cell).replace("–", "-")
    if len(text) > _MAX_NUMBER_LENGTH:
        return None
    return _bare_number(text) or _formatted_number(text)


def _formatted_number(text: str) -> Number | None:
    """As a spreadsheet shows it: $5, 5 €, 5%, (5) or 5- for a negative, or '5 for a number kept as text."""
    form = _FORMATTED.fullmatch(text)
    number = form and _bare_number(form["digits"])
    if not form or not number or bool(form["open"]) != bool(form["close"]) or (form["percent"] and number.ambiguous):
        return None
    if form["percent"]:
        number = number._replace(value=number.value / 100, percent=True)
    is_negative = form["open"] or form["minus"] or form["late_minus"]
    return number._replace(value=-number.value) if is_negative else number


def _bare_number(text: str) -> Number | None:
    pointed = text.replace(",", ".")
    if _SIMPLE.fullmatch(pointed) and not text.endswith(","):
        mark = "," if "," in text else "." if "." in text else ""
        value = float(pointed)
        return Number(value, mark, bool(mark and _EITHER_WAY.fullmatch(text))) if math.isfinite(value) else None
    if grouped := _GROUPED.fullmatch(text):
        grouping, mark = grouped.groups()
        return Number(float(text.replace(grouping, "").replace(",", ".")), mark or _OTHER_MARK.get(grouping, ""))
    return None


def is_number(cell: str) -> bool:
    return read_number(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_comment(first_cell: str) -> bool:
    return first_cell.lstrip().startswith(("#", "%", "//")) and not is_missing(first_cell)


def tidy(cell: str) -> str:
    """A name or a word without stray spaces, invisible characters or single quotes around it."""
    text = " ".join(_INVISIBLE.sub("", cell).split())
    return (text[1:-1] if len(text) > 2 and text[0] + text[-1] in ("''", "“”", "‘’") else text)[:200]


def is_code(word: str) -> bool:
    """So short that its letter case may carry meaning, as in the genotypes aa and Aa."""
    return len(word) <= 2 and word.casefold() not in ("no", "ja", "si", "sí", "sì", "да")


def word_key(cell: str) -> str:
    """Equal for two spellings of one word."""
    return plain(tidy(cell)).casefold()
