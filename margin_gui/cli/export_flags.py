"""The flags of `render` that say how the figure looks, and the export that they describe."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from margin_gui.core.errors import InputError
from margin_gui.core.numbers import parse_number
from margin_gui.core.scene import Bounds, Camera, Layer
from margin_gui.figures.marks.primitives import Shape
from margin_gui.figures.marks.theme import CLASS_SHAPES, SCREEN_THEMES
from margin_gui.figures.page.export_options import (
    CANVAS,
    PER_INCH,
    PRESETS,
    SCREEN_DPI,
    SPACE,
    TRAINING,
    USUAL_SIZE,
    WINDOW,
    Export,
    Format,
    Framing,
    Ground,
    Size,
    named_colour,
)
from margin_gui.figures.panel_settings import CURVES, PanelSettings, TrainingChoices
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage
from margin_gui.figures.study import SWEEP, VALIDATION, sweepable
from margin_gui.figures.training_run import START
from margin_gui.models.training import LOSS, METHODS, RATE

_WINDOW_SIZE = Size.on_screen(1280, 720)


def add_export_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the figure")
    add = group.add_argument
    subjects = [CANVAS, WINDOW, *PLOTS]
    add("--subject", choices=subjects, default=CANVAS, metavar="NAME", help=f"{', '.join(subjects)} (default: canvas)")
    add("--curve", choices=CURVES, help="with --subject output or window (default: sigmoid)")
    add("--panel", metavar="NAME", help="with --subject window: the panel that is open, such as maths")
    hint = "16:9, 12 by 9 cm, 85 mm wide, or a square (default: 900 by 600 px at scale 2)"
    add("--preset", choices=PRESETS, help=hint)
    add("--width", metavar="LENGTH", help="in px, mm, cm or in, such as 1920 or 12cm")
    add("--height", metavar="LENGTH", help="one of the two alone keeps the shape")
    add_resolution = group.add_mutually_exclusive_group().add_argument
    add_resolution("--dpi", type=float, metavar="NUMBER", help="pixels to an inch")
    add_resolution("--scale", type=float, metavar="NUMBER", help="multiplies the pixels; 1 is 96 dpi")
    add("--text-size", type=float, metavar="FACTOR", help="--font-size and --mark-size in one, from 0.2 to 4")
    add("--theme", choices=SCREEN_THEMES, help="the colours (default: light)")
    add(
        "--ground",
        "--background",
        choices=[*map(str, Ground)],
        default="theme",
        help="behind the figure (default: theme)",
    )
    add("--grey", "--gray", action="store_true", help="for print without colour")
    add("--title", default="", metavar="TEXT", help="written above the figure")
    add("--hide", action="append", default=[], metavar="LAYERS", help=f"separated by commas: {', '.join(Layer)}")
    add("--show", action="append", default=[], metavar="LAYERS", help="such as hulls, which is hidden at first")
    add("--embed-scene", action="store_true", help="the PNG carries its scene, and can be opened like one")

    add = parser.add_argument_group("frame and style").add_argument
    add("--bounds", metavar="L,R,B,T", help="the exact limits of the canvas, such as 0,7,0,3")
    add("--frame", choices=[*map(str, Framing)], help="as the scene was saved, or else close around the data")
    add("--aspect", choices=("equal", "free"), help="whether both axes have one scale")
    add("--no-axes", action="store_true", help="the canvas without its frame, grid, numbers and titles")
    add("--font-size", type=float, metavar="PT", help="of the axes' titles and the labels; points and lines stay")
    add("--mark-size", type=float, default=1.0, metavar="FACTOR", help="of points and lines, from 0.2 to 4")
    add("--font", choices=("sans", "serif"), help="serif matches a LaTeX page (default: sans)")
    add("--textbook", action="store_true", help="a plain look: serif type, a black frame, no grid or tints")
    add("--colours", "--colors", metavar="A,B,…", help="of the classes in order, -1 first: names or #rrggbb")
    add("--shapes", metavar="A,B,…", help=f"likewise: {', '.join(shape.value for shape in CLASS_SHAPES)}")

    add = parser.add_argument_group(
        "the space view", "With --subject space. Its GIF is a lift and a turn."
    ).add_argument
    add("--azimuth", type=float, metavar="DEGREES", help="0 has x1 running to the right (default: 25)")
    add("--elevation", type=float, metavar="DEGREES", help="from 0, the side, to 90, above (default: 17)")
    add("--zoom", type=float, metavar="FACTOR", help="from 0.5 to 8")
    add("--lift", type=float, metavar="SHARE", help="from 0, flat on the floor, to 1 (the default)")
    add("--edge-on", action="store_const", const=True, help="look along the separating plane")

    group = parser.add_argument_group("training and sweeps", "A GIF shows the model's training, or else a sweep.")
    add, add_film = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add_film("--sweep", metavar="C|gamma", help="the parameter of a GIF, or of --subject sweep or validation")
    add("--folds", type=int, metavar="K", help="with --subject validation (default: 5)")
    add_film("--train", action="store_true", help="in a still picture, show where training ends")
    add("--method", choices=METHODS, help="how to train (default: the model's first)")
    add("--rate", metavar="NUMBER", help="the learning rate")
    add("--loss", choices=dict(LOSS.choices), help=f"what training lowers (default: {LOSS.default})")
    add("--start", choices=dict(START.choices), help="line starts from --line (default: zero)")


def described_export(arguments: Namespace) -> Export:
    """All but the layers, which depend on the scene."""
    format = Format.of(arguments.output)
    export = Export(
        format,
        arguments.subject,
        "" if _varies_parameters(arguments) else arguments.sweep or "",
        _size(arguments, format),
        Ground(arguments.ground),
        arguments.grey,
        arguments.title.encode(errors="replace").decode(),
        embed_scene=arguments.embed_scene,
        framing=Framing(arguments.frame or Framing.VIEW),
        bounds=None if arguments.bounds is None else _bounds(arguments.bounds),
        equal_axes=arguments.aspect and arguments.aspect == "equal",
        axes=not arguments.no_axes,
        textbook=arguments.textbook,
        serif=arguments.font == "serif" if arguments.font else arguments.textbook,
        colours=tuple(map(named_colour, _items(arguments.colours))),
        shapes=tuple(map(_shape, _items(arguments.shapes))),
    )
    if format is Format.GIF and export.subject == SPACE and not (export.film or arguments.train):
        export = replace(export, subject=CANVAS, film=SPACE)
    export.check()
    if _camera_flags(arguments) and arguments.subject not in (SPACE, WINDOW):
        raise InputError("--azimuth, --elevation, --zoom, --lift and --edge-on go with --subject space.")
    if arguments.subject != CANVAS and (export.bounds or arguments.frame or arguments.aspect or arguments.no_axes):
        raise InputError("--bounds, --frame, --aspect and --no-axes go with the canvas.")
    if export.bounds and arguments.frame:
        raise InputError("--bounds stands in place of --frame.")
    if export.grey and export.colours:
        raise InputError("--grey takes no --colours. Tell the classes apart with --shapes.")
    is_restyled = arguments.font_size or arguments.font or export.textbook or arguments.mark_size != 1
    if export.subject == WINDOW and is_restyled:
        raise InputError("The window takes no --font, --font-size, --mark-size or --textbook.")
    if arguments.panel and export.subject != WINDOW:
        raise InputError("--panel goes with --subject window.")
    if arguments.folds is not None and export.subject not in (VALIDATION, WINDOW):
        raise InputError("--folds goes with --subject validation or --subject window.")
    if arguments.curve and export.subject not in ("output", WINDOW):
        raise InputError("--curve goes with --subject output or --subject window.")
    if _training_flags(arguments) and (export.film or not (arguments.train or format is Format.GIF)):
        raise InputError("--method, --rate, --loss and --start go with a GIF of training, or with --train.")
    asks_for_training = format is Format.GIF and (arguments.train or _training_flags(arguments))
    return replace(export, film=TRAINING) if asks_for_training else export


def study_settings(arguments: Namespace, stage: Stage, settings: PanelSettings) -> PanelSettings:
    """The flags of a sweep or a search, laid over `settings`."""
    if not _varies_parameters(arguments):
        return settings
    if arguments.sweep and arguments.sweep not in [each.name for each in sweepable(stage.scene.choice)]:
        raise InputError(f"The model {stage.model.name} has no {arguments.sweep[:40]} to sweep.")
    folds = settings.folds if arguments.folds is None else arguments.folds
    seed = arguments.seed or settings.fold_seed
    return replace(settings, parameter=arguments.sweep or settings.parameter, folds=folds, fold_seed=seed)


def _varies_parameters(arguments: Namespace) -> bool:
    return arguments.subject in (SWEEP, VALIDATION, WINDOW)


def hidden_layers(arguments: Namespace, stage: Stage) -> frozenset[Layer]:
    return (stage.view.hidden | _layers(arguments.hide)) - _layers(arguments.show)


def chosen_framing(arguments: Namespace, stage: Stage) -> Framing:
    """Points that come with no view of their own are framed closely."""
    return Framing(arguments.frame or (Framing.VIEW if stage.view.bounds else Framing.DATA))


def chosen_camera(arguments: Namespace, camera: Camera) -> Camera:
    """The flags laid over `camera`. An angle takes a scene's view off the edge of its plane."""
    given = _camera_flags(arguments)
    if "elevation" in given and "edge_on" in given:
        raise InputError("--edge-on looks from the side, so it takes no --elevation.")
    return camera.changed({"edge_on": False, **given} if given.keys() & {"azimuth", "elevation"} else given)


