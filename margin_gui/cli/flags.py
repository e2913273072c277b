"""The flags that the commands share: where the points come from, how a file is read, and what is fitted."""

import argparse
import csv
import re
from collections.abc import Callable, Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any, NoReturn

from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import ALL_GENERATORS
from margin_gui.core.geometry.equation import drawable
from margin_gui.core.geometry.line import Line
from margin_gui.core.numbers import parse_number
from margin_gui.core.scene import ModelChoice
from margin_gui.core.version import VERSION
from margin_gui.models.fitting import asked_for
from margin_gui.models.registry import MODELS, PARAMETERS, STRATEGIES

_NEGATIVE_VALUE = re.compile(r"-(?:[\d.]|inf)", re.IGNORECASE)
_DECIMAL_MARKS = {"point": ".", "dot": ".", "comma": ",", ".": ".", ",": ","}
_ANSWERS = {"yes": True, "no": False}
_CASES = {"matters": True, "ignored": False}


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        super().__init__(prog, "%(prog)s [FILE] [OPTIONS]", description, allow_abbrev=False)
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        self.add_argument("--version", action="version", version=f"Margin {VERSION}", help="show the version and exit")

    def parse(self, words: list[str]) -> argparse.Namespace:
        """argparse would take the -1,2,3 of `--line -1,2,3` for a flag, so it gets `--line=-1,2,3`."""
        joined: list[str] = []
        for word in words:
            if joined and re.fullmatch(r"--\w[\w-]*", joined[-1]) and _NEGATIVE_VALUE.match(word):
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        self._check_flags(joined)
        return self.parse_args(joined)

    def _check_flags(self, words: list[str]) -> None:
        """argparse would take the value of an unknown flag for FILE, and complain of that."""
        known = self._option_string_actions
        for word in takewhile(lambda word: word != "--", words):
            flag = word.partition("=")[0]
            if re.fullmatch(r"--[\w-]+|-[a-zA-Z]", flag) and flag not in known:
                raise InputError(f"There is no option {flag[:40]}.{guess(flag, known)} See {self.prog} --help.")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.rstrip('.')}. See {self.prog} --help.")


def guess(word: str, known: Iterable[str]) -> str:
    """A sentence that names the known word that was probably meant, or nothing."""
    from difflib import get_close_matches  # Only a mistake needs it.

    spellings = {each.lower().lstrip("-"): each for each in known}
    near = get_close_matches(word.lower().lstrip("-"), spellings, 1, 0.75)
    return f" Is it {spellings[near[0]]}?" if near else ""


def add_scene_flags(parser: argparse.ArgumentParser) -> None:
    _add_source_flags(parser)
    _add_model_flags(parser)
    _add_import_flags(parser)


def add_language_flag(parser: argparse.ArgumentParser, default: str | None) -> None:
    hint = f"the language (default: {default or 'the one last used, or that of the system'})"
    parser.add_argument("--lang", choices=("en", "zh"), default=default, help=hint)


def _add_source_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the points")
    add, add_source = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add_source("file", nargs="?", type=Path, metavar="FILE", help="a table, workbook, data file or .margin scene")
    add_source("--example", choices=EXAMPLES, metavar="ID", help=f"in place of FILE: {', '.join(EXAMPLES)}")
    add_source(
        "--generate", choices=ALL_GENERATORS, metavar="SHAPE", help=f"in place of FILE: {', '.join(ALL_GENERATORS)}"
    )
    add("--size", type=int, metavar="N", help="how many points to generate")
    add("--noise", type=_explained(_share), metavar="SHARE", help="their noise, from 0 to 1")
    add("--balance", type=_explained(_share), metavar="SHARE", help="their share of class +1")
    add("--class-count", type=int, metavar="K", help="their number of classes, for the shapes that have several")
    add("--hold-out", type=_explained(_share), metavar="SHARE", help="set this share of each class aside for testing")
    add(
        "--seed",
        type=_explained(_seed),
        default=0,
        metavar="N",
        help="for --generate, --hold-out and --folds (default: 0)",
    )
    add("--standardise", "--standardize", action="store_true", help="give each coordinate mean 0 and deviation 1")


