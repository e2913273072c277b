"""The Lessons menu."""

from margin_gui.core.words import translatable
from margin_gui.ui.actions.command import Menu

MENU = Menu(translatable("&Lessons"), [])
