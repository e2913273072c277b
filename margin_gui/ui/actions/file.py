"""The File menu, and the clipboard's part of the Edit menu."""

from margin_gui.core.words import translatable
from margin_gui.ui.actions.command import Command, Item, Keys, Menu
from margin_gui.ui.actions.export import COPYING, EXPORTING

CLIPBOARD: list[Item] = [*COPYING]

MENU = Menu(
    translatable("&File"),
    [
        *EXPORTING,
        Command("quit", translatable("Quit"), lambda w: w.close(), [Keys.Quit, "Ctrl+Q"]),
    ],
)