def _add_model_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the model", "These override what a scene file holds.").add_argument
    hint = f"{', '.join(MODELS)} (default: {ModelChoice().name}, or what the options imply)"
    add("--model", choices=MODELS, metavar="NAME", help=hint)
    for name, parameter in PARAMETERS.items():
        values = "|".join(value for value, _ in parameter.choices) or "NUMBER" + "|inf" * bool(parameter.infinity_label)
        values += f"|{parameter.word}" * bool(parameter.word)
        hint = f"{parameter.hint.replace('%', '%%')} (default: {parameter.default})"
        add(f"--{name}", type=_explained(parameter.checked), metavar=values, help=hint)
    hint = "how more than two classes are fitted (default: ovo for the SVMs, ovr for the perceptron, else softmax)"
    add("--multiclass", choices=STRATEGIES, metavar="|".join(STRATEGIES), help=hint)
    hint = "the one machine to draw: that of a pair of classes, or of one class against the rest"
    add("--machine", type=_listed, metavar="A[,B]", help=hint)
    hint = "the classes' weights; one that is not named has 1"
    add("--class-weight", type=_explained(_class_weight), metavar="balanced|LABEL=W,…", help=hint)
    add(
        "--threshold",
        type=_explained(parse_number),
        metavar="T",
        help="predict +1 where f is at least this (default: 0)",
    )
    add("--line", type=_explained(_line), metavar="W1,W2,B", help="a hand-set line")
    hint = "another model to compare with, such as kernel:C=10,gamma=2; may be repeated"
    add("--pin", type=_explained(_pin), action="append", default=[], metavar="MODEL[:OPTIONS]", help=hint)


def _add_import_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a table", "A column or a sheet is a name, or a position from 1.")
    add = group.add_argument
    add("--x", metavar="COLUMN", help="the first coordinate")
    add("--y", metavar="COLUMN", help="the second coordinate")
    add("--label", metavar="COLUMN", help='the class of each point, or "" for none')
    add("--labels", type=Path, metavar="FILE", help="the labels, where they stand in a file of their own")
    add("--weight", metavar="COLUMN", help="the weight of each point")
    add("--classes", type=_listed, metavar="A,B,C", help="these classes only (default: all)")
    add("--positive", metavar="VALUE", help="the label of class +1")
    add("--negative", metavar="VALUE", help="the label of class -1 (default: all the rest)")
    add("--sheet", help="a workbook's sheet (default: the first with numbers), or an array of a .mat or .npz")
    add("--encoding", help="such as utf-8, gbk, big5 or cp1252")
    add("--separator", help="one character, or tab, space, comma or semicolon")
    add("--decimal", type=_one_of(_DECIMAL_MARKS), metavar="point|comma", help="the decimal mark")
    add("--header", type=_one_of(_ANSWERS), metavar="yes|no", help="whether the table starts with a row of names")
    hint = "whether labels such as aa and AA are different classes"
    add("--case", type=_one_of(_CASES), metavar="matters|ignored", help=hint)


def _explained(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse replaces the message of a ValueError with its own, which names no cause."""

    def convert(text: str) -> Any:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return convert


def _one_of(meanings: dict[str, Any]) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if text.lower() not in meanings:
            raise argparse.ArgumentTypeError(f"choose from {', '.join(word for word in meanings if word.isalpha())}")
        return meanings[text.lower()]

    return read


def _share(text: str) -> float:
    share = parse_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise InputError("a share is a number from 0 to 1")
    return share


def _seed(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 30):
        raise InputError("a seed is a whole number, 0 or more")
    return int(text)


def _listed(text: str) -> tuple[str, ...]:
    """A name with a comma in it goes in double quotes."""
    return tuple(next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True)))


def _class_weight(text: str) -> str | dict[str, float]:
    if text == "balanced":
        return text
    settings = [setting.rpartition("=") for setting in _listed(text)]
    if not settings or not all(label for label, _, _ in settings):
        raise InputError("give balanced, or labels with their weights, such as yes=5,no=1")
    return {label.strip(): parse_number(weight) for label, _, weight in settings}


def _line(text: str) -> Line:
    *w, b = map(parse_number, text.split(","))
    return drawable(Line.of(w, b))


def _pin(text: str) -> ModelChoice:
    name, _, settings = text.partition(":")
    pairs = (setting.partition("=") for setting in settings.split(",") if setting)
    return asked_for(name, {key.strip(): value.strip() for key, _, value in pairs})
