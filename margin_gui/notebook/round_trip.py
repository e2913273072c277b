"""A caller's points into the window, and back in the caller's own terms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from margin_gui.core.points import column_names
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


def coordinates_like(X: Any, scene: Scene) -> Any:
    """A data frame with the same columns if X is one, and else an array."""
    coordinates = np.array(scene.points.X, order="C")
    return type(X)(dict(zip(X.columns, coordinates.T, strict=True))) if any(column_names(X)) else coordinates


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
