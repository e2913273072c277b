"""The .margin file: a document as readable, versioned JSON. See docs/reference/scene-format.md."""

import codecs
import io
import re
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import msgspec
import numpy as np

from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.i18n import tr, translatable
from margin_gui.core.points import MAX_POINTS, check_count
from margin_gui.core.scene import Document
from margin_gui.core.steps import Steps, finish
from margin_gui.files.scenes.scene_record import (
    PointRecord,
    SettingsRecord,
    as_rows,
    assemble,
    point_records,
    settings_record,
)

SUFFIX = ".margin"
FORMAT = "margin-scene"
VERSION = 2
MAX_SCENE_BYTES = 128 * 2**20
_MAX_STRUCTURE = 100_000  # braces and quotation marks
_BLOCK_POINTS = 20_000  # One call for a million points would hold up the window's thread.
_POINT = msgspec.json.Decoder(PointRecord)

Decoded = TypeVar("Decoded")
if TYPE_CHECKING:
    from PIL.PngImagePlugin import PngInfo

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MAX_PIXELS = 100_000_000


class _Heading(msgspec.Struct):
    """Read first and alone, because a newer version may have changed everything else."""

    format: str = ""
    version: int = 0


class FileKind(NamedTuple):
    """A kind of versioned JSON file."""

    format: str
    version: int  # the newest that can be read
    other_kind: str  # translatable
    too_new: str  # translatable, with {found} and {known}

    def check(self, data: bytes) -> None:
        heading = decode_json(data, _Heading)
        if heading.format != self.format or heading.version < 1:
            raise InputError(tr(self.other_kind))
        if heading.version > self.version:
            raise InputError(tr(self.too_new, found=heading.version, known=self.version))


_KIND = FileKind(
    FORMAT,
    VERSION,
    translatable("This is not a Margin scene."),
    translatable(
        "This scene was saved by a newer Margin, in format version {found}. This one reads up to version {known}."
    ),
)


class _SceneFile(SettingsRecord, kw_only=True):
    format: str
    version: int
    points: list[msgspec.Raw]


def encode_document(document: Document) -> bytes:
    return finish(write_document(document))


def write_document(document: Document) -> Steps[bytes]:
    """One setting a line, and then one point a line."""
    fields = {"format": FORMAT, "version": VERSION, **msgspec.structs.asdict(settings_record(document))}
    points, blocks = document.scene.points, []
    for start in range(0, len(points), _BLOCK_POINTS):
        block = msgspec.json.encode(point_records(points, slice(start, start + _BLOCK_POINTS)))[1:-1]
        blocks.append(block.replace(b",", b", ").replace(b"], ", b"],\n    "))
        yield start / len(points)
    settings = b"".join(
        b'  "%s": %s,\n' % (key.encode(), msgspec.json.format(msgspec.json.encode(value), indent=0))
        for key, value in fields.items()
    )
    return b'{\n%s  "points": [\n    %s\n  ]\n}\n' % (settings, b",\n    ".join(blocks))


def read_document(data: bytes) -> Steps[Document]:
    _KIND.check(data)
    # Counted before anything is built. A point takes three commas, one more if it is held out, and one for a weight.
    check_count(max(data.count(b",") // (4 + (b'"weights"' in data)), data.count(b"[")) - MAX_POINTS // 100)
    if data.count(b"{") + data.count(b'"') > _MAX_STRUCTURE:
        raise InputError(tr("The file holds far more settings than a scene has."))
    yield None
    file = decode_json(data, _SceneFile)
    rows = np.empty((len(file.points), 3))
    for start in range(0, len(rows), _BLOCK_POINTS):
        yield start / len(rows)
        block = slice(start, start + _BLOCK_POINTS)
        rows[block] = as_rows(_decode_points(file.points[block], start))
    return assemble(file, rows)


def _decode_points(points: list[msgspec.Raw], start: int) -> list[PointRecord]:
    records = []
    try:
        for point in points:
            records.append(_POINT.decode(point))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        position = start + len(records) + 1
        raise InputError(tr("Point {n} must be three numbers: x₁, x₂ and the label.", n=position)) from error
    return records


def decode_json(data: bytes, kind: type[Decoded]) -> Decoded:
    """Typed JSON, with every way of failing turned into a message."""
    if len(data) > MAX_SCENE_BYTES:
        raise InputError(tr("The file is larger than {limit} MB.", limit=MAX_SCENE_BYTES >> 20))
    data = data.removeprefix(codecs.BOM_UTF8)
    if not data or data.isspace():
        raise InputError(tr("The file is empty."))
    try:
        return msgspec.json.decode(data, type=kind)
    except RecursionError as error:
        raise InputError(tr("The file is nested too deeply.")) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(_damage(data, str(error))) from error


def _damage(data: bytes, cause: str) -> str:
    """The library counts bytes, but whoever edits the file needs the line."""
    if malformed := re.fullmatch(r"(JSON is malformed: .*) \(byte (\d+)\)", cause):
        line = data.count(b"\n", 0, int(malformed[2])) + 1
        return tr("The file is damaged on line {line}: {cause}.", line=line, cause=malformed[1])
    return tr("The file is damaged: {cause}.", cause=excerpt(cause, 200))


def scene_info(document: Document) -> "PngInfo":
    """For Pillow's `save`, as `pnginfo`."""
    from PIL.PngImagePlugin import PngInfo

    info = PngInfo()
    info.add_itxt(FORMAT, encode_document(document), zip=True)
    return info


def extract_scene(png: bytes) -> Steps[Document]:
    from PIL import PngImagePlugin

    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MAX_SCENE_BYTES
    try:
        PngImagePlugin.PngImageFile(io.BytesIO(png)).verify()
        yield None
        image = PngImagePlugin.PngImageFile(io.BytesIO(png))
        scene = image.info.get(FORMAT)
        if scene is None and image.width * image.height <= _MAX_PIXELS:
            scene = image.text.get(FORMAT)  # To reach text that follows the pixels, Pillow decodes them.
    except (OSError, SyntaxError, ValueError, IndexError) as error:
        if "MAX_TEXT" in str(error):
            raise InputError(tr("The file is larger than {limit} MB.", limit=MAX_SCENE_BYTES >> 20)) from error
        raise InputError(tr("The picture is damaged.")) from error
    if scene is None:
        raise InputError(tr("This picture carries no scene. Only a PNG exported with its scene can be opened."))
    return (yield from read_document(scene.encode()))
