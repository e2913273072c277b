"""Each feature through the window, the command line and Python: `python -m tests.benchmarks.features [WORD…]` (Linux).

The words choose rows. Times are processor time, with that of child processes, at 300 and 3,000 points. The peer does
the same work with scikit-learn and matplotlib: as a whole script beside the command line, and as a call beside Python.
No solver was tuned on these shapes of data. Replace them if one ever is.
"""

import contextlib
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.io import savemat
from threadpoolctl import threadpool_limits

import margin_gui
from margin_gui.cli.document import adjust
from margin_gui.cli.keywords import render_flags, render_parser
from margin_gui.cli.note_flags import annotated
from margin_gui.core.scene import Scene
from margin_gui.core.steps import finish
from margin_gui.files.opening import open_file
from margin_gui.files.tables.table import ImportChoices
from tests.benchmarks.timing import duration, print_table, ratio, timed
from tests.ui.driver import open_window
from tests.ui.test_export import enter, opened, save

SIZES = (300, 3_000)
GRID = {"gamma": np.geomspace(1e-3, 1e3, 13).tolist()}  # as in the window. `many_classes` times C by γ
NOTES = [f"note {k}, $x_{{{k}}}$@{k % 5 - 2},{k // 5 - 2}->#{k + 1}" for k in range(20)]

SVM = "from sklearn.svm import SVC, NuSVC, OneClassSVM, SVR\n"
RBF = SVM + "fit = SVC(gamma=0.5).fit(X, y)\n"
FIGURE = "from matplotlib.figure import Figure\nfigure = Figure((9.375, 6.25), 192)\n"
CANVAS = """
from sklearn.inspection import DecisionBoundaryDisplay
def canvas(axes, fit):
    DecisionBoundaryDisplay.from_estimator(fit, X, ax=axes, plot_method="contour", levels=[-1, 0, 1])
    axes.scatter(*X.T, c=y)
    axes.scatter(*fit.support_vectors_.T, s=100, facecolors="none", edgecolors="k")
"""
PICTURE = RBF + FIGURE + CANVAS + "axes = figure.add_subplot()\ncanvas(axes, fit)\n"
PNG = "\nfigure.savefig('out.png')"
ROC = "from sklearn.metrics import RocCurveDisplay as Roc\nRoc.from_estimator(fit, X, y, ax=figure.add_subplot())"
SEARCH = f"from sklearn.model_selection import GridSearchCV\nGridSearchCV(SVC(), {GRID}).fit(X, y)"
PANELS = """
for axes, (C, gamma) in zip(figure.subplots(2, 3).flat, [(C, g) for C in (1, 100) for g in (0.1, 1, 10)]):
    canvas(axes, SVC(C=C, gamma=gamma).fit(X, y))"""


def plot(name, parameter=""):
    def show(user):
        user.store.set_panel(plot=name, parameter=parameter)
        user.command("page-plots")

    return show


def dual(user):
    user.store.set_panel(maths="dual")
    user.command("page-maths")


def export(ending, **choices):
    """From opening the dialog until the file is written."""

    def work(user):
        dialog = opened(user)
        for name, value in {"format": ending, **choices}.items():
            box = getattr(dialog.form, name)
            box.setCurrentIndex(box.findData(value))  # The keys would preview each item on the way.
            box.activated.emit(box.currentIndex())
        if "presets" in choices:
            user.settle()
        Path(f"out.{ending}").unlink(missing_ok=True)
        save(user, dialog, Path(f"out.{ending}").absolute())

    return work


def panels(user):
    dialog = opened(user)
    dialog.form.tabs.setCurrentWidget(dialog.panels)
    for row, name, values in ((dialog.panels.across, "gamma", "0.1, 1, 10"), (dialog.panels.down, "C", "1, 100")):
        row.name.setCurrentIndex(row.name.findData(name))
        row.name.activated.emit(row.name.currentIndex())
        enter(user, row.values, values)
    Path("out.png").unlink(missing_ok=True)
    save(user, dialog, Path("out.png").absolute())


