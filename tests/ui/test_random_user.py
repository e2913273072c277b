from dataclasses import replace

import numpy as np
import pytest

from margin_gui.core import edits
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.scene import ModelChoice
from tests.ui import fresh_solve
from tests.ui.random_user import RandomUser


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_breaks_nothing(user, seed, tmp_path):
    """pytest-qt fails the test on any exception in a slot, and `check` compares the picture with a fresh solve."""
    random_user = RandomUser(user, seed, tmp_path)
    for _ in range(500):
        random_user.act()
    random_user.check()
    assert len(random_user.tally["action"]) >= 15
    assert random_user.tally["compared"]


@pytest.mark.parametrize(("example", "kind"), [("blobs", "many classes"), ("moons", "two classes")])
def test_the_check_sees_an_answer_that_is_behind(user, example, kind):
    user.load(replace(EXAMPLES[example].scene(), choice=ModelChoice("soft")))
    assert fresh_solve.compare(user) == [kind]
    user.store.stage = replace(user.stage, scene=edits.flip_labels(user.scene, np.arange(9)))
    with pytest.raises(fresh_solve.StalePictureError, match="The canvas"):
        fresh_solve.compare(user)


def test_the_check_sees_a_plot_that_is_not_redrawn(user):
    user.store.set_panel(plot="space")
    user.command("page-plots")
    assert fresh_solve.compare(user) == ["two classes", "space"]
    user.store.changed.disconnect(user.window.side.pages["plots"].view.follow_store)
    user.store.apply(edits.flip_labels(user.scene, np.array([6])))
    with pytest.raises(fresh_solve.StalePictureError, match="on the screen"):
        fresh_solve.compare(user)
