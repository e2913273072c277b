import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings


def windows_fonts():
    """Wine leaves Windows' own folder empty, and lends the host's fonts. Qt takes one folder, so they are gathered."""
    folder = Path(os.environ["SYSTEMROOT"], "Fonts")
    if any(folder.glob("*.tt?")):
        return folder
    folder = Path(tempfile.gettempdir(), "margin-test-fonts")
    folder.mkdir(exist_ok=True)
    for pattern in ("DejaVuS*.ttf", "Noto*CJK-Regular.ttc"):
        for font in Path("Z:/usr/share/fonts").rglob(pattern):
            if not (folder / font.name).exists():
                shutil.copy(font, folder)
    return folder


# Offscreen, the tests depend on no screen, focus or pointer, and leave the user's clipboard alone.
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # There it has no fonts until it is told their folder.
    os.environ["QT_QPA_FONTDIR"] = str(windows_fonts())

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
