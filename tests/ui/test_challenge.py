from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QListWidget

import margin_gui
from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import Document
from margin_gui.figures.marks.primitives import Text
from margin_gui.lessons.puzzles import Code
from margin_gui.ui.dialogs.forms import CodeDialog
from margin_gui.ui.dialogs.gallery import Gallery
from margin_gui.ui.pages.points.points_page import PointsPanel
from margin_gui.ui.pages.side_column import PAGES
from margin_gui.ui.state.challenge import running
from margin_gui.ui.state.lesson_run import playing

CODE = Code(2, 5000)


def bar_of(user):
    return user.window.challenge_bar


@pytest.fixture
def bar(user):
    assert not bar_of(user).isVisible()
    user.command("challenge-code")
    user.type(user.window.findChild(CodeDialog).entry, str(CODE).lower())
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)
    return bar_of(user)


def best_fit(user):
    return margin_gui.fit(user.scene.points.X, user.scene.points.y)


def to_round_two(user, bar):
    user.push(bar.action)
    user.push(bar.action)


def test_a_mistyped_code_is_explained_in_place(user):
    user.command("challenge-code")
    form = user.window.findChild(CodeDialog)
    user.type(form.entry, "3" + str(CODE)[1:])
    assert "typing mistake" in form.trouble.text()
    assert not user.store.is_borrowed


def test_the_score_is_the_share_of_the_best_margin_at_the_reveal(user, bar):
    best = best_fit(user).line
    user.type(
        user.window.side.your_line.equation,
        f"{best.w1:.9f}x + {best.w2:.9f}y = {0.25 - best.b:.9f}".replace("+ -", "- "),
    )
    user.push(bar.action)
    assert bar.headline.text() == "75% of the best margin"
    assert user.stage.best is not None
    user.type(user.window.side.your_line.equation, "x = 1")
    assert bar.headline.text() == "75% of the best margin"


def test_only_your_line_can_be_edited(user, bar):
    before = user.scene
    point = before.points.X[0]
    user.click((0.05, 8.3))
    user.drag(point, point + 1)
    for command in ("select-all", "flip", "delete", "clear"):
        user.command(command)
    user.store.replace_scene(Document(replace(before, points=before.points.take([0, 1]))))
    user.settle()
    assert user.scene == before
    assert not (user.store.history.past or user.store.history.future)
    assert "stay as they are" in user.window.banners.message.detail.text()
    assert not user.window.side.model.models.isVisible()

    user.key(Qt.Key.Key_BracketLeft)
    assert user.scene.line != before.line
    user.push(user.window.side.your_line.remove)
    user.push(bar.action)
    assert (user.scene.line, user.stage.concealed) == (before.line, True)


@pytest.mark.parametrize("x1", ["1", "900"])
def test_a_typed_point_is_taken_back(user, bar, x1):
    before = user.store.document
    user.command("page-points")
    panel = user.window.findChild(PointsPanel)
    user.type(panel.x1, x1)
    user.type(panel.x2, "1")
    assert (user.store.document, len(user.stage.selection)) == (before, 0)


def test_round_two_is_on_new_points_and_is_picked_by_mouse_or_keys(user, bar):
    first = user.scene.points
    to_round_two(user, bar)
    assert user.scene.points.X.tolist() != first.X.tolist()
    assert user.stage.focus is None
    assert not bar.action.isEnabled()
    support = set(best_fit(user).support.tolist())
    other = min(set(range(len(first))) - support)
    for row in (*support, other, other):
        user.click(user.scene.points.X[row])
    assert running(user.store).picks == support
    for _ in range(other + 1):
        user.key(Qt.Key.Key_N)
    user.key(Qt.Key.Key_Space)
    user.push(bar.action)
    assert bar.headline.text() == f"{len(support)} of {len(support)} found, with 1 wrong pick"
    user.click(user.scene.points.X[other])
    assert running(user.store).picks == support | {other}
    user.push(bar.action)
    assert (running(user.store).code, user.stage.concealed) == (Code(3, 5000), True)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("round", [1, 2])
