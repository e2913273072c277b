"""From the shared flags to the document that they describe."""

import os
from argparse import Namespace
from contextlib import AbstractContextManager
from dataclasses import fields, replace
from pathlib import Path

from margin_gui.cli.console import tell
from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.scene import Document, Pin, Scene
from margin_gui.core.steps import finish
from margin_gui.files.disk import naming
from margin_gui.files.opening import ImportChoices, open_file
from margin_gui.models.fitting import asked_for
from margin_gui.models.registry import PARAMETERS, resolved


def import_choices(arguments: Namespace) -> ImportChoices:
    return ImportChoices(**{field.name: getattr(arguments, field.name) for field in fields(ImportChoices)})


def load(arguments: Namespace) -> Document:
    """Opens the file, if there is one, and tells its notes."""
    check_source(arguments)
    document = Document(seven_points())
    if arguments.file is not None:
        opened = finish(open_file(arguments.file, import_choices(arguments)))
        document = opened.document
        for note in opened.notes:
            tell(note)
        if encoding := opened.guessed_encoding:
            tell(f"Read the text as {encoding}. If the names look wrong, name another encoding with --encoding.")
    with naming_source(arguments):
        return adjust(arguments, document)


def check_source(arguments: Namespace) -> None:
    if arguments.generate is None and (arguments.size, arguments.noise, arguments.balance) != (None, None, None):
        raise InputError("--size, --noise and --balance go with --generate.")
    if arguments.file is None and import_choices(arguments) != ImportChoices():
        raise InputError("The flags for reading a table need a FILE.")
    asked_for(arguments.model, _given_options(arguments))  # Refuses a mismatch before any long reading.


def check_output(arguments: Namespace, flag: str, path: Path) -> None:
    # Path.resolve would raise on a link that leads back to itself.
    if any(read and os.path.realpath(path) == os.path.realpath(read) for read in (arguments.file, arguments.labels)):
        raise InputError(f"{path}: {flag} would overwrite the file that is being read.")


def naming_source(arguments: Namespace) -> AbstractContextManager[None]:
    lesson = getattr(arguments, "lesson", None)  # Only `render` has that flag.
    return naming(arguments.file or lesson or arguments.example or arguments.generate or "seven-points")


def adjust(arguments: Namespace, document: Document) -> Document:
    """Applies every flag but those for reading a table. --line is in the final coordinates."""
    if arguments.example:
        document = Document(EXAMPLES[arguments.example].scene())
    elif arguments.generate:
        points = generate(arguments.generate, arguments.size, arguments.noise, arguments.balance, arguments.seed)
        document = Document(Scene(points))

    scene, view = document.scene, document.view
    if arguments.hold_out is not None:
        scene = edits.hold_out(scene, arguments.hold_out, arguments.seed)
    if arguments.standardise:
        scene, view = edits.standardise(scene), replace(view, bounds=None, probe=None)
    choice = asked_for(arguments.model, _given_options(arguments), scene.choice)
    scene = replace(scene, choice=choice, line=arguments.line or scene.line, pins=() if arguments.pin else scene.pins)
    for pinned in arguments.pin:
        scene = edits.add_pin(scene, Pin(pinned))
    for name in _given_options(arguments):
        if not PARAMETERS[name].applies(resolved(choice).options):
            tell(f"--{name} has no effect on this kernel. Choose another with --kernel.")
    return Document(scene, view)


def _given_options(arguments: Namespace) -> dict[str, object]:
    return {name: value for name in PARAMETERS if (value := getattr(arguments, name)) is not None}
