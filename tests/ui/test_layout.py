"""The two regions, the room that they leave for the picture, and what presenting does to them."""

from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from margin_gui.core.scene import ModelChoice
from margin_gui.lessons.course import NUMBERED_TITLES
from margin_gui.ui.pages.side_column import PAGES
from margin_gui.ui.state.lesson_run import playing
from tests.ui.driver import LEFT

Key = Qt.Key
SIZES = [(1024, 768), (1280, 720), (1366, 768), (1920, 1080)]
CLICKER = (Key.Key_PageDown, Key.Key_PageUp, Key.Key_Right, Key.Key_Left, Key.Key_Down, Key.Key_Up)


def use_screen(user, size, presented):
    user.present(*size) if presented else user.window.resize(*size)
    user.settle()


def picture_share(user):
    """The shorter side of the plane, or of the box around a plot's charts, as a share of the window's height."""
    picture = user.window.picture
    if picture is user.window.canvas:
        sides = user.store.viewport.area.width, user.store.viewport.area.height
    elif user.store.panel.plot == "softmax":  # the table under its chart is part of it
        sides = picture.figure_size
    else:
        left, top, right, bottom = zip(
            *(layer.clip for layer in picture.draw(*picture.figure_size).layers if layer.clip), strict=True
        )
        sides = max(right) - min(left), max(bottom) - min(top)
    return min(sides) * picture.zoom / user.window.height()


def use_model(user, name, **options):
    user.load(replace(user.scene, choice=ModelChoice(name, options)))


def control(user, name):
    return next(each for parameter, each in user.window.side.model.controls.items() if parameter.name == name)


def press(user, key):
    QTest.keyClick(QApplication.focusWidget(), key)
    user.settle()


@pytest.mark.parametrize("size", [(920, 700), (1900, 1000)])
def test_the_picture_fills_the_canvas_when_the_window_is_resized_as_the_model_changes(user, size):
    user.command("page-maths")
    models = user.window.side.model.models
    QTest.keyClick(models, Key.Key_End)
    assert user.scene.choice.name == "svr"
    use_screen(user, size, presented=False)
    assert user.surface.size() == user.window.canvas.size()


