"""A lesson, and its file: readable, versioned JSON that can run nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import structs

from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.scene import Document
from margin_gui.core.steps import Steps
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.files.disk import naming, write_atomically
from margin_gui.files.scenes.scene_file import FileKind, decode_json
from margin_gui.files.scenes.scene_record import NamesRecord, SceneRecord, from_record, to_record
from margin_gui.lessons.freedoms import all_freedoms
from margin_gui.lessons.lesson_record import MAX_TEXT, Changes, DraftRecord, LessonRecord, StepRecord, Task
from margin_gui.lessons.quantities import TITLES, check_goal
from margin_gui.lessons.setup import Setup, check_size, panel_record
from margin_gui.models.model import one_of

SUFFIX = ".margin-lesson"
FORMAT = "margin-lesson"
VERSION = 2
MAX_BYTES = 8 * 2**20
_KIND = FileKind(
    FORMAT,
    VERSION,
    translatable("This is not a Margin lesson."),
    translatable(
        "This lesson was saved by a newer Margin, in format version {found}. This one reads up to version {known}."
    ),
)

Translate = Callable[[str], str]
_SPREAD_LIST = re.compile(rb'\[\n\s*((?:"\w+"|[-+.\w]+)(?:,\n\s*(?:"\w+"|[-+.\w]+))*)\n\s*\]')
_Worded = TypeVar("_Worded", Changes, SceneRecord)


@dataclass(frozen=True)
class Step:
    """It stands alone, so steps can be reordered and removed freely."""

    title: str
    text: str
    setup: Setup
    task: Task | None = None

    @property
    def solution(self) -> Setup:
        return self.setup.changed(self.task.solution) if self.task and self.task.solution else self.setup


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...] = ()
    id: str = ""  # of a built-in lesson

    @property
    def name(self) -> str:
        return self.title.strip() or tr("Untitled")


def read_lesson(path: Path, translate: Translate = str) -> Lesson:
    with naming(path), path.open("rb") as stream:
        return decode_lesson(stream.read(MAX_BYTES + 1), translate)


def decode_lesson(data: bytes, translate: Translate = str) -> Lesson:
    """Checks every value, the solutions' too. Each of the lesson's texts passes through `translate`."""
    if len(data) > MAX_BYTES:
        raise InputError(
            tr("A lesson file holds at most {limit} MB. Use fewer points or steps.", limit=MAX_BYTES >> 20)
        )
    _KIND.check(data)
    record, steps = decode_json(data, LessonRecord), list[Step]()

    def translated(text: str) -> str:
        return text and translate(text)

    title = translated(record.title)
    for number, step in enumerate(record.steps, 1):
        try:
            steps.append(_step(step, steps[-1] if steps else None, translated))
        except InputError as error:
            raise InputError(tr("Step {number}: {cause}", number=number, cause=error)) from error
    return Lesson(title, tuple(steps))


def save_lesson(path: Path, lesson: Lesson) -> None:
    write_atomically(path, encode_lesson(lesson))


def encode_lesson(lesson: Lesson) -> bytes:
    """Refuses a lesson that could not be read back."""
    for number, step in enumerate(lesson.steps, 1):
        if len(step.text) > MAX_TEXT:
            raise InputError(
                tr("The caption of step {number} is longer than {limit} characters.", number=number, limit=MAX_TEXT)
            )
    record = LessonRecord(format=FORMAT, version=VERSION, title=lesson.title, steps=tuple(map(_record, lesson.steps)))
    spread = msgspec.json.format(msgspec.json.encode(record), indent=2)
    data = _SPREAD_LIST.sub(lambda match: b"[%s]" % b" ".join(match[1].split()), spread) + b"\n"  # a point a line
    decode_lesson(data)
    return data


def write_draft(lesson: Lesson) -> Steps[bytes]:
    """For recovery. It refuses nothing: a draft may have no step yet, or too long a caption."""
    steps = []
    for step in lesson.steps:
        steps.append(msgspec.json.encode((_record(replace(step, text="")), step.text)))
        yield len(steps) / len(lesson.steps)
    return msgspec.json.encode({"title": lesson.title, "steps": [msgspec.Raw(step) for step in steps]})


def read_draft(data: bytes) -> Steps[Lesson]:
    record, steps = decode_json(data, DraftRecord), list[Step]()
    for step, caption in record.steps:
        steps.append(replace(_step(step, None, str), text=caption))
        yield len(steps) / len(record.steps)
    return Lesson(record.title, tuple(steps))


def _step(record: StepRecord, before: Step | None, translated: Translate) -> Step:
    setup = Setup(_document(record, before, translated)).changed(_with_words(record.changes or Changes(), translated))
    step = Step(translated(record.title), translated(record.text), setup)
    if not (task := record.task):
        return step
    check_goal(task.goal)
    for name in task.may_change or ():
        one_of("may_change", all_freedoms(), name)
    for name in task.numbers:
        one_of("numbers", TITLES, name)
    setup.changed(task.solution or Changes())
    task = structs.replace(task, text=translated(task.text), hint=translated(task.hint), done=translated(task.done))
    return replace(step, task=task)


def _document(record: StepRecord, before: Step | None, translated: Translate) -> Document:
    if record.scene and record.example is None:
        check_size(len(record.scene.points))
        *single, classes = structs.astuple(record.scene.names)
        x1, x2, positive, negative = map(translated, single)
        names = NamesRecord(x1, x2, positive, negative, tuple(map(translated, classes)))
        return from_record(_with_words(structs.replace(record.scene, names=names), translated))
    if record.example is not None and not record.scene:
        return Document(EXAMPLES[one_of("example", EXAMPLES, record.example)].scene())
    if record.scene or before is None:
        raise InputError(tr("It needs either a scene or an example."))
    document = before.setup.document
    return replace(document, view=replace(document.view, probe=None))


def _with_words(record: _Worded, translated: Translate) -> _Worded:
    """With its notes and labels in the reader's language."""
    notes = record.notes and tuple(structs.replace(note, text=translated(note.text)) for note in record.notes)
    labels = record.labels and tuple(structs.replace(label, text=translated(label.text)) for label in record.labels)
    return structs.replace(record, notes=notes, labels=labels)


def _record(step: Step) -> StepRecord:
    setup = step.setup
    shown = {"select": setup.selection or None, "page": setup.page, "training_step": setup.training_step}
    changes = msgspec.convert({**shown, "panel": panel_record(setup.panel, PanelSettings())}, Changes)
    return StepRecord(
        title=step.title,
        text=step.text,
        scene=to_record(setup.document),
        changes=None if changes == Changes() else changes,
        task=step.task,
    )
