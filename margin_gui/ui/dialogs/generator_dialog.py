"""Makes synthetic data, with a live preview."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox, QWidget

from margin_gui.core.generators import ALL_GENERATORS, MANY_CLASS_GENERATORS, MIN_SIZE, generate
from margin_gui.core.i18n import tr
from margin_gui.core.points import MAX_CLASSES, MAX_POINTS
from margin_gui.core.scene import Scene
from margin_gui.core.steps import Steps
from margin_gui.figures.canvas.picture import thumbnail
from margin_gui.figures.marks.primitives import Figure
from margin_gui.figures.marks.theme import Theme
from margin_gui.ui.dialogs.forms import FormDialog
from margin_gui.ui.dialogs.gallery import ThumbnailView
from margin_gui.ui.state.store import Store
from margin_gui.ui.state.tools import GeneratorChoices
from margin_gui.ui.state.worker import Job
from margin_gui.ui.widgets.controls import named, row, set_items
from margin_gui.ui.widgets.sliders import Slider, log_share, log_value

_PREVIEW = (380, 280)
_SLIDER_SIZES = (4, 10_000)
_BALANCE_ROW = 3


def _preview(recipe: GeneratorChoices, theme: Theme) -> Steps[Figure]:
    return (yield from thumbnail(Scene(generate(*recipe)), theme, *_PREVIEW, solve=False))


class GeneratorDialog(FormDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        form, self.preview = QFormLayout(), ThumbnailView(*_PREVIEW, store.stage.theme)
        super().__init__(parent, tr("Generate synthetic data"), row(form, self.preview, spacing=20), tr("Generate"))
        self._store = store
        self.shape = named(QComboBox(), tr("Shape"))
        set_items(self.shape, [(tr(generator.title), generator.id) for generator in ALL_GENERATORS.values()])
        form.setVerticalSpacing(14)
        form.addRow(tr("Shape"), self.shape)
        self.count, self.noise, self.balance, self.seed = (QSpinBox() for _ in range(4))
        self.count.setRange(MIN_SIZE, MAX_POINTS)
        self.seed.setRange(0, 999_999)
        self.sliders: dict[QSpinBox, Slider] = {}
        titles = {self.count: tr("Number of points"), self.noise: tr("Noise"), self.balance: tr("Share of +1")}
        for box, title in titles.items():
            slider = self.sliders[box] = Slider(title, key_steps=20)
            slider.setMinimumWidth(150)
            slider.moved.connect(partial(self._slide, box))
            box.setFixedWidth(86)
            form.addRow(title, row(slider, named(box, title)))
        for box in (self.noise, self.balance):
            box.setRange(0, 100)
            box.setSuffix("%")
        self.classes = named(QSpinBox(minimum=2, maximum=MAX_CLASSES), tr("Classes"))
        form.addRow(tr("Classes"), self.classes)
        self._form = form
        form.addRow(tr("Seed"), named(self.seed, tr("Seed")))

        self._show(store.last_used.recipe or GeneratorChoices.usual(next(iter(ALL_GENERATORS))))
        self.shape.activated.connect(self._choose_shape)
        for box in (self.count, self.noise, self.balance, self.classes, self.seed):
            box.valueChanged.connect(self._redraw)
        self.shape.setFocus()

    @property
    def recipe(self) -> GeneratorChoices:
        id, noise = self.shape.currentData(), self.noise.value() / 100
        balance, classes = (
            (None, self.classes.value()) if id in MANY_CLASS_GENERATORS else (self.balance.value() / 100, None)
        )
        return GeneratorChoices(id, self.count.value(), noise, balance, self.seed.value(), classes)

    def submit(self) -> None:
        """The model and its pins stay, to be tried on the new points. What belonged to the old ones goes."""
        recipe, old = self.recipe, self._store.own_work[0].present.scene
        pins = tuple(pin for pin in old.pins if pin.line is None)
        scene = Scene(generate(*recipe), old.choice, pins=pins)
        self._store.set_last_used(recipe=recipe)
        self._store.load(scene, tr(ALL_GENERATORS[recipe.id].title))

    def done(self, result: int) -> None:
        self._store.worker("thumbnails").cancel()
        for box in self.findChildren(QSpinBox):
            box.blockSignals(True)  # losing the focus can change a half-typed value, which would ask for a preview
        super().done(result)

    def _show(self, recipe: GeneratorChoices) -> None:
        self.shape.setCurrentIndex(self.shape.findData(recipe.id))
        self.count.setValue(recipe.size)
        self.noise.setValue(round(100 * recipe.noise))
        self.balance.setValue(round(100 * (recipe.balance or 0)))
        self.classes.setValue(recipe.classes or 2)
        self._form.setRowVisible(_BALANCE_ROW, recipe.classes is None)
        self._form.setRowVisible(self.classes, recipe.classes is not None)
        self.seed.setValue(recipe.seed)
        self._redraw()

    def _choose_shape(self) -> None:
        self._show(GeneratorChoices.usual(self.shape.currentData(), self.seed.value()))

    def _slide(self, box: QSpinBox, share: float) -> None:
        box.setValue(round(log_value(share, *_SLIDER_SIZES) if box is self.count else 100 * share))

    def _redraw(self) -> None:
        for box, slider in self.sliders.items():
            slider.show_share(log_share(box.value(), *_SLIDER_SIZES) if box is self.count else box.value() / 100)
        steps = _preview(self.recipe, self._store.stage.theme)
        job = Job(tr("Drawing…"), steps, self.preview.show_figure, self._store.complain)
        self._store.worker("thumbnails").submit(job, interrupt=False)
