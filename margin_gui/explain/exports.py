"""The points and the fit for other programs, by the ending of the file's name."""

from collections.abc import Callable
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Scene
from margin_gui.core.steps import Steps
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.latex import line_latex
from margin_gui.explain.script import write_script
from margin_gui.files.data_export import write_csv, write_libsvm
from margin_gui.models.fitting import NEEDS_TWO_CLASSES
from margin_gui.models.multiclass import AnyFit
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit

Writer = Callable[[Scene, AnyFit], Steps[bytes]]


def as_latex(scene: Scene, fit: Fit) -> str:
    """The fit's boundary, or your line where the fit has none."""
    if fit.classifier and not fit.line:
        if (curve_latex := EXPLANATIONS[fit.choice.name].curve_latex) is None:
            raise InputError(tr("{model} has no equation to export.", model=tr(MODELS[fit.choice.name].title)))
        return curve_latex(fit)
    line = fit.line if fit.line and fit.line.exists else scene.line
    if line is None:
        raise InputError(tr("There is no boundary to write down."))
    return line_latex(line, fit.points)


def _latex_file(scene: Scene, fit: AnyFit) -> Steps[bytes]:
    if not isinstance(fit, Fit):
        raise InputError(tr(NEEDS_TWO_CLASSES))
    yield None
    return as_latex(scene, fit).encode()


def _script_file(scene: Scene, fit: AnyFit) -> Steps[bytes]:
    if not isinstance(fit, Fit):
        raise InputError(tr(NEEDS_TWO_CLASSES))
    if (recipe := EXPLANATIONS[fit.choice.name].recipe) is None:
        raise InputError(tr("{model} has no script to export.", model=tr(MODELS[fit.choice.name].title)))
    if fit.points.is_weighted or scene.threshold:
        raise InputError(tr("The script cannot reproduce weights or a threshold."))
    if fit.f is None:
        raise InputError(tr("There is no fit to reproduce: its status is {status}.", status=fit.status))
    return (yield from write_script(scene, fit, recipe(fit)))


WRITERS: dict[str, Writer] = {".csv": write_csv, ".libsvm": write_libsvm, ".tex": _latex_file, ".py": _script_file}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in WRITERS:
        raise InputError(tr("{file}: the name must end in one of {endings}.", file=path, endings=", ".join(WRITERS)))
    return WRITERS[path.suffix.lower()]
