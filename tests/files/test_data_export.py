import csv
import io
import math
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

from margin_gui.core.edits import hold_out, set_weights
from margin_gui.core.errors import InputError
from margin_gui.core.examples import EXAMPLES, seven_points
from margin_gui.core.generators import generate
from margin_gui.core.geometry.line import Line
from margin_gui.core.points import Points
from margin_gui.core.scene import Names, Scene
from margin_gui.core.steps import finish
from margin_gui.explain.exports import WRITERS, as_latex
from margin_gui.files.opening import open_file
from margin_gui.models.columns import columns
from margin_gui.models.fitting import assess, solve
from margin_gui.models.multiclass import solve_any
from margin_gui.models.registry import MODELS, choose

FAULTS = Path(__file__).parents[1] / "faults"
SEVEN = seven_points()
XOR = Scene(Points.of([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]))


def written(ending, scene, fit):
    return finish(WRITERS[ending](scene, fit))


def fitted(scene, model="hard", **options):
    scene = replace(scene, choice=choose(model, **options))
    return scene, finish(solve(scene.points, scene.choice))


@pytest.mark.parametrize(
    ("model", "symbols"),
    [
        ("hard", "f γ̂ γ̃ α"),
        ("soft", "f γ̂ γ̃ ξ α loss"),
        ("logistic", "f γ̂ γ̃ p loss"),
        ("perceptron", "f γ̂ γ̃ loss"),
        ("bayes", "f γ̂ p loss"),
    ],
)
def test_each_model_has_its_own_columns(model, symbols):
    assert [column.symbol for column in columns(fitted(SEVEN, model)[1])] == ["x₁", "x₂", "y", *symbols.split()]


def test_columns_of_a_given_line_and_of_no_answer():
    given = assess(SEVEN.points, choose("soft"), Line(1, 2, -6))
    values = {column.key: column.values for column in columns(given)}
    assert "alpha" not in values
    assert values["functional_margin"].tolist() == [3, 2, 1, 0, 3, 5, 9]
    assert not np.signbit(values["functional_margin"]).any()
    assert values["geometric_margin"][0] == pytest.approx(3 / math.sqrt(5))
    assert values["slack"].tolist() == [0, 0, 0, 1, 0, 0, 0]
    assert [column.key for column in columns(fitted(XOR)[1])] == ["x1", "x2", "y"]


def test_csv_holds_the_numbers_and_keeps_formulas_as_text():
    scene = replace(SEVEN, names=Names("=1+1", 'a,"b"', "@SUM(A1)", "-1"))
    header, *rows = csv.reader(io.StringIO(written(".csv", *fitted(scene)).decode("utf-8-sig")))
    assert header == ["'=1+1", 'a,"b"', "label", "f", "functional_margin", "geometric_margin", "alpha", "class_name"]
    assert [float(cell) for cell in rows[3][:-1]] == pytest.approx([4, 1, -1, -1, 1, math.sqrt(0.5), 1])
    assert (rows[0][-1], rows[-1][-1]) == ("-1", "'@SUM(A1)")


@pytest.mark.parametrize("example", ["seven-points", "iris", "iris-3", "penguins-3", "novelty", "wave"])
def test_an_exported_csv_opens_as_it_was(opened, example):
    scene = hold_out(set_weights(EXAMPLES[example].scene(), [0, 2], 2.5), 0.3, 0)
    if example == "iris":  # +1 is not the later name, and one name looks like a formula
        scene = replace(scene, names=scene.names.with_classes(["yes", "=no"]))
    again = opened(written(".csv", scene, finish(solve_any(scene.points, scene.choice)))).document.scene
    for field in ("X", "y", "held_out", "point_weights"):
        assert np.array_equal(getattr(again.points, field), getattr(scene.points, field))
    assert again.class_names == scene.class_names


def test_a_long_sum_is_broken_between_its_terms():
    scene, fit = fitted(SEVEN, "kernel")
    _, *rows, _ = written(".tex", scene, fit).decode().splitlines()
    assert len(rows) > 2
    assert all(len(row) < 100 and row.count("(") == row.count(")") for row in rows)
    assert " ".join(row.removeprefix(r"\quad {} ").removesuffix(r" \\[3pt]") for row in rows) == as_latex(scene, fit)


def test_exported_points_read_back_exactly(opened):
    random = np.random.default_rng(0)
    scene, fit = fitted(Scene(Points.of(random.normal(size=(5000, 2)), random.choice([-1, 1], 5000))), "logistic")
    for result in (opened(written(".csv", scene, fit)), opened(written(".libsvm", scene, fit))):
        assert np.array_equal(result.document.scene.points.X, scene.points.X)
        assert np.array_equal(result.document.scene.points.y, scene.points.y)
    X, y = load_svmlight_file(io.BytesIO(written(".libsvm", scene, fit)))
    assert np.array_equal(X.toarray(), scene.points.X)
    assert np.array_equal(y, scene.points.y)


