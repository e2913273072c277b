"""The one exception that is meant for people to read, and how a message quotes and lists their words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.i18n import language, tr

_MOST_SHOWN = 30


class InputError(ValueError):
    """Input that Margin cannot use. The message names the cause and is shown as it stands."""


def excerpt(text: str, most: int) -> str:
    """Text from the input, cut short and on one line, to quote in a message."""
    return " ".join(text[:most].splitlines())


def list_words(words: Sequence[str], total: int | None = None) -> str:
    shown = ("、" if language() == "zh" else ", ").join(words[:_MOST_SHOWN])
    hidden = (total or len(words)) - _MOST_SHOWN
    return tr("{items} and {n} more", items=shown, n=f"{hidden:,}") if hidden > 0 else shown


def list_lines(lines: ArrayLike) -> str:
    """Ascending line numbers, such as "4, 7, 8, 20–31"."""
    numbers = np.asarray(lines)
    inside_run = np.zeros(len(numbers), bool)
    inside_run[1:-1] = numbers[2:] - numbers[:-2] == 2
    parts: list[str] = []
    for position in np.flatnonzero(~inside_run):
        if position and inside_run[position - 1]:
            parts[-1] += f"–{numbers[position]}"
        elif len(parts) == _MOST_SHOWN:
            return list_words(parts, _MOST_SHOWN + len(numbers) - int(position))
        else:
            parts.append(str(numbers[position]))
    return list_words(parts)
