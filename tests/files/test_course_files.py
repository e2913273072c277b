"""Real files from courses. They are other people's data, so they lie outside the project, and may be absent."""

import json
from pathlib import Path

import pytest

from margin_gui.cli import main

FOLDER = Path(__file__).parents[3] / "shared" / "files"
EXPECTED = [case for path in sorted(FOLDER.glob("expected*.json")) for case in json.loads(path.read_bytes())]


@pytest.mark.skipif(not EXPECTED, reason="the course files are not here")
@pytest.mark.parametrize("case", EXPECTED, ids=[case["file"] for case in EXPECTED])
def test_a_course_file_gives_its_known_objective(case, capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    flags = [f"--{name}={value}" for name, value in case["options"].items()]
    assert main(["fit", str(FOLDER / case["file"]), "--model", "soft", "--json", *flags]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["n"]) == ("optimal", case["n"])
    assert answer["objective"] == pytest.approx(case["objective"], rel=2e-5)
