import pytest

from margin_gui.ui.runtime import Runtime
from tests.ui.driver import show_window


@pytest.fixture(scope="session")
def runtime(qapp):
    return Runtime(qapp)


@pytest.fixture
def user(qt, runtime, qtbot):
    """A driver for a fresh window on the seven points."""
    driver = show_window()
    yield driver
    driver.store.close()
    driver.window.hide()
    driver.window.deleteLater()
    driver.flush()
