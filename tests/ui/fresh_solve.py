"""Compares what a window shows with a solve of its scene from nothing."""

import tempfile
from dataclasses import replace

from PySide6.QtCore import QTimer

from margin_gui.core.steps import finish
from margin_gui.figures.canvas.picture import picture, solved
from margin_gui.figures.plots.plot_list import PLOTS, studied
from margin_gui.models.result import Status
from margin_gui.render.images import figure_image
from margin_gui.ui.canvas.figure_view import FigureView
from margin_gui.ui.pages.plot_view import PlotView
from margin_gui.ui.widgets.panel import Throttle


class StalePictureError(AssertionError):
    def __init__(self, what, shown, expected):
        folder = tempfile.mkdtemp(prefix="stale-picture-")
        shown.save(f"{folder}/shown.png")
        expected.save(f"{folder}/expected.png")
        super().__init__(f"{what} is not what a fresh solve gives. Both are in {folder}")


def compare(driver):
    """Waits for the solver, and gives the names of the pictures that it could compare."""
    store, window = driver.store, driver.window
    solvers = [store.worker("solver"), store.worker("fold")]
    driver.wait_until(lambda: not any(worker.job for worker in solvers), seconds=120)
    stage, size = store.stage, store.canvas_size
    answers = [stage.answer, *([stage.fold.answer] if stage.fold else [])]
    if any(fit.status is Status.STOPPED and not fit.reason for answer in answers for fit in answer.fits):
        return []  # by the Stop button
    assert not stage.outdated
    assert all(stage.selection < len(stage.scene.points))
    bare = replace(stage, answer=None, fold=stage.fold and replace(stage.fold, answer=None))
    fresh = replace(finish(solved(bare, *size)), pointer=stage.pointer)
    _require_same("The canvas", picture(stage, *size), picture(fresh, *size), stage)
    compared = [_kind(stage)]

    if view := next(filter(PlotView.isVisible, window.findChildren(PlotView)), None):
        name, settings, size = view._plot_id or store.panel.plot, store.panel, view.figure_size
        if stage.study and stage.study.is_complete and stage.study.topic.plot == name and not store.worker("study").job:
            fresh = finish(studied(name, replace(fresh, study=None), settings))
            driver.wait_until(lambda: not _is_due(window))
            if store.stage.study is not stage.study or store.worker("study").job:
                return compared  # the page had not yet seen the last edit
        _require_same(
            f"The plot “{name}”", *(PLOTS[name].draw(each, *size, settings) for each in (stage, fresh)), stage
        )
        compared.append(name)
    _require_drawn(driver)
    return compared


def _require_drawn(driver):
    """Left to itself, each view catches up with the store. One that is playing something never does."""
    window = driver.window
    if window.trainer.is_playing or driver.store.is_dragging or not driver.store.is_idle:
        return
    views = [view for view in window.findChildren(FigureView) if view.isVisible()]
    if any(view.turntable.passing for view in views if isinstance(view, PlotView)):
        return
    driver.wait_until(lambda: not _is_due(window))
    for view in views:
        if view.isVisible() and driver.store.is_idle:
            shown = _on_screen(view)
            view.redraw()
            if shown != (expected := _on_screen(view)):
                raise StalePictureError(f"“{view.accessibleName()}” on the screen", shown, expected)


def _on_screen(view):
    """From its second painting on, a layer is blended from a kept picture, which rounds in another way."""
    view.viewport().grab()
    return view.viewport().grab().toImage()


def _is_due(window):
    timers = [*window.findChildren(Throttle), *window.canvas.findChildren(QTimer)]
    return any(timer.isSingleShot() and timer.isActive() and timer.interval() < 200 for timer in timers)


def _require_same(what, shown, expected, stage):
    shown, expected = (figure_image(figure, 0.5, stage.theme.ground) for figure in (shown, expected))
    if shown != expected:
        raise StalePictureError(what, shown, expected)


def _kind(stage):
    if not stage.model.uses_labels:
        return "no labels"
    if stage.scene.points.has_many_classes:
        return "one machine" if stage.machine else "many classes"
    return "two classes"
