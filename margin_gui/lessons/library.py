"""Finds lessons: a built-in one by its id or number, in the present language, and a teacher's own by its path."""

from dataclasses import replace
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.resources import RESOURCES
from margin_gui.lessons.course import TITLES
from margin_gui.lessons.lesson import SUFFIX, Lesson, Step, Translate, read_lesson


def built_in(id: str, translate: Translate = tr) -> Lesson:
    return replace(read_lesson(RESOURCES / "lessons" / f"{id}{SUFFIX}", translate), id=id)


def find_lesson(id_or_path: str) -> Lesson:
    id = {str(number): id for number, id in enumerate(TITLES, 1)}.get(id_or_path, id_or_path)
    if id in TITLES:
        return built_in(id)
    if not id_or_path.lower().endswith(SUFFIX):
        message = translatable("“{name}” is no lesson. Give a {suffix} file, or one of: {choices}.")
        raise InputError(tr(message, name=id_or_path, suffix=SUFFIX, choices=", ".join(TITLES)))
    return read_lesson(Path(id_or_path))


def lesson_step(id_or_path: str, step: int) -> Step:
    """`step` counts from 1."""
    steps = find_lesson(id_or_path).steps
    if not 1 <= step <= len(steps):
        raise InputError(
            tr("{lesson} has steps 1 to {last}, and no step {step}.", lesson=id_or_path, last=len(steps), step=step)
        )
    return steps[step - 1]
