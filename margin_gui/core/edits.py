"""Edits: each takes a scene and returns a new one."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import Rows
from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.line import Line
from margin_gui.core.measurement import Measurement
from margin_gui.core.points import NO_POINTS, Points, as_coordinates
from margin_gui.core.scene import MAX_PINS, Pin, Scene


def add_points(scene: Scene, X: ArrayLike, labels: ArrayLike) -> Scene:
    """`labels` is one for all the new points, or one for each."""
    old, new = scene.points, as_coordinates(X)
    y = np.append(old.y, np.broadcast_to(labels, len(new)))
    held_out = np.append(old.held_out, np.zeros(len(new), bool))
    return replace(scene, points=Points.of(np.vstack([old.X, new]), y, held_out))


def move_points(scene: Scene, rows: Rows, positions: ArrayLike) -> Scene:
    X = scene.points.X.copy(order="F")
    X[rows] = positions
    if np.array_equal(X[rows], scene.points.X[rows]):
        return scene
    return replace(scene, points=Points.of(X, scene.points.y, scene.points.held_out))


def delete_points(scene: Scene, rows: Rows) -> Scene:
    if not len(rows):
        return scene
    kept = np.ones(len(scene.points), bool)
    kept[rows] = False
    return replace(scene, points=scene.points.take(kept))


def flip_labels(scene: Scene, rows: Rows) -> Scene:
    if not len(rows):
        return scene
    y = scene.points.y.copy()
    y[rows] *= -1
    return replace(scene, points=Points.of(scene.points.X, y, scene.points.held_out))


def clear(scene: Scene) -> Scene:
    return replace(scene, points=NO_POINTS, line=None)


def hold_out(scene: Scene, share: float, seed: int) -> Scene:
    """Sets this share of each class aside for testing. With one seed, a larger share keeps the smaller's points."""
    points = scene.points
    order = np.random.default_rng(seed).permutation(len(points))
    held_out = np.zeros(len(points), bool)
    for label in (1, -1):
        rows = order[points.y[order] == label]
        held_out[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    if np.array_equal(held_out, points.held_out):
        return scene
    return replace(scene, points=Points.of(points.X, points.y, held_out))


def standardise(scene: Scene) -> Scene:
    """Gives each coordinate mean 0 and deviation 1 over the training points. Lines move with the points."""
    points = scene.points
    if not len(points.training):
        return scene
    mean = points.training.X.mean(axis=0)
    low, high = points.training.extent
    unit = np.ldexp(1.0, np.frexp(high - low)[1])  # a power of two, in which no square underflows
    deviation = unit * (points.training.X / unit).std(axis=0)
    deviation = np.where((high > low) & (deviation > 0), deviation, 1.0)

    def carried(line: Line | None) -> Line | None:
        return line and Line.of(line.w * deviation, line.at(mean))

    def renamed(axis: str) -> str:
        suffix = tr(" (standardised)")
        return axis and axis.removesuffix(suffix) + suffix

    return replace(
        scene,
        points=Points.of((points.X - mean) / deviation, points.y, points.held_out),
        line=carried(scene.line),
        pins=tuple(replace(pin, line=carried(pin.line)) for pin in scene.pins),
        names=replace(scene.names, x1=renamed(scene.names.x1), x2=renamed(scene.names.x2)),
    )


def centre_line(scene: Scene, line: Line) -> Scene:
    """Your line becomes `line`, shifted to halfway between its L1 and L2."""
    measured = Measurement.of(scene.points, line)
    if len(measured.nearest) < 2:
        raise InputError(tr("L1 and L2 need a point of each class."))
    return replace(scene, line=line.level(float(measured.f[measured.nearest].mean())))


def normalise_line(scene: Scene, line: Line) -> Scene:
    """Your line becomes `line`, scaled so that its functional margin is 1."""
    smallest = Measurement.of(scene.points, line).functional_margin
    if smallest is None or smallest <= 0:
        raise InputError(tr("Only a line that separates the points can be scaled to γ̂ = 1."))
    return replace(scene, line=Line.of(line.w / smallest, line.b / smallest))


def add_pin(scene: Scene, pin: Pin) -> Scene:
    if pin in scene.pins:
        return scene
    if len(scene.pins) >= MAX_PINS:
        raise InputError(tr("At most {limit} results can be pinned. Remove one first.", limit=MAX_PINS))
    return replace(scene, pins=(*scene.pins, pin))
