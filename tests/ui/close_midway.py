"""Closes the whole program in mid-solve, mid-import and mid-export: `python -m tests.ui.close_midway [TIMES]`."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

KINDS = ("solve", "import", "export")


def write_table(folder):
    """The missing cells make it slow to read."""
    rows = (
        f"{x},{y if i % 50 else ''},{i % 2}" for i, (x, y) in enumerate(np.random.default_rng(0).random((400_000, 2)))
    )
    (folder / "slow.csv").write_text("\n".join(["a,b,label", *rows]))


def closes_cleanly(kind, folder, delay_ms):
    """In a process of its own. Gives what went wrong, or nothing."""
    command = [sys.executable, "-m", "tests.ui.close_midway", kind, folder, str(delay_ms)]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(folder / "preferences")}
    ended = subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=environment, cwd=Path(__file__).parents[2]
    )
    left = {path.name for path in folder.iterdir()} - {"slow.csv", "preferences"}
    is_clean = (ended.returncode, ended.stdout, left) == (
        0,
        "closed while busy\n",
        set(),
    ) and "Traceback" not in ended.stderr
    return "" if is_clean else f"{ended} left {left}"


def _run_and_close(kind, folder, delay_ms):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QPushButton

    from margin_gui.cli import main
    from margin_gui.figures.page.export_options import Export, Format
    from margin_gui.figures.panel_settings import PanelSettings
    from margin_gui.render.formats.export_file import export_file
    from margin_gui.ui.documents.lifecycle import Documents

    def start(documents, *arguments, start=Documents.start):
        start(documents, *arguments)
        window = documents.parent()
        if kind == "export":
            steps = export_file(folder / "film.gif", window.store.stage, Export(Format.GIF), PanelSettings())
            documents.exports.start(folder / "film.gif", "", steps)
        QTimer.singleShot(delay_ms, lambda: close(window))

    def close(window):
        if not window.store.is_idle:
            print("closed while busy")
        window.close()
        if kind == "export":
            next(each for each in window.findChildren(QPushButton) if each.text() == "Stop and close").click()

    Documents.start = start
    return main(
        {
            "solve": [
                "--generate",
                "overlapping",
                "--size",
                "20000",
                "--model",
                "kernel",
                "--gamma",
                "10",
                "--C",
                "100",
            ],
            "import": [str(folder / "slow.csv")],
            "export": ["--generate", "overlapping", "--size", "20000", "--model", "logistic"],
        }[kind]
    )


def main(times=100):
    with tempfile.TemporaryDirectory() as name:
        write_table(Path(name))
        for kind in KINDS:
            delays = random.Random(0)
            troubles = [closes_cleanly(kind, Path(name), delays.randrange(300)) for _ in range(times)]
            print(f"mid-{kind}: {troubles.count('')} clean exits in {times}", *filter(None, troubles), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in KINDS:
        sys.exit(_run_and_close(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])))
    main(*map(int, sys.argv[1:]))
