"""The commands of docs/gallery.md make its figures."""

import re

import numpy as np
import pytest
from PIL import Image

from margin_gui.cli import main
from tests.tools.gallery import FOLDER, PAGE, commands, draw, small_copy

COMMANDS = commands()


def test_the_page_shows_the_picture_of_each_of_twenty_commands():
    assert re.findall(r'src="gallery/(.*?)\.png"', PAGE.read_text(encoding="utf-8")) == list(COMMANDS)
    assert {path.stem for path in FOLDER.glob("*.png")} == set(COMMANDS)
    assert len(COMMANDS) == 20


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_draws_its_figure(qt, tmp_path, capsys, name):
    """Fonts differ between systems, so the pictures are compared by their size and their amount of ink."""
    draw(COMMANDS[name], tmp_path / "figure.png")
    assert not re.search("no effect|out of view|formula|no label", capsys.readouterr().err)
    drawn, kept = small_copy(tmp_path / "figure.png"), Image.open(FOLDER / f"{name}.png")
    assert drawn.width == kept.width
    assert drawn.height == pytest.approx(kept.height, rel=0.15)
    drawn_ink, kept_ink = (255 - np.mean(image.convert("L")) for image in (drawn, kept))
    assert drawn_ink == pytest.approx(kept_ink, rel=0.25)


def test_the_letter_of_a_sixth_panel_is_no_variable(qt, tmp_path):
    draw(COMMANDS["c-and-gamma"], tmp_path / "figure.svg")
    assert "(f)" in (tmp_path / "figure.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("subject", "left_out"),
    [("loss", "Σ"), ("roc", "Threshold"), ("precision-recall", "True class"), ("validation", "Now")],
)
def test_a_textbook_plot_leaves_out_what_is_for_exploring(qt, tmp_path, subject, left_out):
    path = tmp_path / "plot.svg"
    for flags, is_there in (([], True), (["--textbook"], False)):
        assert (
            main(["render", "--model", "kernel", "--subject", subject, *flags, "-o", str(path), "--example", "xor"])
            == 0
        )
        assert (left_out in path.read_text(encoding="utf-8")) == is_there


@pytest.mark.parametrize("subject", ["canvas", "confusion", "roc"])
def test_a_class_named_c_is_no_variable(qt, tmp_path, subject):
    path = tmp_path / "figure.svg"
    flags = ["--example", "iris-3", "--class-name", "Setosa:C", "--subject", subject, "--title", "When C = 1"]
    assert main(["render", *flags, "--textbook", "-o", str(path)]) == 0
    drawn = path.read_text(encoding="utf-8")
    assert re.search(r">C\b", drawn)
    assert "When 𝐶 = 1" in drawn
    assert not re.search(">𝐶|\u2060", drawn)


def test_curved_margins_differ_by_more_than_colour_in_grey(qt, tmp_path):
    path = tmp_path / "figure.svg"
    assert main(["render", "--example", "noisy-moons", "--grey", "-o", str(path)]) == 0
    assert len(set(re.findall(r'stroke-dasharray="([\d.,]+)"', path.read_text(encoding="utf-8")))) == 2


def test_a_textbook_figure_has_no_warning_and_no_two_entries_with_one_hatch(qt, tmp_path):
    for name, left_out in (("scaling", "Unequal axes"), ("ovo-and-ovr", "votes tie (a)")):
        draw(COMMANDS[name], tmp_path / "figure.svg")
        assert left_out not in (tmp_path / "figure.svg").read_text(encoding="utf-8")


def test_a_label_that_has_no_room_of_its_own_can_be_placed(qt, tmp_path, capsys):
    *words, flag, name = COMMANDS["softmax"]
    draw([*words, "--relabel", "region 2:third@6.5,1.3", flag, name], tmp_path / "figure.svg")
    assert "third" in (tmp_path / "figure.svg").read_text(encoding="utf-8")
    assert "no label" not in capsys.readouterr().err
