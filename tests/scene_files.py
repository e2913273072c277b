"""Reads and writes a scene in one call."""

import io

from PIL import Image

from margin_gui.core.steps import finish
from margin_gui.files.scenes.scene_file import encode_document, read_document, scene_info


def decode_document(data):
    return finish(read_document(data))


def save_document(path, document):
    path.write_bytes(encode_document(document))


def embed_scene(png, document):
    """The same picture, encoded again with `document` in place of any scene that it had."""
    image, stream = Image.open(io.BytesIO(png)), io.BytesIO()
    image.save(stream, "PNG", pnginfo=scene_info(document), dpi=image.info.get("dpi"))
    return stream.getvalue()
