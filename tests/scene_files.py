"""Reads and writes a scene in one call."""

from margin_gui.core.steps import finish
from margin_gui.files.scenes.scene_file import encode_document, read_document


def decode_document(data):
    return finish(read_document(data))


def save_document(path, document):
    path.write_bytes(encode_document(document))
