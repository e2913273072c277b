"""Whatever the input, a reader gives sound points or an InputError."""

import csv
import io
from pathlib import Path
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from margin_gui.core.errors import InputError
from margin_gui.core.steps import finish
from margin_gui.files.opening import ImportChoices, open_text, read_text_table
from margin_gui.files.scenes import scene_file
from margin_gui.files.scenes.scene_file import encode_document
from margin_gui.files.tables.readers import decoding as text
from margin_gui.files.tables.readers import delimited
from tests.scene_files import decode_document, embed_scene

SCENE = Path(__file__).with_name("version_1.margin").read_bytes()
CELLS = [
    "1",
    "-1",
    "0",
    "2.5",
    "0,5",
    "1.234",
    "1,234",
    "1e400",
    "NA",
    "",
    " ",
    "a",
    "label",
    "c",
    "class",
    "#",
    "#N/A",
]
CELLS += [
    '"',
    '"a"',
    '"1,5"',
    ' "b"',
    "1:2",
    "2:",
    "qid:1",
    "是",
    "²",
    "(1)",
    "\ufeff",
    "\r",
    "\x0b",
    "\x1a",
    "sep=",
    "nan",
]
# Where a table mixes both decimal marks, what 1.234 means depends on what came before it.
CERTAIN_CELLS = [cell for cell in CELLS if cell not in ("1.234", "1,234", "1e400")]
SEPARATORS = st.sampled_from([",", ";", "\t", " ", "|"])
COORDINATES = st.floats(-1e15, 1e15)
EDITS = st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 4), st.binary(max_size=3)), min_size=1, max_size=3)


@st.composite
def messy_tables(draw):
    separator = draw(SEPARATORS)
    tidy_row = st.lists(st.sampled_from(["1", "-1", "2.5", "7"]), min_size=3, max_size=3)
    rows = draw(st.lists(tidy_row | st.lists(st.sampled_from(CELLS), max_size=5), max_size=10))
    return "\n".join(map(separator.join, rows))


def outcome(read):
    try:
        return read()
    except InputError as error:
        return str(error)


def edited(data, edits):
    for position, length, new in edits:
        start = position % len(data)
        data = data[:start] + new + data[start + length :]
    return data


@settings(max_examples=300)
@given(messy_tables() | st.text(), st.sampled_from([None, True, False]), st.none() | st.sampled_from(CELLS))
def test_any_text_gives_points_or_a_message(content, header, choice):
    choices = ImportChoices(x=choice, positive=choice, header=header)
    result = outcome(lambda: finish(open_text(content, choices)))
    assert result if isinstance(result, str) else np.isfinite(result.document.scene.points.X).all()


@given(
    st.lists(st.tuples(COORDINATES, COORDINATES), min_size=2, max_size=12),
    SEPARATORS,
    st.sampled_from(".,"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_what_a_csv_writer_writes_is_read_back_exactly(X, separator, mark, quoting, line_end):
    X = [(0.5, 0.25), *X]  # Settles the decimal mark.
    stream = io.StringIO()
    rows = ([*(repr(value).replace(".", mark) for value in x), ("not so", "yes")[i % 2]] for i, x in enumerate(X))
    csv.writer(stream, delimiter=separator, quoting=quoting, lineterminator=line_end).writerows(rows)
    points = finish(open_text(stream.getvalue())).document.scene.points
    assert points.X.tolist() == [list(x) for x in X]
    assert points.y.tolist() == [2 * (i % 2) - 1 for i in range(len(X))]


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.sampled_from(CERTAIN_CELLS), min_size=3, max_size=3), max_size=4),
    SEPARATORS,
    st.sampled_from([["0.5", "0.25", "a"], ["a", "0.5", "0.25"], ['"0,5"', '"0,25"', "1"]]),
)
def test_the_fast_path_reads_as_the_careful_one_does(rows, separator, first):
    content = "\n".join(map(separator.join, [first, first, *rows]))

    def cells():
        table = finish(read_text_table(content, ImportChoices(separator=separator)))
        return table.lines.tolist(), [[column.cell(row) for row in range(len(table))] for column in table.columns]

    with patch.object(text, "BLOCK_LENGTH", 1):
        fast = outcome(cells)
        with patch.object(delimited._Body, "add_clean", return_value=False):
            assert outcome(cells) == fast


@settings(max_examples=200)
@given(EDITS)
def test_a_damaged_scene_is_refused_or_sound(edits):
    result = outcome(lambda: encode_document(decode_document(edited(SCENE, edits))))
    assert result if isinstance(result, str) else encode_document(decode_document(result)) == result


@given(EDITS)
def test_a_damaged_picture_never_gives_another_scene(edits):
    document = decode_document(SCENE)
    stream = io.BytesIO()
    Image.new("RGB", (1, 1)).save(stream, "PNG")
    png = embed_scene(stream.getvalue(), document)
    result = outcome(lambda: encode_document(finish(scene_file.extract_scene(edited(png, edits)))))
    assert isinstance(result, str) or result == encode_document(document)
