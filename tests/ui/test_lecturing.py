"""What a lecturer meets: the menu of lessons, the room under a lesson, copies of the picture, a small projector."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from margin_gui.cli import main
from margin_gui.core.scene import ModelChoice
from margin_gui.figures.marks.primitives import Rect, Text
from margin_gui.figures.plots.confusion import Matrix, matrices_marks
from margin_gui.lessons.course import NUMBERED_TITLES
from margin_gui.ui.actions.menus import CLASS_TOOLS
from margin_gui.ui.state.lesson_run import playing
from margin_gui.ui.state.tools import Tool


def open_step(user, lesson, number):
    user.command(f"lesson-{lesson}")
    playing(user.store).turn(number - 1)
    user.settle()


def test_the_course_is_listed_in_short_parts(user):
    menus = user.window.menus
    course = [menus.actions[f"lesson-{id}"] for id in NUMBERED_TITLES]
    parts = [menu for menu in menus.menu_bar.findChildren(QMenu) if set(menu.actions()) & set(course)]
    assert [action for part in parts for action in part.actions()] == course
    assert [part.title().split()[-1] for part in parts] == ["(1–8)", "(9–14)", "(15–17)", "(18–20)"]


def test_a_step_leaves_the_room_under_it_to_the_small_picture_and_can_swap_it(user):
    user.window.resize(1024, 768)
    open_step(user, "probability", 3)
    window = user.window
    page = window.side.pages["plots"]
    assert window.picture is page.view and not page.plots.isVisible()
    assert window.canvas.height() >= 250
    user.push(window.lesson_pane.player.swap)
    assert window.picture is window.canvas


def test_a_step_without_a_plot_lets_the_student_choose_one(user):
    open_step(user, "hyperplane", 1)
    assert not user.window.lesson_pane.player.swap.isVisible()
    user.command("page-plots")
    assert user.window.side.pages["plots"].plots.isVisible()


def test_copy_image_takes_the_large_picture(user):
    def copied():
        user.command("copy-image")
        return QGuiApplication.clipboard().image()

    open_step(user, "probability", 3)
    plot = copied()
    assert plot.size() == 2 * user.window.picture.size()
    user.push(user.window.lesson_pane.player.swap)
    assert copied().size() == plot.size() and copied() != plot


@pytest.mark.parametrize("model", ["one-class", "svr"])
def test_a_model_without_labels_has_one_button_for_points(user, model):
    def buttons():
        actions = (user.window.menus.actions[id] for id in (*CLASS_TOOLS, "add-class"))
        return [(action.iconText(), action.isChecked()) for action in actions if action.isVisible()]

    user.command("class-2")
    usual = buttons()
    user.store.apply(replace(user.scene, choice=ModelChoice(model, {})))
    user.settle()
    assert buttons() == [("Point", True)] and user.store.tools.tool is Tool.ADD
    user.command("undo")
    assert buttons() == usual


@pytest.mark.parametrize("names", [("Sick", "Healthy"), ("患病", "身体健康")])
def test_a_narrow_confusion_matrix_keeps_its_names_whole(user, names):
    marks = matrices_marks([Matrix(False, np.eye(2, dtype=int), names)], Rect(0, 0, 240, 200), user.stage.theme)
    assert [mark.text for mark in marks if isinstance(mark, Text)].count(names[1]) == 2


def test_the_list_of_lessons_keeps_ids_and_titles_apart(capsys):
    main(["lessons"])
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == list(NUMBERED_TITLES)


@pytest.mark.parametrize("lesson", NUMBERED_TITLES)
def test_a_small_projector_shows_each_step_enlarged_and_whole(user, lesson):
    user.command(f"lesson-{lesson}")
    user.present(1024, 768)
    run, player = playing(user.store), user.window.lesson_pane.player
    assert user.store.magnification >= 1.25
    for index in range(len(run.lesson.steps)):
        run.turn(index - run.index)
        user.settle()
        assert not player.words.verticalScrollBar().maximum(), index + 1
