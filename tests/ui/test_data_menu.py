import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.scene import Names
from margin_gui.figures.marks.primitives import Symbols
from margin_gui.ui.dialogs.forms import NamesDialog
from margin_gui.ui.dialogs.gallery import Gallery
from margin_gui.ui.dialogs.generator_dialog import GeneratorDialog


def dialog(user, command, kind):
    user.command(command)
    return user.window.findChild(kind)


def test_the_gallery_draws_every_example_and_loads_one_undoably(user):
    before = user.scene
    gallery = dialog(user, "examples", Gallery)
    assert all(card.picture.figure for card in gallery.cards.values())
    assert gallery.width() <= 1024
    assert gallery.height() <= 660
    user.push(gallery.cards["iris"])
    assert np.array_equal(user.scene.points.X, EXAMPLES["iris"].scene().points.X)
    assert user.window.windowTitle().startswith("Iris flowers")
    assert not user.store.history.is_modified
    assert user.window.findChild(Gallery) is None
    user.command("undo")
    assert user.scene is before


def test_unsaved_work_behind_an_example_still_counts_as_unsaved(user):
    user.click((1, 4))
    gallery = dialog(user, "examples", Gallery)
    gallery.cards["seven-points"].setFocus()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(gallery.focusWidget(), key)
    user.settle()
    assert np.array_equal(user.scene.points.X, generate("separable").X)
    assert len(user.store.unsaved()[0].document.scene.points) == 8


def test_the_generator_makes_what_it_previews(user):
    form = dialog(user, "generate", GeneratorDialog)
    user.choose(form.shape, "moons")
    form.count.selectAll()
    QTest.keyClicks(form.count, "30")
    QTest.keyClick(form.seed, Qt.Key.Key_Up)
    user.slide(form.sliders[form.noise], 0.1)
    user.slide(form.sliders[form.balance], 0.2)
    assert [len(mark.spots) for mark in form.preview.figure.layers[0].marks if isinstance(mark, Symbols)] == [6, 24]
    QTest.keyClick(form.seed, Qt.Key.Key_Return)
    user.settle()
    assert np.array_equal(user.scene.points.X, generate("moons", 30, 0.1, 0.2, 1).X)
    assert dialog(user, "generate", GeneratorDialog).recipe == ("moons", 30, 0.1, 0.2, 1, None)


def test_names_are_one_edit(user):
    form = dialog(user, "names", NamesDialog)
    QTest.keyClicks(form.entries[1], "Pass")
    user.type(form.entries["x2"], " Hours ")
    assert user.scene.names == Names(x2="Hours", positive="Pass")
    user.command("undo")
    assert user.scene.names == Names()


def test_holding_out_opens_the_test_set_and_switches_off_again(user):
    user.load(EXAMPLES["moons"].scene())
    user.command("hold-out")
    assert user.scene.points.held_out.sum() == 24
    assert user.window.side.pages["plots"].judging.hold_out.isVisible()
    user.command("hold-out")
    assert not user.scene.points.any_held_out


def test_standardising_is_undoable(user):
    before = user.scene
    user.command("standardise")
    assert np.allclose([user.scene.points.X.mean(axis=0), user.scene.points.X.std(axis=0)], [[0, 0], [1, 1]])
    user.command("undo")
    assert user.scene is before
