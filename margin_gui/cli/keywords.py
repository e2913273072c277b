"""`render` for a Python caller: its keywords become flags, so both have the same options and the same checks."""

import argparse
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from margin_gui.cli import render
from margin_gui.cli.flags import Parser, guess
from margin_gui.core.errors import InputError
from margin_gui.core.notes import MAX_NOTES
from margin_gui.core.scene import Names, Scene
from margin_gui.figures.answer import Answer, Question
from margin_gui.figures.stage import Stage
from margin_gui.models.multiclass import AnyFit
from margin_gui.models.registry import MODELS

_NOT_FOR_A_FIT = {"--output", "--example", "--generate", "--lesson", "--step", "--help", "--version"}
_MATPLOTLIB_NAMES = {"xlabel": "x_name", "ylabel": "y_name", "xlim": "bounds", "ylim": "bounds", "figsize": "width"}


def render_flags(options: Mapping[str, Any]) -> list[str]:
    """`font_size=8` is `--font-size=8`. Refuses what the parser would."""
    parser, flags = render_parser(), []
    actions = {flag: action for flag, action in parser._option_string_actions.items() if flag not in _NOT_FOR_A_FIT}
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if flag not in actions:
            near = guess(_MATPLOTLIB_NAMES.get(name, name), [known[2:].replace("-", "_") for known in actions])
            raise InputError(f"A fit's figure has no option {name}.{near}")
        if value is None:
            continue
        if actions[flag].nargs == 0:
            if not isinstance(value, bool | np.bool_):
                raise InputError(f"{name} must be True or False.")
            flags += [flag] if value else []
        elif isinstance(actions[flag], argparse._AppendAction):
            items = _items(value, "=" if name == "panels" else ":")
            if len(items) > MAX_NOTES:  # the parser's time grows with the square of their number
                raise InputError(f"{name} takes at most {MAX_NOTES} values.")
            flags += [f"{flag}={item}" for item in items]
        else:
            flags.append(f"{flag}={_joined(value)}")
    with _in_keywords():
        parser.parse([*flags, "--output=figure.png"])
    return flags


def figure_bytes(fit: AnyFit, flags: list[str], format: str) -> bytes:
    """Starts Qt, for the rest of the process."""
    if fit.choice.name not in MODELS:
        raise InputError(f"A figure is drawn by another process, which does not know the model {fit.choice.name}.")
    scene = Scene(
        fit.points, fit.choice, names=Names.of(fit.labels, fit.columns), threshold=getattr(fit, "threshold", 0)
    )
    stage = Stage(scene, answer=Answer(Question.of(scene, None), (fit,), {}))
    with _in_keywords():
        return render.rendered(render_parser().parse([*flags, f"--output=figure.{format}"]), stage)


def render_parser() -> Parser:
    parser = Parser("margin-gui render", "")
    render.add_arguments(parser)
    return parser


@contextmanager
def _in_keywords() -> Iterator[None]:
    """Rewords a refusal for a caller who has no flags: `--subject space` becomes `subject="space"`."""

    def keyword(found: re.Match[str]) -> str:
        if not (action := render_parser()._option_string_actions.get(found[1])):
            return found[0]
        name, word = found[1][2:].replace("-", "_"), found[2] or ""
        return f'{name}="{word[1:]}"' if word[1:] in (action.choices or ()) else name + word

    try:
        yield
    except InputError as error:
        message = str(error).removesuffix(" See margin-gui render --help.")
        raise InputError(re.sub(r"(--[a-z][a-z-]*)( [a-z-]+)?", keyword, message)) from None


def _items(value: Any, sign: str = "=") -> list[str]:
    """{"C": [1, 10]} has the one item C=1,10."""
    if isinstance(value, Mapping):
        return [f"{name}{sign}{_joined(each)}" for name, each in value.items()]
    return [_joined(each) for each in value] if _is_list(value) else [str(value)]


def _joined(value: Any) -> str:
    if not _is_list(value):
        return str(value)
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(_items(value))
    return text.getvalue()


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)
