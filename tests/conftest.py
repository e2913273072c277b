import os
import sys

import pytest
from hypothesis import settings

# Offscreen, the tests depend on no screen, focus or pointer, and leave the user's clipboard alone.
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # There it has no fonts until it is told their folder.
    os.environ["QT_QPA_FONTDIR"] = os.environ["SYSTEMROOT"] + r"\Fonts"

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
