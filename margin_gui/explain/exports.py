"""The points and the fit for other programs, by the ending of the file's name."""

from collections.abc import Callable
from pathlib import Path

from margin_gui.core.errors import InputError
from margin_gui.core.i18n import tr
from margin_gui.core.scene import Scene
from margin_gui.core.steps import Steps
from margin_gui.explain.catalogue import EXPLANATIONS
from margin_gui.explain.latex import in_rows, latex_text, line_latex, machine_lines, stacked
from margin_gui.explain.script import write_joint_script, write_machines_script, write_script
from margin_gui.files.data_export import write_csv, write_libsvm
from margin_gui.models.multiclass import AnyFit, MulticlassFit
from margin_gui.models.registry import MODELS
from margin_gui.models.result import Fit

Writer = Callable[[Scene, AnyFit], Steps[bytes]]

_LARGEST = r"\hat y = \arg\max_k f_k(x)"
_PROBABILITY = r"p(k \mid x) = e^{f_k(x)} / \sum_j e^{f_j(x)}"
_VOTING = [
    r"f_{j,k}(x) \ge 0 \textrm{ is a vote for } j \textrm{, and else for } k",
    r"\hat y \textrm{ has most votes, and of several the largest } \sum_{k<j} f_{j,k}(x) - \sum_{k>j} f_{k,j}(x)",
]


def as_latex(scene: Scene, fit: Fit) -> str:
    """The fit's boundary, or your line where the fit has none."""
    fit = fit.at_threshold(scene.threshold)
    if fit.classifier and not fit.line:
        if (curve_latex := EXPLANATIONS[fit.choice.name].curve_latex) is None:
            raise InputError(tr("{model} has no equation to export.", model=_title(fit)))
        return curve_latex(fit)
    line = fit.line if fit.line and fit.line.exists else scene.line
    if line is None:
        raise InputError(tr("There is no boundary to write down."))
    return line_latex(line, fit.points, fit.threshold)


def classes_latex(scene: Scene, fit: MulticlassFit) -> str:
    """A row for each machine or class, the rule that predicts from them, and the classes' names."""
    explanation = EXPLANATIONS[fit.choice.name]
    if not fit.can_predict:
        raise InputError(tr("There is no boundary to write down."))
    if not fit.machines and explanation.joint and explanation.joint.latex:
        rows = [f"f_{k}(x) = {score}" for k, score in zip(fit.fitted, explanation.joint.latex(fit), strict=True)]
        rows.append(_PROBABILITY)
    elif fit.machines:
        if all(each.line for each in fit.machines.values()):
            sums = machine_lines(fit)
        else:  # a curve's equation, without its "= 0"
            sums = [as_latex(scene.machine(key), each).replace(" = 0", "", 1) for key, each in fit.machines.items()]
        subscripts = (str(j) if k is None else f"{{{j},{k}}}" for j, k in fit.machines)
        rows = [f"f_{subscript}(x) = {text}" for subscript, text in zip(subscripts, sums, strict=True)]
    else:
        raise InputError(tr("{model} has no equation to export.", model=_title(fit)))
    rows = [part for row in rows for part in in_rows(row)]
    rows += _VOTING if fit.multiclass == "ovo" else [_LARGEST]
    rows.append(r", \quad ".join(rf"{k}\colon {latex_text(scene.class_names[k])}" for k in fit.fitted))
    return stacked(rows)


def _latex_file(scene: Scene, fit: AnyFit) -> Steps[bytes]:
    yield None
    return (stacked(in_rows(as_latex(scene, fit))) if isinstance(fit, Fit) else classes_latex(scene, fit)).encode()


def _script_file(scene: Scene, fit: AnyFit) -> Steps[bytes]:
    explanation, is_fitted = EXPLANATIONS[fit.choice.name], fit.predicted is not None
    recipe, joint = explanation.recipe, explanation.joint and explanation.joint.recipe
    if not (joint if isinstance(fit, MulticlassFit) and fit.scorer else recipe):
        raise InputError(tr("{model} has no script to export.", model=_title(fit)))
    if is_fitted and recipe and isinstance(fit, Fit):
        return write_script(scene, fit, recipe(fit))
    if is_fitted and isinstance(fit, MulticlassFit):
        if fit.machines and recipe:
            return write_machines_script(scene, fit, [recipe(machine) for machine in fit.machines.values()])
        if joint:
            return write_joint_script(scene, fit, joint(fit))
    raise InputError(tr("There is no fit to reproduce: its status is {status}.", status=fit.status))


def _title(fit: AnyFit) -> str:
    return tr(MODELS[fit.choice.name].title)


def _csv_file(scene: Scene, fit: AnyFit) -> Steps[bytes]:
    return write_csv(scene, fit.at_threshold(scene.threshold) if isinstance(fit, Fit) else fit)


WRITERS: dict[str, Writer] = {".csv": _csv_file, ".libsvm": write_libsvm, ".tex": _latex_file, ".py": _script_file}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in WRITERS:
        raise InputError(tr("{file}: the name must end in one of {endings}.", file=path, endings=", ".join(WRITERS)))
    return WRITERS[path.suffix.lower()]
