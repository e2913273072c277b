"""The ν-SVM, one class and regression in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from margin_gui.core.examples import EXAMPLES
from margin_gui.models.registry import MODELS, PARAMETERS
from margin_gui.ui.dialogs.importing.import_dialog import ImportDialog
from margin_gui.ui.pages.line.model_panel import ModelPanel
from tests.ui.dialogs import drop, shown
from tests.ui.test_import_dialog import select
from tests.ui.test_tasks import turn_to


def models(user):
    return user.window.findChild(ModelPanel).models


def test_the_arrow_keys_reach_every_model_and_no_heading(user):
    reached = [user.scene.choice.name]
    QTest.keyClick(models(user), Qt.Key.Key_Up)
    for _ in range(len(MODELS) - 1):
        QTest.keyClick(models(user), Qt.Key.Key_Down)
        user.settle()
        reached.append(user.scene.choice.name)
    assert reached == ["hard", "soft", "kernel", "nu", "logistic", "perceptron", "bayes", "one-class", "svr"]


def test_the_button_takes_the_largest_nu_that_works(user):
    user.load(EXAMPLES["unbalanced"].scene())
    user.choose(models(user), "nu")
    assert user.stage.best.status == "impossible_nu"
    user.push(user.window.banners.notice.button)
    assert user.scene.choice.options["nu"] == 0.2 and user.stage.best.status == "optimal"


def test_a_tube_of_no_height_is_at_the_start_of_its_slider(user):
    user.load(EXAMPLES["wave"].scene())
    row = user.window.side.model.controls[PARAMETERS["epsilon"]].row
    user.type(row.entry, "0")
    assert (user.scene.choice.options["epsilon"], row.entry.text(), row.slider.value()) == (0, "0", 0)


def test_regression_opens_two_columns_without_a_question(user, tmp_path):
    (path := tmp_path / "readings.csv").write_text("t,v\n0,0\n1,1\n2,3\n3,2\n")
    user.load(EXAMPLES["wave"].scene())
    drop(user, path)
    user.settle()
    assert user.scene.names.x2 == "v" and user.scene.choice.name == "svr" and user.stage.best.n == 4


@pytest.mark.parametrize("text", ["t,v\n0,0\n1,1\n2,3\n3,2\n", "t,v,u\n0,0,0.1\n1,1,0.5\n2,3,0.2\n3.5,2,0.7\n"])
def test_the_import_dialog_takes_points_without_labels(user, tmp_path, text):
    (path := tmp_path / "readings.csv").write_text(text)
    drop(user, path)
    user.settle()
    (dialog,) = shown(user, ImportDialog)
    select(user, dialog, label="", x="t", y="v")
    assert not dialog.boxes["positive"].isVisible()
    user.push(dialog.confirm)
    assert user.scene.points.X[:, 1].tolist() == [0, 1, 3, 2]
    assert user.scene.choice.name == "one-class" and user.stage.best.status == "optimal"


@pytest.mark.parametrize(
    ("number", "option", "share"), [(1, "nu", 0.19), (2, "nu", 0.19), (3, "nu", 0.11), (4, "epsilon", 0.66)]
)
def test_the_lessons_tasks_are_met_with_their_own_sliders(user, number, option, share):
    player = turn_to(user, "beyond-classification", number)
    assert not player.is_met
    user.slide(player.controls.model.controls[option].row.slider, share)
    assert player.is_met


def test_a_wild_point_dragged_straight_up_leaves_the_curve(user):
    player = turn_to(user, "beyond-classification", 5)
    before = user.stage.best.curve([0, 2, 3])
    user.drag((2.84, 1.55), (2.84, 4.3))
    assert player.is_met and user.stage.best.curve([0, 2, 3]) == pytest.approx(before, abs=0.02)
