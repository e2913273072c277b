import pytest

from margin_gui.core.steps import finish
from margin_gui.files.opening import ImportChoices, open_file


@pytest.fixture
def opened(tmp_path):
    """Saves text or bytes as a file, and opens it."""

    def save_and_open(content, name="data.csv", **choices):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return finish(open_file(path, ImportChoices(**choices)))

    return save_and_open
