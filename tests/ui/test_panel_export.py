"""Figures of several panels, from the export dialog."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtTest import QTest

from margin_gui.figures.page import panel_layout
from margin_gui.ui.dialogs.exporting.export_dialog import ExportDialog
from tests.ui.dialogs import pick, shown
from tests.ui.driver import LEFT
from tests.ui.test_export import enter, opened, pick_without_waiting, save, tick


def at_panels(user):
    dialog = opened(user)
    tabs = dialog.form.tabs
    QTest.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(tabs.indexOf(dialog.panels)).center())
    assert dialog.panels.isVisible()
    return dialog


def words(path):
    return {each.text for each in ElementTree.parse(path).iter()}


def test_two_models_by_two_scalings(user, tmp_path):
    before = user.store.stage.scene
    dialog = at_panels(user)
    panels = dialog.panels
    assert not panels.titles.isVisible() and not panels.across.values.isVisible()
    user.choose(panels.across.name, "model")
    enter(user, panels.across.values, "hard, logistic")
    user.choose(panels.down.name, "standardise")
    user.choose(dialog.form.format, "svg")
    save(user, dialog, tmp_path / "grid")
    assert {"(a) Hard-margin SVM, Unscaled", "(d) Logistic regression, Standardised"} <= words(tmp_path / "grid.svg")
    assert user.store.stage.scene is before


def test_the_file_is_what_the_preview_and_the_summary_say(user, tmp_path):
    dialog = at_panels(user)
    user.choose(dialog.panels.across.name, "model")
    user.wait_until(lambda: dialog.preview.image.width() > 1.5 * dialog.preview.image.height())
    shape, summary = dialog.preview.image.width() / dialog.preview.image.height(), dialog.summary.text()
    save(user, dialog, tmp_path / "row")
    width, height = Image.open(tmp_path / "row.png").size
    assert f"{width} × {height}" in summary
    assert width / height == pytest.approx(shape, rel=0.01)


@pytest.mark.parametrize("is_grid", [True, False])
def test_a_change_of_looks_and_the_export_solve_nothing_again(user, tmp_path, monkeypatch, is_grid):
    user.choose(user.window.side.model.models, "soft")
    dialog = at_panels(user)
    if is_grid:
        user.choose(dialog.panels.across.name, "standardise")
    else:
        user.choose(dialog.form.subject, "sweep")
    user.settle()
    for name in ("figures.answer.solve_any", "figures.plots.plot_list.study"):
        monkeypatch.setattr(f"margin_gui.{name}", lambda *_: pytest.fail("solved again"))
    enter(user, dialog.form.title, "Again")
    user.choose(dialog.form.format, "svg")
    save(user, dialog, tmp_path / "again")
    assert "Again" in words(tmp_path / "again.svg")


def test_a_page_that_chooses_its_height_is_previewed_pixel_for_pixel(user):
    dialog = at_panels(user)
    user.choose(dialog.form.presets, "column")
    user.choose(dialog.panels.across.name, "model")
    user.settle()
    image, room = dialog.preview.image, dialog.preview.room
    assert max(image.width() / room.width(), image.height() / room.height()) == pytest.approx(1, abs=0.003)


def test_another_file_with_given_titles(user, tmp_path):
    (table := tmp_path / "a, b.csv").write_text("length,width,label\n1,1,no\n4,1,no\n5,2,yes\n")
    dialog = at_panels(user)
    user.choose(dialog.panels.across.name, "file")
    user.push(dialog.panels.across.add)
    pick(user, table)
    enter(user, dialog.panels.titles, 'Before, "After, <b>"')
    tick(user, dialog.panels.letters)
    user.choose(dialog.form.format, "svg")
    save(user, dialog, tmp_path / "two")
    assert {"Before", "After, <b>", "length"} <= words(tmp_path / "two.svg")


def test_bad_values_are_explained_and_can_be_mended(user):
    dialog = at_panels(user)
    user.choose(dialog.panels.across.name, "threshold")
    for values, cause in (("1, x", "x"), ("1," * 26, "at most 25")):
        enter(user, dialog.panels.across.values, values)
        user.wait_until(lambda cause=cause: cause in dialog.trouble.text())
        assert not dialog.save.isEnabled()
    enter(user, dialog.panels.across.values, "0, 1")
    user.wait_until(lambda: dialog.preview.image is not None)
    assert dialog.save.isEnabled()
    user.choose(dialog.form.format, "gif")
    assert not dialog.panels.isVisible()


@pytest.mark.parametrize("closes", [False, True])
def test_an_export_in_mid_panel_is_stopped_and_leaves_no_file(user, tmp_path, monkeypatch, closes):
    (folder := tmp_path / "out").mkdir()
    dialog = at_panels(user)
    user.choose(dialog.panels.across.name, "model")
    user.push(dialog.save)
    events = []

    def endless(*arguments):
        events.append("begun")
        try:
            while True:
                yield None
        finally:
            events.append("ended")

    solved = panel_layout.solved
    monkeypatch.setattr(panel_layout, "solved", endless)
    pick_without_waiting(user, folder / "never")
    user.wait_until(lambda: bool(events))
    monkeypatch.setattr(panel_layout, "solved", solved)
    if closes:
        assert user.window.close()
    else:
        QTest.mouseClick(dialog.cancel, LEFT)
        user.wait_until(dialog.save.isEnabled)
        assert shown(user, ExportDialog)
    user.wait_until(lambda: "ended" in events)
    assert list(folder.iterdir()) == []


def test_the_keyboard_walks_down_the_tab(user):
    dialog = at_panels(user)
    panels = dialog.panels
    user.choose(panels.across.name, "model")
    panels.across.name.setFocus()
    for control in (panels.across.values, panels.down.name, panels.titles, panels.columns, panels.letters):
        QTest.keyClick(dialog.focusWidget(), "\t")
        assert dialog.focusWidget() is control
