"""The palettes. The class colours begin with Okabe and Ito's, which colour-blind readers tell apart."""

from dataclasses import dataclass, replace

from margin_gui.core.i18n import translatable
from margin_gui.core.points import Machine
from margin_gui.figures.marks.primitives import Colour, Shape
from margin_gui.figures.marks.text import SCREEN_LETTERING, Lettering

CLASS_SHAPES = (
    Shape.CROSS, Shape.CIRCLE, Shape.TRIANGLE, Shape.SQUARE, Shape.DIAMOND, Shape.PLUS, Shape.WEDGE, Shape.STAR,
)  # fmt: skip
CLASS_GLYPHS = "✕●▲■◆✚▼★"  # the same, in text


@dataclass(frozen=True)
class Theme:
    name: str
    title: str
    ground: Colour  # the canvas
    surface: Colour  # the panels around it
    ink: Colour  # text, and the solver's line
    muted: Colour
    rule: Colour  # borders and axes
    grid: Colour
    positive: Colour
    negative: Colour
    yours: Colour
    measure: Colour  # the Gap and other distances
    warning: Colour  # the mark of a misclassified point
    accent: Colour  # selection and focus
    pins: tuple[Colour, ...]
    more_classes: tuple[Colour, ...]  # the third to the eighth
    shapes: tuple[Shape, ...] = CLASS_SHAPES
    faint: frozenset[int] = frozenset()  # the classes that the selected machine leaves out
    dark: bool = False
    colourless: bool = False
    plain: bool = False  # as in a textbook: a frame in ink with tick marks, and no grid in the plots
    has_axes: bool = True
    lettering: Lettering = SCREEN_LETTERING

    @property
    def classes(self) -> tuple[Colour, ...]:
        """By the class's number."""
        return self.negative, self.positive, *self.more_classes

    @property
    def is_for_print(self) -> bool:
        return self.plain or self.colourless

    def with_classes(self, colours: tuple[Colour, ...], shapes: tuple[Shape, ...]) -> "Theme":
        """For the first so many classes. The rest take those of the theme that are left."""
        inks = [*colours, *(colour for colour in self.classes[len(colours) :] + self.classes if colour not in colours)]
        forms = [*shapes, *(shape for shape in self.shapes[len(shapes) :] + self.shapes if shape not in shapes)]
        count = len(CLASS_SHAPES)
        more = tuple(inks[2:count])
        return replace(self, negative=inks[0], positive=inks[1], more_classes=more, shapes=tuple(forms[:count]))

    def of_machine(self, machine: Machine) -> "Theme":
        """Its +1 and −1 keep the colours and shapes of their classes. All the rest are grey."""
        positive, negative = machine
        shapes = self.shapes[int(positive == 0) if negative is None else negative], self.shapes[positive]
        if self.colourless:  # its paler greys would not do for lines and words
            return replace(self, negative=self.negative if negative is not None else "#707070", shapes=shapes)
        colour = self.muted if negative is None else self.classes[negative]
        return replace(self, positive=self.classes[positive], negative=colour, shapes=shapes)

    def around_machine(self, machine: Machine) -> "Theme":
        """For the points of all the classes, while a machine is selected."""
        own, numbers = self.of_machine(machine), range(len(self.classes))
        faint = frozenset() if machine.negative is None else frozenset(numbers) - set(machine)
        colours = [self.paled(self.classes[number]) if number in faint else own.negative for number in numbers]
        colours[machine.positive] = own.positive
        return replace(self, negative=colours[0], positive=colours[1], more_classes=tuple(colours[2:]), faint=faint)

    def paled(self, colour: Colour) -> Colour:
        """Mostly the ground, but opaque, so that a heap of such points is as faint as one."""
        if self.colourless:
            return "#cccccc"
        pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(self.ground[1:]), strict=True)
        return "#" + bytes(round(0.3 * own + 0.7 * ground) for own, ground in pairs).hex()

    def region(self, number: int) -> Colour:
        """The flat tint of one of many classes. Without colour, the regions' names tell them apart."""
        if self.colourless:
            return faded(self.ink, (0, 0.12, 0.06, 0.16, 0.03, 0.09, 0.14, 0.045)[number])
        return faded(self.classes[number], 0.15 if self.dark else 0.12)

    def sureness(self, number: int | None, level: int) -> Colour:
        """A region's tint by its class's probability, from level 0 to 3. Without a class, it is for the legend."""
        if self.colourless or number is None:
            return faded(self.ink, (0, 0.06, 0.13, 0.21)[level] if self.colourless else 0.035 * level)
        return faded(self.classes[number], (0.04, 0.093, 0.155, 0.218)[level])

    def of_class(self, label: float) -> Colour:
        return self.positive if label > 0 else self.negative

    def tint(self, strength: float) -> Colour:
        """For a region, from −1, surely class −1, to +1. Without colour, only a one-way ramp tells the sides apart."""
        if self.colourless:
            at_boundary = 0.195 if strength > 0 else 0.115  # so that there is a step
            return faded(self.ink, max(0.13 * strength + at_boundary, 0))
        return faded(self.of_class(strength), 0.02 + 0.22 * abs(strength))

    def side(self, label: float) -> Colour:
        """The flat tint of one side of a boundary."""
        if self.colourless:
            return faded(self.ink, 0.12 if label > 0 else 0)
        return faded(self.of_class(label), 0.1 if self.dark else 0.075)


