"""Figures for print: their limits, their type and their look, read back from the files."""

import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from margin_gui.cli import main
from margin_gui.core.edits import delete_points
from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.files.scenes.scene_file import encode_document

needs_poppler = pytest.mark.skipif(not shutil.which("pdftohtml"), reason="needs Poppler")
BARE = "--hide legend,margins,gap,distances,normal,support,sides"


@pytest.fixture
def render(qt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, words=""):
        assert main(["render", "-o", name, *words.split()]) == 0
        return Path(name)

    return run


def type_sizes(pdf):
    """In points, as Poppler reads them."""
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", "100", "-fontfullname", pdf]
    xml = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    zoom = float(re.search(r'<page [^>]*width="(\d+)', xml)[1]) / page_size(pdf)[0]
    return sorted(float(size) / zoom for size in re.findall(r'<fontspec [^>]*size="([\d.]+)', xml))


def page_size(pdf):
    return tuple(map(float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf.read_bytes()).groups()))


def texts(svg):
    return [element.text or "" for element in ElementTree.parse(svg).findall(".//{*}text")]


def where(png, colour):
    """The rows and the columns of the pixels of this colour."""
    return np.nonzero((np.asarray(Image.open(png).convert("RGB")) == colour).all(axis=2))


@needs_poppler
@pytest.mark.parametrize("size", ["--preset column", "--width 85mm --textbook"])
@pytest.mark.parametrize("subject", ["canvas", *PLOTS])
def test_no_type_is_under_6_pt_and_no_title_is_cut(render, subject, size):
    words = f"--subject {subject} --example iris --model logistic {size}" + " --train" * (subject == "curves")
    pdf = render("a.pdf", words)
    assert page_size(pdf)[0] == 241
    assert 6 <= type_sizes(pdf)[0] <= 8.1
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True, encoding="utf-8").stdout
    assert not re.search("…|click|drag|select|scroll", text, re.IGNORECASE)


@needs_poppler
@pytest.mark.parametrize(
    ("words", "largest"),
    [
        ("--preset column", 8),
        ("--preset column --width 170mm", 8),
        ("--preset column --font-size 10", 10),
        ("--width 12cm --font-size 5", 5),
        ("--width 85mm --generate overlapping", 8),  # with a notice under the plot
    ],
)
def test_type_has_the_size_asked_for(render, words, largest):
    assert type_sizes(render("a.pdf", f"{words} --font serif --hide margins"))[-1] == pytest.approx(largest, abs=0.1)


def test_type_and_points_are_sized_apart(render):
    def ink(words):
        return len(where(render("a.png", f"--preset column {BARE} {words}"), (0x00, 0x72, 0xB2))[0])

    usual = ink("")
    assert ink("--font-size 11") == pytest.approx(usual, rel=0.05)
    assert ink("--mark-size 2") == pytest.approx(4 * usual, rel=0.1)


def test_bounds_are_exact_and_equal_axes_take_their_shape(render):
    png = render("a.png", f"--bounds -2,8,0,6 --textbook {BARE},boundary --scale 3")
    is_dark = np.asarray(Image.open(png).convert("L")) < 100
    (top, *_, bottom), (left, *_, right) = (np.flatnonzero(is_dark.sum(axis=axis) > 800) for axis in (1, 0))
    assert (right - left) / (bottom - top) == pytest.approx(10 / 6, rel=0.005)
    rows, columns = where(png, (0x00, 0x72, 0xB2))  # (5, 2), (3, 4) and (5, 5)
    assert -2 + 10 * (columns.mean() - left) / (right - left) == pytest.approx(13 / 3, abs=0.03)
    assert 6 * (bottom - rows.mean()) / (bottom - top) == pytest.approx(11 / 3, abs=0.03)


@pytest.mark.parametrize("size", ["", "--preset column", "--preset square"])
def test_a_length_gets_no_negative_axis(render, size):
    Path("petals.csv").write_text("length,width,kind\n1,0.1,a\n1.9,0.6,a\n3,1,b\n6.9,2.5,b\n")
    assert not any(text.startswith("−") for text in texts(render("a.svg", f"petals.csv {BARE} {size}")))
    assert any(text.startswith("−") for text in texts(render("a.svg", f"petals.csv {BARE} {size} --frame view")))


def test_a_column_takes_the_height_of_its_figure_in_every_format(render):
    words = "--example iris --model soft --preset column"
    width, height = page_size(render("a.pdf", words))
    assert height < 0.8 * page_size(render("b.pdf", "--preset column"))[1]
    across, down = Image.open(render("a.png", words)).size
    assert down / across == pytest.approx(height / width, abs=0.005)
    svg = ElementTree.parse(render("a.svg", words)).getroot()
    assert float(svg.get("height").removesuffix("mm")) == pytest.approx(85 * height / width, abs=0.4)
    assert page_size(render("a.pdf", f"{words} --height 2in")) == (241, 144)


def test_axes_can_be_left_out(render):
    assert "x₁" in texts(render("a.svg", BARE))
    assert not any(texts(render("a.svg", f"{BARE} --no-axes")))


def test_serif_type_is_embedded(render):
    assert set(re.findall(rb"/FontName /(?:\w+\+)?(\w+)", render("a.pdf", "--textbook").read_bytes())) == {
        b"STIXTwoMath"
    }
    assert b"STIX" not in render("a.pdf", f"--textbook --font sans {BARE}").read_bytes()


def test_classes_take_the_colours_and_shapes_given(render):
    png = render("a.png", f"{BARE} --colours red,#008000 --shapes square")
    rows, columns = where(png, (255, 0, 0))  # four squares in a row
    assert len(rows) == pytest.approx(len(set(rows)) * len(set(columns)), rel=0.02)
    assert where(png, (0, 128, 0))[0].max() < rows.min()


@pytest.mark.parametrize("words", ["", "--model one-class"])
def test_an_empty_scene_holds_no_hint_about_the_mouse(qt, tmp_path, words):

    scene, svg = tmp_path / "empty.margin", tmp_path / "a.svg"
    scene.write_bytes(encode_document(Document(delete_points(seven_points(), np.arange(7)))))
    assert main(["render", str(scene), "-o", str(svg), *words.split()]) == 0
    assert "No points yet" in texts(svg)
    assert "click" not in " ".join(texts(svg)).lower()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--bounds 0,1,2", "four numbers"),
        ("--bounds 1,0,0,1", "left below right"),
        ("--bounds 0,1,1,1", "left below right"),
        ("--bounds 0,1,0,1 --subject loss", "go with the canvas"),
        ("--font-size 0", "type size"),
        ("--font-size nan", "type size"),
        ("--mark-size 9", "points and lines"),
        ("--colours red,bluish", "“bluish” is no colour"),
        ("--shapes blob", "“blob” is no shape"),
        ("--width 20mm", "6 pt"),
        ("--width 85mm --height 35mm --subject landscape --model logistic", "no room"),
    ],
)
def test_what_cannot_be_printed_is_refused(qt, tmp_path, capsys, words, message):
    assert main(["render", "-o", str(tmp_path / "a.pdf"), *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "a.pdf").exists()


@needs_poppler
@pytest.mark.parametrize("font", ["sans", "serif"])
def test_italic_variables_copy_out_of_a_pdf(render, font):
    pdf = render("a.pdf", f"--font {font} --title γ=10,C=2 {BARE}")
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True, encoding="utf-8").stdout
    assert "γ=10,C=2" in text.replace(" ", "")
