"""A seeded user who does anything that the window allows: `python -m tests.ui.random_user [ACTIONS [SEED [FIRST]]]`.

A run is made of rounds, each from the first screen and with a seed of its own. A failure prints the last actions, keeps
the scene and the pictures, and gives the command that plays its round alone. Actions race with the workers, so it may
take that command a few tries.
"""

import faulthandler
import random
import re
import shutil
import sys
import tempfile
import time
import warnings
from collections import Counter, defaultdict, deque
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, qInstallMessageHandler
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.scene import View
from margin_gui.figures.canvas.pointer import handle_spots
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.files.scenes.scene_file import encode_document
from margin_gui.files.tables.table import NO_CHOICES
from margin_gui.lessons.course import TITLES
from margin_gui.models.registry import MODELS, STRATEGIES, strategy
from margin_gui.ui.actions.menus import CLASS_TOOLS
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.lessons.editor import Editor
from margin_gui.ui.pages.plot_view import PlotView
from margin_gui.ui.pages.side_column import PAGES
from margin_gui.ui.runtime import release_memory
from margin_gui.ui.state.challenge import running
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.tools import LastUsed, Tool, Tools
from margin_gui.ui.widgets.controls import finish_typing
from tests.ui import fresh_solve
from tests.ui.driver import CONTROL, LEFT, PLAIN, RIGHT, SHIFT, open_window
from tests.ui.memory import Reading, read_memory

Key = Qt.Key
ARROWS = [Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down]
KEYS = [getattr(Key, f"Key_{name}") for name in "1 1 2 2 3 4 5 6 7 0 C F G K N N P W Return Return Escape".split()]  # noqa: SIM905
KEYS += [*ARROWS, Key.Key_Delete, Key.Key_BracketLeft, Key.Key_Period, Key.Key_PageDown, Key.Key_PageUp, Key.Key_Plus]
NUMBERS = ["1", "0", "-2", "0.5", "0.1", "2", "3", "7", "20", "100", "2/3"]
ODD_TEXTS = ["1e-9", "1e12", "1e300", "inf", "nan", "x+y=5", "x=0", "", "<b>%s {0}", "$", "0.1, 1, 10", "a & b", "2-7"]
WORDS = [
    "A",
    "$x_1$",
    "$\\frac{1}{2}\\|w\\|^2$ = #",
    "$\\frac{$",
    "<i>&amp;",
    "long words " * 9,
    "[[margin]]",
    "[[",
    "",
]
TABLES = {
    "clear.csv": "height,weight,class\n1,2,no\n2,1,no\n5,6,yes\n6,5,yes\nNA,3,yes\n",
    "wide.csv": "a;b;c;w;kind\n"
    + "".join(f"{i % 7},5;{i * i % 11};{i};{i % 3};{'甲乙丙丁'[i % 4]}\n" for i in range(30)),
    "unlabelled.txt": "".join(f"{i} {i * i % 13}\n" for i in range(20)),
    "sparse.libsvm": "1 1:2 2:3\n-1 2:1\n1 1:4 3:1\n-1 1:-1\n",
    "damaged.margin": '{"format": "margin-scene", "version": 2, "points": [[1, 2',
}
SAMPLES = sorted(Path(__file__).parents[1].glob("*/version_*.margin*"))
NEVER = {"quit", "new-window"}  # these end or start a process
MOST_POINTS = 400  # a larger scene is cleared, so that the run is about variety and not about waiting
ROUND = 500  # actions
HANG = 180  # seconds
TO_REACH = {
    "tool": [tool.value for tool in Tool],
    "page": PAGES,
    "plot": PLOTS,
    "model": MODELS,
    "strategy": STRATEGIES,
    "lesson": TITLES,
    "compared": ["two classes", "many classes", "one machine", "no labels", *PLOTS],
}


