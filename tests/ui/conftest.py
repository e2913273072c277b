import pytest

from margin_gui.core.examples import seven_points
from margin_gui.core.scene import Document
from margin_gui.ui.runtime import Runtime
from margin_gui.ui.window import Window
from tests.ui.driver import Driver


@pytest.fixture(scope="session")
def runtime(qapp):
    return Runtime(qapp)


@pytest.fixture
def user(qt, runtime, qtbot):
    """A driver for a fresh window on the seven points."""
    window = Window(Document(seven_points()))
    window.resize(1280, 720)
    window.show()
    window.activateWindow()
    driver = Driver(window)
    driver.wait_until(window.isActiveWindow)
    driver.settle()
    yield driver
    window.store.close()
    window.hide()
    window.deleteLater()
    driver.flush()
