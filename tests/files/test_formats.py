"""MATLAB, NumPy and ARFF files, labels in a second file, and the kinds that are refused. All data is synthetic."""

import gzip
import io
import pickle
import subprocess
import sys

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from margin_gui.cli import main
from margin_gui.core.errors import InputError
from margin_gui.core.steps import finish
from margin_gui.files.opening import pair_files
from margin_gui.files.tables.table import NeedsChoice

X = np.array([[1.5, 2], [-3, 4.25], [5, 1200.5], [1.234, 7], [0, 8]])
Y = np.array([1, 0, 1, 0, 0])
WORDS = np.array(["no", "yes"])[Y]
POINTS = X.tolist(), (2 * Y - 1).tolist()
COORDINATES = "".join(f"{a} {b}\n" for a, b in X)


def points_of(result):
    points = result.document.scene.points
    return points.X.tolist(), points.y.tolist()


def saved(save, *arguments, **options):
    stream = io.BytesIO()
    save(stream, *arguments, **options)
    return stream.getvalue()


def mat(**arrays):
    return saved(savemat, arrays, do_compression=True)


FORMS = {
    "mat": lambda: mat(X=X, y=Y[:, None], note="hello", C=1.0),
    "mat 4": lambda: saved(savemat, {"y": Y, "X": X}, format="4"),
    "mat with a cell array": lambda: mat(meas=X, species=WORDS.astype(object)[:, None]),
    "mat with a struct": lambda: mat(data={"X": sparse.csc_array(X), "y": Y.astype(bool)}),
    "npy": lambda: saved(np.save, np.column_stack([X, Y])),
    "npy with fields": lambda: saved(np.save, np.rec.fromarrays([*X.T, WORDS.astype("S")], names="x,y,kind")),
    "npz": lambda: saved(np.savez, Y, X),
    "npz, compressed": lambda: saved(np.savez_compressed, X=X, y=WORDS, pictures=np.zeros((5, 2, 2))),
    "npz, a point in each column": lambda: saved(np.savez, X=X.T, Y=Y[None]),
    "npz of vectors": lambda: saved(np.savez, label=Y, x=X[:, 0], y=X[:, 1]),
}


@pytest.mark.parametrize("form", FORMS)
def test_arrays_give_their_points(opened, form):
    assert points_of(opened(FORMS[form](), "a.mat" if form == "mat 4" else "data")) == POINTS


def test_arrays_of_another_length_are_another_sheet(opened):
    data = saved(np.savez, Xval=np.vstack([X, X]), yval=np.tile(Y, 2), X=X, y=Y)
    assert points_of(opened(data)) == POINTS
    assert "left out: “Xval, yval”" in opened(data).notes[0]
    assert len(opened(data, sheet="Xval").document.scene.points) == 10
    with pytest.raises(NeedsChoice, match=r"no sheet “Z”.*“X, y”"):
        opened(data, sheet="Z")


def test_a_wider_matrix_is_asked_about(opened):
    data = saved(np.savez, X=np.column_stack([range(5), X]), y=Y)
    with pytest.raises(NeedsChoice, match="“X1”"):
        opened(data)
    assert points_of(opened(data, x="X2", y="X3")) == POINTS


def test_objects_are_never_unpickled(opened, monkeypatch):
    loads = []
    monkeypatch.setattr(pickle, "load", loads.append)
    for data in (saved(np.save, X.astype(object)), saved(np.savez, X=X, y=WORDS.astype(object))):
        with pytest.raises(InputError, match="pickled Python objects"):
            opened(data)
    assert not loads


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: mat(X=X, y=Y)[:-30], "damaged"),
        (lambda: mat(C=1.0), "no matrix or vector"),
        (lambda: mat(X=sparse.csc_array((10**6, 10**3))), "too large"),
        (lambda: FORMS["npy"]()[:-8], "damaged"),
        (lambda: FORMS["npz"]()[:-30], "damaged"),
        (lambda: saved(np.savez_compressed, X=np.zeros((3_000_000, 3))), "too large"),
        (lambda: saved(np.save, np.zeros((1_100_000, 3), bool)), "at most 1,000,000"),
        (lambda: saved(np.save, np.zeros((5, 2000))), "at most 1,000 columns"),
        (lambda: gzip.compress(b"1,2,3"), "Unpack it"),
        (lambda: b"PAR1\x15\4", "Parquet.*CSV.*read_parquet"),
        (lambda: b"RDX3\nX\n", "RData.*CSV.*write.csv"),
        (lambda: b"MATLAB 7.3 MAT-file", r"MATLAB 7\.3.*CSV"),
        (lambda: b"# Created by Octave 8\n# name: X\n1 2\n# name: y\n1\n", "Octave.*CSV"),
        (lambda: pickle.dumps([1]), "pickle.*CSV"),
        (lambda: "@relation r\n@attribute a real\n", "no @data"),
        (lambda: "@relation r\n@attribute a real\n@data\n{0 1}", "sparse ARFF"),
        (lambda: "@relation r\n@attribute a wrong\n@data\n1", "damaged"),
    ],
)
def test_what_cannot_be_read_is_named(opened, make, cause):
    with pytest.raises(InputError, match=cause):
        opened(make())


