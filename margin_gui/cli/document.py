"""From the shared flags to the document that they describe."""

import os
from argparse import Namespace
from contextlib import AbstractContextManager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from margin_gui.cli.console import tell
from margin_gui.core import edits
from margin_gui.core.errors import InputError, list_words
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.points import Machine
from margin_gui.core.scene import Document, ModelChoice, Pin, Scene
from margin_gui.core.steps import finish
from margin_gui.files.disk import naming
from margin_gui.files.tables.table import ImportChoices
from margin_gui.models.fitting import asked_for, check_threshold
from margin_gui.models.multiclass import machines_of
from margin_gui.models.registry import MODELS, PARAMETERS, resolved, weights_note


def import_choices(arguments: Namespace) -> ImportChoices:
    flags: dict[str, Any] = {field.name: getattr(arguments, field.name, None) for field in fields(ImportChoices)}
    ignores_labels = arguments.file is not None and not MODELS[_choice(arguments, ModelChoice()).name].uses_labels
    return replace(ImportChoices(**flags), labels_optional=ignores_labels)


def load(arguments: Namespace) -> Document:
    """Opens the file, if there is one, and tells its notes."""
    from margin_gui.files.opening import open_file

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
    if arguments.generate is None and {arguments.size, arguments.noise, arguments.balance, arguments.class_count} != {
        None
    }:
        raise InputError("--size, --noise, --balance and --class-count go with --generate.")
    choices = import_choices(arguments)
    if arguments.example or arguments.generate:
        choices = replace(choices, classes=None)
    if arguments.file is None and choices != ImportChoices():
        raise InputError("The flags for reading a table need a FILE.")
    if str(arguments.file) in EXAMPLES and not arguments.file.exists():
        raise InputError(f"There is no file {arguments.file}. For the example, write --example {arguments.file}.")
    _choice(arguments, ModelChoice())  # Refuses a mismatch before any long reading.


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
        points = generate(
            arguments.generate,
            arguments.size,
            arguments.noise,
            arguments.balance,
            arguments.seed,
            arguments.class_count,
        )
        document = Document(Scene(points))

    scene, view = document.scene, document.view
    if arguments.classes is not None and (arguments.example or arguments.generate):
        scene = _with_only(arguments.classes, scene)
    if arguments.hold_out is not None:
        scene = edits.hold_out(scene, arguments.hold_out, arguments.seed)
    if arguments.standardise:
        scene, view = edits.standardise(scene), replace(view, bounds=None, probe=None)
    choice = _choice(arguments, scene.choice)
    scene = replace(scene, choice=choice, line=arguments.line or scene.line, pins=() if arguments.pin else scene.pins)
    for pinned in arguments.pin:
        scene = edits.add_pin(scene, Pin(pinned))
    for name in _given_options(arguments):
        if not PARAMETERS[name].applies(resolved(choice).options):
            tell(f"--{name} has no effect on this kernel. Choose another with --kernel.")
    if arguments.class_weight is not None:
        scene = edits.set_class_weight(scene, _class_weight(arguments.class_weight, scene))
    if arguments.threshold is not None:
        check_threshold(choice, arguments.threshold)
        scene = edits.set_threshold(scene, arguments.threshold)
    if arguments.machine is not None:
        view = replace(view, machine=_machine(arguments.machine, scene))
    if arguments.line and not MODELS[choice.name].uses_labels:
        raise InputError(f"--line is a classifier, and the model {choice.name} ignores labels.")
    if arguments.line and scene.points.has_many_classes and not view.machine:
        raise InputError("--line needs two classes. Choose them with --classes, --positive or --machine.")
    if arguments.multiclass and not scene.points.has_many_classes:
        tell("--multiclass has no effect on two classes.")
    if note := weights_note(scene.points, choice):
        tell(note)
    return Document(scene, view)


def _choice(arguments: Namespace, present: ModelChoice) -> ModelChoice:
    return asked_for(arguments.model, _given_options(arguments) | {"multiclass": arguments.multiclass}, present)


def _with_only(names: tuple[str, ...], scene: Scene) -> Scene:
    kept = {_class_number("--classes", name, scene) for name in names}
    if len(kept) < 2:
        raise InputError("--classes needs at least two classes.")
    scene = (
        replace(scene, names=scene.names.with_classes(scene.class_names)) if scene.points.has_many_classes else scene
    )
    for number in sorted(set(range(scene.points.class_count)) - kept, reverse=True):
        scene = edits.remove_class(scene, number)
    return scene


def _class_weight(given: str | dict[str, float], scene: Scene) -> str | list[float]:
    if isinstance(given, str):
        return given
    weights = {_class_number("--class-weight", text, scene): weight for text, weight in given.items()}
    return [weights.get(number, 1.0) for number in range(scene.points.class_count)]


def _machine(names: tuple[str, ...], scene: Scene) -> Machine:
    """Of a pair in either order, the later class is +1."""
    if not scene.points.has_many_classes or not (machines := machines_of(scene.points, scene.choice)):
        raise InputError("--machine needs more than two classes, fitted with --multiclass ovo or ovr.")
    numbers = sorted((_class_number("--machine", name, scene) for name in names), reverse=True)
    if len(numbers) not in (1, 2) or Machine(*numbers) not in machines:
        raise InputError("--machine takes two classes with --multiclass ovo, and one with ovr. Each needs points.")
    return Machine(*numbers)


def _class_number(flag: str, text: str, scene: Scene) -> int:
    """A class goes by its name, or else by its label."""
    from margin_gui.files.tables.cells import read_number
    from margin_gui.files.tables.classes import LabelClass, find_class

    by_name = [
        LabelClass(name, 0, number.value if (number := read_number(name)) else None) for name in scene.class_names
    ]
    by_label = [LabelClass(str(label), 0, label) for label in scene.points.labels.tolist()]
    is_numbered = all(value.number is not None for value in by_name)
    known = by_name if is_numbered or find_class(by_name, text) else by_label
    if (found := find_class(known, text)) is None:
        raise InputError(f"{flag}: there is no class “{text}”. Choose from: {list_words(scene.class_names)}.")
    return known.index(found)


def _given_options(arguments: Namespace) -> dict[str, object]:
    return {name: value for name in PARAMETERS if (value := getattr(arguments, name)) is not None}
