"""The export dialog's frame and style."""

import re

from PIL import Image, ImageChops
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from margin_gui.cli import main
from margin_gui.figures.page.export_options import WINDOW, Export
from margin_gui.figures.page.page_layout import styled
from tests.ui.driver import LEFT, PLAIN
from tests.ui.test_export import enter, opened, save, tick


def open_tab(user, form, tab):
    bar = form.tabs.tabBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(form.tabs.indexOf(tab)).center())
    user.settle()
    return tab


def test_the_dialog_makes_the_figure_that_the_command_line_does(user, tmp_path):
    dialog = opened(user)
    form, seen = dialog.form, [dialog.preview.image]
    frame, style = form.frame_tab, form.style_tab

    def set_limits():
        user.choose(open_tab(user, form, frame).framing, "exact")
        for edge, text in zip(frame.edges, ("-1", "7", "0", "6"), strict=True):
            enter(user, edge, text)

    for change in (
        lambda: user.choose(form.presets, "column"),
        lambda: enter(user, form.font_size, "9"),
        lambda: enter(user, form.mark_size, "120"),
        set_limits,
        lambda: tick(user, frame.axes),
        lambda: tick(user, open_tab(user, form, style).textbook),
        lambda: enter(user, style.colour, "navy"),
        lambda: user.choose(style.shape, "square"),
    ):
        change()
        user.settle()
        assert dialog.preview.image not in [None, *seen]
        seen.append(dialog.preview.image)
    summary = dialog.summary.text()
    save(user, dialog, tmp_path / "dialog")
    words = "--preset column --font-size 9 --mark-size 1.2 --bounds -1,7,0,6 --no-axes --textbook"
    assert main(["render", "-o", str(tmp_path / "cli.png"), *words.split(), "--colours=navy", "--shapes=square"]) == 0
    ours, theirs = (Image.open(tmp_path / name) for name in ("dialog.png", "cli.png"))
    assert f"{ours.width} × {ours.height}" in summary
    # The smoothing of a letter's edge depends on what Qt has drawn before, and averages out over a third of a mm.
    assert ours.size == theirs.size
    assert max(high for _, high in ImageChops.difference(ours.reduce(8), theirs.reduce(8)).getextrema()) <= 24


def test_a_bad_limit_or_colour_is_told_and_can_be_mended(user):
    dialog = opened(user)
    frame = open_tab(user, dialog.form, dialog.form.frame_tab)
    user.choose(frame.framing, "exact")
    enter(user, frame.edges[0], "100")
    assert "left below right" in dialog.trouble.text()
    enter(user, frame.edges[1], "lots")
    assert "lots" in frame.trouble.text()
    enter(user, frame.edges[1], "110")
    assert dialog.save.isEnabled()
    assert not frame.trouble.isVisible()
    style = open_tab(user, dialog.form, dialog.form.style_tab)
    enter(user, style.colour, "bluish")
    assert "no colour" in style.trouble.text()


def test_the_window_holds_no_hint_about_the_mouse_while_it_is_exported(user):
    def hints():
        labels = (label.text() for label in user.window.findChildren(QLabel) if label.isVisible())
        return [text for text in labels if re.search("click|drag", text, re.IGNORECASE)]

    assert hints()
    with user.store.showing(styled(user.stage, Export(subject=WINDOW))):
        assert not hints()
    user.settle()
    assert hints()
