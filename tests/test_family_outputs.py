"""Whatever is shown or written of a one-class or regression fit describes that fit, and never speaks of classes."""

import csv
import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from margin_gui.cli import main
from margin_gui.core.examples import EXAMPLES
from margin_gui.core.generators import generate
from margin_gui.core.scene import Scene
from margin_gui.core.steps import finish
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.exports import WRITERS, as_latex
from margin_gui.explain.maths_page import write_page
from margin_gui.explain.table_cells import row_texts
from margin_gui.figures.canvas.notices import notice_for
from margin_gui.figures.canvas.picture import picture, picture_viewport, solved
from margin_gui.figures.marks.primitives import Path as PathMark
from margin_gui.figures.marks.primitives import Region, Segments, Shape, Symbols, Text
from margin_gui.figures.panel_settings import PanelSettings
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.figures.readout import read_out
from margin_gui.figures.stage import Stage
from margin_gui.models.registry import choose
from tests.test_one_classifier import SIZE, UNITS, is_inside, read_latex, signs_around, synthetic

KERNELS = [{"gamma": "scale"}, {"kernel": "poly", "degree": 2, "coef0": 1}, {"kernel": "linear"}, {"kernel": "bowl"}]
OF_CLASSIFIERS = re.compile(r"misclassif|\berrors?\b|accuracy|Predicted [+−]|γ̂|y = ", re.IGNORECASE)


def staged(scene):
    return finish(solved(Stage(scene), *SIZE))


def marks_of(stage):
    return [mark for layer in picture(stage, *SIZE).layers[1:] for mark in layer.marks]


def csv_of(stage):
    return list(csv.DictReader(io.StringIO(finish(WRITERS[".csv"](stage.scene, stage.best)).decode("utf-8-sig"))))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("options", KERNELS, ids=str)
@pytest.mark.parametrize("units", UNITS)
def test_all_that_is_made_from_one_class_agrees_with_it(units, options, seed):
    stage = staged(synthetic(units, "one-class", options | {"nu": 0.3}, seed))
    fit, X, marks = stage.best, stage.scene.points.X, marks_of(stage)
    viewport, outliers = picture_viewport(stage.view, fit.points, *SIZE), fit.f < 0
    assert fit.status == "optimal" and outliers.sum() <= 0.3 * fit.n <= len(fit.support)
    assert ((fit.decision(X) < 0) == outliers).all()
    assert f"{outliers.sum()} outlier" in read_out(fit).counts
    assert [float(row["f"]) for row in csv_of(stage)] == fit.f.tolist()
    if r"\sum" not in (latex := as_latex(stage.scene, fit)):
        assert read_latex(latex, X) == pytest.approx(fit.f, abs=1e-2 * np.abs(fit.f).max() + 1e-6)

    halos = [
        m for m in marks if isinstance(m, Symbols) and getattr(m.symbol.stroke, "colour", "") == stage.theme.warning
    ]
    assert np.array_equal(halos[0].spots if halos else np.empty((0, 2)), viewport.spots(X)[outliers])
    (region,) = (mark for mark in marks if isinstance(mark, Region))
    area = viewport.area.grown(-4)
    for spot in np.random.default_rng(0).uniform(area[:2], area[2:], (25, 2)):
        if len(signs := signs_around(fit, viewport, spot, 4)) == 1 and fit.f.any():
            assert is_inside(spot, region.outlines) == signs.pop()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("options", KERNELS, ids=str)
@pytest.mark.parametrize("units", UNITS)
def test_all_that_is_made_from_a_regression_agrees_with_it(units, options, seed):
    spread = UNITS[units][1][1]
    stage = staged(synthetic(units, "svr", options | {"epsilon": spread / 2, "C": spread}, seed))
    fit, X, marks = stage.best, stage.scene.points.X, marks_of(stage)
    viewport, heights = picture_viewport(stage.view, fit.points, *SIZE), fit.curve(X[:, 0])
    outside = np.abs(X[:, 1] - heights) > spread / 2 * (1 + 1e-5)
    assert fit.status == "optimal" and X[:, 1] - heights == pytest.approx(fit.f, abs=1e-5 * spread)
    assert f"{outside.sum()} outside" in read_out(fit).counts
    assert [float(row["curve"]) for row in csv_of(stage)] == pytest.approx(heights, abs=1e-5 * spread)
    if "K" not in (latex := as_latex(stage.scene, fit)):
        assert read_latex(latex.removeprefix("x_2 = "), X) == pytest.approx(heights, abs=0.03 * spread)

    (curve,) = (
        m for m in marks if isinstance(m, PathMark) and m.stroke[:2] == (stage.theme.ink, 3) and len(m.spots) > 2
    )
    drawn = np.interp(viewport.spots(X)[:, 0], *np.transpose(curve.spots))
    assert drawn == pytest.approx(viewport.spots(np.column_stack([X[:, 0], heights]))[:, 1], abs=0.5)
    (tube,) = (mark for mark in marks if isinstance(mark, Region))
    for spot, residual in zip(viewport.spots(X), np.abs(fit.f) / (spread / 2), strict=True):
        assert abs(residual - 1) < 0.05 or is_inside(spot, tube.outlines) == (residual < 1)
    ends = next((mark.ends for mark in marks if isinstance(mark, Segments)), np.empty((0, 2, 2)))
    assert np.array_equal(ends[:, 0], viewport.spots(X)[outside])
    assert np.abs((ends[:, 0] - ends[:, 1])[:, 1] / viewport.scale[1]) == pytest.approx(fit.slack[outside], rel=1e-4)


