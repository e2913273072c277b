"""Edits: each takes a scene and returns a new one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from margin_gui.core.arrays import NO_ROWS, Rows
from margin_gui.core.errors import InputError, excerpt
from margin_gui.core.geometry.line import MAX_COEFFICIENT, Line
from margin_gui.core.i18n import tr
from margin_gui.core.measurement import Measurement, checked_threshold
from margin_gui.core.notes import OF_A_CLASS, LabelEdit, Note, Place, check_notes, following, of_kept_points
from margin_gui.core.points import NO_POINTS, as_coordinates, check_class_count
from margin_gui.core.scene import MAX_ALPHA_POINTS, MAX_PINS, Pin, Scene


def add_points(scene: Scene, X: ArrayLike, labels: ArrayLike) -> Scene:
    """`labels` is one for all the new points, or one for each."""
    old, new = scene.points, as_coordinates(X)
    y = np.append(old.y, np.broadcast_to(labels, len(new)))
    held_out = np.append(old.held_out, np.zeros(len(new), bool))
    weights = np.append(old.point_weights, np.ones(len(new))) if old.point_weights is not None else None
    alpha = scene.alpha + (0.0,) * len(new) if scene.alpha and len(y) <= MAX_ALPHA_POINTS else None
    scene = replace(scene, alpha=alpha)
    return _with_points(scene, X=np.vstack([old.X, new]), y=y, held_out=held_out, point_weights=weights)


def _with_points(scene: Scene, **fields: Any) -> Scene:
    return replace(scene, points=scene.points.changed(**fields))


def move_points(scene: Scene, rows: Rows, positions: ArrayLike) -> Scene:
    X = scene.points.X.copy(order="F")
    X[rows] = positions
    if np.array_equal(X[rows], scene.points.X[rows]):
        return scene
    return replace(_with_points(scene, X=X), notes=following(scene.notes, scene.points.X, X))


def delete_points(scene: Scene, rows: Rows) -> Scene:
    if not len(rows):
        return scene
    kept = np.ones(len(scene.points), bool)
    kept[rows] = False
    alpha = tuple(compress(scene.alpha or (), kept)) or None
    return replace(scene, points=scene.points.take(kept), alpha=alpha, notes=of_kept_points(scene.notes, kept))


def flip_labels(scene: Scene, rows: Rows) -> Scene:
    """Each of these points goes to the next class, which of two is the other."""
    points = scene.points
    return relabel(scene, rows, points.labels[(points.class_numbers[rows] + 1) % points.class_count])


def relabel(scene: Scene, rows: Rows, labels: ArrayLike) -> Scene:
    """`labels` is one for all these points, or one for each."""
    y = scene.points.y.copy()
    y[rows] = labels
    return scene if np.array_equal(y, scene.points.y) else _with_points(scene, y=y)


def add_class(scene: Scene, name: str = "") -> Scene:
    """A last class, with no points yet."""
    points, count = scene.points, scene.points.class_count
    weight = (*points.class_weight, 1.0) if isinstance(points.class_weight, tuple) else points.class_weight
    grown = _with_points(scene, y=points.class_numbers, class_count=count + 1, class_weight=weight)
    names = scene.names.with_classes((*scene.names.given(count), ""))
    name = name or next(letter for letter in ascii_uppercase[count:] if letter not in names.shown(count + 1)[:-1])
    grown = replace(grown, names=names, threshold=0.0, alpha=None)
    return grown if name == grown.class_names[-1] else rename_class(grown, count, name)


def remove_class(scene: Scene, number: int) -> Scene:
    """Its points go too, and the later classes move down by one."""
    count = scene.points.class_count
    check_class_count(count - 1)
    scene = delete_points(scene, np.flatnonzero(scene.points.class_numbers == number))
    kept = scene.points
    numbers = kept.class_numbers - (kept.class_numbers > number)
    weight, names = kept.class_weight, scene.names.given(count)
    if isinstance(weight, tuple):
        weight = weight[:number] + weight[number + 1 :]
    if any(names):  # Else a class without a name could take the letter that another is named by.
        names = tuple(
            name or (shown if count > 3 else "") for name, shown in zip(names, scene.class_names, strict=True)
        )
    points = kept.changed(y=numbers if count > 3 else 2 * numbers - 1, class_count=count - 1, class_weight=weight)
    names = names[:number] + names[number + 1 :]
    labels = tuple(label for label in scene.labels if not label.name.startswith(OF_A_CLASS))  # numbers change
    return replace(scene, points=points, names=scene.names.with_classes(names), alpha=None, labels=labels)


def rename_class(scene: Scene, number: int, name: str) -> Scene:
    """The class keeps its place, and with it its colour."""
    count = scene.points.class_count
    given = list(scene.names.given(count))
    given[number] = name.strip()
    names = scene.names.with_classes(given)
    if names.shown(count).count(taken := names.shown(count)[number]) > 1:
        raise InputError(tr("Another class is already called “{name}”.", name=excerpt(taken, 40)))
    return replace(scene, names=names)


def set_weights(scene: Scene, rows: Rows, weights: ArrayLike) -> Scene:
    """`weights` is one for all these points, or one for each."""
    new = scene.points.own_weights.copy()
    new[rows] = weights
    return scene if np.array_equal(new, scene.points.own_weights) else _with_points(scene, point_weights=new)


def set_class_weight(scene: Scene, class_weight: str | Sequence[float] | None) -> Scene:
    """None, "balanced", or a weight for each class in their order."""
    weighted = _with_points(scene, class_weight=class_weight)
    return scene if weighted.points.class_weight == scene.points.class_weight else weighted


def set_threshold(scene: Scene, threshold: float) -> Scene:
    return replace(scene, threshold=checked_threshold(threshold, scene.points))


def clear(scene: Scene) -> Scene:
    """The classes stay, to draw in."""
    points = scene.points
    keeps_classes = points.has_many_classes or points.class_weight
    points = points.take(NO_ROWS) if keeps_classes else NO_POINTS
    return replace(scene, points=points, line=None, threshold=0.0, alpha=None, notes=(), labels=())


def hold_out(scene: Scene, share: float, seed: int) -> Scene:
    """Sets this share of each class aside for testing. With one seed, a larger share keeps the smaller's points."""
    points = scene.points
    order = np.random.default_rng(seed).permutation(len(points))
    held_out = np.zeros(len(points), bool)
    for label in points.labels:
        rows = order[points.y[order] == label]
        held_out[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    if np.array_equal(held_out, points.held_out):
        return scene
    return _with_points(scene, held_out=held_out)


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

    def moved(place: Place) -> Place:
        x1, x2 = ((place - mean) / deviation).clip(-MAX_COEFFICIENT, MAX_COEFFICIENT).tolist()
        return x1, x2

    def renamed(axis: str) -> str:
        suffix = tr(" (standardised)")
        return axis and axis.removesuffix(suffix) + suffix

    return replace(
        scene,
        points=points.changed(X=(points.X - mean) / deviation),
        line=carried(scene.line),
        pins=tuple(replace(pin, line=carried(pin.line)) for pin in scene.pins),
        names=replace(scene.names, x1=renamed(scene.names.x1), x2=renamed(scene.names.x2)),
        notes=tuple(note.mapped(moved) for note in scene.notes),
        labels=tuple(replace(label, at=label.at and moved(label.at)) for label in scene.labels),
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


def put_note(scene: Scene, index: int, note: Note | None) -> Scene:
    """In place of the note at `index`, or after the last. None removes the one there."""
    notes = (*scene.notes[:index], *([note] if note else []), *scene.notes[index + 1 :])
    check_notes(notes, scene.labels, len(scene.points))
    return replace(scene, notes=notes)


def put_label(scene: Scene, label: LabelEdit) -> Scene:
    """One that changes nothing brings the automatic label back."""
    by_name = {each.name: each for each in (*scene.labels, label)}
    labels = tuple(each for each in by_name.values() if each != LabelEdit(each.name))
    check_notes(scene.notes, labels, len(scene.points))
    return replace(scene, labels=labels)
