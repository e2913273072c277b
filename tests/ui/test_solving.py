"""The worker, with a solver that runs for as long as the test holds it."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QThread
from PySide6.QtTest import QTest

from margin_gui.core.generators import generate
from margin_gui.core.numbers import MISSING
from margin_gui.core.scene import ModelChoice, Scene
from margin_gui.models.registry import MODELS
from tests.ui.driver import LEFT
from tests.ui.fresh_solve import compare


class HeldSolver:
    def __init__(self, solve):
        self._solve = solve
        self.released = threading.Event()
        self.started, self.finished, self.threads = [], [], set()

    def __call__(self, points, options):
        self.started.append(points)
        self.threads.add(QThread.currentThread())
        while not self.released.wait(0.001):
            yield 0.5
        self.finished.append(points)
        return (yield from self._solve(points, options))


@pytest.fixture
def solver(user, monkeypatch):
    held = HeldSolver(MODELS["hard"].solve)
    monkeypatch.setitem(MODELS, "hard", replace(MODELS["hard"], solve=held))
    return held


def test_an_old_answer_is_not_shown_as_current(user, solver):
    user.click((6, 4), wait=False)
    user.wait_until(lambda: user.window.side.model.equation.text() == "Solving…")
    assert user.stage.best is None
    solver.released.set()
    user.settle()
    assert user.stage.best.n == 8
    assert solver.threads == {user.store.workers["solver"]}


def test_a_drag_solves_only_the_machines_that_it_changes_and_keeps_their_rows_meanwhile(user, solver):
    def errors():
        return [cells[1].text() for cells in user.window.side.classes.table.cells[1:]]

    solver.released.set()
    user.load(Scene(generate("blobs", 24, 0.05, classes=4)))
    solver.released.clear()
    solver.finished.clear()
    start = user.scene.points.X[0]
    user.press(start)
    user.hover(start + 0.2)
    user.wait_until(lambda: errors() == [MISSING] * 6, seconds=10)
    solver.released.set()
    user.release(start + 0.2)
    assert errors() == ["0"] * 6 and len(solver.finished) == 3
    assert "many classes" in compare(user)


def test_a_new_edit_cancels_the_running_solve(user, solver):
    user.click((6, 4), wait=False)
    user.wait_until(lambda: solver.started)
    user.click((6, 5), wait=False)
    user.wait_until(lambda: len(solver.started) == 2)
    solver.released.set()
    user.settle()
    assert solver.finished == [user.scene.points]


def test_in_a_drag_the_running_solve_finishes_and_only_the_newest_request_waits(user, solver):
    user.press((5, 2))
    user.hover((5.5, 2))
    user.wait_until(lambda: solver.started)
    for x in (6, 6.5, 7):
        user.hover((x, 2))
    solver.released.set()
    user.settle()
    assert [round(points.X[4, 0], 1) for points in solver.finished] == [5.5, 7]
    user.release((7, 2))
    assert len(solver.started) == 2


def test_long_work_shows_progress_and_can_be_stopped_and_tried_again(user, solver):
    status, notice = user.window.status, user.window.banners.notice
    user.click((6, 4), wait=False)
    user.wait_until(lambda: status.stop.isVisible() and status.progress.value() == 50)
    user.push(status.stop)
    assert (user.stage.best.status, status.state.text()) == ("stopped", "Stopped")
    solver.released.set()
    user.push(notice.button)
    assert user.stage.best.status == "optimal"


def test_closing_in_mid_solve_ends_the_thread(user, solver):
    user.click((6, 4), wait=False)
    user.wait_until(lambda: solver.started)
    user.store.close()
    assert user.store.workers["solver"].isFinished()
    assert not solver.finished


def test_panning_does_not_start_a_long_solve_again(user, monkeypatch):
    solver = HeldSolver(MODELS["kernel"].solve)
    monkeypatch.setitem(MODELS, "kernel", replace(MODELS["kernel"], solve=solver))
    user.store.apply(replace(user.scene, choice=ModelChoice("kernel")))
    user.wait_until(lambda: solver.started)
    user.press((7, 4))
    user.hover((6, 4))
    QTest.mouseRelease(user.surface, LEFT)
    solver.released.set()
    user.settle()
    assert len(solver.started) == 1
    assert user.stage.answer.question.viewport == user.store.viewport