def test_latex_of_lines():
    assert as_latex(*fitted(SEVEN)) == "x_1 + x_2 - 6 = 0"
    yours = replace(XOR, line=Line(-2 / 3, 1.5e-9, 0.25))
    assert as_latex(*fitted(yours)) == r"-\frac{2}{3}x_1 + 1.5 \times 10^{-9}x_2 + 0.25 = 0"
    with pytest.raises(InputError, match="no boundary"):
        as_latex(*fitted(XOR))


def test_latex_of_curves():
    polynomial = as_latex(*fitted(XOR, "kernel", kernel="poly", degree=2, gamma=1, coef0=1, C="inf"))
    assert polynomial == "x_1 x_2 = 0"
    assert as_latex(*fitted(XOR, "kernel")).startswith("K((1, 1), x) + K((-1, -1), x) - K((1, -1), x)")
    assert as_latex(*fitted(Scene(generate("moons")), "kernel")).endswith(r"K(u, x) = \exp(-0.5\|u - x\|^2)")
    squares = Scene(Points.of([[1, 1], [3, 3], [-1, -1], [-3, -3]], [1, 1, -1, -1]))
    assert as_latex(*fitted(squares, "bayes")) == (
        "-0.5(x_1 - 2)^2 - 0.5(x_2 - 2)^2 + 0.5(x_1 + 2)^2 + 0.5(x_2 + 2)^2 = 0"
    )


@pytest.mark.parametrize(
    ("shape", "model", "options"),
    [
        *(("separable", model, {}) for model in MODELS if MODELS[model].uses_labels),
        ("overlapping", "soft", {"C": 10}),
        ("overlapping", "logistic", {"C": "inf"}),
        ("moons", "kernel", {"C": "inf", "gamma": 2}),
        ("circles", "kernel", {"kernel": "poly", "degree": 2, "coef0": 1}),
        ("overlapping", "kernel", {"kernel": "linear"}),
    ],
)
@pytest.mark.filterwarnings("error::FutureWarning")
def test_the_script_reproduces_the_fit_and_runs_none_of_the_names(tmp_path, capsys, shape, model, options):
    names = Names('"""\nraise SystemExit', "{rows}\\", "是\r1/0", "' + str(1/0) + '")
    scene, fit = fitted(hold_out(Scene(generate(shape), names=names), 0.2, seed=0), model, **options)
    script = tmp_path / "fit.py"
    script.write_bytes(written(".py", scene, fit))
    made = runpy.run_path(str(script))
    assert made["f"] == pytest.approx(fit.f, rel=1e-4, abs=1e-4)
    assert Names(**made["names"]) == names
    printed = capsys.readouterr().out
    assert f"training errors: {fit.errors} of" in printed
    assert "stopped" not in printed and "better one" not in printed


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("example", [False, True])
def test_the_script_proves_that_scikit_learn_stopped_short(capsys, example):
    if example:
        scene, fit = fitted(EXAMPLES["height-and-weight"].scene(), "kernel", kernel="poly")
    else:
        scene, fit = fitted(finish(open_file(FAULTS / "forty-salaries.csv")).document.scene, "soft")
        assert (fit.w[0], fit.b) == pytest.approx((0.122, -6.88), rel=2e-3)
    made = {}
    exec(written(".py", scene, fit), made)
    assert made["margin_reached"] == pytest.approx(fit.objective)
    assert made["reached"] > 1.001 * fit.objective
    assert "scikit-learn stopped short" in capsys.readouterr().out


def test_the_bayes_script_agrees_in_any_units():
    scene = Scene(generate("overlapping"))
    scene, fit = fitted(Scene(Points.of(scene.points.X * [1e5, 1e-2], scene.points.y)), "bayes")
    made = {}
    exec(written(".py", scene, fit), made)
    assert made["f"] == pytest.approx(fit.f)


@pytest.mark.parametrize(("C", "alpha"), [(4, 0.25), ("inf", 0)])
def test_the_logistic_script_gives_alpha_to_a_scikit_learn_that_takes_it(monkeypatch, C, alpha):
    class Newer:
        def __init__(self, **given):
            self.given = given

        def get_params(self):
            return {"alpha": 1.0, "C": "deprecated"}

        def fit(self, X, y, sample_weight):
            raise SystemExit(self.given)

    monkeypatch.setattr("sklearn.linear_model.LogisticRegression", Newer)
    with pytest.raises(SystemExit) as fitting:
        exec(written(".py", *fitted(Scene(generate("overlapping")), "logistic", C=C)), {})
    assert fitting.value.code["alpha"] == alpha and "C" not in fitting.value.code


def test_there_is_no_script_without_a_fit():
    with pytest.raises(InputError, match="not_separable"):
        written(".py", *fitted(XOR))
