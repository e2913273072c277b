"""The cards on the canvas never hide a point."""

from dataclasses import replace

import pytest

from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.scene import Bounds, ModelChoice, Scene


def assert_no_point_is_hidden(user, *cards):
    viewport, zoom = user.window.canvas.view_box.viewport, user.window.canvas.zoom
    spots = viewport.spots(user.scene.points.X)
    pixels = (spots[viewport.area.covers(spots)] * zoom).astype(int).tolist()
    for card in cards:
        assert card.isVisible() and user.window.canvas.rect().contains(card.geometry())
        reach = card.geometry().adjusted(-6, -6, 6, 6)
        assert not any(reach.contains(x, y) for x, y in pixels)


@pytest.mark.parametrize("size", [(1024, 700), (1600, 900)])
@pytest.mark.parametrize("seed", range(3))
def test_cards_keep_off_the_points_as_the_view_closes_in(user, seed, size):
    banners = user.window.banners
    user.window.resize(*size)
    user.load(Scene(generate("overlapping", 300, seed=seed)))
    user.store.announce("A note of several lines about the rows that were left out. " * 3)
    for reach in (6, 3, 1.5, 0.7):
        user.store.set_view(bounds=Bounds(-reach, reach, -reach, reach))
        user.settle()
        assert_no_point_is_hidden(user, banners.notice, banners.message)
        assert not banners.notice.geometry().intersects(banners.message.geometry())


def test_a_card_with_no_clear_corner_goes_under_the_plot_until_it_is_answered(user):
    canvas, notice = user.window.canvas, user.window.banners.notice
    user.load(Scene(generate("overlapping", 2000)))
    usual = canvas.figure_size
    user.store.set_view(bounds=Bounds(-1, 1, -1, 1))
    user.settle()
    assert notice.y() >= canvas.figure_size[1] and canvas.figure_size < usual
    user.push(notice.button)
    assert user.scene.choice.name == "soft" and not notice.isVisible()
    assert canvas.figure_size == usual


def test_a_card_comes_back_to_the_plot_when_the_window_grows(user):
    canvas, notice = user.window.canvas, user.window.banners.notice
    user.window.resize(800, 600)
    user.load(Scene(generate("overlapping", 500)))
    user.store.set_view(bounds=Bounds(-2, 2, -2, 2))
    user.settle()
    assert notice.y() >= canvas.figure_size[1]
    user.window.resize(2400, 600)
    user.settle()
    assert canvas.figure_size[1] == canvas.height()
    assert_no_point_is_hidden(user, notice)


def test_a_card_with_a_clear_corner_leaves_the_plot_its_size(user):
    usual = user.window.canvas.figure_size
    user.load(replace(EXAMPLES["overlapping"].scene(), choice=ModelChoice("hard")))
    assert_no_point_is_hidden(user, user.window.banners.notice)
    assert user.window.canvas.figure_size == usual


def test_a_long_message_goes_with_the_next_edit_and_trouble_stays(user):
    message = user.window.banners.message
    user.store.announce("Left out two rows that lack a coordinate or a label, at the lines 5 and 273.")
    user.settle()
    assert message.isVisible()
    user.click((6, 4))
    assert not message.isVisible()
    user.store.complain(InputError("That did not work."))
    user.click((6, 3))
    assert message.isVisible()


def test_the_remark_on_unused_weights_can_be_closed(user):
    notice = user.window.banners.notice
    user.load(Scene(user.scene.points.changed(class_weight="balanced"), ModelChoice("one-class")))
    assert notice.headline.text() == "The weights change nothing here"
    user.push(notice.button)
    user.click((6, 4))
    assert not notice.isVisible() and user.scene.points.class_weight == "balanced"