def awkward(model, **options):
    """Three classes, weights of both kinds, and held-out points."""
    points = generate("blobs", 30)
    changes = {"point_weights": np.resize([1, 2, 0, 0.5], 30), "held_out": np.arange(30) % 7 == 0}
    return Scene(points.changed(**changes, class_weight=(1, 5, 2)), choose(model, **options))


@pytest.mark.parametrize("model", ["one-class", "svr"])
def test_nothing_speaks_of_classes(model):
    stage = staged(awkward(model))
    marks, fit = marks_of(stage), stage.best
    assert Shape.CROSS not in {mark.symbol.shape for mark in marks if isinstance(mark, Symbols)}
    said = [[mark.text for mark in marks if isinstance(mark, Text)], read_out(fit), row_texts(fit, np.arange(3), stage)]
    said += [write_page(replace(stage, selection=np.array(rows, int))) for rows in ([], [0], [1], [2])]
    for plot in PLOTS.values():
        layers = plot.draw(stage, 600, 400, PanelSettings()).layers
        said += [mark.text for layer in layers for mark in layer.marks if isinstance(mark, Text)]
    assert not OF_CLASSIFIERS.search(str(said))


@pytest.mark.parametrize("kernel", ["rbf", "poly", "linear", "bowl", "saddle"])
@pytest.mark.parametrize("is_awkward", [False, True])
@pytest.mark.parametrize("example", ["noisy-moons", "novelty", "wave"])
def test_the_maths_checks_out_and_the_script_gives_the_same_fit(example, is_awkward, kernel, capsys):
    scene = EXAMPLES[example].scene()
    scene = awkward(scene.choice.name) if is_awkward else scene
    options = {"kernel": kernel, "degree": 2, "coef0": 1, "nu": 0.45, "C": 1}
    points = scene.points.changed(X=scene.points.X + 2)
    stage = staged(Scene(points, scene.choice.with_options(**options)))
    for fit in stage.many.machines.values() if stage.many else [stage.best]:
        dual = str(EXPLANATIONS[fit.choice.name].dual(fit))
        assert dual.count("✓") == 4 and "optimal" in dual
    assert "✗" not in str(write_page(stage))
    exec(finish(WRITERS[".py"](stage.scene, stage.solved)), {})
    differences = re.findall(r"Margin's f: (\S+)", capsys.readouterr().out)
    size = np.abs(stage.best.f).max() if stage.best else 1
    assert differences and max(map(float, differences)) < 0.02 * size


def test_an_impossible_nu_has_a_button_that_suits_every_machine():
    points = generate("blobs", 90)
    points = points.take(np.concatenate([np.flatnonzero(points.y == k)[:n] for k, n in enumerate((10, 15, 30))]))
    notice = notice_for(staged(Scene(points, choose("nu", nu=0.9))))
    assert "too large" in notice.headline and notice.remedy == "Set ν = 0.5"
    assert staged(Scene(points, notice.choice)).many.status == "optimal"


def run(capsys, *words):
    status = main(["fit", *map(str, words)])
    return status, *capsys.readouterr()


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("0,0\n1,1\n2,3\n3,2\n", []),
        ("t,v\n0,0\n1,1\n2,3\n3,2\n4,NA\n", []),
        ("t,v,label\n0,0,a\n1,1,\n2,3,b\n3,2,a\n", []),  # a missing label loses no point
        ("t,v,label\n0,0,a\n1,1,b\n2,3,c\n3,2,a\n", []),
        ("u,t,v\n0.3,0,0\n0.7,1,1\n0.1,2,3\n0.2,3,2\n", ["--x", "t", "--y", "v"]),
    ],
)
def test_a_file_needs_no_labels(text, flags, tmp_path, capsys):
    (path := tmp_path / "points.csv").write_text(text)
    answer = json.loads(run(capsys, path, "--model", "svr", "--json", *flags)[1])
    assert np.add(answer["predicted"], answer["residuals"]) == pytest.approx([0, 1, 3, 2])
    assert not {"classes", "positive", "errors", "auc", "margin", "f"} & answer.keys()
    status, report, _ = run(capsys, path, "--model", "one-class", *flags)
    assert status == 0 and "Outliers" in report and "Class" not in report and not OF_CLASSIFIERS.search(report)


@pytest.mark.parametrize("flags", [("--folds", 2), ("--threshold", 1), ("--line", "1,1,0")])
def test_what_is_for_classifiers_is_refused_by_name(flags, capsys):
    status, _, message = run(capsys, "--example", "wave", *flags)
    assert status and "ignores labels" in message


def test_the_command_line_names_the_nu_that_works(capsys):
    assert "--nu 0.2." in run(capsys, "--example", "unbalanced", "--nu", 0.5)[1]
    assert json.loads(run(capsys, "--example", "unbalanced", "--nu", 0.5, "--json")[1])["workable_nu"] == 0.2
