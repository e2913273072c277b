"""What to export and how. The dialog and the command line both make one of these, and nothing else."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Self

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.scene import Bounds, Layer
from margin_gui.figures.marks.primitives import Colour, Shape
from margin_gui.figures.marks.text import NORMAL, Lettering
from margin_gui.figures.marks.theme import CLASS_SHAPES, GREY, LIGHT, Theme
from margin_gui.figures.marks.viewport import is_drawable

CANVAS, WINDOW, TRAINING, SPACE = "canvas", "window", "training", "space"
SCREEN_DPI = 96
PER_INCH = {"px": SCREEN_DPI, "mm": 25.4, "cm": 2.54, "in": 1}
MOST_TITLE_LETTERS = 200
DPI_LIMITS = (10, 9600)
TEXT_SIZE_LIMITS = (0.2, 4.0)
FONT_SIZE_LIMITS = (2, 200)
MARK_SIZE_LIMITS = (0.2, 4.0)
_POINTS_PER_INCH = 72
_LEAST_FONT_SIZE, _SMALLEST_TYPE = 8, 6  # points: of the axes' titles, and of any text at all
_LEAST_MARK_UNIT = 0.4  # points; the width of the thinnest line
_INCH_LIMITS = (0.1, 200)  # a PDF page can be no larger
_MOST_PIXELS = 60_000_000
_MOST_WINDOW_PIXELS = 25_000_000  # its controls are a second picture in memory
_MOST_GIF_PIXELS = 4_000_000
_USUAL_AREA = 900 * 600  # in figure units
_LEAST_LAYOUT = (240, 160)


class Format(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"
    GIF = "gif"

    @classmethod
    def of(cls, path: Path) -> Self:
        try:
            return cls(path.suffix.lower().removeprefix("."))
        except ValueError:
            endings = ", ".join(f".{each}" for each in Format)
            message = tr("{file}: the name must end in one of {endings}.", file=path, endings=endings)
            raise InputError(message) from None


class Ground(StrEnum):
    WHITE = "white"
    TRANSPARENT = "transparent"
    THEME = "theme"


def named_colour(name: str) -> Colour:
    from PIL import ImageColor  # which start-up does not need

    try:
        return "#" + bytes(ImageColor.getrgb(name.strip())[:3]).hex()
    except ValueError:
        raise InputError(tr("“{name}” is no colour. Write one such as navy or #0072b2.", name=name[:40])) from None


class Framing(StrEnum):
    """What part of the plane the canvas shows, unless it is given exact bounds."""

    VIEW = "view"
    DATA = "data"


@dataclass(frozen=True)
class Size:
    """A larger figure is the same figure, enlarged, unless it has a `font_size`. A small one keeps legible type."""

    width: float  # inches
    height: float
    dpi: float
    text_size: float = 1.0  # of text, lines and points, against the whole figure
    unit: str = "px"  # that it is typed in
    font_size: float | None = None  # points, of the axes' titles and the labels
    mark_size: float = 1.0  # of points and lines alone
    keeps_legible: bool = True  # False takes `text_size` at its word
    free_height: bool = False  # a still figure takes the height that suits it

    @classmethod
    def on_screen(cls, width: float, height: float) -> Self:
        """Laid out in just so many figure units, with two pixels to each."""
        return cls(width / SCREEN_DPI, height / SCREEN_DPI, 2 * SCREEN_DPI, math.sqrt(_USUAL_AREA / (width * height)))

    def suiting(self, format: Format) -> Self:
        """A preset's resolution is for a still picture. A GIF has many, and takes half."""
        return replace(self, dpi=self.dpi / 2, free_height=False) if format is Format.GIF else self

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.dpi), round(self.height * self.dpi)

    @property
    def layout(self) -> tuple[float, float]:
        """In figure units."""
        units_per_inch = _POINTS_PER_INCH * NORMAL / self.type_size
        return round(self.width * units_per_inch, 6), round(self.height * units_per_inch, 6)

    @property
    def type_size(self) -> float:
        """In points. It sets the figure unit, since every layout is made around its text."""
        if self.font_size is not None:
            return self.font_size
        roomy = NORMAL * _POINTS_PER_INCH * min(self.width / _LEAST_LAYOUT[0], self.height / _LEAST_LAYOUT[1])
        return max(NORMAL * self._scaled_unit, min(_LEAST_FONT_SIZE, roomy) if self.keeps_legible else 0)

    @property
    def least_text(self) -> float:
        """In figure units, which fonts take whole. Where smaller type is asked for, small text keeps its proportion."""
        return math.ceil(NORMAL * (_SMALLEST_TYPE / self.type_size if self.type_size >= _SMALLEST_TYPE else 0.8))

    @property
    def mark_scale(self) -> float:
        """The factor on points and lines that makes their printed size independent of the type's."""
        least = _LEAST_MARK_UNIT * min(replace(self, font_size=None).type_size / _LEAST_FONT_SIZE, 1)
        unit = max(self._scaled_unit, least if self.keeps_legible else 0)
        return round(self.mark_size * unit * NORMAL / self.type_size, 6)

    @property
    def _scaled_unit(self) -> float:
        """The points in a figure unit, if the usual figure is simply scaled to this size."""
        return _POINTS_PER_INCH * self.text_size * math.sqrt(self.width * self.height / _USUAL_AREA)


