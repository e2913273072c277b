"""`margin-gui render`: a figure, with no display."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from margin_gui.cli.document import load
from margin_gui.cli.flags import add_language_flag, add_scene_flags

SUMMARY = "Draw the figure into a file. Needs no display."


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [FILE] -o OUT [OPTIONS]"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="its ending sets the format")
    add_language_flag(parser, default="en")
    add_scene_flags(parser)


def run(arguments: Namespace) -> int:
    from margin_gui.render.application import start_qt
    from margin_gui.render.export import render_to_file
    from margin_gui.render.language import set_language

    # The language comes first, because an example's names are translated as it is built.
    start_qt(needs_display=False)
    set_language(arguments.lang)
    render_to_file(load(arguments), arguments.output, arguments.lang)
    return 0
