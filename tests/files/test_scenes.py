import io
import json
import math
import struct
import zlib
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest
from PIL import Image

from margin_gui.core.errors import InputError
from margin_gui.core.geometry.line import Line
from margin_gui.core.notes import LabelEdit, Note
from margin_gui.core.points import MAX_POINTS, NO_POINTS, Machine, Points
from margin_gui.core.scene import EXTRA_LAYERS, Bounds, Camera, Document, Layer, ModelChoice, Names, Pin, Scene, View
from margin_gui.files.scenes.scene_file import encode_document
from margin_gui.files.scenes.scene_record import SceneRecord, from_record, to_record
from tests.scene_files import decode_document, embed_scene

SAMPLE = Path(__file__).with_name("version_1.margin").read_bytes().replace(b"\r\n", b"\n")
DOCUMENT = Document(
    Scene(
        Points.of([[1, 1], [0.1, 1e-7], [5, 2]], [-1, -1, 1], [False, True, False]),
        ModelChoice("soft", {"C": math.inf, "kernel": "poly", "degree": 2}),
        Line(4, 7, -28),
        Names("身高", "Weight", "yes", "no"),
        (Pin(ModelChoice("logistic", {"C": 10.0})), Pin(ModelChoice("hard"), Line(1, 2, -6), "First try")),
    ),
    View(Bounds(-1, 7.5, 0, 6), False, EXTRA_LAYERS | {Layer.GRID, Layer.GAP}, (2.5, 3.0)),
)


def assert_same(actual, expected):
    for name in ("X", "y", "held_out", "own_weights", "labels"):
        assert getattr(actual.scene.points, name).tobytes() == getattr(expected.scene.points, name).tobytes()
    assert actual.scene.points.class_weight == expected.scene.points.class_weight
    assert replace(actual.scene, points=NO_POINTS) == replace(expected.scene, points=NO_POINTS)
    assert actual.view == expected.view


def blank_png():
    stream = io.BytesIO()
    Image.new("RGB", (4, 3), "red").save(stream, "PNG")
    return stream.getvalue()


def test_version_1_opens_whole():
    assert_same(decode_document(SAMPLE), DOCUMENT)
    assert_same(decode_document(encode_document(DOCUMENT)), DOCUMENT)


def test_version_2_is_read_and_written_as_the_sample():
    sample = Path(__file__).with_name("version_2.margin").read_bytes().replace(b"\r\n", b"\n")
    points = Points.of([[1, 1], [2, 0], [5, 2]], [0, 3, 1], None, [1, 0, 2.5], 4, (1, 2, 1, 0.5))
    names, pins = Names(classes=("a", "", "丙", "d")), (Pin(ModelChoice("logistic", {}, "ovo")),)
    scene = Scene(points, ModelChoice("kernel", {"gamma": "scale"}, "ovr"), None, names, pins)
    scene = replace(scene, notes=(Note("$x_1$", (3.0, 1.5), None, 2, True),), labels=(LabelEdit("L1", hidden=True),))
    document = Document(scene, View(machine=Machine(1)))
    assert_same(decode_document(sample), document)
    assert encode_document(document) == sample


def test_what_version_2_adds_for_two_classes_is_read_and_written_as_the_sample():
    sample = Path(__file__).with_name("version_2_two_classes.margin").read_bytes().replace(b"\r\n", b"\n")
    options = {"C": 2.0, "kernel": "bowl", "gamma": 3.0, "degree": 4, "coef0": 1.0, "nu": 0.25, "epsilon": 0.5}
    scene = Scene(
        Points.of([[1, 1], [2, 0], [5, 2]], [-1, -1, 1], [False, True, False], class_weight="balanced"),
        ModelChoice("soft", options),
        Line(1, 2, -6),
        Names("a", "b", "yes", "no"),
        (Pin(ModelChoice("hard"), Line(0, 1, -2), "Flat"),),
        threshold=-0.5,
        alpha=(0.25, 0.0, 0.25),
        notes=(Note(at=(0.0, 1.0), to=(2.0, 3.0)),),
        labels=(LabelEdit("gap", "width #", (4.0, 0.5)),),
    )
    hidden, camera = frozenset({Layer.TUBE, Layer.SCALE}), Camera(40.0, 30.0, 2.0, 0.5, True)
    document = Document(scene, View(Bounds(0, 6, -1, 3), True, hidden, (2.0, 2.5), camera=camera))
    assert_same(decode_document(sample), document)
    assert encode_document(document) == sample


@pytest.mark.parametrize("size", [0, 1, 45_000])
def test_points_come_back_bit_for_bit(size):
    random = np.random.default_rng(0)
    X = random.normal(size=(size, 2)) * 10.0 ** random.integers(-300, 14, (size, 2))
    document = Document(Scene(Points.of(X, random.choice([-1, 1], size), random.random(size) < 0.3)))
    assert_same(decode_document(encode_document(document)), document)