def opacity_of(colour: Colour) -> float:
    return int(colour[1:-6] or "ff", 16) / 255


def faded(colour: Colour, opacity: float) -> Colour:
    return f"#{round(255 * opacity):02x}{colour[-6:]}"


LIGHT = Theme(
    "light",
    translatable("Light"),
    ground="#ffffff",
    surface="#f5f6f8",
    ink="#1b2330",
    muted="#5b6575",
    rule="#c9ced6",
    grid="#e9ebef",
    positive="#0072b2",
    negative="#d55e00",
    yours="#8331c4",
    measure="#00775a",
    warning="#f5c400",
    accent="#1f66d6",
    pins=("#00876c", "#c2417f", "#9a7200", "#4b3fc9", "#8a4b2d", "#6b7280"),
    more_classes=("#009e73", "#e085ad", "#e69f00", "#332288", "#56b4e9", "#661100"),
)
DARK = Theme(
    "dark",
    translatable("Dark"),
    ground="#14181f",
    surface="#1e242e",
    ink="#edf0f5",
    muted="#a3adbd",
    rule="#444d5c",
    grid="#242b36",
    positive="#56b4e9",
    negative="#ff9445",
    yours="#d09cff",
    measure="#3fd6a6",
    warning="#ffe14d",
    accent="#6ea8ff",
    pins=("#3fd6a6", "#f58cbd", "#f0e442", "#ff7b72", "#b9a2ff", "#b4bcc8"),
    more_classes=("#1fbf8f", "#ffb0b8", "#f0e442", "#f2f2f2", "#7d7dff", "#d1495b"),
    dark=True,
)
HIGH_CONTRAST = replace(
    DARK,
    name="contrast",
    title=translatable("High contrast"),
    ground="#000000",
    surface="#1a1a1a",
    ink="#ffffff",
    muted="#e6e6e6",
    rule="#bdbdbd",
    grid="#333333",
    positive="#4dd2ff",
    negative="#ffa733",
    yours="#ff8cff",
    measure="#4dffb0",
    accent="#ffff4d",
)
GREY = replace(
    LIGHT,
    name="grey",
    title=translatable("Grey print"),
    surface="#f5f5f5",
    ink="#000000",
    muted="#555555",
    rule="#bbbbbb",
    grid="#ebebeb",
    positive="#1a1a1a",
    negative="#4a4a4a",
    yours="#4d4d4d",
    measure="#333333",
    warning="#a6a6a6",
    accent="#333333",
    pins=("#222222", "#555555", "#777777") * 2,
    more_classes=("#9a9a9a", "#707070", "#b4b4b4", "#000000", "#5e5e5e", "#858585"),
    colourless=True,
)

SCREEN_THEMES = {theme.name: theme for theme in (LIGHT, DARK, HIGH_CONTRAST)}
