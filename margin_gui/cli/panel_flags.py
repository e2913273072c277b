"""The flags of `render` that ask for several panels, and the grid that they describe."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from margin_gui.cli.export_flags import described_export
from margin_gui.core.errors import InputError
from margin_gui.figures.page.export_options import CANVAS, Export
from margin_gui.figures.page.panel_grid import (
    EXAMPLE,
    FILE,
    MODEL,
    MULTICLASS,
    SUBJECT,
    PanelGrid,
    Variation,
    variables,
)


def add_panel_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("several panels").add_argument
    add("more_files", nargs="*", type=Path, metavar="FILE", help="further files: a panel for each")
    hint = f"a panel for each value; a second --panels makes a grid. NAME is one of: {', '.join(variables())}"
    add("--panels", action="append", default=[], metavar="NAME=V1,V2,…", help=hint)
    add("--panel-title", action="append", default=[], metavar="TEXT", help="once for each panel (default: its value)")
    add("--columns", type=int, metavar="N", help="how many panels stand side by side")
    add("--no-letters", action="store_true", help="leave out (a), (b) and so on")


def described_grid(arguments: Namespace) -> PanelGrid | None:
    """None for a figure of one panel."""
    variations = [_variation(text, arguments) for text in arguments.panels]
    if arguments.more_files:
        variations.insert(0, Variation(FILE, tuple(map(str, [arguments.file, *arguments.more_files]))))
    if not variations:
        if arguments.panel_title or arguments.columns is not None or arguments.no_letters:
            raise InputError("--panel-title, --columns and --no-letters go with --panels, or with several files.")
        return None
    titles = [title.encode(errors="replace").decode() for title in arguments.panel_title]
    kept = {name: value for name in (MODEL, "kernel", MULTICLASS) if (value := getattr(arguments, name))}
    return PanelGrid(variations, titles, arguments.columns, not arguments.no_letters, kept)


def _variation(text: str, arguments: Namespace) -> Variation:
    name, equals, listed = text.partition("=")
    if not equals:
        raise InputError("--panels takes a name and its values, such as C=0.1,1,10.")
    variation = Variation.read(name, listed)
    if variation.name in (FILE, EXAMPLE):
        if arguments.file or arguments.example or arguments.generate or arguments.lesson:
            raise InputError(f"--panels {variation.name}=… stands in place of any other source of points.")
    elif (given := getattr(arguments, variation.name.replace("-", "_"))) not in (None, CANVAS) and given is not False:
        raise InputError(f"--panels {variation.name}=… stands in place of --{variation.name}.")
    return variation


def panel_export(arguments: Namespace, grid: PanelGrid) -> Export:
    """Unless a preset or --height says how high the figure is, the panels do."""
    refusals = []
    for subject in dict(grid.variations).get(SUBJECT, [arguments.subject]):
        try:  # A flag such as --folds needs to suit one of the subjects.
            export = described_export(with_flags(arguments, subject=subject))
        except InputError as error:
            refusals.append(error)
            continue
        grid.check(export)
        is_free = export.size.free_height or (arguments.preset is None and arguments.height is None)
        return replace(export, size=replace(export.size, free_height=is_free))
    raise refusals[0]


def sources(arguments: Namespace, grid: PanelGrid) -> dict[str, Namespace]:
    """For each of the grid's files or examples, the flags that would draw it alone."""
    values = dict(grid.variations)
    files = {name: with_flags(arguments, file=Path(name)) for name in values.get(FILE, ())}
    return files | {name: with_flags(arguments, example=name) for name in values.get(EXAMPLE, ())}


def with_flags(arguments: Namespace, **flags: object) -> Namespace:
    return Namespace(**vars(arguments) | flags)
