"""`margin-gui render`, with its files read back by other programs."""

import os
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from margin_gui.cli import main
from margin_gui.core.edits import add_points
from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Bounds, Document, View
from margin_gui.core.steps import finish
from margin_gui.figures.canvas.picture import picture_viewport
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.files.scenes.scene_file import encode_document, read_document
from margin_gui.models.registry import MODELS

NAMES = '"密度 <b>&amp;","""糖"" ]]>\x01",label\n'
TABLE = NAMES + "".join(f"{x},{y},{'坏 <script>' if y == 1 else '好 &'}\n" for x, y in ((1, 1), (4, 1), (5, 2), (3, 4)))
READERS = {
    "svg": lambda path, out: ["rsvg-convert", "-w", "900", "-h", "600", path, "-o", f"{out}.png"],
    "pdf": lambda path, out: ["pdftoppm", "-r", "96", "-png", "-singlefile", path, out],
}


@pytest.fixture
def render(qt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("names.csv").write_text(TABLE, encoding="utf-8")

    def run(name, words="", *more):
        assert main(["render", "-o", name, *words.split(), *more]) == 0
        return Path(name)

    return run


def pixels(path, size=None):
    image = Image.open(path).convert("RGB")
    return np.asarray(image.resize(size, Image.Resampling.BOX) if size else image, float)


def unlikeness(a, b):
    """The largest difference in any patch of 10 × 10 units. A missing word or line makes it over 60."""
    return np.abs(pixels(a, (90, 60)) - pixels(b, (90, 60))).max()


@pytest.mark.parametrize(
    ("words", "size", "dpi"),
    [
        ("", (1800, 1200), 192),
        ("--scale 0.5", (450, 300), 48),
        ("--width 1001 --height 333", (1001, 333), 96),
        ("--width 600 --dpi 300", (600, 400), 300),
        ("--height 200 --scale 3", (900, 600), 288),
        ("--width 10.16cm --height 3in --dpi 100", (400, 300), 100),
        ("--preset slide", (1920, 1080), 192),
        ("--preset square", (1200, 1200), 192),
        ("--preset paper --dpi 254", (1200, 900), 254),
    ],
)
def test_a_png_has_the_size_asked_for(render, words, size, dpi):
    image = Image.open(render("a.png", words))
    assert image.size == size
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.05)


def test_a_larger_picture_is_the_same_picture(render):
    small = render("small.png", "--width 900")
    assert unlikeness(small, render("large.png", "--width 2700")) < 25
    assert unlikeness(small, render("other.png", "--width 900 --hide gap")) > 60


def test_a_cloud_of_points_stays_in_place_when_greatly_enlarged(render):
    words = "--generate overlapping --size 5000 --model soft --text-size 3"
    assert unlikeness(render("small.png", f"{words} --width 1800"), render("large.png", f"{words} --width 2400")) < 25


def test_equal_axes_stay_equal_in_any_shape(render):
    Path("square.csv").write_text("0,0,1\n1,1,1\n0,1,-1\n")
    for size in ("--width 1200 --height 400", "--width 500 --height 900"):
        image = pixels(render("a.png", f"square.csv {size} --hide legend,margins,gap,distances,normal,support"))
        rows, columns = np.nonzero((image == (0x00, 0x72, 0xB2)).all(axis=2))
        assert np.ptp(rows) == pytest.approx(np.ptp(columns), abs=2)
        assert np.ptp(rows) > 100


def test_grounds_stay_legible_under_a_dark_theme(render):
    light = pixels(render("light.png", "--scale 1"))
    assert pixels(render("dark.png", "--scale 1 --theme dark"))[0, 0].max() < 40
    assert np.array_equal(pixels(render("white.png", "--scale 1 --theme dark --ground white")), light)
    clear = Image.open(render("clear.png", "--scale 1 --theme dark --ground transparent"))
    assert clear.getpixel((0, 0))[3] == 0
    Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).save("laid.png")
    assert unlikeness("laid.png", "light.png") < 10


