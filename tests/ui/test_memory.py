"""What a long session would otherwise pile up."""

import gc
import multiprocessing
import platform
import time
from concurrent.futures import ProcessPoolExecutor

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from margin_gui.render.application import start_qt
from margin_gui.render.text import fonts
from margin_gui.render.text.prose import Prose
from margin_gui.ui.runtime import Runtime, release_memory
from margin_gui.ui.state import worker
from margin_gui.ui.state.worker import Job
from tests.ui.driver import LEFT, PLAIN
from tests.ui.memory import open_fonts, read_memory

needs_glibc = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="reads Linux's accounts of memory")


def alive(kind):
    gc.collect()
    return sum(issubclass(type(each), kind) for each in gc.get_objects())


def in_a_new_process(function):
    """Earlier tests leave holes in the heap."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function).result()


def job(work, done):
    def steps():
        yield None
        return work()

    return Job("", steps(), done, print)


@needs_glibc
def test_an_idle_worker_closes_its_fonts_and_works_again(user, monkeypatch):
    def set_text():
        QFontMetrics(fonts.font(13)).horizontalAdvance("margin")
        return open_fonts().total()

    monkeypatch.setattr(worker, "_LINGER", 0.01)
    thread, counts = user.store.worker("text"), []
    for _ in range(2):
        thread.submit(job(set_text, counts.append))
        user.wait_until(lambda: not thread.job)
        user.wait_until(lambda: open_fonts().total() < counts[-1], seconds=10)
    assert len(counts) == 2


def test_no_job_is_lost_on_a_worker_that_is_just_ending(user, monkeypatch):
    monkeypatch.setattr(worker, "_LINGER", 0.0002)
    thread, results = user.store.worker("brief"), []
    for number in range(300):
        thread.submit(job(lambda number=number: number, results.append))
        thread.deliver_within(10)
        time.sleep(number * 2e-6)
    assert results == [*range(300)]


def test_formulas_that_are_no_longer_shown_are_let_go(qt):
    before = alive(QSvgRenderer)
    for number in range(60):
        assert not Prose(f"${number}$", 300, 14, "#000000").troubles
    assert alive(QSvgRenderer) - before < 30


def megabytes_kept_of_a_workers_hundred():
    Runtime(application := start_qt(needs_display=False))
    before, kept = read_memory().resident, []

    def work():
        pieces = [b"x" * (50_000 + number) for number in range(2000)]
        return pieces[::100]

    thread = worker.Worker(application)
    thread.submit(job(work, kept.append))
    thread.deliver_within(60)
    thread.close()
    release_memory()
    assert kept
    return read_memory().resident - before


@needs_glibc
def test_freed_memory_goes_back_to_the_system():
    assert in_a_new_process(megabytes_kept_of_a_workers_hundred) < 20


@pytest.mark.parametrize("command", ["export", "generate", "examples", "language-en"])
def test_a_dialog_or_a_change_of_language_leaves_no_widget(user, command):
    counts = []
    for _ in range(3):
        user.command(command)
        for dialog in user.window.findChildren(QDialog):
            dialog.reject()
        user.settle()
        gc.collect()
        counts.append(len(QApplication.allWidgets()))
    assert counts[2] <= counts[0]


def test_a_full_collection_waits_for_the_mouse_to_let_go(user, monkeypatch):
    released = []
    monkeypatch.setattr("margin_gui.ui.runtime.release_memory", lambda: released.append(True))
    monkeypatch.setattr("margin_gui.ui.runtime._FULL_COLLECTION_EVERY", 1)
    (clock,) = QApplication.instance().findChild(Runtime).findChildren(QTimer)
    QTest.mousePress(user.surface, LEFT, PLAIN, user.pixel((0, 2)))
    clock.timeout.emit()
    assert not released
    QTest.mouseRelease(user.surface, LEFT, PLAIN, user.pixel((0, 2)))
    clock.timeout.emit()
    assert released
