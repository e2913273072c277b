"""Training that stops short says how short, and its button standardises the points."""

from margin_gui.core.points import Points
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.solvers.linear import rosenblatt
from tests.models.problems import clouds


def test_the_stopped_perceptron_shows_its_bound_and_ends_once_standardised(user, monkeypatch):
    monkeypatch.setattr(rosenblatt, "_MAX_WORK", 100_000)
    user.load(Scene(Points.of([[25, 30_000], [45, 90_000]], [-1, 1]), ModelChoice("perceptron")))
    notice = user.window.banners.notice
    assert "(R/γ)² = (90000/7.517)² ≈ 1.4e8" in notice.detail.text()
    user.push(notice.button)
    assert (user.stage.best.status, notice.isVisible()) == ("optimal", False)


def test_the_default_rate_descends_on_exam_scores_and_says_how_far_it_got(user):
    X, y = clouds(40)
    user.load(Scene(Points.of(X * 15 + 65, y), ModelChoice("logistic")))
    user.push(user.window.side.tabs["training"])
    user.slide(user.window.side.pages["training"].scrubber, 1)
    losses, notice = user.stage.playback.curves.loss, user.window.banners.notice
    assert (losses[1:] < losses[:-1]).all()
    assert f"where the best is {user.stage.best.objective:.4g}" in notice.headline.text()
    user.push(notice.button)
    assert abs(user.scene.points.X.mean()) < 1e-9
    assert not notice.isVisible()