def test_no_pixel_depends_on_the_optimum_while_it_is_concealed(user, bar, page, round):
    """The solver's answer is swapped for a false one, and the window must look just the same."""
    if round == 2:
        to_round_two(user, bar)
    user.key(Qt.Key.Key_N)
    user.push(user.window.side.tabs[page])
    panel, solving = user.window.side.pages[page], user.store.solving
    true = solving.answer
    false_fit = replace(true.fit, classifier=Line(1, -3, 2), f=-true.fit.f, alpha=true.fit.alpha[::-1], objective=9.0)

    def looks():
        pictures = []
        for answer in (true, replace(true, fits=(false_fit,))):
            solving.answer = answer
            user.store.show()
            user.settle()
            pictures.append(user.window.centralWidget().grab().toImage())
        return pictures

    for view in views_of(user, panel):
        with_true, with_false = looks()
        assert with_true == with_false, view
    user.store.show(concealed=False)
    with_true, with_false = looks()
    assert with_true != with_false


def views_of(user, panel):
    """Walks through the page's own tabs and lists."""
    yield "first"
    for tab in panel.findChildren(QAbstractButton):
        if tab.isCheckable() and tab.isVisible() and tab.isEnabled():
            user.push(tab)
            yield tab.text()
    for box in panel.findChildren(QComboBox):
        for _ in range(box.count() - 1 if box.isVisible() and box.isEnabled() else 0):
            QTest.keyClick(box, Qt.Key.Key_Down)
            yield box.currentText()
    for entries in panel.findChildren(QListWidget):
        for _ in range(entries.count() - 1):
            QTest.keyClick(entries, Qt.Key.Key_Down)
            yield entries.currentItem().text()


@pytest.mark.parametrize("plot", ["angle", "landscape", "curves"])
def test_plots_that_would_find_the_optimum_by_themselves_stay_empty(user, bar, plot):
    user.store.set_panel(plot=plot)
    user.push(user.window.side.tabs["plots"])
    figure = user.window.side.pages["plots"].view.draw(700, 240)
    assert {type(mark) for layer in figure.layers for mark in layer.marks} == {Text}


def test_nothing_trains_or_sweeps(user, bar):
    user.push(user.window.side.tabs["training"])
    buttons = user.window.side.pages["training"].findChildren(QAbstractButton)
    assert buttons
    assert not any(button.isVisible() and button.isEnabled() for button in buttons)
    user.push(user.window.side.tabs["plots"])
    page = user.window.side.pages["plots"]
    for plot in ("sweep", "validation"):
        user.store.set_panel(plot=plot, fold=1)
        user.settle()
        assert (user.stage.study, user.stage.fold, page.view.remedy.isVisible()) == (None, None, False)
        assert {type(mark) for layer in page.view.figure.layers for mark in layer.marks} == {Text}
        assert not any(button.isVisible() for button in page.judging.findChildren(QAbstractButton))
    user.choose(page.plots, "roc")  # of your own line
    assert not (page.view.figure.handles or page.judging.threshold.isVisible())


def test_leaving_gives_back_your_work_and_its_undo(user):
    user.click((1, 4))
    own = user.scene
    user.command("challenge-3")
    user.push(bar_of(user).leave)
    assert user.scene is own
    assert not (user.stage.concealed or bar_of(user).isVisible())
    assert user.window.side.model.models.isVisible()
    user.command("undo")
    assert len(user.scene.points) == 7


def test_an_example_ends_it(user, bar):
    user.command("examples")
    user.push(user.window.findChild(Gallery).cards["xor"])
    assert not (bar.isVisible() or user.store.is_borrowed or user.stage.concealed)
    assert user.scene.choice.name == "kernel"


def test_it_outlives_a_change_of_language_and_works_while_presenting(user, bar):
    to_round_two(user, bar)
    user.window.appearance.use_language("en")
    user.command("present")
    user.click(user.scene.points.X[0])
    assert running(user.store).picks == {0}
    user.push(bar_of(user).action)
    assert not user.stage.concealed


def test_a_lesson_and_a_challenge_end_one_another(user):
    own = user.scene
    lesson = next(id for id in user.window.menus.actions if id.startswith("lesson-"))
    user.command("challenge-1")
    user.command(lesson)
    assert playing(user.store)
    assert not (bar_of(user).isVisible() or user.stage.concealed)
    user.command("challenge-1")
    assert user.stage.concealed
    assert not playing(user.store)
    user.command("challenge-leave")
    assert user.scene is own


def test_the_line_page_needs_no_scrolling_after_the_reveal(user, bar):
    user.window.resize(1280, 720)
    user.push(bar.action)
    assert user.stage.best and not user.window.side.pages["line"].verticalScrollBar().maximum()
