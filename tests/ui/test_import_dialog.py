import io

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from margin_gui.core.scene import Names
from margin_gui.ui.dialogs.importing.import_dialog import ImportDialog
from tests.ui.dialogs import CLEAR_TABLE, drop, message, pick, shown

FLOWERS = "id,a,b,c,kind\n1,1,2,30,iris\n2,2,1,40,iris\n3,5,6,50,lily\n4,6,5,60,rose\n5,7,7,70,rose\n"


@pytest.fixture
def importing(user, tmp_path):
    def start(content, choosing=False):
        path = tmp_path / "data"
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        if choosing:
            user.command("import")
            pick(user, path)
        else:
            drop(user, path)
            user.settle()
        (dialog,) = shown(user, ImportDialog)
        return dialog

    return start


def select(user, dialog, **values):
    """From each box's list, so that nothing on the way is chosen."""
    for field, value in values.items():
        box = dialog.boxes[field]
        assert box.isVisible()
        box.showPopup()
        QTest.keyClick(box.view(), Qt.Key.Key_Home)
        for _ in range([box.itemData(i) for i in range(box.count())].index(value)):
            QTest.keyClick(box.view(), Qt.Key.Key_Down)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        user.settle()


def test_an_unclear_table_can_set_one_class_against_the_rest(user, importing):
    dialog = importing(FLOWERS)
    select(user, dialog, positive="iris")
    assert dialog.count.text() == "5 points"
    user.push(dialog.confirm)
    assert user.scene.names == Names("a", "b", "iris", "≠ iris")
    assert user.scene.points.y.tolist() == [1, 1, -1, -1, -1]


def test_columns_and_classes_can_be_chosen(user, importing):
    dialog = importing(FLOWERS)
    select(user, dialog, y="c", positive="rose", negative="iris")
    assert "Left out 1 row of another class" in dialog.notes.text()
    user.push(dialog.confirm)
    assert user.scene.points.X.tolist() == [[1, 30], [2, 40], [6, 60], [7, 70]]
    assert user.scene.points.y.tolist() == [-1, -1, 1, 1]


def test_a_clear_table_can_be_imported_with_its_choices_swapped(user, importing):
    dialog = importing(CLEAR_TABLE, choosing=True)
    select(user, dialog, x="weight", positive="no")
    user.push(dialog.confirm)
    assert user.scene.names == Names("weight", "height", "no", "yes")


def test_an_ambiguous_number_must_be_settled(user, importing):
    dialog = importing("a;b;class\n1,234;1;no\n2,500;2;yes\n")
    assert not dialog.confirm.isEnabled()
    assert "ambiguous" in dialog.problem.text()
    assert "--decimal" not in dialog.problem.text()
    select(user, dialog, decimal=".")
    user.push(dialog.confirm)
    assert user.scene.points.X[:, 0].tolist() == [1234, 2500]


def test_the_reading_can_be_corrected_and_a_wrong_choice_taken_back(user, importing):
    dialog = importing("рост,вес,class\n1,2,нет\n3,4,да\n".encode("cp1251"), choosing=True)
    select(user, dialog, encoding="utf_8")
    assert not dialog.confirm.isEnabled()
    select(user, dialog, encoding="cp1251", separator=";")
    assert not dialog.confirm.isEnabled()
    select(user, dialog, separator=",", header=False)
    assert dialog.boxes["x"].currentText() == "column 1"
    select(user, dialog, header=True)
    user.push(dialog.confirm)
    assert user.scene.names == Names("рост", "вес", "да", "нет")


def test_another_sheet_can_be_chosen_also_after_an_empty_one(user, importing):
    book = openpyxl.Workbook()
    book.create_sheet("Empty")
    for sheet, scale in ((book.active, 1), (book.create_sheet("Later"), 10)):
        for row in ([scale, 2, "no"], [3 * scale, 4, "yes"]):
            sheet.append(row)
    dialog = importing(book, choosing=True)
    select(user, dialog, sheet="Empty")
    assert "empty" in dialog.problem.text()
    select(user, dialog, sheet="Later")
    user.push(dialog.confirm)
    assert user.scene.points.X[:, 0].tolist() == [10, 30]


def test_the_grid_shows_many_rows_and_the_chosen_column(user, importing):
    dialog = importing("".join(f"{i}," * 40 + f"{'ab'[i % 2]}\n" for i in range(3, 40)))
    grid = dialog.grid
    assert grid.rowAt(grid.viewport().height() - 1) >= 9
    assert 0 <= grid.columnViewportPosition(40) <= grid.viewport().width() - grid.columnWidth(40)
    select(user, dialog, x="3")
    assert 0 <= grid.columnViewportPosition(2) < grid.viewport().width()


def test_open_hides_no_file_and_its_notes_name_no_flag(user, tmp_path):
    (tmp_path / "melons").write_bytes("密度,含糖率,好瓜\n1,2,是\n3,4,否\n".encode("gbk"))
    user.command("open")
    assert shown(user, QFileDialog)[0].selectedNameFilter() == "All files (*)"
    pick(user, tmp_path / "melons")
    assert "as GBK" in message(user)
    assert "--" not in message(user)


def test_codes_that_differ_in_case_wait_for_an_answer(user, importing):
    dialog = importing("a,b,genotype\n1,1,aa\n2,1,aa\n5,5,AA\n6,5,AA\n3,3,BB\n")
    assert "only in letter case" in dialog.problem.text()
    assert not dialog.confirm.isEnabled()
    select(user, dialog, case=True, positive="AA")
    user.push(dialog.confirm)
    assert user.scene.points.y.tolist() == [-1, -1, 1, 1, -1]


def test_groups_of_arrays_are_offered_as_sheets(user, importing):
    stream = io.BytesIO()
    np.savez(stream, X=np.eye(4), y=[0, 1, 0, 1], Xval=[[1, 2], [3, 4], [5, 6]], yval=[1, 1, 0])
    dialog = importing(stream.getvalue())
    assert not dialog.boxes["decimal"].isVisible()
    select(user, dialog, sheet="Xval, yval")
    user.push(dialog.confirm)
    assert user.scene.points.X.tolist() == [[1, 2], [3, 4], [5, 6]]


def test_labels_dropped_with_a_wide_table_reach_the_dialog(user, tmp_path):
    (tmp_path / "x.txt").write_text("1 2 9\n4 5 7\n6 1 3\n")
    np.save(tmp_path / "y.npy", [1, 0, 1])
    drop(user, tmp_path / "y.npy", tmp_path / "x.txt")
    user.settle()
    (dialog,) = shown(user, ImportDialog)
    select(user, dialog, y="3")
    user.push(dialog.confirm)
    assert (user.scene.points.X.tolist(), user.scene.points.y.tolist()) == ([[1, 9], [4, 7], [6, 3]], [1, -1, 1])


def test_escape_leaves_the_scene(user, importing):
    before = user.scene
    QTest.keyClick(importing(FLOWERS), Qt.Key.Key_Escape)
    user.settle()
    assert user.scene is before
    assert not user.window.findChildren(ImportDialog)
