"""`margin-gui lessons`: the built-in lessons, without loading Qt."""

import json
from argparse import ArgumentParser, Namespace

from margin_gui.cli.console import say
from margin_gui.lessons.catalogue import TITLES

SUMMARY = "List the built-in lessons."


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--json]"
    parser.add_argument("--json", action="store_true", help='print a list of {"id", "title"}')


def run(arguments: Namespace) -> int:
    if arguments.json:
        say(json.dumps([{"id": id, "title": title} for id, title in TITLES.items()], indent=2))
    else:
        say("\n".join(f"{number:2}  {id:19}{title}" for number, (id, title) in enumerate(TITLES.items(), 1)))
    return 0
