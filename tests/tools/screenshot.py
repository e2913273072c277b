"""Takes the README's screenshot from the real window: `python -m tests.tools.screenshot`."""

from dataclasses import replace
from pathlib import Path

from margin_gui.core.geometry.line import Line
from tests.ui.driver import open_window

if __name__ == "__main__":
    user = open_window()
    user.store.apply(replace(user.scene, line=Line(4, 7, -28)))
    user.settle()
    user.window.grab().save(str(Path(__file__).parents[2] / "docs/pictures/window.png"))
    user.store.close()
