"""Lets a table of commands or pages name code that start-up should not load."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def lazy(target: str) -> Callable[..., Any]:
    """`target` is "module:name" within `ui`. The module is imported at the first call."""
    return lambda *arguments, **options: resolve_name(f"margin_gui.ui.{target}")(*arguments, **options)
