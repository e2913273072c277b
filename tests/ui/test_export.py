import csv
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from margin_gui.core.errors import InputError
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import Layer, ModelChoice, Pin, Scene
from margin_gui.core.steps import finish
from margin_gui.figures.page.export_options import Export, Format
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.stage import Stage
from margin_gui.render.formats.export_file import export_bytes
from margin_gui.ui.dialogs.exporting.export_dialog import ExportDialog
from tests.ui.dialogs import answer, drop, hold_up, message, pick, quick_click, shown
from tests.ui.driver import CONTROL, LEFT, PLAIN

Key = Qt.Key


def opened(user):
    user.key(Key.Key_E, CONTROL)
    (dialog,) = shown(user, ExportDialog)
    user.wait_until(lambda: dialog.preview.image is not None)
    return dialog


def tick(user, box):
    QTest.mouseClick(box, LEFT, PLAIN, QPoint(8, box.height() // 2))
    user.settle()


def enter(user, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text + "\t")
    user.settle()


def save(user, dialog, path):
    user.push(dialog.save)
    pick(user, path)


def pick_without_waiting(user, path):
    (picker,) = shown(user, QFileDialog)
    entry = picker.findChild(QLineEdit, "fileNameEdit")
    entry.setText(str(path))
    QTest.keyClick(entry, Key.Key_Return)


def copied(user):
    user.key(Key.Key_C, CONTROL)
    return QGuiApplication.clipboard().image()


def test_a_png_at_a_chosen_scale(user, tmp_path):
    dialog = opened(user)
    enter(user, dialog.form.scale, "3")
    width, height = (round(3 * side) for side in user.store.canvas_size)
    assert f"{width} × {height}" in dialog.summary.text()
    save(user, dialog, tmp_path / "figure")
    assert Image.open(tmp_path / "figure.png").size == (width, height)
    assert not shown(user, ExportDialog)
    assert message(user) == "Exported figure.png."
    assert opened(user).form.scale.value() == 3


def test_the_preview_follows_each_control_and_the_window_does_not(user):
    view, dialog = user.stage.view, opened(user)
    form, seen = dialog.form, [dialog.preview.image]
    for change in (
        lambda: QTest.keyClicks(form.title, "Gap"),
        lambda: tick(user, form.layers[Layer.MARGINS]),
        lambda: user.choose(form.presets, "square"),
        lambda: enter(user, form.font_size, "16"),
        lambda: user.choose(form.ground, "transparent"),
        lambda: tick(user, form.grey),
        lambda: user.choose(form.subject, "window"),
        lambda: user.choose(form.subject, "angle"),
        lambda: user.choose(form.format, "gif"),
        lambda: user.slide(dialog.frame, 1),
    ):
        change()
        user.settle()
        assert dialog.preview.image not in [None, *seen]
        seen.append(dialog.preview.image)
    assert user.stage.view == view
    assert user.stage.pointer is not None


def test_the_next_export_starts_from_the_last_and_asks_before_replacing(user, tmp_path):
    dialog = opened(user)
    user.choose(dialog.form.format, "pdf")
    user.choose(dialog.form.presets, "paper")
    save(user, dialog, tmp_path / "a")
    assert b"/MediaBox [0 0 340.000000 255.000000]" in (tmp_path / "a.pdf").read_bytes()
    (tmp_path / "a.pdf").write_bytes(b"old")
    dialog = opened(user)
    assert (dialog.form.across.value(), dialog.form.unit.currentText()) == (12, "cm")
    save(user, dialog, tmp_path / "a")
    assert (tmp_path / "a.pdf").read_bytes() == b"old"
    answer(user, "Replace")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_trouble_is_told_in_the_dialog_and_can_be_mended(user, tmp_path):
    dialog = opened(user)
    enter(user, dialog.form.scale, "50")
    assert "million pixels" in dialog.trouble.text()
    assert not dialog.save.isEnabled()
    enter(user, dialog.form.scale, "1")
    (tmp_path / "folder.png").mkdir()
    save(user, dialog, tmp_path / "folder")
    answer(user, "Replace")
    assert "could not be written" in dialog.trouble.text()
    save(user, dialog, tmp_path / "fine")
    assert (tmp_path / "fine.png").exists()


def test_a_picture_with_its_scene_reopens_when_dropped(user, tmp_path):
    scene = Scene(generate("moons"), ModelChoice("kernel", {"gamma": 2.0}))
    user.load(scene)
    dialog = opened(user)
    assert not dialog.form.embed.isChecked()
    tick(user, dialog.form.embed)
    save(user, dialog, tmp_path / "a.png")
    user.load(Scene())
    drop(user, tmp_path / "a.png")
    user.settle()
    assert np.array_equal(user.scene.points.X, scene.points.X)
    assert user.scene.choice == scene.choice


@pytest.mark.parametrize("ending", ["stop", "escape", "close", "finish"])
def test_a_gif_is_whole_or_absent(user, tmp_path, ending):
    (folder := tmp_path / "out").mkdir()
    dialog = opened(user)
    user.choose(dialog.form.format, "gif")
    user.push(dialog.save)
    pick_without_waiting(user, folder / "a.gif")
    worker = user.store.worker("export dialog")
    user.wait_until(lambda: worker.job is None or worker.job.title == "Exporting…")
    if ending == "stop":
        user.push(dialog.cancel)
        assert dialog.save.isEnabled()
    elif ending == "escape":
        QTest.keyClick(dialog, Key.Key_Escape)
    elif ending == "finish":
        user.settle()
        assert Image.open(folder / "a.gif").n_frames > 1
    user.store.close()
    assert len(list(folder.iterdir())) == (ending == "finish")


def test_a_copy_shows_no_pointer_and_no_outdated_answer(user):
    plain = copied(user)
    assert plain.width() == 2 * user.store.canvas_size[0]
    user.click((5, 5))
    user.hover((3, 3))
    assert copied(user) == plain

    go = hold_up(user, "solver")
    user.key(Key.Key_Escape)
    quick_click(user, (2, 3))
    QTest.keyClick(user.window.canvas, Key.Key_C, CONTROL)
    user.wait_until(lambda: not user.store.worker("clipboard").job)
    early = QGuiApplication.clipboard().image()
    assert not user.store.solving.is_current
    go.set()
    user.settle()
    assert copied(user) == early != plain


def test_the_whole_window_has_no_handles_and_keeps_its_theme(user, tmp_path):
    canvas = copied(user).convertToFormat(QImage.Format.Format_RGB32)
    user.command("theme-dark")
    dialog = opened(user)
    user.choose(dialog.form.subject, "window")
    user.push(dialog.copy)
    whole = QGuiApplication.clipboard().image()
    assert whole.size() == 2 * user.window.size()
    corner = 2 * user.window.canvas.mapTo(user.window, QPoint())
    cut = whole.copy(corner.x(), corner.y(), canvas.width(), canvas.height())
    difference = np.frombuffer(cut.constBits(), np.uint8).astype(int) - np.frombuffer(canvas.constBits(), np.uint8)
    assert np.count_nonzero(np.abs(difference) > 100) < 20
    assert user.stage.theme.dark
    assert user.window.palette().window().color().lightness() < 100


def test_data_exports_follow_your_line_and_the_script_the_solver(user, tmp_path):
    user.command("copy-latex")
    assert QGuiApplication.clipboard().text() == "x_1 + x_2 - 6 = 0"
    user.store.apply(replace(user.scene, line=Line(4, 7, -28)))
    for ending in ("csv", "libsvm", "tex", "py"):
        user.command(f"export-{ending}")
        pick(user, tmp_path / "a")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["f"]) for row in rows] == [-17, -13, -9, -5, 6, 12, 27]
    assert (tmp_path / "a.libsvm").read_text().startswith("-1 1:1 2:1\n")
    assert (tmp_path / "a.tex").read_text() == "4x_1 + 7x_2 - 28 = 0"
    assert "5.0 5.0 1 0 1 4.0" in (tmp_path / "a.py").read_text("utf-8")


