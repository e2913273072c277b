"""Translation, for code on either side of the Qt line.

Pass string literals to these functions: the catalogue is collected from the source.
"""

import threading
from collections.abc import Callable

_translate: Callable[[str], str] = str
_language = "en"


class _Recent(threading.local):
    """Two English texts can share a translation, and an export must not get the one that the window used meanwhile."""

    def __init__(self) -> None:
        self.sources: dict[str, str] = {}


_recent = _Recent()


def use_language(code: str, translate: Callable[[str], str]) -> None:
    global _language, _translate
    _language, _translate = code, translate


def language() -> str:
    return _language


def tr(text: str, /, **values: object) -> str:
    """`text` in the present language, with its {placeholders} filled in."""
    translated = _translate(text)
    if values:
        return translated.format(**values)
    _recent.sources[translated] = text
    return translated


def untranslated(text: str) -> str:
    """The English that `tr` last turned into this text in this thread, or else the text itself."""
    return _recent.sources.get(text, text)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which fills the placeholder {n}."""
    return tr(one if count == 1 else many, n=f"{count:,}", **values)


def translatable(text: str) -> str:
    """Marks a constant for the catalogue. Pass it through `tr` where it is shown."""
    return text