class Feature(NamedTuple):
    name: str
    fit: dict  # the keywords of `fit`
    peer: str = ""  # a program that is given X and y
    figure: dict | None = None  # the keywords of `fit.figure`. Without them, the work is the fit alone
    window: Callable | None = None  # what the user does once the scene is open
    classes: int = 2
    out: str = "out.png"
    file: str = "data.csv"


KERNEL = {"model": "kernel"}
FEATURES = (
    Feature(
        "Softmax, 6 classes",
        {"model": "logistic"},
        "from sklearn.linear_model import LogisticRegression as Fit\nFit(solver='newton-cholesky').fit(X, y)",
        classes=6,
    ),
    Feature("ovo, 6 classes", KERNEL, RBF, classes=6),
    Feature(
        "ovr, 6 classes",
        KERNEL | {"multiclass": "ovr"},
        SVM + "from sklearn.multiclass import OneVsRestClassifier\nOneVsRestClassifier(SVC(gamma=0.5)).fit(X, y)",
        classes=6,
    ),
    Feature("Weights", KERNEL | {"class_weight": "balanced"}, SVM + "SVC(gamma=.5, class_weight='balanced').fit(X, y)"),
    Feature("ν-SVM", {"model": "nu", "nu": 0.3}, SVM + "NuSVC(nu=0.3, gamma=0.5).fit(X, y)"),
    Feature("One class", {"model": "one-class", "nu": 0.1}, SVM + "OneClassSVM(nu=0.1, gamma=0.5).fit(X)"),
    Feature("Regression", {"model": "svr"}, SVM + "SVR(gamma=0.5).fit(X[:, :1], X[:, 1])"),
    Feature("ROC", KERNEL, RBF + FIGURE + ROC + PNG, {"subject": "roc"}, plot("roc")),
    Feature(
        "Cross-validation",
        KERNEL,
        SVM + SEARCH,
        {"subject": "validation", "sweep": "gamma"},
        plot("validation", "gamma"),
    ),
    Feature("Sweep", KERNEL, "", {"subject": "sweep"}, plot("sweep")),
    Feature("Space view", KERNEL, "", {"subject": "space"}, plot("space")),
    Feature("Space view's GIF", KERNEL, "", {"subject": "space"}, export("gif", film="space"), out="out.gif"),
    Feature("The dual in Maths", KERNEL, window=dual),
    Feature(
        "20 notes",
        KERNEL,
        PICTURE + "for k in range(20): axes.annotate(f'note {k}, $x_{{{k}}}$', X[k], (k % 5 - 2, k // 5 - 2))" + PNG,
        {"note": NOTES},
    ),
    Feature(
        "6 panels", KERNEL, SVM + FIGURE + CANVAS + PANELS + PNG, {"panels": ["gamma=0.1,1,10", "C=1,100"]}, panels
    ),
    Feature(
        "Print figure",
        KERNEL,
        PICTURE + "figure.savefig('out.pdf')",
        {"preset": "column", "textbook": True},
        export("pdf", presets="column"),
        out="out.pdf",
    ),
    Feature("Notebook figure", KERNEL, PICTURE + PNG, {}, export("png")),
    Feature("MATLAB file", KERNEL, RBF, file="data.mat"),
    Feature("ARFF file", KERNEL, RBF, file="data.arff"),
)
READERS = {
    "data.csv": "import numpy\nrows = numpy.loadtxt('data.csv', delimiter=',')\nX, y = rows[:, :2], rows[:, 2]\n",
    "data.mat": "from scipy.io import loadmat\nX, y = map(loadmat('data.mat', squeeze_me=True).get, 'Xy')\n",
    "data.arff": "from scipy.io.arff import loadarff\nrows = loadarff('data.arff')[0]\n"
    "X, y = rows[['a', 'b']].tolist(), rows['class'].astype(int)\n",
}


