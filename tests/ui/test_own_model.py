"""Two models from outside the package, added as docs/developing.md says, work everywhere and borrow nothing."""

import json
from dataclasses import dataclass, replace

import numpy as np
import pytest
from PySide6.QtWidgets import QTextBrowser

import margin_gui
from margin_gui.cli import main
from margin_gui.core.geometry.line import Line
from margin_gui.core.scene import Layer, ModelChoice
from margin_gui.core.steps import finish
from margin_gui.explain.catalogue import EXPLANATIONS, register
from margin_gui.explain.explanation import Explanation, Working
from margin_gui.explain.maths.point import line_score
from margin_gui.explain.maths.writing import Section
from margin_gui.figures.plots.plot_list import PLOTS
from margin_gui.files.opening import open_file
from margin_gui.models.model import Model, Parameter
from margin_gui.models.registry import MODELS, PARAMETERS
from margin_gui.models.result import Fit, Status
from margin_gui.ui.pages.side_column import PAGES
from tests.scene_files import save_document


@dataclass(frozen=True, eq=False)
class Neighbours:
    X: np.ndarray
    y: np.ndarray
    k: int
    norm = None

    def decision(self, X):
        return self.y[np.linalg.norm(X[:, None] - self.X, axis=2).argsort(axis=1)[:, : self.k]].mean(axis=1)

    def decision_grid(self, xs, ys):
        return self.decision(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)).reshape(len(ys), len(xs))


def solve_neighbours(points, options):
    yield None
    classifier = Neighbours(points.X, points.y, options["k"])
    return Fit(points, Status.OPTIMAL, classifier, classifier.decision(points.X))


def solve_discriminant(points, options):
    yield None
    positive, negative = points.X[points.positive], points.X[points.negative]
    spread = np.cov(np.vstack([positive - positive.mean(axis=0), negative - negative.mean(axis=0)]).T)
    w = np.linalg.solve(spread, positive.mean(axis=0) - negative.mean(axis=0))
    line = Line.through((positive.mean(axis=0) + negative.mean(axis=0)) / 2, w)
    return Fit(points, Status.OPTIMAL, line, line.decision(points.X))


K = Parameter("k", "k", "How many neighbours vote.", 1, limits=(1, 15), slider=(1, 15), whole=True)
OWN = {
    "knn": (Model("knn", "Nearest neighbours", solve_neighbours, (K,)), Explanation()),
    "lda": (
        Model(
            "lda", "Discriminant", solve_discriminant, straight=True, has_probability=True, layers=(Layer.PROBABILITY,)
        ),
        Explanation(line_score, working=lambda fit, best, subject: Working([Section("Pooled covariance", [])])),
    ),
}


@pytest.fixture(autouse=True)
def registered():
    for model, explanation in OWN.values():
        register(model, explanation)
    yield
    for name in OWN:
        del MODELS[name], EXPLANATIONS[name]
    del PARAMETERS["k"]


@pytest.mark.parametrize("name", OWN)
def test_every_page_and_plot_shows_it(user, name):
    user.choose(user.window.side.model.models, name)
    assert user.stage.best.errors == 0 and user.window.side.model.numbers.values[0].text() == "100%"
    user.click((5, 2))
    for line in (None, Line(4, 7, -28)):
        user.store.apply(replace(user.scene, line=line))
        for page in PAGES:
            user.command(f"page-{page}")
            assert user.window.side.open_page == page
        user.command("page-plots")
        for plot in PLOTS:
            user.store.set_panel(plot=plot)
            user.settle()
        user.command("page-maths")
        text = " ".join(browser.toPlainText() for browser in user.window.findChildren(QTextBrowser))
        assert MODELS[name].title in text and "Predicted +1, which is right." in text
        assert ("Pooled covariance" in text) == (name == "lda")
        assert not any(borrowed in text for borrowed in ("perceptron", "likelihood", "dual", "loss", "objective"))
        assert "nan" not in user.window.side.your_line.score.text()


def test_its_option_has_a_control_a_flag_a_keyword_and_a_place_in_files(user, tmp_path, capsys):
    user.choose(user.window.side.model.models, "knn")
    user.type(user.window.side.model.controls[K].row.entry, "7")
    assert user.stage.best.errors == 3
    save_document(tmp_path / "a.margin", user.store.document)
    assert finish(open_file(tmp_path / "a.margin")).document.scene.choice == ModelChoice("knn", {"k": 7})
    assert main(["fit", "--example", "seven-points", "--k", "7", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["errors"] == 3
    assert margin_gui.fit(user.scene.points.X, user.scene.points.y, "knn", k=7).errors == 3


@pytest.mark.parametrize("subject", ["canvas", "window", *PLOTS])
@pytest.mark.parametrize("name", OWN)
def test_it_renders_or_is_refused_by_name(qt, tmp_path, capsys, name, subject):
    path = tmp_path / "a.svg"
    status = main(["render", "--example", "seven-points", "--model", name, "--subject", subject, "-o", str(path)])
    said = capsys.readouterr().err if status else path.read_text(encoding="utf-8")
    if (name, subject) == ("knn", "angle"):
        assert "A curved boundary has no angle" in said
    elif status:
        assert MODELS[name].title in said
    else:
        assert said.count("<path") > 3


@pytest.mark.parametrize(
    ("name", "ending", "content"),
    [
        *((name, ".csv", "x1,x2,label,f,") for name in OWN),
        *((name, ".py", None) for name in OWN),
        ("lda", ".tex", "x_2 - "),
        ("knn", ".tex", None),
    ],
)
def test_an_export_is_its_own_or_is_refused_by_name(tmp_path, capsys, name, ending, content):
    path = tmp_path / f"a{ending}"
    status = main(["fit", "--example", "seven-points", "--model", name, "--export", str(path)])
    if content:
        assert status == 0 and content in path.read_text(encoding="utf-8")
    else:
        assert status and not path.exists() and f"{MODELS[name].title} has no" in capsys.readouterr().err
