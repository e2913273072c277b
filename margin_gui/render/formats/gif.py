"""Frames into a GIF, one at a time, so that memory does not grow with their number."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QImage

from margin_gui.core.steps import Steps

_EXACT_COLOURS = 64
_RUNNING_MS, _FRAME_MS_LIMITS = 8000, (400, 1000)  # never too quick to follow a step
_MOTION_MS = 80
_FIRST_MS, _LAST_MS = 1200, 2500


def gif_bytes(count: int, frame: Callable[[int], QImage], is_motion: bool = False) -> Steps[bytes]:
    """`frame` draws the picture of that number, from 0. The film loops, and rests at both ends."""
    samples = []
    for number in sorted({0, count // 3, 2 * count // 3, count - 1}):
        yield 0.0
        samples.append(_colours(frame(number)))
    palette = _Palette(samples)
    pace = _MOTION_MS if is_motion else int(np.clip(_RUNNING_MS / count, *_FRAME_MS_LIMITS))
    chunks: list[bytes] = []
    before = None
    for number in range(count):
        yield number / count
        colours = _colours(frame(number))
        # Only the rectangle that has changed is stored.
        rows, columns = (slice(0, None),) * 2 if before is None else _changed(before != colours)
        image = palette.indexed(colours[rows, columns])
        if before is None:
            chunks += GifImagePlugin.getheader(image, info={"loop": 0})[0]
        shown = _LAST_MS if number == count - 1 else pace if number else _FIRST_MS
        chunks += GifImagePlugin.getdata(image, (columns.start, rows.start), duration=shown, disposal=1)
        before = colours
    return b"".join([*chunks, b";"])


class _Palette:
    """One for the whole film, so nothing flickers. Pillow's own matching is coarse, and turns white grey."""

    def __init__(self, samples: Sequence[NDArray[np.uint32]]) -> None:
        colours, counts = np.unique(np.concatenate(samples), return_counts=True)
        channels = _channels(colours)
        others = Image.fromarray(channels[None]).quantize(256 - _EXACT_COLOURS, Image.Quantize.MAXCOVERAGE)
        commonest = channels[np.argsort(-counts)[:_EXACT_COLOURS]]
        self._entries = np.vstack([commonest, np.reshape(others.getpalette() or [], (-1, 3))]).astype(np.uint8)
        self._places = np.zeros(2**24, np.int16)  # of each colour met so far, counted from 1

    def indexed(self, colours: NDArray[np.uint32]) -> Image.Image:
        new = np.unique(colours[self._places[colours] == 0])
        entries = self._entries.astype(np.float32)
        distances = (entries**2).sum(axis=1) - 2 * _channels(new).astype(np.float32) @ entries.T
        self._places[new] = distances.argmin(axis=1) + 1
        image = Image.fromarray((self._places[colours] - 1).astype(np.uint8))
        image.putpalette(self._entries.tobytes())
        return image


def _colours(image: QImage) -> NDArray[np.uint32]:
    """0xRRGGBB for each pixel."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()) & np.uint32(0xFFFFFF)


def _channels(colours: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return (colours[:, None] >> np.array([16, 8, 0], np.uint32)).astype(np.uint8)


def _changed(differs: NDArray[np.bool_]) -> tuple[slice, slice]:
    rows, columns = (np.flatnonzero(differs.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