@pytest.mark.parametrize("presented", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_the_plane_stays_large_beside_every_page(user, size, presented):
    use_model(user, "kernel", kernel="poly")
    use_screen(user, size, presented)
    user.window.appearance.show_controls(True)
    side = user.window.side
    for page in PAGES:
        user.store.open_page(page)
        user.settle()
        assert user.window.size().toTuple() == size
        assert user.window.canvas.height() == user.window.centralWidget().height()
        assert picture_share(user) >= 0.6, page
        assert side.height() - side.pages[page].mapTo(side, QPoint()).y() >= 0.5 * size[1], page


@pytest.mark.parametrize("lesson", NUMBERED_TITLES)
def test_the_picture_stays_large_in_every_step(user, lesson):
    user.command(f"lesson-{lesson}")
    run = playing(user.store)
    for presented, size in product((False, True), SIZES):
        use_screen(user, size, presented)
        for index in range(len(run.lesson.steps)):
            run.turn(index - run.index)
            user.settle() if user.store.panel.swapped else QApplication.processEvents()
            assert user.window.size().toTuple() == size
            assert picture_share(user) >= 0.6, (index, size, presented)


def test_points_in_sight_stay_in_sight_when_the_column_widens(user):
    user.store.set_view(bounds=replace(user.stage.view.bounds, left=4.5, right=6))
    narrow = user.window.side.width()

    def in_sight():
        return user.store.viewport.area.covers(user.store.viewport.spots(user.scene.points.X))

    assert in_sight().all()
    user.push(user.window.side.tabs["maths"])
    assert user.window.side.width() > narrow + 100 and in_sight().all()


def test_a_plot_changes_places_with_the_canvas_which_stays_live(user):
    window = user.window
    user.command("page-plots")
    plot = window.side.pages["plots"].view
    large, small = window.canvas.size(), plot.size()
    user.store.set_panel(swapped=True)
    user.settle()
    assert (plot.size(), window.canvas.size()) == (large, small)
    assert picture_share(user) >= 0.6
    user.drag((5, 2), (5, 3))
    assert user.scene.points.X[4] == pytest.approx([5, 3], abs=0.05)
    user.command("language-zh")
    assert window.picture is window.side.pages["plots"].view
    user.command("language-en")
    user.command("page-points")
    assert window.canvas.isVisible() and window.canvas.size() == large


def test_a_student_reaches_the_model_and_the_pages_from_a_lesson(user):
    side = user.window.side
    user.command("lesson-hyperplane")
    assert side.isAncestorOf(user.window.lesson_pane) and not side.model.isVisible()
    user.push(side.tabs["line"])
    assert side.model.models.isVisible() and side.your_line.isVisible() and user.window.lesson_pane.isVisible()
    user.push(side.tabs["points"])
    assert side.pages["points"].isVisible()
    user.command("lesson-leave")
    assert user.store.page is None and side.model.isVisible() and side.tabs["line"].isChecked()


def test_hiding_the_controls_leaves_a_lesson_or_a_page_in_sight(user):
    user.command("controls")
    assert not user.window.side.isVisible() and user.stage.key_numbers
    user.command("page-maths")
    assert user.window.side.pages["maths"].isVisible() and not user.stage.key_numbers
    user.command("lesson-hyperplane")
    assert user.window.lesson_pane.isVisible()


def test_a_hidden_optimum_keeps_its_numbers_to_itself(user):
    model = user.window.side.model
    user.type(user.window.side.your_line.equation, "4x+7y=28")
    assert model.numbers.isVisible()
    user.command("layer-optimum")
    assert model.equation.text() == "Hidden for now" and not model.numbers.isVisible()


def test_a_page_is_headed_by_the_equation_of_the_line_that_it_explains(user):
    model = user.window.side.model
    user.type(user.window.side.your_line.equation, "4x+7y=28")
    assert model.equation.isVisible() and not model.your_equation.isVisible()
    user.command("page-maths")
    assert model.your_equation.isVisible() and not model.equation.isVisible()
    assert model.your_equation.text() == "4x₁ + 7x₂ − 28 = 0"


def test_presenting_enlarges_the_controls_and_gives_them_back(user):
    def measures(name):
        entry = control(user, name).row.entry
        return entry.font().pixelSize(), entry.width(), control(user, name).row.slider.minimumHeight()

    use_model(user, "soft")
    usual = measures("C")
    user.present(1920, 1080)
    use_model(user, "kernel")  # so that γ's controls are made while presenting
    for name in ("C", "gamma"):
        assert control(user, name).isVisible()
        assert measures(name) == pytest.approx([1.8 * length for length in usual], abs=1)
    user.window.appearance.present(False)
    user.settle()
    assert measures("C") == measures("gamma") == usual


def test_c_never_lands_in_a_box(user):
    use_model(user, "soft")
    user.command("present")
    entry = control(user, "C").row.entry
    user.type(entry, "0.693")
    press(user, Key.Key_C)
    assert entry.text() == "0.693" and user.window.appearance.shows_controls


def test_a_clicker_goes_through_a_lesson_and_on_to_the_next(user):
    first, second = list(NUMBERED_TITLES)[:2]
    user.command(f"lesson-{first}")
    user.command("present")
    run = playing(user.store)
    for key, index in zip(CLICKER, (1, 0, 1, 0, 1, 0), strict=True):
        press(user, key)
        assert run.index == index
    for _ in run.lesson.steps:
        press(user, Key.Key_Right)
    assert (playing(user.store).lesson.id, playing(user.store).index) == (second, 0)


def test_a_clicker_edits_nothing_whatever_has_the_focus(user):
    use_model(user, "soft")
    user.command("present")
    user.click((5, 2))
    scene, row = user.scene, control(user, "C").row
    for focused in (user.window.canvas, user.window.side.model.models, row.slider, row.entry):
        focused.setFocus()
        for key in (*CLICKER, Key.Key_Period, Key.Key_Period, Key.Key_B, Key.Key_B):
            press(user, key)
            assert user.scene is scene and row.entry.text() == "1"
    user.type(row.entry, "2.5")
    assert user.scene.choice.options["C"] == 2.5


@pytest.mark.parametrize("key", [Key.Key_B, Key.Key_Period])
def test_the_screen_stays_blank_until_a_key_or_a_click(user, key):
    def is_black():
        return user.window.grab().toImage().pixelColor(20, 20).name() == "#000000"

    user.command("present")
    scene = user.scene
    press(user, key)
    assert is_black()
    press(user, Key.Key_Escape)
    assert not is_black() and user.window.appearance.presenting
    press(user, key)
    QTest.mouseClick(user.window.childAt(QPoint(200, 200)), LEFT)
    assert not is_black() and user.scene is scene


def test_leaving_full_screen_through_the_system_ends_presenting(user):
    user.command("present")
    user.window.showNormal()
    user.settle()
    assert not user.window.appearance.presenting
    assert user.window.menuBar().isVisible() and user.window.canvas.zoom == 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "opened", ["examples", "generate", "names", "export", "gestures", "about", "challenge-code", "import"]
)
def test_no_dialog_is_larger_than_a_small_screen(user, monkeypatch, tmp_path, opened, language):
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: QSize(1024, 600))
    user.command(f"language-{language}")
    if opened == "import":
        (table := tmp_path / "table.csv").write_text("a,b,c,d,kind\n1,2,3,4,x\n2,3,4,5,y\n3,1,2,2,z\n")
        user.window.documents.loading.open(table)
        user.settle()
    else:
        user.command(opened)
    (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
    assert dialog.width() <= 1024 and dialog.height() <= 600 - 40  # the rest is for its frame
    dialog.reject()


def test_the_toolbar_shows_every_command_on_a_small_screen(user):
    use_screen(user, (1024, 768), presented=False)
    user.command("spray")
    menus = user.window.menus
    assert menus.toolbar.widgetForAction(menus.actions["export"]).isVisible()
