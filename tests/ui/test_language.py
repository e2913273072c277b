import re

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QDialog,
    QGroupBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from margin_gui.core import i18n
from margin_gui.figures.marks.primitives import Text
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.models.registry import MODELS
from margin_gui.ui import app
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.pages.side_column import PAGES
from tests.ui.dialogs import come_back, drop, shown
from tests.ui.driver import CONTROL

# Keys, formats, maths, encodings and people keep their names in Chinese.
NAMES = """Margin English Language Ctrl Alt Shift Enter Esc Del Delete Backspace Page Up Down PgUp PgDown
    PNG SVG PDF GIF CSV LIBSVM LaTeX scikit learn dpi SMO KKT RBF Sigmoid Softmax softmax tanh log logit cos min max
    ROC AUC coef UTF GBK Big JIS EUC Windows Mac Roman Edgar Anderson Fisher Kristen Gorman Palmer Station LTER
    Allison Horst Alison Hill The Company GNU LGPL PySide pyqtgraph Python NumPy SciPy ContourPy threadpoolctl python
    calamine charset normalizer msgspec Pillow PyPNG ziamath ziafont latex mathml STIX Two Math DejaVu Sans"""


def own_texts(widget):
    yield from (widget.windowTitle(), widget.toolTip(), widget.accessibleName(), widget.accessibleDescription())
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    if isinstance(widget, QGroupBox):
        yield widget.title()
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        yield widget.placeholderText()
    if isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    if isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    if isinstance(widget, QHeaderView):
        yield from (widget.model().headerData(at, widget.orientation()) for at in range(widget.count()))
    if isinstance(widget, QAbstractItemView):
        model = widget.model()
        columns = model.columnCount() if hasattr(widget, "horizontalHeader") else 1
        yield from (model.index(row, column).data() for row in range(model.rowCount()) for column in range(columns))
    if isinstance(widget, FigureView):
        layers = widget.draw(*widget.figure_size).layers
        yield from (mark.text for layer in layers for mark in layer.marks if isinstance(mark, Text))


def english(user):
    """The words of three Latin letters or more in the menus, the visible widgets and their figures."""
    texts = [text for each in user.window.findChildren(QWidget) if each.isVisible() for text in own_texts(each)]
    menus = user.window.menuBar().findChildren(QMenu)
    texts += [user.window.windowTitle(), *(menu.title() for menu in menus)]
    texts += [action.text() for menu in menus for action in menu.actions()]
    plain = " ".join(QTextDocumentFragment.fromHtml(str(text)).toPlainText() for text in texts if text)
    return set(re.findall("[A-Za-z]{3,}", re.sub(r"\[\[\w+\]\]", "", plain))) - set(NAMES.split())


@pytest.mark.parametrize("page", PAGES)
def test_a_switch_keeps_the_page_the_scene_and_undo(user, page):
    user.click((1, 4))
    user.click((4, 1))
    user.store.open_page(page)
    user.settle()
    scene, words = user.scene, english(user)
    assert {"File", "Gap", "Model"} <= words
    user.command("language-zh")
    assert english(user) == set()
    assert (user.scene, user.window.side.open_page) == (scene, page)
    user.command("language-en")
    assert english(user) == words
    user.command("language-zh")
    user.key(Qt.Key.Key_Z, CONTROL)
    assert len(user.scene.points) == 7


@pytest.mark.parametrize("model", MODELS)
def test_each_model_is_explained_in_chinese(user, model):
    user.choose(next(box for box in user.window.side.findChildren(QComboBox) if box.findData(model) >= 0), model)
    user.click((4, 1))
    user.command("language-zh")
    for page in PAGES:
        user.command(f"page-{page}")
        assert english(user) == set(), page


@pytest.mark.parametrize(("page", "setting", "choices"), [("plots", "plot", PLOTS), ("compare", "plot", ["output"])])
def test_what_was_worked_out_in_english_is_shown_in_chinese(user, page, setting, choices):
    user.choose(user.window.side.findChildren(QComboBox)[0], "logistic")
    user.command(f"page-{page}")
    for choice in choices:
        user.command("language-en")
        user.store.set_panel(**{setting: choice})
        user.settle()
        user.command("language-zh")
        assert english(user) == set(), choice


@pytest.mark.parametrize("command", ["examples", "generate", "names", "export", "challenge-code", "gestures", "about"])
def test_a_dialog_outlasts_a_switch_and_opens_again_in_chinese(user, command):
    scene = user.scene
    user.command(command)
    user.command("language-zh")
    (dialog,) = shown(user, QDialog)
    dialog.reject()
    come_back(user)
    user.command(command)
    (dialog,) = shown(user, QDialog)
    assert english(user) == set()
    dialog.reject()
    come_back(user)
    assert user.scene is scene


@pytest.mark.parametrize("command", ["open", "save-as"])
def test_qts_own_file_dialog_is_in_chinese(user, command):
    user.command("language-zh")
    user.command(command)
    (dialog,) = shown(user, QDialog)
    labels = [label.text() for label in dialog.findChildren(QLabel)]
    assert len(labels) >= 3 and not re.search("[a-z]", "".join(labels))
    dialog.reject()


def test_importing_asks_in_chinese(user, tmp_path):
    user.command("language-zh")
    (path := tmp_path / "花").write_text("甲,乙,丙,种类\n1,2,3,兰\n2,1,4,兰\n5,6,5,菊\n6,5,6,梅\n", encoding="utf-8")
    drop(user, path)
    user.settle()
    assert shown(user, QDialog)
    assert english(user) == set()


@pytest.mark.parametrize("command", ["challenge-1", "lesson-new"])
def test_a_challenge_and_the_lesson_editor_follow_a_switch(user, command):
    user.command(command)
    user.command("language-zh")
    challenge = user.store.activity
    assert english(user) <= set(re.findall("[A-Z]+", str(challenge.code) if challenge else ""))


def test_start_up_takes_the_flag_then_the_last_choice_then_the_system(user, monkeypatch):
    class Started(Exception):
        pass

    def language_at_start(flag=None):
        with pytest.raises(Started):
            app.run_window(None, None, stop, flag)
        return i18n.language()

    def stop(document):
        raise Started

    monkeypatch.setattr(app, "check_qt", lambda needs_display: None)
    monkeypatch.setattr("margin_gui.ui.runtime.Runtime", lambda application: None)
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("zh_CN"))
    assert language_at_start() == "zh"
    user.command("language-en")
    assert language_at_start() == "en"
    assert language_at_start("zh") == "zh"
