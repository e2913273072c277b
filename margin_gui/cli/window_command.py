"""`margin-gui` with no command: the window."""

from argparse import ArgumentParser, Namespace
from functools import partial

from margin_gui.cli.document import adjust, check_source, import_choices
from margin_gui.cli.flags import add_language_flag, add_scene_flags

SUMMARY = "Margin shows why one line separates two classes better than another. This opens its window."


def add_arguments(parser: ArgumentParser) -> None:
    add_language_flag(parser, default=None)
    add_scene_flags(parser)


def run(arguments: Namespace) -> int:
    check_source(arguments)
    from margin_gui.ui.app import run_window

    return run_window(arguments.file, import_choices(arguments), partial(adjust, arguments), arguments.lang)
