"""A scene carried inside a PNG, in a standard compressed text chunk that viewers pass over."""

import struct
import zlib
from collections.abc import Iterator

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document
from margin_gui.core.steps import Steps
from margin_gui.files.scenes.scene_file import FORMAT, MAX_SCENE_BYTES, encode_document, read_document

SIGNATURE = b"\x89PNG\r\n\x1a\n"
# The chunk's type and keyword, "compressed with zlib", and an empty language and translated keyword.
_SCENE_START = b"iTXt" + FORMAT.encode() + b"\0\1\0\0\0"
_MAX_CHUNKS = 100_000


def embed_scene(png: bytes, document: Document) -> bytes:
    """The same picture, carrying `document` in place of any scene that it had."""
    body = _SCENE_START + zlib.compress(encode_document(document), level=1)
    scene = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    *picture, end = (chunk for chunk in _chunks(png) if not chunk.startswith(_SCENE_START, 4))
    return b"".join([SIGNATURE, *picture, scene, end])


def extract_scene(png: bytes) -> Steps[Document]:
    for chunk in _chunks(png):
        if chunk.startswith(_SCENE_START, 4):
            try:
                # One byte over the limit is enough for the scene to be refused as too large.
                scene = zlib.decompressobj().decompress(chunk[4 + len(_SCENE_START) : -4], MAX_SCENE_BYTES + 1)
            except zlib.error as error:
                raise InputError(tr("The picture is damaged.")) from error
            return (yield from read_document(scene))
    raise InputError(tr("This picture carries no scene. Only a PNG exported with its scene can be opened."))


def _chunks(png: bytes) -> Iterator[bytes]:
    """Each whole chunk (length, type, data, checksum), up to and with the closing one."""
    start = len(SIGNATURE)
    for _ in range(_MAX_CHUNKS):
        end = start + 12 + int.from_bytes(png[start : start + 4])
        if end > len(png):
            break
        yield png[start:end]
        if png.startswith(b"IEND", start + 4):
            return
        start = end
    raise InputError(tr("The picture is damaged."))
