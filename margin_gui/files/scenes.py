"""The .margin file: a document as readable, versioned JSON. docs/scene-format.md describes it."""

import codecs
from pathlib import Path
from typing import TypeVar

import msgspec

from margin_gui.core.errors import InputError
from margin_gui.core.points import MAX_POINTS, check_count
from margin_gui.core.scene import Document
from margin_gui.core.words import tr
from margin_gui.files.atomic import write_atomically
from margin_gui.files.scene_record import SceneRecord, from_record, to_record

SUFFIX = ".margin"
FORMAT = "margin-scene"
VERSION = 1
MAX_SCENE_BYTES = 128 * 2**20

Decoded = TypeVar("Decoded")


class _Heading(msgspec.Struct):
    """Read first and alone, because a newer version may have changed everything else."""

    format: str = ""
    version: int = 0


class _SceneFile(SceneRecord, kw_only=True):
    format: str
    version: int


def encode_document(document: Document) -> bytes:
    """One setting a line, and then one point a line."""
    fields = {"format": FORMAT, "version": VERSION, **msgspec.structs.asdict(to_record(document))}
    points = msgspec.json.encode(fields.pop("points"))[1:-1].replace(b",", b", ").replace(b"], ", b"],\n    ")
    settings = b"".join(
        b'  "%s": %s,\n' % (key.encode(), msgspec.json.format(msgspec.json.encode(value), indent=0))
        for key, value in fields.items()
    )
    return b'{\n%s  "points": [\n    %s\n  ]\n}\n' % (settings, points)


def decode_document(data: bytes) -> Document:
    heading = decode_json(data, _Heading)
    if heading.format != FORMAT or heading.version < 1:
        raise InputError(tr("This is not a Margin scene."))
    if heading.version > VERSION:
        message = tr(
            "This scene was saved by a newer Margin, in format version {found}. This one reads up to version {known}.",
            found=heading.version,
            known=VERSION,
        )
        raise InputError(message)
    # Counted before anything is built. A point takes three commas, and one more if it is held out.
    check_count(max(data.count(b",") // 4, data.count(b"[")) - MAX_POINTS // 100)
    return from_record(decode_json(data, _SceneFile))


def save_document(path: Path | str, document: Document) -> None:
    write_atomically(path, encode_document(document))


def decode_json(data: bytes, kind: type[Decoded]) -> Decoded:
    """Typed JSON, with every way of failing turned into a message."""
    if len(data) > MAX_SCENE_BYTES:
        raise InputError(tr("The file is larger than {limit} MB.", limit=MAX_SCENE_BYTES >> 20))
    try:
        return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=kind)
    except RecursionError as error:
        raise InputError(tr("The file is nested too deeply.")) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(tr("The file is damaged: {cause}.", cause=str(error)[:200])) from error
