"""The View menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from margin_gui.core.i18n import translatable
from margin_gui.core.scene import Layer
from margin_gui.figures.layers import LAYER_TITLES, applies
from margin_gui.figures.marks.theme import SCREEN_THEMES
from margin_gui.render.language import LANGUAGES
from margin_gui.ui.actions.command import Command, Keys, Menu
from margin_gui.ui.pages.drawer import PAGES

if TYPE_CHECKING:
    from margin_gui.ui.window import Window

_ZOOM_STEP = 1.4


def _zoom(window: Window, factor: float) -> None:
    window.canvas.zoom_by(factor)


def _toggle_equal_axes(window: Window) -> None:
    window.store.set_view(equal_axes=not window.store.stage.view.equal_axes, bounds=None)


def _layer(layer: Layer) -> Command:
    return Command(
        f"layer-{layer}",
        LAYER_TITLES[layer],
        lambda w: w.store.set_view(hidden=w.store.stage.view.hidden ^ {layer}),
        enabled=lambda w: applies(layer, w.store.stage.model),
        checked=lambda w: w.store.stage.shows(layer),
    )


def _page(number: int, name: str) -> Command:
    return Command(
        f"page-{name}",
        PAGES[name][0],
        lambda w: w.store.open_page(None if w.store.page == name else name),
        [f"Ctrl+{number}"],
        checked=lambda w: w.store.page == name,
    )


def _theme(name: str, title: str) -> Command:
    return Command(f"theme-{name}", title, lambda w: w.use_theme(name), checked=lambda w: w.theme_name == name)


def _language(code: str) -> Command:
    return Command(
        f"language-{code}", LANGUAGES[code], lambda w: w.use_language(code), checked=lambda w: w.language == code
    )


MENU = Menu(
    translatable("&View"),
    [
        Command("fit", translatable("Fit to the points"), lambda w: w.store.set_view(bounds=None), ["Ctrl+0", "0"]),
        Command("zoom-in", translatable("Zoom in"), lambda w: _zoom(w, _ZOOM_STEP), [Keys.ZoomIn, "Ctrl+=", "+", "="]),
        Command("zoom-out", translatable("Zoom out"), lambda w: _zoom(w, 1 / _ZOOM_STEP), [Keys.ZoomOut, "-"]),
        Command(
            "equal-axes",
            translatable("Equal axes"),
            _toggle_equal_axes,
            checked=lambda w: w.store.stage.view.equal_axes,
        ),
        None,
        Command(
            "controls",
            translatable("Controls"),
            lambda w: w.show_controls(not w.shows_controls),
            ["C"],
            checked=lambda w: w.shows_controls,
        ),
        Menu(translatable("Layers"), [_layer(layer) for layer in Layer]),
        Menu(translatable("Panels"), [_page(number, name) for number, name in enumerate(PAGES, 1)]),
        None,
        Command(
            "present",
            translatable("Present"),
            lambda w: w.present(not w.presenting),
            ["F5", "F11"],
            checked=lambda w: w.presenting,
        ),
        Menu(
            translatable("Theme"),
            [
                _theme("system", translatable("As the system")),
                *(_theme(name, theme.title) for name, theme in SCREEN_THEMES.items()),
            ],
        ),
        Menu("Language · 语言", [_language(code) for code in LANGUAGES]),
    ],
)
