"""Times each reader and writer, and the `fit` command: python -m tests.benchmarks.readers"""

import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
from PIL import Image
from scipy.io import savemat

from margin_gui.core.points import MAX_POINTS, Points
from margin_gui.core.scene import Document, ModelChoice, Scene
from margin_gui.core.steps import finish
from margin_gui.explain.exports import WRITERS, write_libsvm
from margin_gui.files.opening import open_file
from margin_gui.files.scenes.scene_file import encode_document
from margin_gui.models.fitting import solve
from tests.benchmarks.timing import duration, print_table, ratio, timed
from tests.scene_files import embed_scene

SIZES = (2_000, 20_000)
ARFF_HEADER = "@relation r\n@attribute x1 real\n@attribute x2 real\n@attribute label {-1,1}\n@data\n"


def cloud(size: int) -> Scene:
    random = np.random.default_rng(0)
    y = random.choice([-1, 1], size)
    return Scene(Points.of((random.normal(size=(size, 2)) + y[:, None]).round(6), y), ModelChoice("soft"))


def table(scene: Scene, separator: str = ",", labels: tuple[str, str] = ("-1", "1")) -> str:
    rows = zip(*scene.points.X.T.tolist(), scene.points.y.tolist(), strict=True)
    lines = (f"{x1}{separator}{x2}{separator}{labels[y > 0]}\n" for x1, x2, y in rows)
    return separator.join(["x1", "x2", "label\n"]) + "".join(lines)


def with_gaps(scene: Scene) -> bytes:
    lines = table(scene).splitlines()
    lines[50::100] = ["NA,0.5,1"] * len(lines[50::100])
    return "\n".join(lines).encode()


def workbook(scene: Scene) -> bytes:
    book, stream = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in np.column_stack([scene.points.X, scene.points.y]).tolist():
        sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def arrays(save: Callable[..., None], scene: Scene) -> bytes:
    stream = io.BytesIO()
    save(stream, {"X": scene.points.X, "y": scene.points.y})
    return stream.getvalue()


def picture(scene: Scene) -> bytes:
    stream = io.BytesIO()
    Image.new("RGB", (8, 8)).save(stream, "PNG")
    return embed_scene(stream.getvalue(), Document(scene))


FORMS: dict[str, Callable[[Scene], bytes]] = {
    "CSV": lambda scene: table(scene).encode(),
    "CSV, words as labels": lambda scene: table(scene, labels=("no", "yes")).encode(),
    "CSV, decimal commas": lambda scene: table(scene, ";").replace(".", ",").encode(),
    "CSV, GBK": lambda scene: table(scene, labels=("否", "是")).encode("gbk"),
    "CSV, 1% missing": with_gaps,
    "spaces": lambda scene: table(scene, "  ").encode(),
    "LIBSVM": lambda scene: finish(write_libsvm(scene, finish(solve(scene.points, scene.choice)))),
    "xlsx": workbook,
    "ARFF": lambda scene: (ARFF_HEADER + table(scene).partition("\n")[2]).encode(),
    "npz": partial(arrays, lambda stream, named: np.savez_compressed(stream, **named)),
    "MATLAB": partial(arrays, partial(savemat, do_compression=True)),
    "scene": lambda scene: encode_document(Document(scene)),
    "PNG with a scene": picture,
}


def read(path: Path) -> None:
    finish(open_file(path))


def jobs(scene: Scene, path: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    for name, form in FORMS.items():
        path.write_bytes(form(scene))
        yield f"Read {name}", partial(read, path)
    yield "Write a scene", partial(encode_document, Document(scene))
    yield "Put a scene in a PNG", partial(picture, scene)
    fit = finish(solve(scene.points, scene.choice))
    for ending, write in WRITERS.items():
        yield f"Write {ending}", lambda write=write: finish(write(scene, fit))
    path.write_bytes(FORMS["CSV"](scene))
    command = [
        sys.executable,
        str(Path(__file__).parents[2] / "main.py"),
        "fit",
        str(path),
        "--model",
        "soft",
        "--json",
    ]
    yield "`margin-gui fit --json`, start to end", partial(subprocess.run, command, capture_output=True, check=True)


def growth_rows(path: Path) -> Iterator[list[str]]:
    small, large = ({name: timed(job).seconds for name, job in jobs(cloud(size), path)} for size in SIZES)
    for name in small:
        yield [name, duration(small[name]), duration(large[name]), ratio(large[name] / small[name])]


def million_row(path: Path) -> list[str]:
    path.write_bytes(FORMS["CSV"](cloud(MAX_POINTS)))
    ours = timed(partial(read, path), budget=2).seconds
    peer = timed(partial(np.loadtxt, path, delimiter=",", skiprows=1), budget=2).seconds
    return ["Read a clean 1,000,000-row CSV", duration(ours), duration(peer), ratio(ours / peer)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data"
        print_table(["Work", *(f"{size:,} points" for size in SIZES), "Growth"], growth_rows(path))
        print()
        print_table(["Work", "Margin", "numpy.loadtxt", "Our time over theirs"], [million_row(path)])


if __name__ == "__main__":
    main()
