"""Builds dist/Margin, a folder that runs without Python: `python -m tests.tools.bundle`."""

import tempfile
from pathlib import Path

import PyInstaller.__main__

from margin_gui.core.resources import RESOURCES
from margin_gui.render.application import start_qt
from margin_gui.ui.widgets.icons import application_icon

ROOT = Path(__file__).parents[2]
# pyqtgraph imports these if it finds them, and they would double the folder's size.
UNUSED = ("matplotlib", "sklearn", "pandas", "tkinter", "pytest", "mypy", "hypothesis", "pyqtgraph.examples")


def main():
    start_qt(needs_display=False)
    with tempfile.TemporaryDirectory() as scratch:
        icon = Path(scratch) / "margin.png"
        application_icon().pixmap(256).save(str(icon))
        PyInstaller.__main__.run(
            [
                str(ROOT / "main.py"),
                *("--name", "Margin", "--windowed", "--noconfirm", "--log-level", "WARN", "--icon", str(icon)),
                *("--distpath", str(ROOT / "dist"), "--workpath", scratch, "--specpath", scratch),
                *("--add-data", f"{RESOURCES}:margin_gui/_resources", "--copy-metadata", "margin-gui"),
                *("--collect-submodules", "margin_gui"),
                *(f"--collect-data={package}" for package in ("ziamath", "ziafont", "latex2mathml")),
                *(f"--collect-submodules={package}" for package in ("ziamath", "ziafont")),
                *(f"--exclude-module={module}" for module in UNUSED),
            ]
        )


if __name__ == "__main__":
    main()