@pytest.mark.parametrize("subject", ["canvas", "window", *PLOTS])
def test_each_subject_prints_in_grey(render, subject):
    folds = ["--folds", "3"] if subject == "validation" else []
    image = pixels(render("a.png", f"--subject {subject} --model logistic --line 4,7,-28 --grey --scale 1", *folds))
    assert np.ptp(image, axis=2).max() <= 12
    assert np.count_nonzero(image < 128) > 5000


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("model", MODELS)
def test_other_programs_draw_the_vectors_as_we_draw_the_png(render, model, ending):
    command = READERS[ending](f"a.{ending}", "theirs")
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    words = f"names.csv --model {model} --lang zh --scale 1 --title 西瓜</title>&"
    assert b"<image" not in (data := render(f"a.{ending}", words).read_bytes())
    assert b"/Subtype /Image" not in data
    subprocess.run(command, check=True)
    assert Image.open("theirs.png").size == (900, 600)
    assert unlikeness("theirs.png", render("ours.png", words)) < 50


def test_names_stay_text_in_an_svg(render):
    root = ElementTree.parse(render("a.svg", "names.csv", "--title", 'font-family="x" <a>\x02')).getroot()
    text = "".join(element.text or "" for element in root.findall(".//{*}text"))
    assert all(name in text for name in ("密度 <b>&amp;", '"糖" ]]>', "坏 <script>", 'font-family="x" <a>'))
    assert not root.findall(".//{*}script") + root.findall(".//{*}a")


def places_in(path):
    """Every vertex of every shape, in figure units."""
    data, number = path.read_bytes(), r"(-?[\d.]+(?:e[-+]?\d+)?)"
    if path.suffix == ".svg":
        shapes = " ".join(re.findall(r' (?:d|points)="([^"]*)"', data.decode()))
        return np.array(re.findall(f"{number},{number}", shapes), float)
    streams = map(zlib.decompress, re.findall(rb"FlateDecode\s*>>\s*stream\n(.*?)endstream", data, re.S))
    page = next(stream for stream in streams if b" cm\n" in stream).decode()
    return np.array(re.findall(rf"{number} {number} [mlc]\s", page), float)


def scene_with_points_out_of_view(far):
    """The seven points, and more at a distance `far`, some of them misclassified."""
    seven = seven_points()
    scene = add_points(add_points(seven, [(far, 1.3 * far), (-far, 2.2)], 1), [(3.3, -far), (0.9 * far, 4.4)], -1)
    view = View(Bounds(0, 6, 0, 6), equal_axes=True, probe=(-far, far))
    Path("far.margin").write_bytes(encode_document(Document(scene, view)))
    return "far.margin"


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize(
    "words",
    [
        "--model hard --show hulls",
        "--model soft --show hulls,slack --line 1,1,-40",
        "--model bayes",
        "--model kernel",
        "--model soft --show hulls --subject window",
        *(f"--model logistic --line 1,1,-6 --subject {plot}" for plot in PLOTS),
    ],
)
def test_a_vector_file_holds_nothing_beyond_its_picture(render, ending, words):
    places = places_in(render(f"a.{ending}", f"{scene_with_points_out_of_view(30)} {words}"))
    assert len(places) > 20
    assert places.min() >= -2
    assert (places.max(axis=0) <= np.multiply((1280, 720) if "window" in words else (900, 600), 1.05)).all()


@pytest.mark.parametrize("ending", READERS)
def test_a_point_hidden_by_the_axes_is_not_in_the_file_and_the_hulls_look_the_same(render, ending):
    words = f"{scene_with_points_out_of_view(0.6)} --model soft --show hulls,slack --scale 1"
    document = finish(read_document(Path("far.margin").read_bytes()))
    viewport = picture_viewport(document.view, document.scene.points, 900, 600)
    places = places_in(render(f"a.{ending}", words))
    for point, is_in_view in (((3.3, -0.6), False), ((5, 5), True)):
        assert (np.hypot(*(places - viewport.spot(point)).T).min() < 15) == is_in_view
    command = READERS[ending](f"a.{ending}", "theirs")
    if shutil.which(command[0]):
        subprocess.run(command, check=True)
        assert unlikeness("theirs.png", render("ours.png", words)) < 50


