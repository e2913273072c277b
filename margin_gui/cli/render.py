"""`margin-gui render`: a figure, with no display."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from margin_gui.cli.document import adjust, check_output, check_source, load, naming_source
from margin_gui.cli.export_flags import (
    add_export_flags,
    chosen_camera,
    chosen_framing,
    described_export,
    hidden_layers,
    study_settings,
    training_choices,
)
from margin_gui.cli.flags import add_language_flag, add_scene_flags
from margin_gui.cli.note_flags import add_note_flags, annotated, check_placed
from margin_gui.cli.panel_flags import add_panel_flags, described_grid, panel_export, sources, with_flags
from margin_gui.core.errors import InputError
from margin_gui.core.scene import Document
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.notices import NeedsMachine
from margin_gui.figures.marks.theme import SCREEN_THEMES
from margin_gui.figures.page.export_options import WINDOW, Export, Format
from margin_gui.figures.page.page_layout import usually_hidden
from margin_gui.figures.page.panel_grid import Panel
from margin_gui.figures.page.panel_layout import panel_layout
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.stage import Stage
from margin_gui.figures.training_run import NothingSeparates, training_frames
from margin_gui.files.disk import write_atomically
from margin_gui.render.display import check_qt

_EXAMPLES = """
examples:
  margin-gui render data.csv --model soft --preset slide -o slide.png
  margin-gui render --example iris --preset column --textbook -o iris.pdf
  margin-gui render --example moons --panels gamma=0.1,1,10 -o panels.svg
  margin-gui render --example moons --sweep C -o sweep.gif"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [FILE … | --lesson ID] -o OUT.{png,svg,pdf,gif} [OPTIONS]"
    parser.description = f"{parser.description}\n{_EXAMPLES}"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="its ending sets the format")
    parser.add_argument("--lesson", metavar="ID", help="in place of FILE: a lesson's id, or a lesson file")
    parser.add_argument("--step", type=int, metavar="N", help="the lesson's step, from 1 (default: 1)")
    add_language_flag(parser, default="en")
    add_export_flags(parser)
    add_note_flags(parser)
    add_scene_flags(parser)
    add_panel_flags(parser)


def run(arguments: Namespace) -> int:
    write_atomically(arguments.output, rendered(arguments))
    return 0


def rendered(arguments: Namespace, given: Stage | None = None) -> bytes:
    """`given` is a Python caller's fit, in place of FILE."""
    grid = described_grid(arguments)
    others = sources(arguments, grid) if grid else {}
    for flags in others.values() or [arguments]:
        _check_source(flags)
    export = panel_export(arguments, grid) if grid else described_export(arguments)
    check_qt(needs_display=False)
    from margin_gui.render.application import set_language, start_qt
    from margin_gui.render.formats.export_file import export_bytes
    from margin_gui.render.formats.page_painter import PageContent

    # The language comes first, because an example's names are translated as it is built.
    start_qt(needs_display=False)
    set_language(arguments.lang)
    opened = {name: _opened(flags, export, None) for name, flags in others.items()}
    stage, settings, page = next(iter(opened.values())) if opened else _opened(arguments, export, given)
    export = replace(export, hidden=stage.view.hidden, framing=chosen_framing(arguments, stage))
    ready = None
    with nullcontext() if given or opened else naming_source(arguments), _naming_the_flag():
        if grid:
            panels = grid.panels(stage, export, settings, {name: each[0] for name, each in opened.items()})
            ready = PageContent(finish(panel_layout(grid, [_set_up(arguments, each) for each in panels], export)))
        elif export.format is Format.GIF:
            stage = check_placed(arguments, stage, export)
            settings = _settings(arguments, stage, settings)
        else:
            stage = check_placed(arguments, stage, export)
            stage, _, _, settings = _set_up(arguments, Panel(stage, export.subject, "", settings))
        if export.subject == WINDOW:
            from margin_gui.ui.app import unseen_window_picture

            ready = unseen_window_picture(stage, export, settings, arguments.panel or page)
        return finish(export_bytes(stage, export, settings, ready))


def _opened(arguments: Namespace, export: Export, given: Stage | None) -> tuple[Stage, PanelSettings, str | None]:
    """In the colours, the layers and the camera that the flags ask for."""
    stage, settings, page = _first_stage(arguments, given)
    stage = replace(
        stage, scene=annotated(arguments, stage.scene), theme=SCREEN_THEMES.get(arguments.theme, stage.theme)
    )
    stage = replace(stage, view=replace(stage.view, hidden=usually_hidden(stage, export)))
    view = replace(
        stage.view, hidden=hidden_layers(arguments, stage), camera=chosen_camera(arguments, stage.view.camera)
    )
    return replace(stage, view=view), settings, page


def _settings(arguments: Namespace, stage: Stage, settings: PanelSettings) -> PanelSettings:
    training = training_choices(arguments, stage, settings.training)
    return study_settings(
        arguments, stage, replace(settings, training=training, curve=arguments.curve or settings.curve)
    )


def _set_up(arguments: Namespace, panel: Panel) -> Panel:
    """A still picture's settings, and with --train the stage at which training ends."""
    settings = _settings(with_flags(arguments, subject=panel.subject), panel.stage, panel.settings)
    stage = finish(training_frames(panel.stage, settings.training))[-1] if arguments.train else panel.stage
    return panel._replace(stage=stage, settings=settings)


@contextmanager
def _naming_the_flag() -> Iterator[None]:
    """The window has a button for the way out of these refusals."""
    try:
        yield
    except NothingSeparates as error:
        raise InputError(f"{error} (--model soft)") from error
    except NeedsMachine as error:
        raise InputError(f"{error} (The option is --machine.)") from error


def _check_source(arguments: Namespace) -> None:
    check_source(arguments)
    if arguments.lesson is not None and (arguments.file or arguments.example or arguments.generate):
        raise InputError("--lesson stands in place of FILE, --example and --generate.")
    if arguments.step is not None and arguments.lesson is None:
        raise InputError("--step goes with --lesson.")
    check_output(arguments, "-o", arguments.output)


def _first_stage(arguments: Namespace, given: Stage | None) -> tuple[Stage, PanelSettings, str | None]:
    """The stage, the panels' settings and the panel that is open."""
    if arguments.lesson is None:
        document = adjust(arguments, Document(given.scene)) if given else load(arguments)
        return Stage(document.scene, document.view, given.answer if given else None), PanelSettings(), None
    from margin_gui.lessons.library import lesson_step

    setup = lesson_step(arguments.lesson, 1 if arguments.step is None else arguments.step).setup
    document = adjust(arguments, setup.document)
    # A step of training belongs to the scene that it was computed for.
    step = setup.training_step if document.scene == setup.document.scene else None
    return finish(replace(setup, document=document, training_step=step).staged()), setup.panel, setup.page