USUAL_SIZE = Size.on_screen(900, 600)
PRESETS = {
    "slide": (translatable("Slide, 16:9"), Size(10, 5.625, 192, 1.15)),
    "paper": (translatable("Paper, 12 × 9 cm"), Size(12 / 2.54, 9 / 2.54, 600, 1.4, "cm")),
    "column": (translatable("Column, 85 mm"), Size(85 / 25.4, 68 / 25.4, 600, 0.7, "mm", 8, free_height=True)),
    "square": (translatable("Square"), Size(6.25, 6.25, 192, 1.2)),
}


@dataclass(frozen=True)
class Export:
    format: Format = Format.PNG
    subject: str = CANVAS  # of a still picture: CANVAS, WINDOW or a side plot's id
    film: str = ""  # of a GIF: TRAINING, SPACE or the parameter to sweep; empty takes the first that the model has
    size: Size = USUAL_SIZE
    ground: Ground = Ground.WHITE
    grey: bool = False
    title: str = ""
    hidden: frozenset[Layer] | None = None  # None keeps the layers of the view
    embed_scene: bool = False
    framing: Framing = Framing.VIEW
    bounds: Bounds | None = None  # exact limits, in place of the framing
    equal_axes: bool | None = None  # None keeps the view's
    axes: bool = True
    textbook: bool = False
    serif: bool = False
    colours: tuple[Colour, ...] = ()  # of the first so many classes; with two, −1 and then +1
    shapes: tuple[Shape, ...] = ()

    @property
    def has_pixels(self) -> bool:
        """The window's controls are pixels in every format."""
        return self.format in (Format.PNG, Format.GIF) or self.subject == WINDOW

    @property
    def is_thumbnail(self) -> bool:
        """A picture that is measured in pixels has no printed size, and is made however small it is."""
        return self.has_pixels and self.size.unit == "px"

    def theme(self, on_screen: Theme) -> Theme:
        """A transparent figure mostly ends up on white, where a dark theme's pale ink could not be read."""
        theme = GREY if self.grey else on_screen if self.ground is Ground.THEME else LIGHT
        if self.textbook and not theme.dark and self.subject != WINDOW:
            theme = replace(theme, ink="#000000", muted="#333333", measure="#000000")
        theme = theme.with_classes(() if self.grey else self.colours, self.shapes)
        return theme if self.subject == WINDOW else replace(theme, plain=self.textbook, lettering=self.lettering)

    @property
    def lettering(self) -> Lettering:
        """A picture of the window is lettered as the window is."""
        return (
            Lettering() if self.subject == WINDOW else Lettering(self.serif, self.size.least_text, self.size.mark_scale)
        )

    def check(self) -> None:
        self._check_size()
        self._check_type()
        if self.bounds and not is_drawable(self.bounds):
            raise InputError(tr("The limits need left below right and bottom below top, as in 0, 6, 0, 4."))
        if max(len(self.colours), len(self.shapes)) > len(CLASS_SHAPES):
            raise InputError(tr("Give at most {limit} colours and {limit} shapes.", limit=len(CLASS_SHAPES)))
        if len(self.title) > MOST_TITLE_LETTERS:
            raise InputError(tr("A title has at most {limit} characters.", limit=MOST_TITLE_LETTERS))
        if self.embed_scene and self.format is not Format.PNG:
            raise InputError(tr("Only a PNG can carry its scene."))
        if self.format is Format.GIF and self.ground is Ground.TRANSPARENT:
            raise InputError(tr("A GIF cannot have a transparent ground."))
        if self.format is Format.GIF and self.subject != CANVAS:
            raise InputError(tr("A GIF shows the canvas or the space view only."))
        if self.film and self.format is not Format.GIF:
            raise InputError(tr("Only a GIF can show training or a sweep."))

    def _check_type(self) -> None:
        size = self.size
        if size.font_size is not None and not FONT_SIZE_LIMITS[0] <= size.font_size <= FONT_SIZE_LIMITS[1]:
            low, high = FONT_SIZE_LIMITS
            raise InputError(tr("The type size must be from {low} to {high} pt.", low=low, high=high))
        if not MARK_SIZE_LIMITS[0] <= size.mark_size <= MARK_SIZE_LIMITS[1]:
            least, most = (f"{limit:.0%}" for limit in MARK_SIZE_LIMITS)
            raise InputError(tr("The size of points and lines must be from {low} to {high}.", low=least, high=most))
        if any(side < least for side, least in zip(size.layout, _LEAST_LAYOUT, strict=True)):
            raise InputError(tr("This shape leaves the plot no room. Make it less narrow, or the text smaller."))
        is_asked = size.font_size is not None or not size.keeps_legible
        if size.type_size < _SMALLEST_TYPE and not (is_asked or self.is_thumbnail):
            raise InputError(tr("This size has no room for 6 pt type. Make it larger, or set the type size."))

    def _check_size(self) -> None:
        size = self.size
        if not DPI_LIMITS[0] <= size.dpi <= DPI_LIMITS[1]:
            low, high = DPI_LIMITS
            raise InputError(tr("The resolution must be from {low} to {high} dpi, where 96 is 1×.", low=low, high=high))
        if not TEXT_SIZE_LIMITS[0] <= size.text_size <= TEXT_SIZE_LIMITS[1]:
            least, most = (f"{limit:.0%}" for limit in TEXT_SIZE_LIMITS)
            raise InputError(tr("The text size must be from {low} to {high}.", low=least, high=most))
        if not all(_INCH_LIMITS[0] <= side <= _INCH_LIMITS[1] for side in (size.width, size.height)):
            per_inch = size.dpi if size.unit == "px" else PER_INCH[size.unit]
            least, most = (f"{short(limit * per_inch, 6)} {size.unit}" for limit in _INCH_LIMITS)
            raise InputError(tr("The width and the height must be from {low} to {high}.", low=least, high=most))
        width, height = size.pixels
        still_limit = _MOST_WINDOW_PIXELS if self.subject == WINDOW else _MOST_PIXELS
        limit = _MOST_GIF_PIXELS if self.format is Format.GIF else still_limit
        if self.has_pixels and width * height > limit:
            message = translatable(
                "{width} × {height} is over the limit of {limit} million pixels. Lower the size or the resolution."
            )
            raise InputError(tr(message, width=f"{width:,}", height=f"{height:,}", limit=limit // 10**6))
        if self.has_pixels and min(width, height) < 16:
            raise InputError(tr("A picture needs at least 16 pixels each way."))
