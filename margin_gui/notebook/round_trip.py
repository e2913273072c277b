"""A caller's points into the window, and back in the caller's own terms."""

from difflib import SequenceMatcher
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.points import Points, column_names
from margin_gui.core.scene import Document, Names, Scene
from margin_gui.files.tables.table import ImportChoices
from margin_gui.render.display import check_qt


def edited(scene: Scene) -> Scene:
    """Runs the window, which takes the process over."""
    check_qt(needs_display=True)
    from margin_gui.ui.app import run_window

    left: list[Scene] = []
    run_window(None, ImportChoices(), lambda _: Document(scene), None, left.append)
    return left[0]


def handed_back(X: Any, y: Any, labels: NDArray[Any], before: Points, scene: Scene) -> tuple[Any, Any]:
    """The scene's points in the kinds of object that X and y are. `labels` and `before` are what those held."""
    coordinates, found = np.array(scene.points.X, order="C"), labels_like(labels, scene)
    new_X: Any = coordinates
    new_y: Any = found
    if any(column_names(X)) or _is_pandas(X):
        new_X = type(X)(dict(zip(X.columns, coordinates.T, strict=True)))
    if _is_pandas(y):
        new_y = type(y)(found, name=y.name)
        if y.dtype == "category":
            added = [label for label in dict.fromkeys(found.tolist()) if label not in y.cat.categories]
            new_y = new_y.astype(y.cat.add_categories(added).dtype)
    if indexed := [(old, new) for old, new in ((X, new_X), (y, new_y)) if _is_pandas(old)]:
        origins = _origins(_rows(before.X, labels[before.class_numbers]), _rows(coordinates, found))
        for old, new in indexed:
            new.index = _index_like(old.index, origins)
    return new_X, new_y


def _is_pandas(values: Any) -> bool:
    return hasattr(values, "iloc")


def _rows(coordinates: NDArray[Any], labels: NDArray[Any]) -> list[tuple[Any, ...]]:
    return list(zip(*coordinates.T.tolist(), labels.tolist(), strict=True))


def _origins(before: list[tuple[Any, ...]], after: list[tuple[Any, ...]]) -> list[int | None]:
    """The row that each point was, if any. Edits keep the order, so a row that changed in its place is the same."""
    origins: list[int | None] = []
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        origins += range(start, end) if end - start == new_end - new_start else [None] * (new_end - new_start)
    return origins


def _index_like(index: Any, origins: list[int | None]) -> Any:
    """A new point gets a whole number that no row had."""
    if None not in origins:
        return index[origins]
    own = index.tolist()
    unused = count(int(max((key for key in own if isinstance(key, int | float)), default=-1)) + 1)
    return [next(unused) if row is None else own[row] for row in origins]


def labels_like(labels: NDArray[Any], scene: Scene) -> NDArray[Any]:
    """Each point's label. A class is known by its name, since removing one renumbers the others.

    Among words, a class with a new name has that for its label. Among numbers it has the label that was at its place,
    if no other class has kept that, and else the next whole number.
    """
    own = labels.tolist()
    by_name = dict(zip(Names.of(labels).shown(max(len(own), 2)), own, strict=False))
    found = [by_name.get(name) for name in scene.class_names]
    for place, name in enumerate(scene.class_names):
        if found[place] is not None:
            continue
        if not all(isinstance(label, int | float) for label in own):
            found[place] = name
        elif place < len(own) and own[place] not in found:
            found[place] = own[place]
        else:
            found[place] = int(max(label for label in (*own, *found) if label is not None)) + 1
    is_same_kind = labels.dtype.kind == "O" or all(label in own for label in found)
    return np.array(found, labels.dtype if is_same_kind else None)[scene.points.class_numbers]
