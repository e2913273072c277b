"""The short cuts of painting and of writing a PNG, against the plain way."""

import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from margin_gui.figures.field import Contours
from margin_gui.figures.marks.clipping import clipped
from margin_gui.figures.marks.primitives import (
    DASHED,
    DOTTED,
    Box,
    Cloud,
    Figure,
    PaintLayer,
    Path,
    Rect,
    Region,
    Segments,
    Shape,
    Stroke,
    Symbol,
    Symbols,
    Text,
)
from margin_gui.render.images import blank_image, contents, figure_image, memory_file, png_bytes
from margin_gui.render.painter import Medium, paint_figure, paint_layer
from margin_gui.render.shapes import draw_sprites

SIDE = 240
SPOTS = np.random.default_rng(0).uniform(-3, 3, (100, 2)) + 20 * np.indices((10, 10)).reshape(2, -1).T + 10
DOT = Symbol(Shape.CIRCLE, 4, Stroke("#000000", 1.5), "#80ff0000")


def decoded(data):
    return np.asarray(Image.open(io.BytesIO(data)), int)


@pytest.mark.parametrize("scale", [1, 1.37, 3])
def test_sprites_lie_where_single_symbols_do(qt, scale):
    def centres(marks):
        ink = 255 - decoded(png_bytes(figure_image(Figure(200, 200, [PaintLayer(marks)]), scale, "#ffffff")))[..., 1]
        places = np.indices(ink.shape).reshape(2, -1)[::-1] + 0.5
        cells = (places // (20 * scale)).astype(int).T @ (10, 1)
        weights = np.bincount(cells, ink.ravel())
        return weights, np.column_stack([np.bincount(cells, ink.ravel() * along) / weights for along in places])

    stamped_ink, stamped = centres([Symbols(SPOTS, DOT)])
    single_ink, single = centres([Symbols([spot], DOT) for spot in SPOTS.tolist()])
    assert np.abs(stamped - single).max() < 0.16
    assert np.abs(stamped - SPOTS * scale).max() < 0.16
    assert stamped_ink == pytest.approx(single_ink, rel=0.02)


@pytest.mark.parametrize("ground", ["#102030", None])
def test_a_png_holds_the_pixels_that_qt_would_write(qt, ground):
    image = figure_image(Figure(201, 77, [PaintLayer([Symbols(SPOTS, DOT)])]), 1, ground)
    theirs = memory_file()
    image.save(theirs, "PNG")
    assert np.array_equal(decoded(png_bytes(image)), decoded(contents(theirs)))


def test_a_line_to_a_far_place_is_cut_short_for_other_programs(qt):
    figure = Figure(100, 100, [PaintLayer([Path([(50, 50), (1e13, 50)], Stroke("#000000", 2, DASHED))])])
    buffer, generator = memory_file(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    with QPainter(generator) as painter:
        paint_figure(painter, figure, Medium.VECTOR)
    assert b'"50,50 101,50 "' in contents(buffer)
    assert b"1e+13" not in contents(buffer)


def ink(marks, medium, zoom=1.0, pixel_ratio=1.0):
    """How dark each pixel is, from 0 to 1."""
    side = round(SIDE * zoom * pixel_ratio)
    image = blank_image(side, side, "#ffffff")
    image.setDevicePixelRatio(pixel_ratio)
    with QPainter(image) as painter:
        painter.translate(-4, 8)
        paint_layer(painter, PaintLayer(marks), medium, zoom)
    return 1 - np.frombuffer(image.constBits(), np.uint8).reshape(side, side, 4)[:, :, 1] / 255


def centre_of(darkness):
    return np.array([(darkness * index).sum() for index in np.indices(darkness.shape)]) / darkness.sum()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("zoom", [1, 1.3, 40])
def test_a_region_of_many_islands_and_holes_shows_nothing_between_them(qt, seed, zoom):
    axis = np.linspace(-20, SIDE + 20, 40)
    band = Contours(axis, axis, np.random.default_rng(seed).normal(size=(40, 40))).band(0.3, 1.2)
    marks = [Region([zoom * outline for outline in band.pieces()], "#000000")]
    assert len(band.pieces()) > 50
    assert np.array_equal(ink(marks, Medium.SCREEN), ink(marks, Medium.VECTOR))


@pytest.mark.parametrize("pixel_ratio", [1, 2])
@pytest.mark.parametrize("count", [2, 12, 120, 900])
@pytest.mark.parametrize(
    "stroke",
    [Stroke("#000000", 3), Stroke("#000000", 1.6, DASHED), Stroke("#000000", 2, DOTTED), Stroke("#60000000", 1)],
)
def test_curves_on_the_screen_have_the_ink_of_qts_own_strokes(qt, stroke, count, pixel_ratio):
    turn = np.linspace(0, 5, count)
    curve = np.column_stack([np.cos(turn), np.sin(turn) + 0.2 * np.sin(5 * turn)])
    marks = [Path(110 + radius * curve, stroke) for radius in (80, 50, 20)[: count - 1]]
    ours, qts = (ink(marks, medium, 1, pixel_ratio) for medium in (Medium.SCREEN, Medium.VECTOR))
    assert ours.sum() == pytest.approx(qts.sum(), rel=0.25 if stroke.width == 1 else 0.1)
    assert np.abs(ours - qts)[qts == 1].sum() <= 0.05 * qts.sum()  # no seams, and the dashes are in step
    assert ours[qts == 0].sum() < 0.03 * qts.sum()


def test_a_dashed_curve_that_runs_far_out_of_sight_keeps_its_dashes(qt):
    marks = [Path([(20, 50), (200, 60), (1e12, 90)], Stroke("#000000", 2, DASHED))]
    assert ink(marks, Medium.SCREEN) == pytest.approx(ink(marks, Medium.VECTOR), abs=0.1)


@pytest.mark.parametrize("seed", range(6))
def test_clipped_marks_look_the_same_and_reach_no_further(qt, seed):
    random, rect, stroke = np.random.default_rng(seed), Rect(60, 50, 180, 170), Stroke("#000000", 2)
    spots = random.uniform(-60, SIDE + 60, (6, 12, 2))
    marks = [
        Path(spots[0], stroke),
        Path(spots[1], stroke, "#40000000"),
        Segments(spots[2].reshape(-1, 2, 2), stroke),
        Region([np.vstack([outline, outline[:1]]) for outline in spots[3:5]], "#40000000"),
        Symbols(SPOTS, DOT),
        Cloud(SPOTS + 5, (random.random(100) < 0.5) * 1, 1.6, ["#000000"] * 2, [Shape.CROSS, Shape.CIRCLE]),
        Box(Rect(100, 100, 900, 900), "#40000000", stroke, 4),
        *(Text((x, y), "0.707", "#000000", anchor=0, upward=x > y) for x, y in spots[5].tolist()),
    ]
    cut = list(clipped(marks, rect))
    whole, part = (ink(each, Medium.VECTOR)[59:177, 57:175] for each in (marks, cut))
    assert np.abs(whole - part).max() < 0.4
    assert np.abs(whole - part).mean() < 0.005
    beyond = ink([mark for mark in cut if not isinstance(mark, Text)], Medium.VECTOR)
    beyond[58 - 11 : 178 + 11, 56 - 11 : 176 + 11] = 0
    assert not beyond.any()


@pytest.mark.parametrize(("zoom", "pixel_ratio"), [(1, 1), (1.3, 1), (1, 2), (1.15, 1.25)])
@pytest.mark.parametrize(("medium", "slip"), [(Medium.SCREEN, 0.55), (Medium.RASTER, 0.15)])
def test_sprites_fall_where_the_outlines_do(qt, zoom, pixel_ratio, medium, slip):
    dot, spot = Symbol(Shape.CIRCLE, 5, fill="#000000"), (100.3, 61.7)
    far_off = [(-50, -50), (1e30, -1e30)] * 50
    for mark in (Symbols([spot], dot), Symbols([spot, *far_off], dot)):
        stamped = ink([mark], medium, zoom, pixel_ratio)
        drawn = ink([Symbols([spot], dot)], Medium.VECTOR, zoom, pixel_ratio)
        assert centre_of(stamped) == pytest.approx(centre_of(drawn), abs=slip)
        assert stamped.sum() == pytest.approx(drawn.sum(), rel=0.02)


def test_a_symbol_halfway_between_pixels_lands_alike_wherever_its_layer_begins(qt):
    def ink(origin):
        image = blank_image(40, 40, "#ffffff")
        with QPainter(image) as painter:
            painter.translate(-origin, -origin)
            draw_sprites(painter, np.array([(20.5, 20.5)]), Symbol(Shape.CIRCLE, 4, fill="#000000"), phases=1)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(40, 40, 4)
        return (np.argwhere(pixels[..., 0] < 128) + origin).tolist()

    assert ink(0) and ink(0) == ink(1)
