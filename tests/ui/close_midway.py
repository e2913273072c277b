"""Closes the whole program in the middle of each kind of work: `python -m tests.ui.close_midway [TIMES]`."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

_OVERLAPPING = "--generate overlapping --size"
KINDS = {  # each with its command line
    "solve": f"{_OVERLAPPING} 20000 --model kernel --gamma 10 --C 100",
    "import": "slow.csv",
    "export": f"{_OVERLAPPING} 20000 --model logistic",
    "cross-validation": f"{_OVERLAPPING} 3000 --model kernel",
    "panel-export": f"{_OVERLAPPING} 3000 --model kernel",
}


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
    from PySide6.QtWidgets import QApplication, QPushButton

    from margin_gui.cli import main
    from margin_gui.figures.page.export_options import Export, Format
    from margin_gui.figures.panel_settings import PanelSettings
    from margin_gui.render.formats.export_file import export_file
    from margin_gui.ui.documents.lifecycle import Documents
    from tests.ui.driver import Driver

    def start(documents, *arguments, start=Documents.start):
        start(documents, *arguments)
        QTimer.singleShot(0, lambda: begin(documents.parent()))

    def begin(window):
        store = window.store
        if kind == "export":
            steps = export_file(folder / "film.gif", store.stage, Export(Format.GIF), PanelSettings())
            window.documents.exports.start(folder / "film.gif", "", steps)
        elif kind == "cross-validation":
            store.set_panel(plot="validation", fold=2)
            store.open_page("plots")
            Driver(window).wait_until(lambda: store.worker("study").job)
        elif kind == "panel-export":
            _export_panels(Driver(window), folder / "panels.pdf")
        QTimer.singleShot(delay_ms, lambda: close(window))

    def close(window):
        own = {"cross-validation": "study", "panel-export": "export dialog"}.get(kind)
        if window.store.worker(own).job if own else not window.store.is_idle:
            print("closed while busy")
        QApplication.closeAllWindows()  # as the system does when it shuts down, a dialog first
        if kind == "export":
            next(each for each in window.findChildren(QPushButton) if each.text() == "Stop and close").click()

    Documents.start = start
    return main([str(folder / word) if word.endswith(".csv") else word for word in KINDS[kind].split()])


def _export_panels(user, path):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QLineEdit

    user.window.menus.actions["export"].trigger()
    dialog = QApplication.activeModalWidget()
    for line, name in ((dialog.panels.across, "C"), (dialog.panels.down, "gamma")):
        line.name.setCurrentIndex(line.name.findData(name))
        line.values.setText("0.1, 10, 100")
    dialog.save.click()
    entry = dialog.findChild(QLineEdit, "fileNameEdit")
    entry.setText(str(path))
    QTest.keyClick(entry, Qt.Key.Key_Return)
    user.wait_until(lambda: dialog.cancel.text() == "Stop" and user.store.worker("export dialog").job.progress)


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
