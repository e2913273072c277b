"""Closing a window that `margin_gui.show` opened."""

from PySide6.QtCore import Qt

from margin_gui.core import edits
from margin_gui.core.scene import ModelChoice, Pin
from tests.ui.dialogs import answer
from tests.ui.driver import CONTROL


def test_points_that_are_handed_back_need_no_saving(user):
    user.window.documents.hands_back = True
    user.click((1, 5))
    assert user.window.isWindowModified()
    user.key(Qt.Key.Key_Q, CONTROL)
    assert not user.window.isVisible()


def test_other_work_is_still_asked_about(user):
    user.window.documents.hands_back = True
    user.store.apply(edits.add_pin(user.store.scene, Pin(ModelChoice("bayes"))))
    user.key(Qt.Key.Key_Q, CONTROL)
    answer(user, "Cancel")
    assert user.window.isVisible()
