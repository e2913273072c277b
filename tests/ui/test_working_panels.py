import math
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from margin_gui.core import edits
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.models.registry import MODELS, choose, resolved
from margin_gui.render.text.formulas import formula_image, formula_svg
from tests.ui.driver import CONTROL, LEFT, PLAIN, SHIFT

Key = Qt.Key


def opened(user, name):
    user.push(user.window.side.tabs[name])
    return user.window.side.pages[name]


@pytest.fixture
def table(user):
    return opened(user, "points").table


def cells(table, key, count=7):
    rows = table.model()
    return [rows.index(position, rows.keys.index(key)).data() for position in range(min(count, rows.rowCount()))]


def centre(table, position, key):
    return table.visualRect(table.model().index(position, table.model().keys.index(key))).center()


def click(user, table, position, key="f", modifiers=PLAIN):
    QTest.mouseClick(table.viewport(), LEFT, modifiers, centre(table, position, key))
    table.setFocus()
    user.settle()


def sort(user, table, key):
    header = table.horizontalHeader()
    place = header.rect().center()
    place.setX(centre(table, 0, key).x())
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, place)
    user.settle()


def press(user, *keys, modifiers=PLAIN):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key, modifiers)
        user.settle()


def bold_rows(table):
    return [row for row in range(table.rows.rowCount()) if table.rows.text_at(row).smallest]


def test_the_table_shows_whose_numbers_it_has(user, table):
    panel = table.parent()
    assert panel.owner.text() == "The solver's line"
    assert cells(table, "alpha") == ["0.000"] * 3 + ["1.000"] * 2 + ["0.000"] * 2
    assert bold_rows(table) == [3, 4, 5]
    user.load(replace(user.scene, line=Line(4, 7, -28)))
    assert panel.owner.text() == "Your line"
    assert cells(table, "geometric_margin")[3:5] == ["0.620", "0.744"]
    assert "alpha" not in table.model().keys
    assert bold_rows(table) == [3]


def test_held_out_rows_are_named_and_never_the_smallest(user, table):
    points = user.scene.points
    user.load(Scene(Points.of(points.X, points.y, np.arange(7) == 3), line=Line(4, 7, -28)))
    assert table.rows.text_at(3).held_out and bold_rows(table) == [4]


def test_sorting_and_selecting_both_ways(user, table):
    sort(user, table, "functional_margin")
    assert cells(table, "number") == list("4563217")
    click(user, table, 1)
    click(user, table, 3, modifiers=SHIFT)
    click(user, table, 2, modifiers=CONTROL)
    assert user.stage.selection.tolist() == [2, 4]
    user.drag_on(table.viewport(), centre(table, 4, "f"), centre(table, 6, "f"))
    assert user.stage.selection.tolist() == [0, 1, 6]
    user.click((4, 1))
    assert table.currentIndex().row() == 0
    table.setFocus()
    press(user, Key.Key_Down, modifiers=SHIFT)
    assert user.stage.selection.tolist() == [3, 4]
    press(user, Key.Key_S, Key.Key_S)
    assert cells(table, "number") == list("7564321")  # by f, descending


def test_typing_in_a_cell_is_one_step_of_undo(user, table):
    before = user.scene
    sort(user, table, "x2")
    click(user, table, 5, "x1")
    press(user, "2", "/", "3", Key.Key_Return)
    assert user.scene.points.X[5].tolist() == [2 / 3, 4]
    assert user.store.tools.class_number == 1  # the 2 did not pick a tool
    press(user, Key.Key_Return, Key.Key_Return)
    assert user.scene.points.X[5, 0] == 2 / 3
    press(user, Key.Key_Z, modifiers=CONTROL)
    assert user.scene == before
    click(user, table, 0, "y")
    press(user, "+", "1", Key.Key_Return)
    assert user.scene.points.y[0] == 1


@pytest.mark.parametrize(("key", "text", "cause"), [("x1", "1x", "1x"), ("x2", "1e99", "1e15"), ("y", "3", "label")])
def test_bad_cells_change_nothing(user, table, qtbot, key, text, cause):
    before = user.scene
    click(user, table, 0, key)
    with qtbot.waitSignal(user.store.announced) as told:
        press(user, *text, Key.Key_Return)
    assert cause in told.args[0]
    assert user.scene == before


def test_a_typed_row_is_added_selected_and_in_sight(user, table):
    panel = table.parent()
    user.type(panel.x1, "40")
    user.type(panel.x2, "oops")
    assert (len(user.scene.points), panel.x1.text()) == (7, "40")
    assert panel.x2.selectedText() == "oops" and "oops" in panel.trouble.text()
    user.type(panel.x2, "4,5")
    assert "without commas" in panel.trouble.text()
    user.type(panel.x2, "1/2")
    assert not panel.trouble.isVisible()
    assert user.scene.points.X[7].tolist() == [40, 0.5]
    assert user.stage.selection.tolist() == [7]
    assert user.store.viewport.bounds.right > 40
    press(user, Key.Key_Z, modifiers=CONTROL)
    assert (len(user.scene.points), panel.x1.text()) == (7, "")
    assert user.store.viewport.bounds.right < 40


def test_copy_select_all_and_delete(user, table):
    click(user, table, 4)
    press(user, Key.Key_C, modifiers=CONTROL)
    assert [line.split("\t") for line in QApplication.clipboard().text().splitlines()] == [
        ["x1", "x2", "label", "f", "functional_margin", "geometric_margin", "alpha"],
        ["5", "2", "1", "1", "1", repr(1 / math.sqrt(2)), "1"],
    ]
    press(user, Key.Key_Delete)
    assert cells(table, "x1") == list("123435")
    press(user, Key.Key_A, modifiers=CONTROL)
    press(user, Key.Key_Delete)
    assert len(user.scene.points) == table.model().rowCount() == 0
    press(user, Key.Key_Down, Key.Key_Space, Key.Key_Return, Key.Key_S)
    assert len(user.stage.selection) == 0


