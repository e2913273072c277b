import re
from pathlib import Path
from pkgutil import resolve_name

from margin_gui import ui


def test_every_lazily_named_target_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(ui.__file__).parent.rglob("*.py"))
    targets = re.findall(r'\b(?:lazy|opening)\("([^"]+)"\)', source)
    assert targets
    assert all(callable(resolve_name(f"margin_gui.ui.{target}")) for target in targets)
