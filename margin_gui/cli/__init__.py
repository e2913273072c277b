"""The `margin-gui` command. Qt is loaded only by the commands that draw."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from margin_gui.cli import fit, render
from margin_gui.cli import lessons_command as lessons
from margin_gui.cli import window_command as window
from margin_gui.cli.console import prepare_console, say, tell
from margin_gui.cli.flags import Parser
from margin_gui.core.errors import InputError
from margin_gui.files.tables.readers import child_process

# Each command is a module with a SUMMARY, add_arguments(parser) and run(arguments), which returns the exit status.
COMMANDS = {"fit": fit, "render": render, "lessons": lessons}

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
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        command = COMMANDS[name]
        parser = Parser(f"margin-gui {name}", command.SUMMARY)
    else:
        command, parser = window, Parser("margin-gui", window.SUMMARY)
        listed = "\n".join(f"  {name:9}{other.SUMMARY}" for name, other in COMMANDS.items())
        parser.epilog = f"other commands, each with its own --help:\n{listed}"
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
    command.add_arguments(parser)
    try:
        arguments = parser.parse(words)
    except SystemExit:  # after --help or --version
        say("", end="")  # Flushes what argparse printed.
        return 0
    return int(command.run(arguments))
