"""`margin-gui lessons`: the built-in lessons, or one as a handout. Only a handout loads Qt."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from margin_gui.cli.console import say
from margin_gui.cli.flags import add_language_flag
from margin_gui.core.errors import InputError
from margin_gui.core.steps import finish
from margin_gui.files.disk import write_atomically
from margin_gui.lessons.course import TITLES


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--json | --handout ID -o OUT.pdf [--answers]]"
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help='print a list of {"id", "title"}')
    add("--handout", metavar="ID", help="a lesson's id or number, or a lesson file")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.pdf", help="the handout's file")
    parser.add_argument("--answers", action="store_true", help="end the handout with the hints and answers")
    add_language_flag(parser, default="en")


def run(arguments: Namespace) -> int:
    if arguments.handout is not None:
        _write_handout(arguments)
    elif arguments.output or arguments.answers:
        raise InputError("-o and --answers go with --handout.")
    elif arguments.json:
        say(json.dumps([{"id": id, "title": title} for id, title in TITLES.items()], indent=2))
    else:
        width = max(map(len, TITLES))
        say("\n".join(f"{number:2}  {id:{width}}  {title}" for number, (id, title) in enumerate(TITLES.items(), 1)))
    return 0


def _write_handout(arguments: Namespace) -> None:
    from margin_gui.render.display import check_qt

    if not arguments.output or arguments.output.suffix.lower() != ".pdf":
        raise InputError("--handout needs -o with a name that ends in .pdf.")
    check_qt(needs_display=False)
    from margin_gui.lessons.handout import sections
    from margin_gui.lessons.library import find_lesson
    from margin_gui.render.application import set_language, start_qt
    from margin_gui.render.formats.handout_pdf import handout_pdf

    start_qt(needs_display=False)
    set_language(arguments.lang)
    lesson = find_lesson(arguments.handout)
    write_atomically(arguments.output, handout_pdf(lesson.name, finish(sections(lesson, arguments.answers))))
