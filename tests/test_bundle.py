"""The stand-alone folder's licences and contents, short of building it."""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from margin_gui.core.resources import RESOURCES
from tests.tools.bundle import check_qt_modules, info_plist
from tests.tools.licences import write_licences


def module(name):
    return Path(find_spec(name).origin)


def written(sources, folder):
    write_licences(sources, folder)
    return {file.stem.split()[0]: file.read_text("utf-8") for file in folder.iterdir()}


def test_each_file_brings_the_licence_of_its_own_makers(tmp_path):
    fonts = [font for name in ("ziamath", "ziafont") for font in module(name).parent.rglob("*.ttf")]
    table = module("latex2mathml").with_name("unimathsymbols.txt")
    code = map(module, ("numpy", "PySide6.QtCore", "shiboken6", "latex2mathml", "margin_gui"))
    texts = written([*code, *fonts, table, *(RESOURCES / "data").iterdir()], tmp_path)
    expected = {
        "numpy": "NumPy Developers",
        "Qt": "GNU LESSER GENERAL PUBLIC LICENSE",
        "latex2mathml": "Ronie Martinez",
        "unimathsymbols": "LaTeX Project Public License",
        "DejaVuSans": "Bitstream Vera",
        "STIXTwoMath-Regular": "SIL OPEN FONT LICENSE",
        "iris": "scikit-learn developers",
        "penguins": "CC0 1.0 Universal",
    }
    assert texts.keys() == expected.keys()
    assert all(words in texts[name] for name, words in expected.items())
    assert "GNU GENERAL PUBLIC LICENSE" in texts["Qt"] and "Kristen Gorman" in texts["penguins"]


def test_the_standard_library_brings_the_licence_of_python(tmp_path):
    (text,) = written([os.__file__], tmp_path).values()
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text


def test_a_conda_library_brings_the_licence_of_its_package(tmp_path, monkeypatch):
    for folder in ("conda-meta", "cache/info/licenses"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "cache/info/licenses/COPYING").write_text("Some terms")
    record = {"name": "zip", "version": "1", "files": ["bin/z.dll"], "extracted_package_dir": str(tmp_path / "cache")}
    (tmp_path / "conda-meta/zip.json").write_text(json.dumps(record))
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    assert "Some terms" in written([tmp_path / "bin/z.dll"], tmp_path / "out")["zip"]


def test_a_library_or_a_font_without_a_text_ends_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"found for: Other, libstray\.so\."):
        write_licences([tmp_path / "libstray.so", module("ziafont").with_name("Other.ttf")], tmp_path)


def test_a_qt_module_that_is_not_used_ends_the_build():
    check_qt_modules(["PySide6/Qt/lib/libQt6Core.so.6", "PySide6/Qt6Svg.dll", "PySide6/QtGui.pyd", "libz.so.1"])
    with pytest.raises(SystemExit, match="Charts, Graphs, VirtualKeyboard"):
        check_qt_modules(["libQt6VirtualKeyboard.so.6", "Qt6Charts.dll", "QtGraphs.framework/Versions/A/QtGraphs"])


def test_finder_is_told_that_scenes_and_lessons_belong_to_margin():
    kinds = info_plist()["CFBundleDocumentTypes"]
    owned = [kind["CFBundleTypeExtensions"] for kind in kinds if kind["LSHandlerRank"] == "Owner"]
    assert owned == [["margin"], ["margin-lesson"]]