def _camera_flags(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name in vars(Camera()) if (value := getattr(arguments, name)) is not None}


def training_choices(arguments: Namespace, stage: Stage, chosen: TrainingChoices) -> TrainingChoices:
    """The flags laid over `chosen`. A panel passes over what does not apply, but a flag must not be lost."""
    given, trainers = _training_flags(arguments), stage.model.trainers
    if given and trainers:
        method = given.get("method") or (chosen.method if chosen.method in trainers else trainers[0])
        if method not in trainers:
            raise InputError(f"--method must be one of this model's: {', '.join(trainers)}.")
        for name in given.keys() - {"method", *METHODS[method].settings}:
            raise InputError(f"The method {method} has no --{name}.")
        if given.get("start") == "line" and stage.scene.line is None:
            raise InputError("--start line needs --line, or a scene with your line.")
    return replace(chosen, **given, seed=arguments.seed % 2**32 or chosen.seed)


def _training_flags(arguments: Namespace) -> dict[str, Any]:
    given = {name: value for name in ("method", "rate", "loss", "start") if (value := getattr(arguments, name))}
    return given | ({"rate": RATE.checked(given["rate"])} if "rate" in given else {})


def _layers(lists: list[str]) -> frozenset[Layer]:
    names = [name.strip() for text in lists for name in text.split(",")]
    for name in set(names) - set(Layer):
        raise InputError(f"“{name}” is no layer. Choose from: {', '.join(Layer)}.")
    return frozenset(map(Layer, names))