def test_a_png_carries_its_scene_only_when_asked(render, capsys):
    assert main(["fit", str(render("bare.png", "--scale 1"))]) == 2
    assert "carries no scene" in capsys.readouterr().err
    first = render("first.png", "names.csv --model soft --C 3 --hide grid --scale 1 --embed-scene")
    assert np.array_equal(pixels(render("again.png", "first.png --scale 1")), pixels(first))


def test_a_gif_of_training_ends_where_training_ends(render):
    words = "--model logistic --method newton --width 450"
    gif = Image.open(render("a.gif", words))
    frames = [np.asarray(frame.convert("RGB"), float) for frame in ImageSequence.Iterator(gif)]
    assert len(frames) > 3
    assert gif.info["loop"] == 0
    assert min(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) >= 400
    assert frames[0][0, 0].tolist() == [255, 255, 255]
    end = pixels(render("end.png", f"{words} --train --hide margins,gap,distances,support"))
    assert np.abs(frames[-1] - end).mean() < 0.5 < np.abs(frames[0] - end).mean()


@pytest.mark.parametrize(("words", "count"), [("--model kernel", 41), ("--model soft --sweep C", 41)])
def test_a_gif_of_a_sweep_has_a_frame_for_each_value(render, words, count):
    assert Image.open(render("a.gif", f"{words} --width 240")).n_frames == count


def test_a_lesson_step_is_drawn_and_flags_override_it(render):
    words = "--lesson hyperplane --scale 1"
    first = render("first.png", words)
    assert unlikeness(first, render("second.png", f"{words} --step 2")) > 0
    assert unlikeness(first, render("flagged.png", f"{words} --line 1,0,-3")) > 60


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o a.jpg", "must end in one of .png"),
        ("-o a.png --width 15000", "60 million"),
        ("-o a.pdf --width 1e30", "must be from"),
        ("-o a.png --example wave --subject roc", "ignores labels"),
        ("-o a.png --width 0", "must be from"),
        ("-o a.png --width -5", "no length"),
        ("-o a.png --width 9000 --height 20", "no room"),
        ("-o a.png --width 600 --dpi 0", "more than 0"),
        ("-o a.png --scale nan", "more than 0"),
        ("-o a.png --scale inf", "resolution"),
        ("-o a.png --text-size 0", "text size"),
        ("-o a.png --hide colour", "no layer"),
        ("-o a.png --title " + "x" * 201, "200 characters"),
        ("-o a.svg --embed-scene", "Only a PNG"),
        ("-o a.png --sweep C", "Only a GIF"),
        ("-o a.png --rate 1", "--train"),
        ("-o a.png --step 2", "--lesson"),
        ("-o a.png --lesson nothing", "no lesson"),
        ("-o a.png --lesson gap names.csv", "in place of"),
        ("-o a.png --subject window --panel none", "--panel must be"),
        ("-o a.gif --model bayes --example iris-3", "fits all the classes at once"),
        ("-o a.gif --sweep gamma", "no gamma to sweep"),
        ("-o a.gif --method newton", "smo"),
        ("-o a.gif --rate 2", "has no --rate"),
        ("-o a.gif --model logistic --start line", "needs --line"),
        ("-o a.gif --ground transparent", "transparent"),
        ("-o a.gif --scale 4", "4 million"),
        ("-o nowhere/a.png", "no such file or folder"),
        ("-o a.png --generate moons --size 30000 --model kernel", "at most 20,000"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_no_file(render, capsys, words, cause):
    before = set(Path().iterdir())
    assert main(["render", *words.split()]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert set(Path().iterdir()) == before


def test_the_window_is_drawn_quietly_without_a_display(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, Path(__file__).parents[1] / "main.py", "render", "--subject", "window", "-o", "a.png"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert Image.open(tmp_path / "a.png").size == (2560, 1440)


def test_the_curve_of_the_output_plot_is_a_flag(render, capsys):
    assert "tanh f" in render("a.svg", "--subject output --curve tanh").read_text(encoding="utf-8")
    assert main(["render", "-o", "b.svg", "--curve", "tanh"]) != 0
    assert "--curve goes with --subject output" in capsys.readouterr().err
