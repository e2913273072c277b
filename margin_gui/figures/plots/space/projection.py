"""From the box in which a surface stands to the figure.

The box's floor runs from −1 to 1 each way, at height 0. A vertex has five coordinates: x, y and z when it is lifted,
then x and y when it lies on the floor. So one matrix lifts, turns and projects it. There is no perspective, so that
parallel planes stay parallel, and a plane seen edge-on is a line.
"""

import math
from dataclasses import replace

import numpy as np

from margin_gui.core.arrays import Floats
from margin_gui.core.scene import Camera
from margin_gui.figures.marks.primitives import Rect

_REACH, _ROUND_REACH = 1.4, 1.0  # from the middle: of the floor's corners, and of the rim of a round surface


def upright(places: Floats) -> Floats:
    """The vertices that rise straight up to these (…, 3) places."""
    return np.concatenate([places, places[..., :2]], axis=-1)


def on_floor(places: Floats) -> Floats:
    """The vertices that stay at these (…, 2) places on the floor."""
    return np.concatenate([places, np.zeros((*places.shape[:-1], 1)), places], axis=-1)


def aimed(camera: Camera, slope: Floats) -> Camera:
    """With the angles that it really has. Edge-on, it looks level and square to `slope`, by the shorter turn."""
    if not camera.edge_on:
        return camera
    turn = math.remainder(math.degrees(math.atan2(slope[1], slope[0])) - camera.azimuth, 180) if slope.any() else 0
    return replace(camera, azimuth=camera.azimuth + turn, elevation=0.0)


class Projection:
    def __init__(self, camera: Camera, area: Rect, height: float, is_round: bool) -> None:
        """The box, which is `height` high, fits `area` at every azimuth, so that it keeps its size as it turns."""
        azimuth, elevation = math.radians(camera.azimuth), math.radians(camera.elevation)
        sine, cosine, vertical = math.sin(elevation), math.cos(elevation), np.array([0, 0, 1.0])
        self.right = np.array([math.cos(azimuth), math.sin(azimuth), 0])
        self.away = np.cross(vertical, self.right)
        self.up, self.towards = sine * self.away + cosine * vertical, sine * vertical - cosine * self.away
        above, below = (_ROUND_REACH if is_round else _REACH) * sine + height * cosine, _REACH * sine
        above = max(above, below)
        self.scale = camera.zoom * max(min(area.width / (2 * _REACH), area.height / (above + below)), 1)
        matrix = np.column_stack([self.scale * self.right, -self.scale * self.up, self.towards])
        matrix = np.vstack([camera.lift * matrix, (1 - camera.lift) * matrix[:2]])
        self._across, self._nearness = np.ascontiguousarray(matrix[:, :2]), matrix[:, 2]
        self._origin = np.add(area.centre, (0, self.scale * (above - below) / 2))

    def spots(self, vertices: Floats) -> Floats:
        flat: Floats = vertices.reshape(-1, 5) @ self._across + self._origin
        return flat.reshape(*vertices.shape[:-1], 2)

    def nearness(self, vertices: Floats) -> Floats:
        return vertices @ self._nearness