def _items(text: str | None) -> list[str]:
    return [] if text is None else [item.strip().lower() for item in text.split(",")]


def _bounds(text: str) -> Bounds:
    if len(edges := _items(text)) != 4:
        raise InputError("--bounds takes four numbers: left, right, bottom and top, such as 0,7,0,3.")
    return Bounds(*map(parse_number, edges))


def _shape(name: str) -> Shape:
    if name not in (names := [shape.value for shape in CLASS_SHAPES]):
        raise InputError(f"“{name[:40]}” is no shape. Choose from: {', '.join(names)}.")
    return Shape(name)


def _size(arguments: Namespace, format: Format) -> Size:
    usual = _WINDOW_SIZE if arguments.subject == WINDOW else USUAL_SIZE
    size = (PRESETS[arguments.preset][1] if arguments.preset else usual).suiting(format)
    if arguments.text_size is not None:
        size = replace(size, text_size=arguments.text_size, font_size=None, keeps_legible=False)
    if arguments.font_size is not None:
        size = replace(size, font_size=arguments.font_size)
    size = replace(size, mark_size=arguments.mark_size, free_height=size.free_height and arguments.height is None)
    lengths = {side: _length(text) for side in ("width", "height") if (text := getattr(arguments, side)) is not None}
    units = [unit for _, unit in lengths.values()]
    if arguments.scale is not None:
        dpi = arguments.scale * SCREEN_DPI
    elif arguments.dpi is not None:
        dpi = arguments.dpi
    else:
        dpi = SCREEN_DPI if "px" in units else size.dpi
    if not dpi > 0:
        raise InputError("--dpi and --scale must be more than 0.")
    # A length in px is the number of pixels in the file, unless --scale multiplies it.
    per_inch = PER_INCH | {"px": arguments.dpi or SCREEN_DPI}
    inches = {side: number / per_inch[unit] for side, (number, unit) in lengths.items()}
    shape = size.width / size.height
    if arguments.preset == "column":  # its width is the point of it
        inches.setdefault("width", size.width)
    width = inches.get("width", inches["height"] * shape if "height" in inches else size.width)
    height = inches.get("height", width / shape)
    return replace(size, width=width, height=height, dpi=dpi, unit=units[0] if units else size.unit)


def _length(text: str) -> tuple[float, str]:
    match = re.fullmatch(rf"([\d.]+(?:e\d+)?) ?({'|'.join(PER_INCH)})?", text.strip().lower())
    if not match:
        raise InputError(f"“{text[:40]}” is no length. Write one such as 1920, 12cm, 85mm or 3.5in.")
    if not match[2] and 0 < parse_number(match[1]) < 16:
        raise InputError(f"A bare {match[1]} means pixels. Give the unit, such as {match[1]}cm or {match[1]}in.")
    return parse_number(match[1]), match[2] or "px"
