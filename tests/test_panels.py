"""Figures of several panels, from the command line."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import margin_gui
from margin_gui.cli import main
from margin_gui.core.examples import EXAMPLES
from margin_gui.figures.marks.primitives import Text
from margin_gui.figures.page import panel_layout
from margin_gui.render.formats import export_file

BEFORE = "a,b,label\n1,1,no\n4,1,no\n5,2,yes\n3,4,yes\n"


@pytest.fixture
def render(qt, tmp_path, monkeypatch):
    """Gives the stage and the viewport of each canvas as it was last drawn, and keeps the page in `page`."""
    monkeypatch.chdir(tmp_path)
    Path("before.csv").write_text(BEFORE)
    Path("after.csv").write_text(BEFORE + "3,1.5,yes\n")
    calls, picture, export_bytes = [], panel_layout.picture, export_file.export_bytes

    def spy(stage, *size, viewport, bare):
        calls.append((stage, viewport))
        return picture(stage, *size, viewport=viewport, bare=bare)

    def keep(stage, export, settings, ready):
        run.page, run.export = ready.layout, export
        return export_bytes(stage, export, settings, ready)

    def run(words, output="out.svg"):
        assert main(["render", *shlex.split(words), "-o", output]) == 0
        count = sum(isinstance(part.figure, panel_layout.Picture) for part in run.page.parts)
        return calls[len(calls) - count :]

    monkeypatch.setattr(panel_layout, "picture", spy)
    monkeypatch.setattr(export_file, "export_bytes", keep)
    return run


def texts(page):
    marks = (mark for part in page.parts for layer in part.figure.layers for mark in layer.marks)
    return [mark for mark in marks if isinstance(mark, Text) and mark.text]


def words(page):
    return [mark.text for mark in texts(page)]


def test_each_panel_of_a_grid_is_the_fit_under_its_title(render):
    panels = render("--example moons --panels C=0.1,100 --panels gamma=0.5,2,8")
    points = EXAMPLES["moons"].scene().points
    titles = [mark for mark in texts(render.page) if re.match(r"\([a-z]\) ", mark.text)]
    assert [title.text for title in titles[:3]] == [
        "(a) C = 0.1, γ = 0.5",
        "(b) C = 100, γ = 0.5",
        "(c) C = 0.1, γ = 2",
    ]
    assert len(panels) == 6
    for (stage, viewport), title in zip(panels, titles, strict=True):
        assert title.spot[0] == viewport.area.left
        assert 0 < viewport.area.top - title.spot[1] < 20
        C, gamma = map(float, re.findall(r"= ([\d.]+)", title.text))
        alone = margin_gui.fit(points.X, points.y, model="kernel", C=C, gamma=gamma)
        assert stage.best.alpha == pytest.approx(alone.alpha, abs=1e-6)
        assert stage.answer.question.viewport == viewport


def test_files_share_their_axes_and_one_legend(render):
    (before, first), (after, second) = render("before.csv after.csv")
    assert (len(before.best.points), len(after.best.points)) == (4, 5)
    assert before.best.w == pytest.approx([1, 1])
    assert after.best.w != pytest.approx([1, 1])
    assert vars(first.bounds) == pytest.approx(vars(second.bounds))
    assert [words(render.page).count(text) for text in ("(a) before", "(b) after", "a", "b", "yes (+1)")] == [1] * 5


def test_a_symbol_with_two_meanings_names_its_panels(render):
    render("--panels example=iris,rare-class")
    assert {"Virginica (+1) (a)", "Sick (+1) (b)"} <= set(words(render.page))


def test_standardised_points_have_axes_of_their_own(render):
    (_, raw), (stage, scaled) = render("--example height-and-weight --model soft --panels standardise=no,yes")
    assert stage.best.points.X.std(axis=0) == pytest.approx([1, 1])
    assert raw.bounds.left > 100 > scaled.bounds.right
    assert {"Height (cm)", "Height (cm) (standardised)"} <= set(words(render.page))


@pytest.mark.parametrize(
    ("flags", "read", "expected"),
    [
        ("--example iris --C 10 --panels model=soft,logistic", lambda s: s.best.choice.name, ["soft", "logistic"]),
        ("--example iris --C 10 --panels model=soft,logistic", lambda s: s.best.options["C"], [10, 10]),
        ("--example xor --panels kernel=linear,poly", lambda s: s.best.options["kernel"], ["linear", "poly"]),
        ("--example blobs --panels multiclass=ovr,softmax", lambda s: len(s.many.machines), [3, 0]),
        ("--example iris --panels threshold=-1,0.5", lambda s: s.best.threshold, [-1, 0.5]),
        ("--panels example=xor,moons --C 7", lambda s: s.best.options["C"], [7, 7]),
    ],
)
def test_what_can_vary(render, flags, read, expected):
    assert [read(stage) for stage, _ in render(flags)] == expected


def test_class_weights(render):
    points = EXAMPLES["rare-class"].scene().points
    panels = render("--example rare-class --panels class-weight=none,balanced,1:5")
    for (stage, _), weight in zip(panels, (1, None, 5), strict=True):
        weights = np.where(points.y > 0, weight, 1) if weight else np.where(points.y > 0, 300 / 30, 300 / 570)
        assert stage.best.w == pytest.approx(margin_gui.fit(points.X, points.y, model="logistic", weights=weights).w)


def test_the_canvas_beside_a_plot(render):
    assert len(render("--example iris --panels subject=canvas,validation --folds 3")) == 1
    assert {"(a) The points", "(b) Cross-validation"} <= set(words(render.page))


def test_a_number_in_the_legend_names_its_panel(render):
    panels = render("--example overlapping --panels C=0.01,0.1,1,100 --preset column")
    named = [found for text in words(render.page) if (found := re.fullmatch(r"2/‖w‖ = (\S+) \((\w)\)", text))]
    assert named
    for found in named:
        assert float(found[1]) == pytest.approx(2 / np.hypot(*panels["abcd".index(found[2])][0].best.w), abs=1e-3)
    assert words(render.page).count("support, α = C") == 1


@pytest.mark.parametrize("flags", ["C=0.01,0.1,1,100", "subject=canvas,loss", "subject=space,sweep,confusion"])
def test_a_column_keeps_its_width_and_its_type(render, flags):
    render(f"--example iris --panels {flags} --preset column", "out.png")
    page = render.page
    assert Image.open("out.png").size == pytest.approx((2008, 2008 * page.height / page.width), abs=1)
    assert min(mark.size for mark in texts(page)) * (85 / 25.4 * 72) / page.width >= 6
    for figure, place, _ in page.parts:
        assert min(place.width / figure.width, place.height / figure.height) > 0.999


def test_exact_limits_hold_in_every_panel(render):
    for _, viewport in render("--example iris --panels C=1,100 --bounds 2,7,0,3 --preset slide"):
        assert list(vars(viewport.bounds).values()) == pytest.approx([2, 7, 0, 3])
        assert viewport.scale[0] == pytest.approx(-viewport.scale[1])


def test_given_titles_stay_text_among_vectors(render):
    render("before.csv after.csv --panel-title '<b>&' --panel-title 'x, y' --no-letters --columns 1")
    root = ElementTree.parse("out.svg").getroot()
    assert {"<b>&", "x, y"} <= {each.text for each in root.iter()}
    assert not [each for each in root.iter() if each.tag.endswith("image")]


@pytest.mark.skipif(not shutil.which("pdfimages"), reason="needs Poppler")
def test_a_pdf_holds_text_and_no_image(render):
    render("--example moons --panels kernel=poly,rbf", "out.pdf")
    assert "(b) RBF" in subprocess.check_output(["pdftotext", "out.pdf", "-"], encoding="utf-8")
    assert len(subprocess.check_output(["pdfimages", "-list", "out.pdf"]).splitlines()) == 2  # its heading


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("missing.csv --panels C=1,2,3,4,5,6 --panels gamma=1,2,3,4,5", "at most 25 panels, and this has 30"),
        ("--panels C=1,2 --panels gamma=1,2 --panels degree=2,3", "two different things"),
        ("--panels C=1,2 --panels C=3,4", "two different things"),
        ("--panels colour=red", "cannot vary “colour”"),
        ("--panels C", "a name and its values"),
        ("--panels C=", "a value for each panel"),
        ("--panels C=1,-2", "C must be a number"),
        ("--panels C=1,2 --C 3", "in place of --C"),
        ("--panels C=1,2 --model hard", "no option C"),
        ("--panels gamma=1,2 --kernel linear", "gamma changes nothing"),
        ("--panels multiclass=ovo,ovr", "multiclass changes nothing"),
        ("--panels C=1,2 --panel-title one", "Give 2 titles"),
        ("--panels C=1,2,3,4,5 --columns 5 --preset column", "too narrow"),
        ("--panels C=1,2,3,4,5 --columns 1 --preset slide", "too low"),
        ("--panels C=1,2 --subject window", "cannot have panels"),
        ("--columns 2", "go with --panels"),
        ("before.csv missing.csv", "missing.csv"),
        ("before.csv out.png", "would overwrite"),
    ],
)
def test_refusals(render, capsys, flags, cause):
    assert main(["render", *flags.split(), "-o", "out.png"]) == 2
    assert cause in capsys.readouterr().err
    assert not Path("out.png").exists()


def test_the_manual_s_commands_run(render):
    manual = (Path(__file__).parents[1] / "docs/reference/figures.md").read_text(encoding="utf-8")
    commands = re.findall(r"margin-gui render (.*(?:--panels|\.margin).*) -o ", manual)
    assert len(commands) == 5
    assert all(render(command.replace(".margin", ".csv")) for command in commands)
