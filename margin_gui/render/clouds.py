"""Draws up to a million points into an image with numpy, which is far quicker than one painter call each."""

from __future__ import annotations

import math

import numpy as np
from PySide6.QtGui import QColor, QImage

from margin_gui.figures.marks.primitives import Cloud


def cloud_image(cloud: Cloud, scale: float) -> tuple[QImage, float, float]:
    """The image, at `scale` pixels to a figure unit, and the figure position of its top left corner."""
    radius = cloud.radius * scale
    border = math.ceil(radius)
    columns, rows = ((cloud.spots[:, axis] * scale).astype(np.intp) for axis in (0, 1))
    left, top = int(columns.min()) - border, int(rows.min()) - border
    width, height = int(columns.max()) + border + 1 - left, int(rows.max()) + border + 1 - top
    centres, is_positive = (rows - top) * width + (columns - left), cloud.is_positive

    dy, dx = np.mgrid[-border : border + 1, -border : border + 1].reshape(2, -1)
    dot = np.hypot(dx, dy) <= radius + 0.25
    cross = (np.abs(np.abs(dx) - np.abs(dy)) <= radius * 0.5) & (np.hypot(dx, dy) <= radius * 1.3 + 0.25)
    pixels = np.zeros(width * height, np.uint32)
    # In slices, so that neither class ends up wholly on top.
    for part in np.array_split(np.arange(len(centres)), 16):
        for stencil, colour, chosen in ((dot, cloud.positive, True), (cross, cloud.negative, False)):
            own = centres[part[is_positive[part] == chosen]]
            pixels[own[:, None] + (dy * width + dx)[stencil]] = QColor(colour).rgba()
    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()
    image.setDevicePixelRatio(scale)
    return image, left / scale, top / scale
