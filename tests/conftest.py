import os

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def qt(qapp, tmp_path):
    """Qt as Margin starts it, in English, with preferences of its own."""
    from PySide6.QtCore import QSettings

    from margin_gui.render.application import set_language, start_qt

    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "preferences"))
    yield start_qt(needs_display=False)
    set_language("en")
