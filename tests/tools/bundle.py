"""Builds dist/Margin, a folder that runs without Python: `python -m tests.tools.bundle`."""

import re
import sys
import tempfile
from functools import partial
from pathlib import Path

from margin_gui.core.resources import RESOURCES
from margin_gui.core.version import VERSION
from margin_gui.files.scenes.scene_file import SUFFIX
from margin_gui.render.application import start_qt
from margin_gui.ui.documents.loading import LESSON_SUFFIX
from margin_gui.ui.widgets.icons import application_icon
from tests.tools.licences import write_licences

ROOT = Path(__file__).parents[2]
# Libraries import these if they find them. They would double the folder's size, and readline is under the GPL.
UNUSED = (
    *("matplotlib", "sklearn", "pandas", "tkinter", "pytest", "mypy", "hypothesis", "pyqtgraph.examples"),
    *("cffi", "setuptools", "readline", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtDBus"),
)
# All under the LGPL. pyqtgraph imports the two for OpenGL, and the last three serve the Linux desktops.
QT_MODULES = {"Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "DBus", "XcbQpa", "WaylandClient"}


def main():
    import PyInstaller.__main__

    start_qt(needs_display=False)
    with tempfile.TemporaryDirectory() as scratch:
        application_icon().pixmap(256).save(str(Path(scratch, "margin.png")))
        spec = Path(scratch, "Margin.spec")
        spec.write_text("from tests.tools.bundle import Path, assemble\nassemble(Path(SPECPATH))\n")
        places = ("--distpath", str(ROOT / "dist"), "--workpath", scratch)
        PyInstaller.__main__.run([str(spec), "--noconfirm", "--log-level", "WARN", *places])


def assemble(scratch):
    """PyInstaller calls this from the spec file."""
    from PyInstaller.building.build_main import BUNDLE, COLLECT, EXE, PYZ, Analysis, Tree
    from PyInstaller.utils.hooks import collect_data_files, collect_submodules

    data = [file for package in ("ziamath", "ziafont", "latex2mathml") for file in collect_data_files(package)]
    found = Analysis(
        [str(ROOT / "main.py")],
        datas=[(str(RESOURCES), "margin_gui/_resources"), *data],
        hiddenimports=[name for each in ("margin_gui", "ziamath", "ziafont") for name in collect_submodules(each)],
        hookspath=[str(Path(__file__).with_name("hooks"))],
        excludes=list(UNUSED),
    )
    # Qt's software OpenGL for Windows: Margin paints without OpenGL.
    binaries = [entry for entry in found.binaries if Path(entry[0]).name != "opengl32sw.dll"]
    check_qt_modules(name for name, _, _ in binaries)
    # Links and namespace packages have no source, and what PyInstaller makes in `scratch` is of Python's library.
    sources = (Path(source) for _, source, _ in (*found.scripts, *found.pure, *binaries, *found.datas))
    write_licences(
        [source for source in sources if source.is_absolute() and not source.is_relative_to(scratch)],
        scratch / "licences",
    )
    icon = str(scratch / "margin.png")
    program = partial(EXE, PYZ(found.pure), found.scripts, exclude_binaries=True, icon=icon)
    programs = [program(name="Margin", console=False)]
    if sys.platform == "win32":  # There a program that opens no console cannot print to one either.
        programs.append(program(name="margin-gui", console=True))
    folder = COLLECT(*programs, binaries, found.datas, Tree(str(scratch / "licences"), "licences"), name="Margin")
    # This does nothing except on macOS.
    BUNDLE(folder, name="Margin.app", icon=icon, version=VERSION, info_plist=info_plist())


def check_qt_modules(files):
    """Some of Qt's modules are under the GPL alone, so none may come in unnoticed."""
    libraries = (re.fullmatch(r"(?:lib)?Qt6?([A-Z]\w+)", Path(file).name.partition(".")[0]) for file in files)
    if others := sorted({library[1] for library in libraries if library} - QT_MODULES):
        raise SystemExit(f"The folder would hold Qt modules that Margin does not use: {', '.join(others)}.")


def info_plist():
    """Finder opens scenes and lessons in Margin, and offers it for tables under Open With."""

    def kind(name, endings, role, rank):
        return {
            "CFBundleTypeName": name,
            "CFBundleTypeExtensions": [ending.lstrip(".") for ending in endings],
            "CFBundleTypeRole": role,
            "LSHandlerRank": rank,
        }

    return {
        "CFBundleLocalizations": ["en", "zh_CN"],  # or the system's own dialogs stay in English
        "CFBundleDocumentTypes": [
            kind("Margin scene", [SUFFIX], "Editor", "Owner"),
            kind("Margin lesson", [LESSON_SUFFIX], "Editor", "Owner"),
            kind("Table", ["csv", "tsv", "xlsx", "xls", "ods", "arff", "libsvm", "mat"], "Viewer", "Alternate"),
        ],
    }


if __name__ == "__main__":
    main()
