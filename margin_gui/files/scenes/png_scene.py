"""A scene carried inside a PNG, in a standard compressed text chunk that viewers pass over."""

import io
from typing import TYPE_CHECKING

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Document
from margin_gui.core.steps import Steps
from margin_gui.files.scenes.scene_file import FORMAT, MAX_SCENE_BYTES, encode_document, read_document

if TYPE_CHECKING:
    from PIL.PngImagePlugin import PngInfo

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MAX_PIXELS = 100_000_000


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
