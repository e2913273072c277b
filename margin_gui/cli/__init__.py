"""The `margin-gui` command. Qt is loaded only by the commands that draw."""

import argparse
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import ModuleType

from margin_gui.cli.console import prepare_console, say, tell
from margin_gui.cli.document import adjust, check_source, import_choices
from margin_gui.cli.flags import Parser, add_language_flag, add_scene_flags, guess
from margin_gui.core.errors import InputError
from margin_gui.files.tables.readers import child_process

_SUMMARY = "Opens the window of Margin, a program for teaching support vector machines."
_COMMANDS = {
    "fit": "Fit a model and print the answer.",
    "render": "Draw a figure into a PNG, SVG, PDF or GIF file. Needs no display.",
    "lessons": "List the built-in lessons, or write a lesson's handout.",
}
_BAD_INPUT = 2
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if len(words) == 2 and words[0] == child_process.FLAG and getattr(sys, "frozen", False):
        child_process.main(Path(words[1]))
        return 0
    prepare_console()
    try:
        return _run(words)
    except InputError as error:
        tell(f"margin-gui: {error}")
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(words: list[str]) -> int:
    """The command is picked by hand, because argparse cannot tell a subcommand from an optional FILE."""
    if words and words[0] in _COMMANDS:
        name = words.pop(0)
        parser, command = Parser(f"margin-gui {name}", _COMMANDS[name]), _command(name)
        command.add_arguments(parser)
        run = command.run
    else:
        if words and re.fullmatch("[a-z]{1,20}", words[0]) and not Path(words[0]).exists():
            advice = (
                guess(words[0], [*_COMMANDS, "--help", "--version"]) or f" The commands are {', '.join(_COMMANDS)}."
            )
            raise InputError(f"There is no command or file “{words[0]}”.{advice}")
        parser, run = Parser("margin-gui", _SUMMARY), _open_window
        listed = "\n".join(f"  {name:9}{summary}" for name, summary in _COMMANDS.items())
        parser.description = f"{_SUMMARY}\n\nother commands, each with its own --help:\n{listed}"
        add_language_flag(parser, default=None)
        add_scene_flags(parser)
    try:
        arguments = parser.parse(words)
    except SystemExit:  # after --help or --version
        say("", end="")  # Flushes what argparse printed.
        return 0
    return int(run(arguments))


def _command(name: str) -> ModuleType:
    """A module with add_arguments(parser) and run(arguments), which returns the exit status."""
    if name == "render":
        from margin_gui.cli import render  # The other commands do not wait for the figures to load.

        return render
    from margin_gui.cli import fit, lessons_command  # Nor does the window wait for these.

    return fit if name == "fit" else lessons_command


def _open_window(arguments: argparse.Namespace) -> int:
    check_source(arguments)
    from margin_gui.ui.app import run_window

    return run_window(arguments.file, import_choices(arguments), partial(adjust, arguments), arguments.lang)