class RandomUser:
    """It reads and writes files in `folder` alone."""

    def __init__(self, driver, seed, folder):
        self.driver, self.window, self.store, self.folder = driver, driver.window, driver.store, folder
        self.random = random.Random(seed)
        self.tally = defaultdict(Counter)
        self.trail = deque(maxlen=25)
        for name, text in TABLES.items():
            (folder / name).write_text(text, encoding="utf-8")
        self._files = [folder / name for name in TABLES] + [Path(shutil.copy(sample, folder)) for sample in SAMPLES]
        self.window.documents.start(None, NO_CHOICES, lambda document: document)  # so that recovery runs too
        self._weights = {
            self.click: 10,
            self.drag: 12,
            self.wheel: 2,
            self.press_key: 10,
            self.undo_or_redo: 4,
            self.pick_command: 11,
            self.pick_from_list: 2,
            self.work_control: 26,
            self.work_plot: 7,
            self.turn_page: 4,
            self.work_maths: 2.5,
            self.choose_model: 3,
            self.choose_plot: 3,
            self.choose_machine: 3,
            self.annotate: 3.5,
            self.step_on: 2,
            self.load_example: 1.5,
            self.paste: 0.3,
            self.resize: 0.3,
            self.check: 2,
        }

    def act(self):
        """One action. It does not wait for the workers, so that actions race with them."""
        dialog = self._dialog()
        if QApplication.activePopupWidget():
            action = self.work_popup
        elif dialog:
            action = self.pick_file if isinstance(dialog, QFileDialog) else self.work_dialog
        elif len(self.store.scene.points) > MOST_POINTS:
            action = self.clear
        elif self.store.is_writing and self._chance(0.7):
            action = self.write
        elif self.window.documents.drafting.draft and self._chance(0.3):
            action = self.edit_lesson
        else:
            action = self.random.choices([*self._weights], self._weights.values())[0]
        self.tally["action"][action.__name__] += 1
        self.trail.append(action.__name__)
        action()
        QApplication.processEvents()
        self.driver.flush()
        assert self.driver.surface.size() == self.window.canvas.size(), "the canvas has lost a resize"
        self._count_what_is_shown()

    # The canvas.

    def click(self):
        button, modifiers = self._any(LEFT, LEFT, RIGHT), self._any(*[PLAIN] * 4, SHIFT)
        surface, place = self.driver.surface, self._said(self._on_canvas())
        QTest.mouseClick(surface, button, modifiers, place)
        if self._chance(0.15):
            QTest.mouseDClick(surface, button, modifiers, place)
            QTest.mouseRelease(surface, button, modifiers, place)

    def drag(self, widget=None, start=None):
        start = self._said(start or (self._within(widget) if widget else self._on_canvas()))
        widget, button = widget or self.driver.surface, self._any(*[LEFT] * 5, RIGHT)
        QTest.mousePress(widget, button, self._any(*[PLAIN] * 5, SHIFT), start)
        for _ in range(3):
            start += QPoint(self.random.randint(-50, 50), self.random.randint(-50, 50))
            QTest.mouseMove(widget, start)
            QApplication.processEvents()
            if self._chance(0.03):
                self._any(self.press_key, self.undo_or_redo)()
            if not isValid(widget):  # a key has closed or rebuilt its page
                widget = self.window
        QTest.mouseRelease(widget, button, PLAIN, start)

    def wheel(self, widget=None):
        place = QPointF(self._within(widget) if widget else self._on_canvas())
        turn, phase = QPoint(0, 120 * self.random.randint(-3, 3)), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(place, place, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False)
        QApplication.sendEvent(widget or self.driver.surface, event)

    def press_key(self):
        self._send(self.window.canvas, self._any(*KEYS), self._any(*[PLAIN] * 6, SHIFT))

    def undo_or_redo(self):
        self._send(self.window.canvas, Key.Key_Z, self._any(CONTROL, CONTROL, CONTROL | SHIFT))

    def annotate(self):
        self._command(self._any("note", "note", "select"))  # which moves labels
        self._any(self.click, self.drag)()
        if not self.store.is_writing:
            self._command(CLASS_TOOLS[0])

    def write(self):
        self._type(self.window.canvas.notes.editor, self._any(*WORDS), self._any(*[Key.Key_Return] * 4, Key.Key_Escape))
        if not self.store.is_writing and self._chance(0.7):
            self._command(CLASS_TOOLS[0])

    def clear(self):
        self._command("clear")

    # Menus.

    def pick_command(self):
        """The twenty lessons are one choice, and so are the layers, or they would crowd out the other commands."""
        families = defaultdict(list)
        for id, action in self.window.menus.actions.items():
            if id not in NEVER and action.isEnabled():
                is_alike = id.removeprefix("lesson-") in TITLES or re.match(r"layer-|theme-|(class|challenge)-\d", id)
                families[id.split("-")[0] + "…" if is_alike else id].append(id)
        favoured = ["lesson…", "layer…", "export", "add-class", "lesson-leave", "challenge-leave"] * 3
        self._command(self._any(*families[self._any(*families, *filter(families.__contains__, favoured))]))

    def pick_from_list(self):
        """A menu that is filled as it opens, or that of a class's button."""
        menus, known = self.window.menus, set(self.window.menus.actions.values())
        if self._chance(0.3):
            button = menus.toolbar.widgetForAction(menus.actions[self._any(*CLASS_TOOLS[:2])])
            QApplication.sendEvent(
                button, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint(5, 5))
            )
            return
        lists = [menu for menu in menus.menu_bar.findChildren(QMenu) if menu.parent() is not menus.menu_bar]
        menu = self._any(*(menu for menu in lists if known.isdisjoint(menu.actions())))
        menu.popup(QPoint(50, 50))
        self._said(menu.title())

    def work_popup(self):
        popup = QApplication.activePopupWidget()
        for _ in range(self.random.randint(1, 5)):
            QTest.keyClick(popup, Key.Key_Down)
        QTest.keyClick(popup, self._any(Key.Key_Return, Key.Key_Return, Key.Key_Escape))

    def turn_page(self):
        self._command(f"page-{self._any(*PAGES, 'maths')}")

    def step_on(self):
        if playing(self.store):
            self._command("lesson-next")
            self.work_control(self.window.lesson_pane)
        elif running(self.store):
            self.work_control(self.window.challenge_bar)
        else:
            self._command("select-all")
            self._command(self._any("weight", "flip"))

    def load_example(self):
        """As the gallery does, which is slow to open."""
        self.store.load(EXAMPLES[self._said(self._any(*EXAMPLES))].scene(), "")

    def paste(self):
        QApplication.clipboard().setText(self._any(*TABLES.values()))
        self._command("paste")

    def resize(self):
        self.window.resize(*self._said((self.random.randint(800, 1500), self.random.randint(560, 900))))

    # Pages and dialogs.

    def choose_model(self):
        self._work(self.window.side.model.models)

    def choose_machine(self):
        chooser = self.window.side.model.machines
        self._work(self._any(chooser.strategy, chooser.machine, chooser.machine))

    def choose_plot(self):
        if self.store.page != "plots":
            self._command("page-plots")
        if page := self.window.side.pages.get("plots"):
            self._work(page.plots, page.plots.findData(self._any(*PLOTS, *["space", "validation"] * 2)))

    def edit_lesson(self):
        if not (editor := self.window.findChild(Editor)):
            return
        if not editor.steps.count():
            self._work(editor.capture)
        elif self._chance(0.2):
            self._work(editor.parts)
        else:
            self.work_control(editor.task if editor.task.isVisible() and self._chance(0.8) else editor)

    def work_maths(self):
        """Your α needs a few points and an SVM, which chance seldom brings together."""
        page = self.window.side.pages.get("maths")
        if self.store.page != "maths":
            self._command("page-maths")
        elif page.your_alpha.isVisible():
            self.work_control(page.your_alpha)
        elif page.tabs["alpha"].isVisible():
            self._work(page.tabs[self._any("dual", "alpha", "alpha")])
        elif self._chance(0.3):
            self.store.load(seven_points(), "")

    def work_plot(self):
        if not (views := [view for view in self.window.findChildren(PlotView) if view.isVisible()]):
            self.work_control(self.window.side)
            return
        view, page = self._any(*views), self.window.side.pages.get("plots")
        if page and page.judging.fold.isVisible() and self._chance(0.5):
            self._type(self._any(page.judging.folds, page.judging.fold), self._any("1", "2", "3"), Key.Key_Return)
            return
        spots = [handle.spot for handle in view.figure.handles] + [s[0] for s, _ in view.figure.dots if len(s)]
        start = self._pixel(view, spots) or self._within(view)
        self._any(
            lambda: self.drag(view.viewport(), start),
            lambda: QTest.mouseClick(view.viewport(), LEFT, PLAIN, self._said(start)),
            lambda: self._send(view, self._any(*ARROWS, Key.Key_N, Key.Key_Plus), self._any(PLAIN, SHIFT)),
            lambda: self.wheel(view.viewport()),
            self.check,
        )()

    def work_control(self, parent=None):
        kinds = (QAbstractButton, QSlider, QComboBox, QLineEdit, QPlainTextEdit, QAbstractItemView, QTabBar, FigureView)
        widgets = (parent or self.window.centralWidget()).findChildren(QWidget)
        controls = [w for w in widgets if w.isVisible() and w.isEnabled() and (isinstance(w, kinds) or _has_links(w))]
        controls = [w for w in controls if w not in self.window.side.tabs.values()] or controls
        others = [w for w in controls if not isinstance(w, QCheckBox)]  # the layers' boxes are many and alike
        if controls:
            self._work(self._any(*controls, *others * 2, *[w for w in others if isinstance(w, QTabBar)] * 5))

    def work_dialog(self):
        dialog = self._dialog()
        if self._chance(0.01 if hasattr(dialog, "preview") else 0.1):  # the export and the import have more to try
            dialog.reject()
        elif self._chance(0.1):  # for its preview, say
            self._pause(lambda: self.store.is_idle)
        elif hasattr(dialog, "panels") and self._chance(0.2):
            self._work(self._any(dialog.form.subject, dialog.form.format))
        elif hasattr(dialog, "panels") and self._chance(0.2):
            self._turn_tab(dialog.form.tabs.tabBar(), dialog.form.tabs.indexOf(dialog.panels))
            self._work(self._any(dialog.panels.across.name, dialog.panels.down.name))
        else:
            self.work_control(dialog)

    def pick_file(self):
        dialog = self._dialog()
        if self._chance(0.2):
            dialog.reject()
            return
        is_saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        written = sorted(path for path in self.folder.glob("saved*") if path.is_file())
        path = self.folder / self._any("saved", "saved 2") if is_saving else self._any(*self._files * 2, *written)
        entry = dialog.findChild(QLineEdit, "fileNameEdit")
        entry.setText(str(self._said(path)))
        QTest.keyClick(entry, Key.Key_Return)
        self._pause(lambda: not self.store.worker("files").job)

    def check(self):
        self.tally["compared"].update(fresh_solve.compare(self.driver))

    def rest(self):
        """Goes back to the first screen and pauses, so that readings of memory compare. The undo history stays."""
        store, window = self.store, self.window
        for worker in store.workers.values():
            worker.stop()
        while shown := QApplication.activePopupWidget() or self._dialog():
            shown.close()
            self.driver.flush()
        window.appearance.present(False)
        window.appearance.show_controls(True)
        window.resize(1280, 720)
        store.give_back()
        store.load(seven_points(), "")
        store.open_page(None)
        store.set_view(hidden=View().hidden, camera=View().camera)
        store.tools, store.last_used = Tools(), LastUsed()
        store.use_panel(PanelSettings())
        finish_typing()  # as every way of closing the editor does
        window.documents.drafting.set(None)
        QApplication.clipboard().clear()  # it may or may not hold a picture
        self.driver.command("theme-light")
        self.driver.command("language-en")

    def _work(self, control, index=None):
        if not (control.isVisible() and control.isEnabled()):
            return
        self._said(f"{type(control).__name__} “{control.accessibleName() or control.property('text') or ''}”"[:60])
        if isinstance(control, QAbstractButton):
            QTest.mouseClick(control, LEFT, PLAIN, QPoint(min(8, control.width() // 2), control.height() // 2))
        elif isinstance(control, QTabBar):
            self._turn_tab(control, self.random.randrange(control.count()))
        elif isinstance(control, QComboBox):
            control.showPopup()
            index = self.random.randrange(control.count() or 1) if index is None else index
            control.view().setCurrentIndex(control.model().index(index, 0))
            self._said(control.view().currentIndex().data())
            QTest.keyClick(control.view(), Key.Key_Return)
        elif isinstance(control, QLineEdit):
            self._type(control, self._any(*NUMBERS * 3, *ODD_TEXTS), self._any(Key.Key_Return, *[Key.Key_Tab] * 2))
        elif isinstance(control, QPlainTextEdit):
            self._type(control, self._any(*WORDS), Key.Key_Return)
        elif isinstance(control, QAbstractItemView):
            QTest.mouseClick(control.viewport(), LEFT, PLAIN, self._within(control.viewport()))
            QTest.keyClick(control, self._said(self._any(Key.Key_Down, Key.Key_F2, Key.Key_5, Key.Key_Delete)))
        elif isinstance(control, QLabel):
            control.linkActivated.emit(self._said(self._any(*re.findall(r"href=['\"](.*?)['\"]", control.text()))))
        else:
            self.drag(control.viewport() if isinstance(control, FigureView) else control)

    def _turn_tab(self, bar, index):
        QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(self._said(index)).center())

    def _count_what_is_shown(self):
        store, scene, dialog, run = self.store, self.store.scene, self._dialog(), playing(self.store)
        is_many = scene.points.has_many_classes
        shown = {
            "tool": store.tools.tool.value,
            "page": self.window.side.open_page,
            "plot": store.page == "plots" and store.panel.plot,
            "model": scene.choice.name,
            "strategy": is_many and strategy(scene.choice),
            "lesson": run and run.lesson.id,
            "dialog": dialog and type(dialog).__name__,
        }
        states = {
            "notes": scene.notes,
            "arrows": any(note.arrow or note.to for note in scene.notes),
            "changed labels": scene.labels,
            "named classes": any(scene.names.classes),
            "machine": store.stage.machine,
            "weights": scene.points.point_weights is not None,
            "class weights": scene.points.class_weight,
            "threshold": scene.threshold,
            "fold": store.stage.fold,
            "swapped": store.is_swapped,
            "your α": scene.alpha,
            "pins": scene.pins,
            "training": store.stage.playback,
            "lesson editor": self.window.documents.drafting.draft,
            "presenting": self.window.appearance.presenting,
            "challenge": running(store),
            "panels": hasattr(dialog, "panels") and dialog.panels.is_used,
        }
        for kind, name in shown.items():
            self.tally[kind].update([name] if name else [])
        self.tally["state"].update({name: int(bool(state)) for name, state in states.items()})

    def _command(self, id):
        self.window.menus.actions[self._said(id)].trigger()

    def _send(self, widget, key, modifiers):
        self.window.activateWindow()
        widget.setFocus()
        QTest.keyClick(widget, *self._said((key, modifiers)))

    def _type(self, entry, text, ending):
        entry.setFocus()
        entry.selectAll()
        QTest.keyClicks(entry, self._said(text))
        QTest.keyClick(entry, ending)

    def _pause(self, is_over, seconds=0.5):
        end = time.monotonic() + seconds
        self.driver.wait_until(lambda: is_over() or time.monotonic() > end)

    def _said(self, detail):
        """Adds it to the account of this action."""
        self.trail.append(f"{self.trail.pop() if self.trail else ''} {detail}".replace("PySide6.QtCore.", ""))
        return detail

    def _any(self, *choices):
        return self.random.choice(choices)

    def _chance(self, share):
        return self.random.random() < share

    def _dialog(self):
        dialogs = self.window.findChildren(QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return QApplication.activeModalWidget() or next(filter(QDialog.isVisible, dialogs), None)

    def _within(self, widget):
        return QPoint(
            self.random.randint(1, max(widget.width() - 1, 1)), self.random.randint(1, max(widget.height() - 1, 1))
        )

    def _on_canvas(self):
        """Often on a point, a handle, the line, a note or a label, which pure chance would seldom hit."""
        viewport, X, canvas = self.store.viewport, self.store.scene.points.X, self.window.canvas
        spots = handle_spots(self.store.stage, viewport)
        spots += [tuple(np.mean(spots, axis=0))] if spots else []
        spots += [viewport.spot(X[self.random.randrange(len(X))]) for _ in range(3 if len(X) else 0)]
        for kind in (int, str):
            if grips := [grip for grip in canvas.notes.grips if isinstance(grip.owner, kind)]:
                grip = self._any(*grips)
                spots += [grip.rect.centre, self._any(grip.rect.centre, *(grip.arrow or ()))]
        return self._pixel(canvas, spots) or self._within(self.driver.surface)

    def _pixel(self, view, spots):
        width, height = view.figure_size
        spots = [(x, y) for x, y in spots if 0 < x < width and 0 < y < height]
        if spots and self._chance(0.6):
            return QPoint(*(round(part * view.zoom) for part in self._any(*spots)))
        return None


def _has_links(widget):
    return isinstance(widget, QLabel) and "<a " in widget.text()


def slopes(numbers, readings):
    """Of the least-squares line through the readings, for each 10,000 actions."""
    change = Reading(*np.polyfit(numbers, readings, 1)[0] * 10_000)
    return f"{change.resident:+.2f} MB resident, {change.live:+.2f} MB live, {change.blocks:+,.0f} Python blocks"


def print_tally(tally):
    for kind, counts in tally.items():
        counts = {**dict.fromkeys(TO_REACH.get(kind, ()), 0), **counts}
        print(f"{kind}:", ", ".join(f"{name} {count:,}" for name, count in counts.items() if count))
        if missed := [name for name, count in counts.items() if not count]:
            print("  never:", ", ".join(missed))


def keep_evidence(user):
    folder = Path(tempfile.mkdtemp(prefix="random-user-"))
    (folder / "scene.margin").write_bytes(encode_document(user.store.document))
    user.window.grab().save(str(folder / "window.png"))
    print("After:", *user.trail, sep="\n  ")
    print(f"The scene and a picture of the window are in {folder}")


def play_round(user, seed, first, count, failures):
    """Ends at the first failure. Gives the time of the slowest action."""
    user.random.seed(f"{seed} {first}")
    random.seed(f"{seed} {first}")  # for the challenge's puzzles
    known, slowest = len(failures), 0.0
    for number in range(count):
        faulthandler.dump_traceback_later(HANG, exit=True)
        started = time.monotonic()
        try:
            user.act()
        except Exception:
            sys.excepthook(*sys.exc_info())
        slowest = max(slowest, time.monotonic() - started)
        if len(failures) > known:
            keep_evidence(user)
            print(f"Again: python -m tests.ui.random_user {number + 1} {seed} {first}", flush=True)
            break
    return slowest


def main(count=100_000, seed=0, first=0):
    failures, readings = [], {}
    sys.excepthook = lambda *details: (failures.append(details[1]), sys.__excepthook__(*details))
    warnings.simplefilter("error", RuntimeWarning)
    faulthandler.enable()
    qInstallMessageHandler(lambda _, __, text: text.startswith("This plugin") or print("Qt:", text))
    folder = tempfile.TemporaryDirectory()
    user, began, slowest = RandomUser(open_window(), seed, Path(folder.name)), time.monotonic(), 0.0
    starts = range(0, count, ROUND)
    try:
        for rounds, start in enumerate(starts, 1):
            size = min(ROUND, count - start)
            slowest = max(slowest, play_round(user, seed, first + start, size, failures))
            at_work = read_memory().resident
            user.rest()
            if rounds % max(len(starts) // 10, 1) == 0:
                user.driver.wait_until(lambda: not any(worker.isRunning() for worker in user.store.workers.values()))
                release_memory()  # as the window does by itself every ten seconds
                reading = readings[start + size] = read_memory()
                progress = f"{start + size:,} actions, {time.monotonic() - began:.0f} s, slowest {slowest:.1f} s"
                print(f"{progress}. At work {at_work:.0f} MB. At rest {reading}", flush=True)
    finally:
        user.store.close()
        user.window.documents.finish()
        folder.cleanup()
    for skipped in (0, len(readings) // 2 - 1) if len(readings) > 3 else ():
        numbers, later = zip(*[*readings.items()][skipped:], strict=True)
        print(f"For each 10,000 actions from {numbers[0]:,} on: {slopes(numbers, later)}")
    print_tally(user.tally)
    print(f"{user.tally['action'].total():,} actions, {len(failures)} failures")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
