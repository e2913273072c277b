"""The View menu."""

from functools import partial

from margin_gui.core.i18n import language, tr
from margin_gui.core.scene import Layer
from margin_gui.figures.marks.theme import SCREEN_THEMES
from margin_gui.figures.stage import LAYER_TITLES
from margin_gui.render.application import LANGUAGES
from margin_gui.ui.actions.menus import Command, Keys, Menu
from margin_gui.ui.appearance import Appearance
from margin_gui.ui.canvas.canvas_view import Canvas
from margin_gui.ui.pages.side_column import PAGES, SideColumn
from margin_gui.ui.state.store import Store

_ZOOM_STEP = 1.4


def view_menu(store: Store, canvas: Canvas, side: SideColumn, appearance: Appearance) -> Menu:
    def toggle_equal_axes() -> None:
        store.set_view(equal_axes=not store.stage.view.equal_axes, bounds=None)

    def toggle_controls() -> None:
        appearance.show_controls(not appearance.shows_controls)

    def toggle_presenting() -> None:
        appearance.present(not appearance.presenting)

    def theme(name: str, title: str) -> Command:
        use = partial(appearance.use_theme, name)
        return Command(f"theme-{name}", title, use, checked=lambda: appearance.theme_name == name)

    def speaking(code: str) -> Command:
        use = partial(appearance.use_language, code)
        return Command(f"language-{code}", LANGUAGES[code], use, checked=lambda: language() == code)

    zoom = canvas.view_box.zoom
    themes = [theme(name, tr(each.title)) for name, each in SCREEN_THEMES.items()]
    return Menu(
        tr("&View"),
        [
            Command("fit", tr("Fit to the points"), partial(store.set_view, bounds=None), ["Ctrl+0", "0"]),
            Command("zoom-in", tr("Zoom in"), partial(zoom, _ZOOM_STEP), [Keys.ZoomIn, "Ctrl+=", "+", "="]),
            Command("zoom-out", tr("Zoom out"), partial(zoom, 1 / _ZOOM_STEP), [Keys.ZoomOut, "-"]),
            Command("equal-axes", tr("Equal axes"), toggle_equal_axes, checked=lambda: store.stage.view.equal_axes),
            None,
            Command("controls", tr("Controls"), toggle_controls, ["C"], checked=lambda: appearance.shows_controls),
            Menu(tr("Layers"), [_layer(store, layer) for layer in Layer]),
            Menu(tr("Pages"), [_page(side, number, name) for number, name in enumerate(PAGES, 1)]),
            None,
            Command(
                "present",
                tr("Present"),
                toggle_presenting,
                ["F5", "F11", Keys.FullScreen],
                checked=lambda: appearance.presenting,
                mac_keys=["Meta+Ctrl+F", "F5"],  # F5 needs fn, but a clicker sends it. F11 shows the desktop.
            ),
            Menu(tr("Theme"), [theme("system", tr("As the system")), *themes]),
            Menu("Language · 语言", [speaking(code) for code in LANGUAGES]),
        ],
    )


def _layer(store: Store, layer: Layer) -> Command:
    return Command(
        f"layer-{layer}",
        tr(LAYER_TITLES[layer]),
        lambda: store.set_view(hidden=store.stage.view.hidden ^ {layer}),
        enabled=lambda: store.stage.offers(layer),
        checked=lambda: store.stage.shows(layer),
    )


def _page(side: SideColumn, number: int, name: str) -> Command:
    return Command(
        f"page-{name}",
        tr(PAGES[name]),
        partial(side.turn_to, name),
        [f"Ctrl+{number}"],
        checked=lambda: side.open_page == name,
    )
