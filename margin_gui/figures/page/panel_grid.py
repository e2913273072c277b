"""What a figure of several panels shows: one stage and one subject for each value of what is varied."""

import csv
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple, Self

from margin_gui.core import edits
from margin_gui.core.arrays import NO_ROWS
from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.i18n import plural, tr
from margin_gui.core.numbers import parse_number, short
from margin_gui.core.scene import Scene
from margin_gui.figures.page.export_options import CANVAS, MOST_TITLE_LETTERS, WINDOW, Export, Format
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage
from margin_gui.models.fitting import asked_for, check_threshold
from margin_gui.models.model import one_of
from margin_gui.models.registry import MODELS, PARAMETERS, STRATEGIES, resolved

MOST_PANELS = 25
FILE, EXAMPLE, SUBJECT = "file", "example", "subject"
MODEL, MULTICLASS = "model", "multiclass"
CLASS_WEIGHT, STANDARDISE, THRESHOLD = "class-weight", "standardise", "threshold"


def variables() -> list[str]:
    """All that can differ from panel to panel."""
    return [*PARAMETERS, MODEL, MULTICLASS, CLASS_WEIGHT, STANDARDISE, THRESHOLD, SUBJECT, EXAMPLE, FILE]


def named_values(name: str) -> dict[str, str]:
    """The values of a variable that are words, each with its title."""
    if name in PARAMETERS:
        return {value: tr(title) for value, title in PARAMETERS[name].choices}
    return {
        MODEL: {model.name: tr(model.title) for model in MODELS.values()},
        MULTICLASS: {way: tr(title) for way, title in STRATEGIES.items()},
        CLASS_WEIGHT: {"none": tr("No class weights"), "balanced": tr("Balanced weights")},
        STANDARDISE: {"no": tr("Unscaled"), "yes": tr("Standardised")},
        SUBJECT: {CANVAS: tr("The points"), **{id: tr(plot.title) for id, plot in PLOTS.items()}},
        EXAMPLE: {id: tr(example.title) for id, example in EXAMPLES.items()},
    }.get(name, {})


def listed_texts(listed: str) -> list[str]:
    """Commas part them. One with a comma in it goes in double quotes."""
    line = " ".join(listed[: csv.field_size_limit()].splitlines())
    return [text.strip() for text in next(csv.reader([line], skipinitialspace=True))]


class Variation(NamedTuple):
    """A variable and its checked values."""

    name: str
    values: tuple[Any, ...]

    @classmethod
    def read(cls, name: str, listed: str) -> Self:
        name = name.strip().replace("_", "-").replace("standardize", STANDARDISE)
        if name not in variables():
            known = ", ".join(variables())
            raise InputError(
                tr("Panels cannot vary “{name}”. Choose from: {choices}.", name=excerpt(name, 40), choices=known)
            )
        texts = [text for text in listed_texts(listed if name == FILE else listed.replace("，", ",")) if text]
        if not texts:
            raise InputError(tr("Give {name} a value for each panel, with commas between them.", name=name))
        return cls(name, tuple(_checked(name, text) for text in texts))


def _checked(name: str, text: str) -> Any:
    if name in PARAMETERS:
        return PARAMETERS[name].checked(text)
    if name == THRESHOLD:
        return parse_number(text)
    if name == CLASS_WEIGHT and ":" in text:
        return tuple(map(parse_number, text.split(":")))
    return text if name == FILE else one_of(name, named_values(name), text)


class Panel(NamedTuple):
    stage: Stage
    subject: str
    title: str
    settings: PanelSettings


