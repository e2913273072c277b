"""What to export and how. The dialog and the command line both make one of these, and nothing else."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Self

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.numbers import short
from margin_gui.core.scene import Layer
from margin_gui.figures.marks.theme import GREY, LIGHT, Theme

CANVAS, WINDOW, TRAINING, SPACE = "canvas", "window", "training", "space"
SCREEN_DPI = 96
PER_INCH = {"px": SCREEN_DPI, "mm": 25.4, "cm": 2.54, "in": 1}
MOST_TITLE_LETTERS = 200
DPI_LIMITS = (10, 9600)
TEXT_SIZE_LIMITS = (0.2, 4.0)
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


@dataclass(frozen=True)
class Size:
    """The layout follows from the shape and `text_size` alone, so a larger figure is the same figure, enlarged."""

    width: float  # inches
    height: float
    dpi: float
    text_size: float = 1.0  # of text, lines and points, against the whole figure
    unit: str = "px"  # that it is typed in

    @classmethod
    def on_screen(cls, width: float, height: float) -> Self:
        """Laid out in just so many figure units, with two pixels to each."""
        return cls(width / SCREEN_DPI, height / SCREEN_DPI, 2 * SCREEN_DPI, math.sqrt(_USUAL_AREA / (width * height)))

    def suiting(self, format: Format) -> Self:
        """A preset's resolution is for a still picture. A GIF has many, and takes half."""
        return replace(self, dpi=self.dpi / 2) if format is Format.GIF else self

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.dpi), round(self.height * self.dpi)

    @property
    def layout(self) -> tuple[float, float]:
        """In figure units."""
        units_per_inch = math.sqrt(_USUAL_AREA / (self.width * self.height)) / self.text_size
        return round(self.width * units_per_inch, 6), round(self.height * units_per_inch, 6)


USUAL_SIZE = Size.on_screen(900, 600)
PRESETS = {
    "slide": (translatable("Slide, 16:9"), Size(10, 5.625, 192, 1.15)),
    "paper": (translatable("Paper, 12 × 9 cm"), Size(12 / 2.54, 9 / 2.54, 600, 1.4, "cm")),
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

    @property
    def has_pixels(self) -> bool:
        """The window's controls are pixels in every format."""
        return self.format in (Format.PNG, Format.GIF) or self.subject == WINDOW

    def theme(self, on_screen: Theme) -> Theme:
        """A transparent figure mostly ends up on white, where a dark theme's pale ink could not be read."""
        return GREY if self.grey else on_screen if self.ground is Ground.THEME else LIGHT

    def check(self) -> None:
        self._check_size()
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
        if any(side < least for side, least in zip(size.layout, _LEAST_LAYOUT, strict=True)):
            raise InputError(tr("This shape leaves the plot no room. Make it less narrow, or the text smaller."))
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
