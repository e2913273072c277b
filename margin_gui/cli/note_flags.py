"""The flags of `render` that say something on the figure."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from margin_gui.cli.console import tell
from margin_gui.core import edits
from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.notes import LabelEdit, Note, Place
from margin_gui.core.numbers import parse_number
from margin_gui.core.scene import Scene
from margin_gui.core.steps import finish
from margin_gui.figures.page.export_options import CANVAS, WINDOW, Export
from margin_gui.figures.page.fitting_figures import drawn
from margin_gui.figures.page.page_layout import PageFrame, answered, styled
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage

_PLACE = r"[^@,>#]+,[^@,>#]+?"
_NOTE = re.compile(
    rf"(?P<text>.*)@(?:(?P<at>{_PLACE})(?:->(?P<to>{_PLACE})|$|->(?=#)))?(?:#(?P<point>\d{{1,9}}))?", re.S
)
_PLACED = re.compile(r"(?P<rest>.*)@(?P<at>[-−+\d. e]+,[-−+\d. e]+)", re.S)


def add_note_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("words on the figure", "Any of them may hold $…$ formulas.")
    for flag, metavar, help in (
        ("--note", "TEXT@X,Y", "TEXT@X,Y->X,Y adds an arrow, TEXT@X,Y->#3 aims it at point 3, and TEXT@#3 labels it"),
        ("--relabel", "NAME:TEXT@X,Y", "rewords or moves a label or an entry of the legend, such as L1 or gap"),
        ("--hide-label", "NAME", "leaves out a label or an entry of the legend, but not what it names"),
    ):
        group.add_argument(flag, action="append", default=[], metavar=metavar, help=help)
    group.add_argument("--x-name", metavar="TEXT", help="of the horizontal axis")
    group.add_argument("--y-name", metavar="TEXT", help="of the vertical axis")
    group.add_argument("--class-name", action="append", default=[], metavar="OLD:NEW", help="such as +1:spam")


def annotated(arguments: Namespace, scene: Scene) -> Scene:
    """Qt must have started, to try the formulas."""
    for text in arguments.note:
        scene = edits.put_note(scene, len(scene.notes), _note(_typed(text)))
    for text in arguments.relabel:
        scene = edits.put_label(scene, _label(_typed(text), scene))
    for name in arguments.hide_label:
        scene = edits.put_label(scene, LabelEdit(_typed(name).strip(), hidden=True))
    x1, x2 = _typed(arguments.x_name or scene.names.x1), _typed(arguments.y_name or scene.names.x2)
    scene = replace(scene, names=replace(scene.names, x1=x1, x2=x2))
    for text in arguments.class_name:
        old, _, new = _typed(text).partition(":")
        scene = edits.rename_class(scene, _class_number(old, scene), new)
    _tell_of_formulas(scene, arguments.title)
    return scene


def check_placed(arguments: Namespace, stage: Stage, export: Export) -> Stage:
    """Tells of flags that leave no trace. The stage comes back solved, so that the export need not solve again."""
    if not (arguments.note or arguments.relabel or arguments.hide_label):
        return stage
    if export.subject not in (CANVAS, WINDOW):
        raise InputError("--note, --relabel and --hide-label go with the canvas, and not with a plot.")
    room = PageFrame(stage, export).room
    shown = finish(answered(styled(stage, export), room.width, room.height))
    unchanged, canvas = replace(shown, scene=replace(shown.scene, labels=())), replace(export, subject=CANVAS)
    # A hidden label is only in the first, and one that has no room until it is placed is only in the second.
    figures = [finish(drawn(each, canvas, PanelSettings(), room.width, room.height)) for each in (unchanged, shown)]
    owners = dict.fromkeys(grip.owner for figure in figures for grip in figure.grips)
    for index, note in enumerate(stage.scene.notes):
        if index not in owners:
            tell(f"The note “{excerpt(note.text, 40)}” is out of view.")
    names = ", ".join(f"“{owner}”" for owner in owners if isinstance(owner, str))
    for label in stage.scene.labels:
        if label.name not in owners:
            tell(f"This figure has no label “{excerpt(label.name, 40)}”. It has: {names or 'none'}.")
    return replace(stage, answer=shown.answer)


def _typed(text: str) -> str:
    return text.encode(errors="replace").decode()


def _note(text: str) -> Note:
    match = _NOTE.fullmatch(text)
    if not match or not (match["at"] or match["point"]):
        raise InputError(f"--note “{excerpt(text, 40)}”: write TEXT@X,Y, TEXT@X,Y->X,Y, TEXT@X,Y->#N or TEXT@#N.")
    at, to = (_place(match[part]) if match[part] else None for part in ("at", "to"))
    point = int(match["point"]) - 1 if match["point"] else None
    return Note(match["text"], at, to, point, arrow=at is not None and point is not None)


def _label(text: str, scene: Scene) -> LabelEdit:
    placed = _PLACED.fullmatch(text)
    name, _, words = (placed["rest"] if placed else text).partition(":")
    if not (name.strip() and (words or placed)):
        raise InputError(f"--relabel “{excerpt(text, 40)}”: write NAME:TEXT, NAME@X,Y or NAME:TEXT@X,Y.")
    label = scene.label(name.strip())
    return LabelEdit(label.name, words.strip() or label.text, _place(placed["at"]) if placed else label.at)


def _place(text: str) -> Place:
    x1, x2 = map(parse_number, text.split(","))
    return x1, x2


def _class_number(name: str, scene: Scene) -> int:
    signs = () if scene.points.has_many_classes else ("-1", "+1")
    for names in (scene.class_names, signs):
        if name in names:
            return names.index(name)
    raise InputError(
        f"--class-name: there is no class “{excerpt(name, 40)}”. Choose from: {', '.join(scene.class_names)}."
    )


def _tell_of_formulas(scene: Scene, title: str) -> None:
    """The figure shows a formula that cannot be set as it was typed, and this says why."""
    texts = [title, scene.names.x1, scene.names.x2, *scene.class_names]
    texts += [text.replace("#", "0") for text in scene.texts]
    for text in texts:
        if "$" in text:
            from margin_gui.render.text.formulas import check_formulas

            try:
                check_formulas(text)
            except InputError as error:
                tell(str(error))
