"""The lessons on many classes, a rare class and cross-validation: what their words claim, and their tasks by hand."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.points import Machine
from margin_gui.core.scene import ModelChoice
from margin_gui.core.steps import finish
from margin_gui.figures import study
from margin_gui.lessons.lesson_record import Changes
from margin_gui.lessons.library import built_in, lesson_step
from margin_gui.lessons.quantities import filled, is_met, quantity
from tests.ui.test_tasks import tick, turn_to
from tests.ui.test_working_panels import cells, click, opened, press


def reader(id, number, solved=False):
    step = lesson_step(id, number)
    setup = step.solution if solved else step.setup
    stage = finish(setup.staged())
    return stage, lambda name: quantity(name, stage, setup.panel)


@pytest.mark.parametrize("id", ["kernels", "many-classes", "rare-class", "cross-validation"])
def test_every_quoted_number_exists(id):
    for step in built_in(id).steps:
        assert "–" not in filled(step.text, finish(step.setup.staged()), step.setup.panel), step.title
        if step.task:
            assert "–" not in filled(step.task.done, finish(step.solution.staged()), step.solution.panel), step.title


def test_votes_tie_and_softmax_does_not():
    along = np.linspace(0, 7, 140)
    for number, solved, has_ties in ((2, False, True), (4, False, True), (4, True, False)):
        claims = reader("many-classes", number, solved)[0].many.verdict_grid(along, along).claims
        assert ((claims == 3).sum() > 200) == has_ties
    assert reader("many-classes", 1, solved=True)[1]("n") == 8
    stage, read = reader("many-classes", 3)
    assert read("errors") > 0 and (stage.many.machines[Machine(1)].f < 0).all()


def test_class_weights_move_mostly_b_and_rescue_the_svm():
    (_, before), (_, after) = reader("rare-class", 4), reader("rare-class", 4, solved=True)
    assert [after("w1"), after("w2")] == pytest.approx([before("w1"), before("w2")], abs=0.05)
    assert after("b") - before("b") == pytest.approx(np.log(285 / 15), abs=0.1)
    _, svm = reader("rare-class", 5)
    assert (svm("norm"), svm("auc")) == (0, 0.5)


def test_the_validation_curve_is_as_described_and_the_test_points_are_fresh():
    found = reader("cross-validation", 3)[0].study.found
    assert min(found.error[0], found.error[-1]) > 1.4 * found.error.min()
    assert found.training_error[-1] == 0 < found.training_error[0]
    (searched, best), (tested, last) = reader("cross-validation", 4), reader("cross-validation", 5)
    assert (last("C"), last("gamma")) == (best("cv_C"), best("cv_gamma"))
    assert np.array_equal(tested.scene.points.training.X, searched.scene.points.X)
    assert last("held_out") == 40
    assert not any(step.setup.document.scene.points.any_held_out for step in built_in("kernels").steps)


@pytest.mark.parametrize(
    ("id", "number", "wrong_way"),
    [
        ("many-classes", 1, Changes(machine=(2, 0))),
        ("many-classes", 3, Changes(machine=(0, None))),  # this one machine has no errors
        ("rare-class", 2, Changes(threshold=-100)),  # everyone is called sick
        ("rare-class", 3, Changes(threshold=0)),
        ("rare-class", 4, Changes(class_weight=(1, 1e6))),
        ("rare-class", 5, Changes(threshold=-2)),
        ("cross-validation", 4, Changes(options={"C": 1000, "gamma": 100})),
    ],
)
def test_a_task_is_not_met_by_a_trick(id, number, wrong_way):
    step = lesson_step(id, number)
    setup = step.setup.changed(wrong_way)
    assert not is_met(step.task.goal, finish(setup.staged()), setup.panel)


def balance(user, controls):
    user.push(controls.class_weights)
    dialog = QApplication.activeModalWidget()
    tick(user, dialog.balanced)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    user.window.activateWindow()


def show_last_fold(user, controls):
    [box] = [box for box in user.window.findChildren(QSpinBox) if box.accessibleName() == "Show fold"]
    assert box.isVisible()
    for _ in range(4):
        QTest.keyClick(box, Qt.Key.Key_Up)


def set_options(**options):
    return lambda user, c: [user.type(c.model.controls[name].row.entry, text) for name, text in options.items()]


@pytest.mark.parametrize(
    ("id", "number", "work"),
    [
        ("many-classes", 1, lambda user, c: user.choose(c.machines.machine, 1)),
        ("many-classes", 2, lambda user, c: user.drag((0, 1), (4, 2.2))),
        ("many-classes", 3, lambda user, c: user.choose(c.machines.strategy, "ovo")),
        ("many-classes", 4, lambda user, c: user.choose(c.machines.strategy, "softmax")),
        ("many-classes", 5, lambda user, c: user.drag((1, 1.3), (4, 2.3))),
        ("rare-class", 1, lambda user, c: user.choose(c.model.models, "soft")),
        ("rare-class", 2, lambda user, c: user.type(c.threshold.entry, "-3")),
        ("rare-class", 3, lambda user, c: user.type(c.threshold.entry, "-1")),
        ("rare-class", 4, balance),
        ("rare-class", 5, balance),
        ("cross-validation", 1, set_options(C="1000", gamma="100")),
        ("cross-validation", 2, show_last_fold),
        ("cross-validation", 3, set_options(gamma="0.32")),
        ("cross-validation", 4, set_options(C="1", gamma="1")),
        ("kernels", 4, set_options(gamma="0.1")),
    ],
)
def test_a_presented_task_is_done_with_its_own_controls(user, id, number, work):
    user.present(1280, 720)
    player = turn_to(user, id, number)
    assert not player.is_met
    work(user, player.controls)
    user.wait_until(lambda: player.is_met, 20)


def test_a_search_is_run_once_for_the_plot_and_the_text(user, monkeypatch):
    searches, search = [], study.search
    monkeypatch.setattr(study, "search", lambda *given, **named: searches.append(1) or search(*given, **named))
    player = turn_to(user, "cross-validation", 2)
    user.wait_until(lambda: "15% of the points" in player.text.text)
    user.key(Qt.Key.Key_PageDown)
    assert user.stage.study.is_complete and len(searches) == 1


def test_next_stays_in_its_place_with_a_page_or_without(user):
    player = turn_to(user, "sample-space", 1)
    place = player.next.mapTo(user.window, player.next.rect().center())
    user.push(player.next)
    assert user.store.page == "points"
    assert player.next.mapTo(user.window, player.next.rect().center()) == place


def test_the_table_of_a_machine_selects_and_edits_the_whole_scene(user):
    user.load(replace(EXAMPLES["iris-3"].scene(), choice=ModelChoice("soft")))
    table = opened(user, "points").table
    click(user, table, 0, "y")
    press(user, "2", Qt.Key.Key_Return)
    assert cells(table, "y", 2) == ["Virginica", "Setosa"]
    user.store.choose_machine(Machine(2, 1))
    user.settle()
    assert cells(table, "number", 2) == ["1", "51"]
    click(user, table, 1, "x1")
    press(user, "9", Qt.Key.Key_Return)
    assert user.stage.selection.tolist() == [50] and user.scene.points.X[50, 0] == 9
