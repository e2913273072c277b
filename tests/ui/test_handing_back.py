"""Closing a window that `margin_gui.show` opened."""

import pytest
from PySide6.QtCore import QSettings, Qt, QTimer

from margin_gui.core import edits
from margin_gui.core.examples import seven_points
from margin_gui.core.scene import ModelChoice, Pin
from margin_gui.notebook.own_process import in_own_process
from margin_gui.notebook.round_trip import edited
from margin_gui.render.application import start_qt
from margin_gui.ui.window import Window
from tests.ui.dialogs import answer
from tests.ui.driver import CONTROL


def test_points_that_are_handed_back_need_no_saving(user):
    user.window.documents.hands_back = True
    user.click((1, 5))
    assert user.window.isWindowModified()
    user.key(Qt.Key.Key_Q, CONTROL)
    assert not user.window.isVisible()


@pytest.mark.parametrize(
    "work",
    [lambda scene: edits.add_pin(scene, Pin(ModelChoice("bayes"))), lambda scene: edits.set_weights(scene, [0], 2)],
)
def test_other_work_is_still_asked_about(user, work):
    user.window.documents.hands_back = True
    user.store.edit(work)
    user.key(Qt.Key.Key_Q, CONTROL)
    answer(user, "Cancel")
    assert user.window.isVisible()


def add_a_point_and_close(scene, preferences):
    def act():
        (window,) = (each for each in application.topLevelWidgets() if isinstance(each, Window))
        window.store.apply(edits.add_points(window.store.scene, [(1, 5)], 1))
        if not window.close():
            application.exit(1)

    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, preferences)
    application = start_qt(needs_display=False)
    QTimer.singleShot(0, act)
    return edited(scene)


def test_a_whole_run_gives_the_points_back_and_leaves_no_recovery_copy(tmp_path):
    scene = in_own_process(add_a_point_and_close, seven_points(), str(tmp_path))
    assert scene.points.X.tolist() == [*seven_points().points.X.tolist(), [1, 5]]
    assert not list(tmp_path.rglob("work"))
