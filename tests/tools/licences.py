"""Traces each file of the stand-alone folder to the package that it came from, and writes that package's licences."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from margin_gui.core.resources import RESOURCES

CARRIED = RESOURCES / "licences"
_OWN = (Path(__file__).parents[2] / "main.py", Path(__file__).parents[2] / "margin_gui", RESOURCES)
_LICENCE = re.compile(r"(?i)(^|/)(licen[cs]es/|[^/]*(licen[cs]e|copying|notice|legal code|cyclonedx)[^/]*$)")
_CODE = (".py", ".pyc", ".pyi", ".docx", ".rtf")
_QT_WHEELS = ("pyside6", "shiboken6")


class Part(NamedTuple):
    name: str
    version: str = ""
    texts: tuple[Path, ...] = ()


def write_licences(sources, folder):
    """Writes one file for each part that `sources` come from. A part without a text ends the build."""
    parts = {part: [*part.texts, *sorted((CARRIED / part.name).glob("*"))] for part in parts_of(sources)}
    if lacking := sorted(part.name for part, texts in parts.items() if not texts):
        raise SystemExit(f"No licence text was found for: {', '.join(lacking)}. Put each in {CARRIED / 'NAME'}.")
    folder.mkdir(exist_ok=True)
    for part, texts in parts.items():
        if (RESOURCES / "data" / f"{part.name}.csv").exists():
            texts.insert(0, RESOURCES / "data" / "CREDITS.md")
        title = f"{part.name} {part.version}".strip()
        sections = (f"{f' {text.name} ':=^79}\n\n{text.read_text('utf-8', 'replace')}" for text in texts)
        (folder / f"{title}.txt").write_text("\n\n".join([title, *sections]), "utf-8")


def parts_of(sources):
    owners = _conda_files() | _wheel_files()
    parts = set()
    for source in map(Path, sources):
        if inner := _inner_part(source):
            parts.add(Part(inner))
        elif owner := owners.get(_key(source)):
            parts.add(owner)
        elif not any(map(source.is_relative_to, _OWN)):
            parts.add(_python_part(source) or _debian_part(source) or Part(source.name))
    return {part for part in parts if part.name != "margin-gui"}


def _inner_part(source):
    """What lies inside a package under a licence of its own."""
    is_data_set = source.parent == RESOURCES / "data" and source.suffix == ".csv"
    if is_data_set or source.suffix in (".ttf", ".otf", ".ttc") or source.stem == "unimathsymbols":
        return source.stem
    return "ICU" if re.match(r"(lib)?icu(uc|dt|data|in|i18n)", source.name) else None


def _wheel_files():
    owners = {}
    for wheel in distributions():
        files = {file.as_posix(): Path(file.locate()) for file in wheel.files or ()}
        texts = tuple(path for name, path in files.items() if _LICENCE.search(name) and path.suffix not in _CODE)
        is_qt = wheel.name.lower().startswith(_QT_WHEELS)
        part = Part("Qt", wheel.version) if is_qt else Part(wheel.name, wheel.version, texts)
        owners |= dict.fromkeys(map(_key, files.values()), part)
    return owners


def _conda_files():
    owners = {}
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_text("utf-8"))
        found = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        texts = tuple(sorted(path for path in found if path.is_file() and path.suffix.lower() not in _CODE))
        part = Part(package["name"], package["version"], texts)
        owners |= {_key(Path(sys.base_prefix, file)): part for file in package["files"]}
    return owners


def _python_part(source):
    library = Path(sysconfig.get_path("stdlib"))
    # A system's Python shares its prefix with every other library.
    home = library if sys.base_prefix == "/usr" else Path(sys.base_prefix)
    if not source.is_relative_to(home) or "site-packages" in source.parts:
        return None
    texts = (*library.glob("LICENSE*.txt"), *Path(sys.base_prefix).glob("LICENSE*.txt"))
    return Part("Python", platform.python_version(), texts)


def _debian_part(source):
    if not shutil.which("dpkg-query"):
        return None
    # A package may list a file under /lib or under /usr/lib, which are one folder.
    real = str(source.resolve())
    command = ["dpkg-query", "--search", real, real.removeprefix("/usr")]
    name = subprocess.run(command, capture_output=True, text=True).stdout.partition(":")[0]
    if not name or not (notice := Path("/usr/share/doc", name, "copyright")).exists():
        return None
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8", "replace"))
    return Part(name, texts=(notice, *filter(Path.exists, map(Path, sorted(set(cited))))))


def _key(path):
    return os.path.normcase(os.path.normpath(path))