def test_the_table_follows_a_drag(user, table):
    user.press((5, 5))
    user.hover((5, 4.5))
    user.hover((5, 4))
    user.settle()
    assert float(cells(table, "f")[6]) == pytest.approx(3, abs=0.1)
    user.release((5, 4))


def test_concealing_takes_the_numbers_and_their_order_away(user, table):
    sort(user, table, "alpha")
    user.store.show(concealed=True)
    user.settle()
    assert table.model().keys == ["number", "x1", "x2", "y"]
    assert cells(table, "number") == list("1234567")
    assert bold_rows(table) == []


def test_a_sorted_table_waits_for_a_slow_solver(user, table):
    sort(user, table, "alpha")
    waiting = replace(user.stage, outdated=True)
    table.follow(waiting)
    assert (cells(table, "number"), cells(table, "alpha")) == (list("1236745"), ["–"] * 7)
    table.follow(replace(waiting, scene=edits.delete_points(user.scene, np.array([0]))))
    assert cells(table, "number") == list("123456")


def test_typing_goes_on_when_an_edit_takes_the_answer_away(user, table):
    click(user, table, 0, "x1")
    press(user, "4", ".", "5", Key.Key_Tab, "4", Key.Key_Tab)
    assert user.stage.best.status == "not_separable"
    press(user, "1", Key.Key_Return)
    assert (user.scene.points.X[0].tolist(), user.scene.points.y[0]) == ([4.5, 4], 1)


def test_a_large_table_sorts_and_finds_a_selected_point(user, table):
    X = np.random.default_rng(0).normal(size=(100_000, 2))
    user.load(Scene(Points.of(X, np.resize([1, -1], len(X))), choose("logistic"), Line(1, 0, 0)))
    sort(user, table, "f")
    assert cells(table, "number", 3) == [str(row + 1) for row in np.argsort(X[:, 0])[:3]]
    user.store.select(np.array([X[:, 0].argmax()]))
    user.settle()
    assert table.rowAt(0) > len(X) - 20
    user.store.apply(edits.delete_points(user.scene, np.arange(0, len(X), 2)))
    user.settle()
    assert table.model().rowCount() == 50_000


def text_of(column):
    return " ".join(unicodedata.normalize("NFKC", column.toPlainText().replace("\u2060", "")).split())


def test_maths_follows_the_selection_the_probe_and_a_drag(user):
    user.load(replace(user.scene, line=Line(4, 7, -28)))
    panel = opened(user, "maths")
    assert "Your line" in text_of(panel.text)
    assert "Point #4 at (4, 1), y = −1 This point has the smallest margin." in text_of(panel.text)
    user.click((5, 2))
    assert "y = +1 f = w·x + b = 4·5 + 7·2 − 28 = 6" in text_of(panel.text)
    user.press((5, 2))
    user.hover((6, 3))
    user.wait_until(lambda: "4·5 + 7·2" not in text_of(panel.text), seconds=10)
    user.release((6, 3))
    user.key(Key.Key_Escape)
    user.key(Key.Key_6)
    user.click((1, 5))
    assert "The probe at" in text_of(panel.text)


def test_maths_reads_from_the_problem_through_one_point_to_the_whole_fit(user):
    text = text_of(opened(user, "maths").text)
    parts = (
        "Hard-margin SVM",
        "Point #4 at (4, 1)",
        "w from the support vectors",
        "The KKT conditions",
        "duality gap",
    )
    assert sorted(parts, key=text.index) == list(parts)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("options", [{}, {"C": math.inf, "kernel": "poly"}, {"kernel": "linear"}])
def test_every_problem_can_be_set(qt, name, options):
    problem = MODELS[name].problem(resolved(choose(name, **options)).options)
    assert problem
    assert all(b"<path" in formula_svg(line, "#000000", 15) for line in problem)


def test_a_formula_has_more_pixels_on_a_finer_screen(qt):
    plain, fine = (formula_image(r"\frac{1}{2}\|w\|^2", "#ff0000", 40, scale) for scale in (1, 2))
    assert fine.width() == pytest.approx(2 * plain.width(), abs=2)
    assert fine.devicePixelRatio() == 2
    assert 0xFFFF0000 in {fine.pixel(x, y) for x in range(fine.width()) for y in range(fine.height())}


@pytest.mark.parametrize(
    ("latex", "cause"),
    [(r"\foo", "known"), ("{x", "braces"), ("x^", "missing"), ("中", "font"), (r"\hspace{999em}x", "large")],
)
def test_bad_latex_is_refused_with_its_cause(qt, latex, cause):
    with pytest.raises(InputError, match=cause):
        formula_svg(latex, "#000000", 15)


def test_plots_open_with_one_that_suits_the_model_until_one_is_chosen(user):
    for example, plot in (("seven-points", "angle"), ("circles", "space"), ("blobs", "confusion")):
        opened(user, "maths")
        user.load(EXAMPLES[example].scene())
        page = opened(user, "plots")
        assert page.plots.currentData() == plot and not page.view.figure.refusal
    user.choose(page.plots, "roc")
    opened(user, "maths")
    user.load(replace(user.scene, choice=ModelChoice("soft")))
    assert opened(user, "plots").plots.currentData() == "roc"
    user.push(page.view.remedy)  # votes give no ROC curve, so it offers a machine
    assert user.stage.machine and not page.view.figure.refusal