def test_a_data_export_can_be_stopped_and_a_second_does_not_replace_it(user, tmp_path):
    (folder := tmp_path / "out").mkdir()
    go = hold_up(user, "export 0")
    for name in ("stopped", "second"):
        user.window.menus.actions["export-csv"].trigger()
        pick_without_waiting(user, folder / name)
    user.wait_until((folder / "second.csv").exists)
    user.wait_until(user.window.status.stop.isVisible)
    assert user.store.worker("export 0").job
    user.push(user.window.status.stop)
    go.set()
    user.store.close()
    assert [path.name for path in folder.iterdir()] == ["second.csv"]


def test_a_challenge_keeps_its_answer_out_of_the_data(user, tmp_path):
    user.store.show(concealed=True)
    assert not any(user.window.menus.actions[id].isEnabled() for id in ("export-py", "export-tex", "copy-latex"))
    user.command("export-csv")
    pick(user, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[0] == "x1,x2,label"
    dialog = opened(user)
    assert not dialog.form.embed.isVisible()
    user.choose(dialog.form.format, "gif")
    assert "hidden during a challenge" in dialog.trouble.text()
    assert not dialog.save.isEnabled()


@pytest.mark.parametrize("subject", ["canvas", *PLOTS])
def test_a_challenge_keeps_its_answer_out_of_the_figures(user, subject):
    user.store.apply(replace(user.scene, line=Line(4, 7, -28), pins=(Pin(ModelChoice("soft")),)))
    user.settle()
    export, hidden = Export(Format.SVG, subject), replace(user.stage, concealed=True)
    if subject in ("angle", "landscape", "softmax", "curves", "sweep", "validation"):
        with pytest.raises(InputError, match=r"give the answer away|no such plot"):
            finish(export_bytes(hidden, export, PanelSettings()))
        return
    svg = finish(export_bytes(hidden, export, PanelSettings()))
    assert svg == finish(export_bytes(Stage(user.scene, user.stage.view, concealed=True), export, PanelSettings()))
    assert not any(secret in svg for secret in (b">1.414", b" 1.414", b" 0.707", "solver’s".encode()))
    assert not re.search(rb"(?<!\d)45\.0", svg)  # a coordinate such as 845.099 is no angle
    words = " ".join(ElementTree.fromstring(svg).itertext())
    assert words.strip() and not any(secret in words for secret in ("1.414", "0.707", "45.0", "solver’s"))
    with pytest.raises(InputError, match="challenge"):
        finish(export_bytes(hidden, Export(subject=subject, embed_scene=True), PanelSettings()))


def test_a_width_of_nothing_is_put_back(user):
    dialog = opened(user)
    width = dialog.form.across.value()
    enter(user, dialog.form.across, "0")
    assert dialog.form.across.value() == width
    assert dialog.preview.image is not None