@pytest.mark.parametrize("form", ["npy", "npy with fields", "npz", "npz, compressed", "arff"])
def test_a_damaged_file_gives_points_or_a_message(opened, form):
    whole, random, refusals = ARFF.encode() if form == "arff" else FORMS[form](), np.random.default_rng(0), 0
    for _ in range(100):
        data = bytearray(whole)
        data[random.integers(len(data))] = random.integers(256)
        try:
            assert np.isfinite(opened(bytes(data)).document.scene.points.X).all()
        except InputError:
            refusals += 1
    assert refusals


def test_compressed_r_data_is_known_by_its_ending(opened):
    with pytest.raises(InputError, match=r"RData.*write\.csv"):
        opened(gzip.compress(b"RDX3\n"), "mixture.rda")


ARFF = """% 1,2,3,yes
@relation 'a test'
@attribute kind {'好, 瓜', '坏 瓜'}
@attribute 'petal length' real
@attribute "Größe in cm" integer
@attribute remark string
@attribute day date "yyyy-MM-dd"
@attribute 'last one' { 'x', 'y'}

@data
'好, 瓜', 1.234, 950, 'it\\'s 5%', "2020-01-01", x % why not
% '坏 瓜',9,9,a,?,y
'坏 瓜',?,4,b,?,y
'坏 瓜',1.200,4,c,?,y
"""


def test_arff_keeps_its_names_words_and_line_numbers(opened):
    result = opened(ARFF, label="kind")
    names = result.document.scene.names
    assert (names.x1, names.x2, names.positive) == ("petal length", "Größe in cm", "好, 瓜")
    assert points_of(result) == ([[1.234, 950], [1.2, 4]], [1, -1])
    assert result.notes[0].endswith("line 13.")
    with pytest.raises(InputError, match="Line 15 has 7 cells"):
        opened(ARFF + "'坏 瓜',1,5,4,c,?,y")


def sheet_of(cells):
    book = openpyxl.Workbook()
    for cell in cells:
        book.active.append([cell])
    return saved(book.save)


@pytest.mark.parametrize(
    "labels",
    [
        b"1\n0\n1\n0\n0\n\n",
        b"  1.0000000e+00\r\n -1.0000000e+00\r\n 1\r\n-1\r\n-1",
        b"# answers\nresult\nis so\nis not so\nis so\nis not so\nis not so",
        b"1 0 1 0 0\n",
        b"yes,no,yes,no,no",
        saved(np.save, Y),
        sheet_of(["kind", *WORDS]),
    ],
    ids=range(7),
)
def test_labels_may_stand_in_a_second_file(opened, tmp_path, labels):
    (tmp_path / "y").write_bytes(labels)
    for coordinates in (COORDINATES, "a,b\n" + COORDINATES.replace(" ", ",") + "Source: us", saved(np.save, X)):
        assert points_of(opened(coordinates, labels=tmp_path / "y")) == POINTS


@pytest.mark.parametrize("separator", [" ", ";", "\t"])
def test_two_columns_with_decimal_commas(opened, tmp_path, separator):
    (tmp_path / "y").write_text("a\nb")
    result = opened(f"1,5{separator}2,5\n3,5{separator}4,5", labels=tmp_path / "y")
    assert points_of(result)[0] == [[1.5, 2.5], [3.5, 4.5]]


def test_ids_in_both_files_must_agree(opened, tmp_path):
    coordinates, labels = ",a,b\n7,1,2\n3,3,4\n", tmp_path / "y"
    labels.write_text(",0\n7,0\n3,1\n")
    assert points_of(opened(coordinates, labels=labels)) == ([[1, 2], [3, 4]], [-1, 1])
    labels.write_text(",0\n3,1\n7,0\n")
    with pytest.raises(InputError, match="y: A file of labels has one column"):
        opened(coordinates, labels=labels)


@pytest.mark.parametrize(("labels", "count"), [("1\n0\n\n0\n0", 4), ("0\n1\n0\n1\n0\n0", 6), ("", 0)])
def test_labels_are_never_shifted(opened, tmp_path, labels, count):
    (tmp_path / "y").write_text(labels)
    with pytest.raises(InputError, match=f"It has {count} labels, but there are 5 rows"):
        opened(COORDINATES, labels=tmp_path / "y")


def test_two_files_pair_up_in_either_order_only_if_one_holds_labels(tmp_path):
    x, y, table = (tmp_path / name for name in "xyt")
    x.write_text(COORDINATES)
    y.write_text("\n".join(f"a very long name for {word}" for word in WORDS))
    table.write_text("1,2,a\n3,4,b")
    assert finish(pair_files([x, y])) == finish(pair_files([y, x])) == (x, y)
    assert finish(pair_files([table, x])) == (table, None)
    assert finish(pair_files([x, tmp_path / "gone"])) == (x, None)


def test_an_export_may_not_overwrite_the_labels(tmp_path, capsys):
    x, y = tmp_path / "x.csv", tmp_path / "y.csv"
    x.write_text("1,2\n3,4")
    y.write_text("a\nb")
    assert main(["fit", str(x), "--labels", str(y), "--export", str(y)]) == 2
    assert "would overwrite" in capsys.readouterr().err


def test_no_reader_loads_its_library_before_it_is_used():
    libraries = "{'scipy', 'PIL', 'charset_normalizer', 'python_calamine'}"
    code = f"import sys, margin_gui.files.opening; sys.exit(bool({libraries} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