def write_data(size, classes):
    """Bent, heavy-tailed clusters of unequal sizes, around a ring."""
    random = np.random.default_rng(size + classes)
    y = random.choice(classes, size, p=(shares := np.arange(2, classes + 2)) / shares.sum())
    angle = 2 * np.pi * (y + 0.3 * random.standard_normal(size)) / classes
    X = (
        np.column_stack([2.2 * np.cos(angle), 1.5 * np.sin(2 * angle + 1)]) + 0.3 * random.standard_t(6, (size, 2))
    ).round(5)
    np.savetxt("data.csv", np.column_stack([X, y]), "%g", ",")
    savemat("data.mat", {"X": X, "y": y[:, None]})
    header = "@relation ring\n@attribute a numeric\n@attribute b numeric\n@attribute class {0,1}\n@data\n"
    Path("data.arff").write_text(header + Path("data.csv").read_text())
    return X, y


def processor_time():
    """With the children that have ended, and those that still run."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    running = sum(int(Path(f"/proc/{child}/schedstat").read_text().split()[0]) for child in children)
    return time.process_time() + ended.ru_utime + ended.ru_stime + running / 1e9


def seconds(work):
    return timed(work, 0.25, clock=processor_time).seconds


def in_window(user, feature):
    """From opening the file until the feature is solved and painted."""
    flags = render_parser().parse([*render_flags(feature.fit | (feature.figure or {})), "--output=out.png"])

    def work():
        scene = adjust(flags, finish(open_file(feature.file, ImportChoices())).document).scene
        user.load(annotated(flags, scene))
        if feature.window:
            feature.window(user)
        assert user.stage.answer.fits[0].status == "optimal"
        user.store.open_page(None)
        user.store.set_last_used(export=None)

    user.load(Scene())
    return seconds(work)


def as_program(*words):
    return seconds(partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True))


def on_command_line(feature):
    command = ["fit", "--json"] if feature.figure is None else ["render", "-o", feature.out]
    flags = render_flags(feature.fit | (feature.figure or {}))
    return as_program("-c", "from margin_gui.cli import main; exit(main())", *command, feature.file, *flags)


def in_python(feature, X, y):
    def work():
        if feature.name == "Cross-validation":
            return margin_gui.cross_validate(X, y, **feature.fit, **GRID)
        fit = margin_gui.fit(X, y, **feature.fit)
        return feature.figure is None or fit.figure(**feature.figure).save(feature.out)

    return seconds(work)


def beside(own, peer):
    return duration(own) + (f" ({ratio(peer / own)})" if peer else "")


def row(user, feature):
    window, command, python = [], [], []
    for size in SIZES:
        X, y = write_data(size, feature.classes)
        window.append(duration(in_window(user, feature)))
        if feature.window is dual:  # Only the window has it.
            continue
        peer = feature.peer
        command.append(beside(on_command_line(feature), peer and as_program("-c", READERS[feature.file] + peer)))
        if feature.file == "data.csv":  # Python is given arrays.
            python.append(beside(in_python(feature, X, y), peer and seconds(partial(exec, peer, {"X": X, "y": y}))))
    return feature.name, *(cell for cells in (window, command, python) for cell in cells or ("", ""))


def main(words):
    chosen = [each for each in FEATURES if not words or any(word.lower() in each.name.lower() for word in words)]
    user = open_window()
    user.wait_until = partial(user.wait_until, seconds=900)  # for a busy machine
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), threadpool_limits(1):
        # Every program keeps its bytecode, as an installed one does.
        os.environ.setdefault("PYTHONPYCACHEPREFIX", folder)
        paths = os.pathsep.join(map(os.path.abspath, sys.path))
        os.environ.update(PYTHONDONTWRITEBYTECODE="", OMP_NUM_THREADS="1", PYTHONPATH=paths)
        X, y = write_data(SIZES[0], 2)
        warm_up = next(each for each in FEATURES if each.name == "20 notes")
        imports = "\n".join(re.findall(r"from \S+ import .*", "\n".join(each.peer for each in FEATURES)))
        peer = f"{imports}\n{READERS['data.csv']}{warm_up.peer}"
        exec(peer, {}), as_program("-c", peer), on_command_line(warm_up), in_python(warm_up, X, y)
        header = [f"{place}, {size:,}" for place in ("Window", "Command line", "Python") for size in SIZES]
        try:
            print_table(["Feature (times faster than the peer)", *header], map(partial(row, user), chosen))
        finally:
            user.store.close()


if __name__ == "__main__":
    main(sys.argv[1:])
