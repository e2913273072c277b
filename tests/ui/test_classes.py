"""Many classes, machines and weights in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Machine, Points
from margin_gui.core.scene import Document, ModelChoice, Names, Scene
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.pointer import handle_spots
from margin_gui.lessons.freedoms import breach
from margin_gui.lessons.lesson_record import Changes, Task
from margin_gui.lessons.setup import Setup, changes_between
from margin_gui.ui.actions.menus import CLASS_TOOLS
from margin_gui.ui.dialogs.exporting.export_dialog import ExportDialog
from margin_gui.ui.dialogs.forms import ClassWeightsDialog, NamesDialog, PointsForm, WeightDialog
from margin_gui.ui.dialogs.gallery import Gallery
from margin_gui.ui.dialogs.generator_dialog import GeneratorDialog
from margin_gui.ui.dialogs.importing.import_dialog import ImportDialog
from margin_gui.ui.documents.recovery_copy import RecoveryCopy
from tests.ui.dialogs import answer, come_back, drop, pick, shown
from tests.ui.driver import LEFT, PLAIN, RIGHT
from tests.ui.random_user import RandomUser
from tests.ui.test_import_dialog import select

Key = Qt.Key
# The best line of C against A is x₁ = 3.
THREE = Scene(Points.of([(0, 0), (1, 0), (3, 5), (3, 6), (5, 0), (6, 0)], [0, 0, 1, 1, 2, 2], class_count=3))
SPECIES = ("setosa", "versicolor", "virginica", "Adelie", "Chinstrap", "Gentoo", "oak", "birch")


def summary_text(side):
    return " ".join(cell.text() for cells in side.classes.table.cells for cell in cells)


def tool(user, id):
    return user.window.menus.toolbar.widgetForAction(user.window.menus.actions[id])


def choose_machine(user, title):
    box = user.window.side.model.machines.machine
    user.choose(box, box.findText(title))


def right_click_menu(user, id, entry):
    button, place = tool(user, id), QPoint(5, 5)
    QApplication.sendEvent(button, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, button.mapToGlobal(place)))
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(
        menu, LEFT, PLAIN, menu.actionGeometry(next(a for a in menu.actions() if a.text() == entry)).center()
    )
    user.settle()


def test_two_classes_show_none_of_it_but_the_plus(user):
    assert [tool(user, id).text() for id in CLASS_TOOLS if tool(user, id).isVisible()] == ["+1", "−1"]
    assert tool(user, "add-class").isVisible()
    assert not user.window.side.model.machines.isVisible()
    assert not user.window.side.classes.isVisible()


def test_the_plus_adds_a_class_to_draw_in_and_undo_takes_it_back(user):
    before = user.scene
    user.push(tool(user, "add-class"))
    user.click((1, 4))
    user.click((1, 3), RIGHT)
    user.key(Key.Key_2)
    user.click((2, 5))
    user.key(Key.Key_K)
    user.click((1, 5))
    assert user.scene.points.y[7:].tolist() == [2, 0, 1, 2]
    for _ in range(5):
        user.command("undo")
    assert user.scene is before
    user.click((1, 4))  # the class in hand has gone
    assert user.scene.points.y[7] == 1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_eight_named_classes_fit_a_small_screen(user, language):
    user.command(f"language-{language}")
    user.window.resize(1024, 600)
    user.load(Scene(generate("blobs", classes=8), ModelChoice("logistic"), names=Names(classes=SPECIES)))
    assert all(tool(user, id).isVisible() for id in (*CLASS_TOOLS, "export"))
    assert [tool(user, id).text()[:3] for id in CLASS_TOOLS] == [name[:3] for name in SPECIES]
    user.key(Key.Key_8, Qt.KeyboardModifier.AltModifier)
    assert tool(user, "class-8").isChecked()


def test_a_class_is_renamed_and_removed_from_its_button(user):
    user.load(THREE)
    right_click_menu(user, "class-2", "Rename…")
    (dialog,) = shown(user, NamesDialog)
    user.type(dialog.focusWidget(), "A")
    assert "already called" in dialog.trouble.text()
    user.type(dialog.entries[1], "R&D")
    assert user.scene.class_names == ("A", "R&D", "C")
    right_click_menu(user, "class-1", "Remove this class")
    assert user.scene.class_names[0] == "R&D"
    assert user.scene.points.y.tolist() == [-1, -1, 1, 1]


def test_the_spray_and_the_flip_reach_every_class(user):
    user.load(THREE)
    user.key(Key.Key_1)
    user.key(Key.Key_3)
    user.click((1, 3))
    assert set(user.scene.points.y[6:]) == {0}
    user.key(Key.Key_4)
    user.click((6, 0))
    user.key(Key.Key_F)
    assert user.scene.points.y[5] == 0


def test_a_machine_has_its_line_and_yours(user):
    user.load(THREE)
    side = user.window.side
    assert "C vs A" in summary_text(side)
    assert not side.your_line.isVisible()
    choose_machine(user, "C vs A")
    assert side.model.equation.text() == "0.5x₁ − 1.5 = 0"
    user.drag((3, 2.5), (4, 2.5))
    assert -user.scene.line.b / user.scene.line.w1 == pytest.approx(4, abs=0.03)
    assert side.your_line.score.text().startswith(("49%", "50%", "51%"))
    user.push(side.your_line.centre)
    assert -user.scene.line.b / user.scene.line.w1 == pytest.approx(3)
    assert user.scene.points is THREE.points


def test_training_runs_on_the_machine_and_ends_with_another(user):
    user.load(replace(THREE, choice=ModelChoice("perceptron")))
    choose_machine(user, "A vs the rest")
    user.command("page-training")
    user.push(user.window.side.pages["training"].forward)
    assert user.window.trainer.position.plan.points is THREE.points.machine(Machine(0))
    assert user.store.working_stage.yours is not None
    choose_machine(user, "B vs the rest")
    assert user.stage.playback is None
    assert user.window.trainer.position is None


def test_a_dot_of_a_machines_plot_selects_its_own_point(user):
    user.load(replace(THREE, choice=ModelChoice("soft")))
    choose_machine(user, "C vs B")
    user.store.set_panel(plot="loss")
    user.command("page-plots")
    QTest.keyClick(user.window.side.pages["plots"].view, Key.Key_Right)
    for _ in range(4):
        assert user.stage.selection.tolist() in ([2], [3], [4], [5])
        QTest.keyClick(user.window.side.pages["plots"].view, Key.Key_Right)
    assert user.store.working_stage.selection.size == 1


def test_softmax_lists_each_classs_w_and_the_strategy_can_change(user):
    user.load(EXAMPLES["iris-3"].scene())
    side = user.window.side
    assert all(f"{abs(w):.3f}" in summary_text(side) for w in user.stage.many.w.ravel())
    assert not side.model.machines.machine.isVisible()
    user.choose(side.model.machines.strategy, "ovr")
    assert list(user.stage.many.machines) == [Machine(0), Machine(1), Machine(2)]


def test_gamma_can_be_scale_and_a_number_again(user):
    user.load(EXAMPLES["moons"].scene())
    (gamma,) = [control for key, control in user.window.side.model.controls.items() if key.name == "gamma"]
    QTest.keyClick(gamma.word, Key.Key_Space)
    user.settle()
    assert user.scene.choice.options["gamma"] == "scale"
    assert float(gamma.row.entry.text()) == pytest.approx(1 / (2 * user.scene.points.X.var()), rel=1e-3)
    user.type(gamma.row.entry, "2")
    assert not gamma.word.isChecked()


def test_the_boundary_at_a_threshold_turns_without_a_jump(user):
    user.load(replace(user.scene, line=Line(1, 1, -6), threshold=1.0))
    held, pivot = (user.store.viewport.point(spot) for spot in handle_spots(user.stage, user.store.viewport))
    user.drag(held, np.add(held, 0.3))
    assert user.scene.line.at(pivot) == pytest.approx(1)


def test_selected_points_get_a_weight_that_a_move_keeps(user):
    user.click((5, 5))
    user.key(Key.Key_W)
    (dialog,) = shown(user, WeightDialog)
    user.type(dialog.entry, "-1")
    assert "must be 0, or positive" in dialog.trouble.text()
    user.type(dialog.entry, "3")
    come_back(user)
    user.drag((5, 5), (4.5, 5))
    user.click((1, 4))
    assert user.scene.points.own_weights.tolist() == [1] * 6 + [3, 1]


@pytest.mark.parametrize("command", ["weight", "class-weights", "names"])
def test_a_form_about_the_points_closes_when_others_arrive_behind_it(user, command):
    user.command("select-all")
    QApplication.clipboard().setText("x,y,label\n0,0,a\n1,1,b\n2,0,c\n")
    for each in ("paste", command):  # the cells are read in the background
        user.window.menus.actions[each].trigger()
    assert len(shown(user, PointsForm)) == 1
    user.settle()
    assert len(user.scene.points) == 3 and not shown(user, PointsForm)


def test_many_classes_with_no_weight_at_all_are_explained(user):
    user.load(replace(THREE, choice=ModelChoice("soft")))
    user.store.choose_machine(Machine(1, 0))
    user.command("select-all")
    user.key(Key.Key_W)
    user.type(shown(user, WeightDialog)[0].entry, "0")
    assert "Every weight is 0" in user.stage.answer.refusal
    assert user.stage.machine is None and user.window.banners.notice.isVisible()


def test_class_weights_are_balanced_or_typed(user):
    user.command("class-weights")
    (dialog,) = shown(user, ClassWeightsDialog)
    QTest.keyClick(dialog.balanced, Key.Key_Space)
    assert dialog.entries[0].text() == "0.875"
    user.push(dialog.confirm)
    assert user.scene.points.class_weight == "balanced"
    user.push(user.window.side.classes.change)
    (dialog,) = shown(user, ClassWeightsDialog)
    QTest.keyClick(dialog.balanced, Key.Key_Space)
    user.type(dialog.entries[1], "5")
    assert user.scene.points.class_weight == (0.875, 5)


def importing(user, tmp_path, count):
    rows = "".join(f"{i % 7},{i % 5},{i + 1},k{i % count}\n" for i in range(2 * count))
    (tmp_path / "t.csv").write_text("a,b,s,kind\n" + rows)
    drop(user, tmp_path / "t.csv")
    user.settle()
    return shown(user, ImportDialog)[0]


def tick(user, dialog, *rows):
    for row in rows:
        dialog.classes.setCurrentRow(row)
        QTest.keyClick(dialog.classes, Key.Key_Space)
        user.settle()


def test_the_import_takes_all_classes_or_the_ticked_and_a_weight(user, tmp_path):
    dialog = importing(user, tmp_path, 4)
    assert dialog.opened.document.scene.class_names == ("k0", "k1", "k2", "k3")
    tick(user, dialog, 1)
    select(user, dialog, weight="s")
    user.push(dialog.confirm)
    assert user.scene.class_names == ("k0", "k2", "k3")
    assert user.scene.points.own_weights.tolist() == [1, 3, 4, 5, 7, 8]


def test_more_than_eight_classes_are_asked_about(user, tmp_path):
    dialog = importing(user, tmp_path, 10)
    assert "more than 8 classes" in dialog.problem.text()
    assert not dialog.confirm.isEnabled()
    tick(user, dialog, 0, 4, 9)
    user.push(dialog.confirm)
    assert user.scene.class_names == ("k0", "k4", "k9")


def test_pasted_rows_bring_their_classes_and_weights(user):
    QApplication.clipboard().setText("x1\tx2\tlabel\tpoint_weight\n1\t2\ta\t3\n2\t5\tb\t1\n4\t1\tc\t0.5\n")
    user.command("paste")
    assert (user.scene.class_names, user.scene.points.own_weights.tolist()) == (("a", "b", "c"), [3, 1, 0.5])


def test_the_generator_and_the_gallery_have_many_classes(user):
    user.command("generate")
    (form,) = shown(user, GeneratorDialog)
    user.choose(form.shape, "blobs")
    QTest.keyClick(form.classes, Key.Key_Up)
    user.push(form.confirm)
    assert np.array_equal(user.scene.points.X, generate("blobs", classes=4).X)
    user.command("examples")
    (gallery,) = shown(user, Gallery)
    user.push(next(jump for jump in gallery.jumps if jump.text() == "Many classes"))
    QTest.keyClick(gallery.focusWidget(), Key.Key_Return)
    user.settle()
    assert user.scene.points.class_count == 3


def test_a_lesson_step_sets_all_of_it_and_a_task_guards_it():
    start = Setup(Document(THREE))
    changes = Changes(weights=(2, 1, 1, 1, 1, 1), class_weight="balanced", multiclass="ovr", machine=(1, None))
    end = start.changed(changes)
    assert changes_between(start, end) == changes
    assert end.changed(Changes(flip=(0,))).document.scene.choice.multiclass == "ovr"
    with pytest.raises(InputError, match="no such machine"):
        start.changed(Changes(machine=(1, None)))
    needed = {"weights", "class_weight", "multiclass"}
    for free in (needed, *(needed - {name} for name in needed)):
        task = Task(text="", goal=(), may_change=tuple(free))
        assert bool(breach(task, THREE, end.document.scene)) == (free != needed)


def weighted_machine(user):
    scene = edits.set_class_weight(edits.set_weights(THREE, np.array([0]), 3), "balanced")
    user.store.apply(replace(scene, choice=ModelChoice("soft", multiclass="ovr")))
    user.settle()
    choose_machine(user, "B vs the rest")


def is_weighted_machine(user):
    points = user.scene.points
    return (points.own_weights[0], points.class_weight, user.stage.machine) == (3, "balanced", Machine(1))


def test_it_all_outlives_saving_and_a_challenge(user, tmp_path):
    weighted_machine(user)
    user.command("challenge-1")
    assert not tool(user, "add-class").isEnabled()
    assert not tool(user, "class-3").isVisible()
    user.command("challenge-leave")
    assert is_weighted_machine(user)
    user.command("save")
    pick(user, tmp_path / "three.margin")
    user.command("new")
    drop(user, tmp_path / "three.margin")
    user.settle()
    assert is_weighted_machine(user)


def test_it_all_is_recovered(user):
    weighted_machine(user)
    (work,) = user.store.unsaved()
    finish((left := RecoveryCopy()).write(work))
    left.release()
    user.load(THREE)
    user.command("recover")
    answer(user, "Recover")
    assert is_weighted_machine(user)


@pytest.mark.parametrize("title", ["All classes", "B vs the rest"])
def test_many_classes_are_copied_and_exported(user, tmp_path, title):
    weighted_machine(user)
    choose_machine(user, title)
    user.command("copy-image")
    assert not QApplication.clipboard().image().isNull()
    user.command("export")
    (dialog,) = shown(user, ExportDialog)
    for index in reversed(range(dialog.form.subject.count())):
        user.choose(dialog.form.subject, dialog.form.subject.itemData(index))
    user.push(dialog.save)
    pick(user, tmp_path / "three.png")
    assert (tmp_path / "three.png").read_bytes().startswith(b"\x89PNG")


def run_random_user(user, example, seed, actions, folder):
    random_user = RandomUser(user, seed, folder)
    for number in range(actions):
        if number % 50 == 0 and not user.store.is_borrowed:
            user.store.load(edits.set_weights(EXAMPLES[example].scene(), np.arange(5), 3), "")
            user.store.choose_machine(Machine(1, 0) if number % 100 else None)
        random_user.act()
    random_user.check()
    assert len(random_user.tally["action"]) >= 6


@pytest.mark.parametrize("example", ["stripes", "blobs"])
def test_a_random_user_breaks_nothing_among_many_classes(user, example, tmp_path):
    run_random_user(user, example, 3, 300, tmp_path)


def test_a_key_whose_command_a_drag_has_ruled_out_does_nothing(user):
    user.click((5, 5))
    user.press((1.5, 3))
    user.hover((2, 3.5))
    user.store.select(np.array([], int))
    user.key(Key.Key_W)
    assert not shown(user, WeightDialog)