@dataclass(frozen=True)
class PanelGrid:
    """The first variation runs across, and a second one down."""

    variations: Sequence[Variation]
    titles: Sequence[str] = ()  # in place of the automatic ones
    columns: int | None = None  # None takes as many as suit the width
    letters: bool = True
    kept: Mapping[str, Any] = field(default_factory=dict)  # the model or its options, where no panel may switch them

    @property
    def count(self) -> int:
        return math.prod(len(variation.values) for variation in self.variations)

    @property
    def given_columns(self) -> int | None:
        return len(self.variations[0].values) if len(self.variations) > 1 else self.columns

    def letter(self, number: int) -> str:
        return f"({ascii_lowercase[number]})" if self.letters else ""

    def check(self, export: Export) -> None:
        """Reads and solves nothing."""
        names = [variation.name for variation in self.variations]
        if len(names) > 2 or len(set(names)) < len(names) or {FILE, EXAMPLE} <= set(names):
            raise InputError(tr("Panels vary one thing, or two different things. Files and examples count as one."))
        if self.count > MOST_PANELS:
            raise InputError(
                tr("A figure has at most {limit} panels, and this has {n}.", limit=MOST_PANELS, n=self.count)
            )
        if export.format is Format.GIF or export.subject == WINDOW:
            raise InputError(tr("A GIF or a picture of the window cannot have panels."))
        if export.embed_scene:
            raise InputError(tr("A picture carries one scene, so a figure of panels cannot carry its own."))
        if self.titles and len(self.titles) != self.count:
            raise InputError(
                plural("Give {n} title, or none.", "Give {n} titles, one for each panel, or none.", self.count)
            )
        if any(len(title) > MOST_TITLE_LETTERS for title in self.titles):
            raise InputError(tr("A title has at most {limit} characters.", limit=MOST_TITLE_LETTERS))
        if self.columns is not None and (len(names) > 1 or not 1 <= self.columns <= self.count):
            raise InputError(
                tr("The columns number from 1 to the number of panels. A grid of two things sets its own.")
            )

    def panels(self, stage: Stage, export: Export, settings: PanelSettings, opened: Mapping[Any, Stage]) -> list[Panel]:
        """In reading order, and not yet solved. `opened` holds the stage of each file or example."""
        self.check(export)
        if stage.concealed:
            raise InputError(tr("The solver’s answers are hidden during a challenge."))
        panels: list[Panel] = []
        names = [variation.name for variation in self.variations]
        for values in product(*(variation.values for variation in reversed(self.variations))):
            chosen = dict(zip(names, reversed(values), strict=True))
            own = _varied(opened.get(chosen.get(FILE, chosen.get(EXAMPLE)), stage), chosen, self.kept)
            words = [_title(name, value, own.scene) for name, value in chosen.items() if _has_effect(name, own.scene)]
            title = self.titles[len(panels)] if self.titles else ", ".join(words)
            panels.append(Panel(own, chosen.get(SUBJECT, export.subject), " ".join(title.split()), settings))
        for name in names:
            if not any(_has_effect(name, panel.stage.scene) for panel in panels):
                raise InputError(tr("{name} changes nothing with this model and these points.", name=name))
        return panels


def _varied(stage: Stage, chosen: Mapping[str, Any], kept: Mapping[str, Any]) -> Stage:
    scene, view = stage.scene, stage.view
    if options := {name: value for name, value in chosen.items() if name in (*PARAMETERS, MODEL, MULTICLASS)}:
        # Another model has options of its own, and passes over those that it lacks.
        options = options if MODEL in options else {**kept, **options}
        scene = replace(scene, choice=asked_for(options.pop(MODEL, None), options, scene.choice))
        if (way := kept.get(MULTICLASS)) in MODELS[scene.choice.name].strategies and MULTICLASS not in chosen:
            scene = replace(scene, choice=replace(scene.choice, multiclass=way))
    if chosen.get(STANDARDISE) == "yes":
        scene, view = edits.standardise(scene), replace(view, bounds=None, equal_axes=None, probe=None)
    if CLASS_WEIGHT in chosen:
        scene = edits.set_class_weight(scene, None if chosen[CLASS_WEIGHT] == "none" else chosen[CLASS_WEIGHT])
    if THRESHOLD in chosen:
        check_threshold(scene.choice, chosen[THRESHOLD])
        scene = edits.set_threshold(scene, chosen[THRESHOLD])
    if scene is stage.scene:
        return stage
    # A step of training, a fold and a selection belong to the scene that they were made for.
    return replace(stage, scene=scene, view=view, playback=None, fold=None, selection=NO_ROWS)


def _has_effect(name: str, scene: Scene) -> bool:
    if name in PARAMETERS:
        return PARAMETERS[name].applies(resolved(scene.choice).options)
    return name != MULTICLASS or scene.points.has_many_classes


def _title(name: str, value: Any, scene: Scene) -> str:
    if name == FILE:
        return Path(value).stem
    if name == CLASS_WEIGHT and isinstance(value, tuple):
        return ", ".join(
            f"{label} × {short(weight, 6)}" for label, weight in zip(scene.class_names, value, strict=True)
        )
    symbol = tr(PARAMETERS[name].symbol) if name in PARAMETERS else "t"
    return named_values(name).get(value) or f"{symbol} = {value if isinstance(value, str) else short(value, 6)}"
