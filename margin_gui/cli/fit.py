"""`margin-gui fit`: the answer, without loading Qt."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from margin_gui.cli.console import say, tell
from margin_gui.cli.document import check_output, load, naming_source
from margin_gui.cli.flags import add_scene_flags
from margin_gui.cli.report import SceneFits, as_json, as_report
from margin_gui.core.errors import InputError
from margin_gui.core.steps import finish
from margin_gui.explain.exports import WRITERS, writer_for
from margin_gui.files.disk import write_atomically


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [OPTIONS] [--json]"
    parser.add_argument("--json", action="store_true", help="print JSON, with a value for each point")
    hint = f"also write the points or the fit, as its ending says: {', '.join(WRITERS)}; may be repeated"
    parser.add_argument("--export", type=Path, action="append", default=[], metavar="OUT", help=hint)
    parser.add_argument("--folds", type=int, metavar="K", help="also cross-validate, with this many stratified folds")
    add_scene_flags(parser)


def run(arguments: Namespace) -> int:
    if arguments.machine is not None:
        raise InputError("--machine is for render and the window. fit lists every machine.")
    if not (arguments.file or arguments.example or arguments.generate):
        raise InputError("fit needs a FILE, --example or --generate. See margin-gui fit --help.")
    writers = {path: writer_for(path) for path in arguments.export}
    for path in writers:
        check_output(arguments, "--export", path)
    scene = load(arguments).scene
    if arguments.seed and {arguments.generate, arguments.hold_out, arguments.folds} == {None}:
        tell("--seed has no effect without --generate, --hold-out or --folds.")
    with naming_source(arguments):
        answer = SceneFits.of(scene, arguments.folds, arguments.seed)
        exported = {path: finish(write(scene, answer.fit)) for path, write in writers.items()}
    for path, data in exported.items():
        write_atomically(path, data)
    say(json.dumps(as_json(answer), allow_nan=False) if arguments.json else as_report(answer))
    return 0