def test_numpy_numbers_in_the_view_and_line_are_saved():
    one = np.float64(1)
    document = Document(Scene(line=Line(one, one, one)), View(Bounds(-one, one, -one, one), np.True_, probe=(one, one)))
    assert_same(decode_document(encode_document(document)), document)


def test_a_record_needs_only_its_points():
    assert_same(from_record(to_record(DOCUMENT)), DOCUMENT)
    record = msgspec.json.decode(b'{"points": [[1, 2, -1]]}', type=SceneRecord)
    assert_same(from_record(record), Document(Scene(Points.of([[1, 2]], [-1]))))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3, "points": "elsewhere"}, "newer Margin, in format version 3"),
        ({"format": "other"}, "not a Margin scene"),
        ({"model": "forest"}, "model must be one of"),
        ({"options": {"C": -1}}, "C must be a number"),
        ({"options": {"name": 1}}, "no option"),
        ({"points": [[1, 2, 1], [1, 2, 0]]}, r"\+1 or −1"),
        ({"points": [[1, 2, 1], [1, 2]]}, "Point 2 must be three numbers"),
        ({"points": [[1, 2, 1], [1e300, 2, 1]]}, "1e15"),
        ({"held_out": [3]}, "held_out"),
        ({"held_out": [-1]}, "held_out"),
        ({"line": [1e200, 0, 0]}, "1e100"),
        ({"pins": [{}] * 7}, "at most 6"),
        ({"view": {"bounds": {"left": 1, "right": 1, "bottom": 0, "top": 1}}}, "left below right"),
        ({"view": {"probe": [1e308, 0]}}, "1e100"),
        ({"view": {"hidden": ["sky"]}}, "sky"),
        ({"modle": "soft"}, "modle"),
    ],
)
def test_a_bad_value_is_refused_with_the_file_and_the_cause(opened, change, cause):
    with pytest.raises(InputError, match=f"a.margin: .*{cause}"):
        opened(json.dumps(json.loads(SAMPLE) | change), "a.margin")


def test_absurd_scenes_are_refused_before_they_are_built():
    start = b'{"format": "margin-scene", "version": 1, "points": '
    with pytest.raises(InputError, match="nested too deeply"):
        decode_document(start + b"[" * 200_000 + b"]" * 200_000 + b"}")
    with pytest.raises(InputError, match="far more settings"):
        decode_document(start + b'[], "pins": [' + b"{}," * 200_000 + b"{}]}")
    with pytest.raises(InputError, match="at most 1,000,000"):
        decode_document(start + b"[" + b"[0,0,1]," * (2 * MAX_POINTS) + b"[0,0,1]]}")


def test_only_a_margin_file_may_be_overwritten_by_save(opened):
    assert opened(b"\xef\xbb\xbf" + SAMPLE, "a.MARGIN").is_scene_file
    assert not opened(SAMPLE, "a.json").is_scene_file
    assert not opened("1,2,a\n3,4,b").is_scene_file


def test_a_picture_carries_its_latest_scene_and_stays_a_picture(opened):
    png = embed_scene(embed_scene(blank_png(), Document(Scene())), DOCUMENT)
    result = opened(png, "figure.png")
    assert_same(result.document, DOCUMENT)
    assert not result.is_scene_file
    image = Image.open(io.BytesIO(png))
    assert image.getpixel((0, 0)) == (255, 0, 0)
    assert image.text == {"margin-scene": encode_document(DOCUMENT).decode()}


def test_a_scene_may_follow_the_pixels_and_be_large(opened):
    document = Document(Scene(Points.of(np.random.default_rng(0).random((40_000, 2)), [1, -1] * 20_000)))
    body = b"iTXtmargin-scene\0\1\0\0\0" + zlib.compress(encode_document(document))
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    assert_same(opened(blank_png()[:-12] + chunk + blank_png()[-12:]).document, document)


def test_pictures_without_a_whole_scene_are_refused(opened):
    with pytest.raises(InputError, match="carries no scene"):
        opened(blank_png())
    with pytest.raises(InputError, match="damaged"):
        opened(embed_scene(blank_png(), DOCUMENT)[:-40])


def test_a_picture_is_unpacked_no_further_than_the_limit(opened, monkeypatch):
    monkeypatch.setattr("margin_gui.files.scenes.scene_file.MAX_SCENE_BYTES", 2**20)
    body = b"iTXtmargin-scene\0\1\0\0\0" + zlib.compress(b" " * 2**22)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    with pytest.raises(InputError, match="larger than 1 MB"):
        opened(blank_png()[:-12] + chunk + blank_png()[-12:])
