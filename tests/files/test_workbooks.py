import io
import subprocess
import sys
import zipfile
from typing import NamedTuple

import openpyxl
import pytest
import xlwt

from margin_gui.core.errors import InputError
from margin_gui.core.scene import Names
from margin_gui.files.opening import open_file
from margin_gui.files.tables.table import NeedsChoice

ROWS = [
    [],
    [None, "Survey"],
    [None, "身高", "b", "c"],
    [None, 1.234, 2, "yes"],
    [None, None, 3, "no"],
    [None, "4,5", 5, "no"],
]
SHEETS = {"Cover": [["Read me"]], "Data": ROWS, "More": [[7, 8, True], [9, 10, False]]}
COVERED = object()


class Merged(NamedTuple):
    value: str
    rows: int


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def xlsx(sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                sheet.write(i, j, value)
    return saved(book)


def ods(sheets, repeats=1):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if value is COVERED:
            return "<table:covered-table-cell/>"
        if isinstance(value, Merged):
            return cell(value.value).replace(" ", f' table:number-rows-spanned="{value.rows}" ', 1)
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{float(value)}"/>'

    def row(values):
        cells = "".join(map(cell, values or [None]))
        return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'

    tables = (
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>' for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{''.join(tables)}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_the_first_sheet_with_numbers_opens_and_rows_keep_their_numbers(opened, write):
    result = opened(write(SHEETS), "book")
    assert result.document.scene.points.X.tolist() == [[1.234, 2], [4.5, 5]]
    assert result.document.scene.names == Names("身高", "b", "yes", "no")
    assert result.notes[0] == "Read the sheet “Data”. The workbook has: Cover, Data, More."
    assert "Left out 1 row that lacks a coordinate or a label: line 5." in result.notes


@pytest.mark.parametrize("sheet", ["more", "3"])
def test_a_sheet_is_chosen_by_name_or_position(opened, sheet):
    assert opened(xlsx(SHEETS), sheet=sheet).document.scene.points.y.tolist() == [1, -1]


def test_a_wrong_sheet_lists_the_right_ones(opened):
    with pytest.raises(NeedsChoice, match=r"no sheet “Tab”.*--sheet: Cover, Data, More"):
        opened(xlsx(SHEETS), sheet="Tab")
    with pytest.raises(InputError, match="“Blank” is empty"):
        opened(xlsx({"Blank": []}))


def test_a_merged_label_counts_for_each_of_its_rows(opened):
    book = openpyxl.Workbook()
    for row in ([], [None, 1, 2, "no"], [None, 3, 4], [None, 5, 6, "yes"], [None, 7, 8], [None, 9, 9]):
        book.active.append(row)
    book.active.merge_cells("D2:D3")
    book.active.merge_cells("D4:D5")
    assert opened(saved(book)).document.scene.points.y.tolist() == [-1, -1, 1, 1]


@pytest.mark.parametrize("before", [0, 1000])
def test_a_merged_label_in_ods_is_named_as_the_cause_of_rows_left_out(opened, before):
    rows = [[0, 0, "no"]] * before + [[1, 2, Merged("no", 2)], [3, 4, COVERED], [5, 6, "yes"]]
    left_out, cause, _ = opened(ods({"Data": rows})).notes
    assert f"line {before + 2}." in left_out and "merged cell" in cause and "xlsx" in cause


@pytest.mark.parametrize(
    "rows",
    [
        [[Merged("A", 2), 1, 2, "no"], [COVERED, 3, 4, "yes"]],
        [["A", 1, 2, Merged("no", 1)], ["B", 3, 4, "yes"], ["C", 5, 6]],
    ],
)
def test_merged_cells_that_cost_no_row_are_not_mentioned(opened, rows):
    assert "merged" not in " ".join(opened(ods({"Data": rows})).notes)


@pytest.mark.parametrize(("row", "cell"), [([1, "=A2*2", "no"], "B2"), ([1, 2, "=A2>0"], "C2")])
def test_formulas_without_values_are_named_as_the_cause(opened, row, cell):
    with pytest.raises(InputError, match=f"formulas without stored values, as in cell {cell}.*save it again"):
        opened(xlsx({"Data": [["a", "b", "c"], row, row]}))


def test_an_unused_formula_without_a_value_is_only_noted(opened):
    assert "cell D1" in opened(xlsx({"Data": [[1, 2, "no", "=A1"], [3, 4, "yes"]]})).notes[0]


def far_flung():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    return saved(book)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx(SHEETS)[:-200], "damaged"),
        (lambda: xls(SHEETS)[:700], "damaged"),
        (lambda: zipped({"word/document.xml": "<p/>"}), "no workbook"),
        (lambda: zipped({"xl/sharedStrings.xml": b" " * 2**26}), "too large"),
        pytest.param(
            far_flung, "too far apart", marks=pytest.mark.skipif(sys.platform != "linux", reason="memory cap")
        ),
        (lambda: ods({"Wide": [[1] * 60]}, repeats=1_000_000), "too large|too far apart"),
    ],
)
def test_damaged_and_absurd_workbooks_are_refused(opened, make, cause):
    with pytest.raises(InputError, match=f"book.xlsx: .*({cause})"):
        opened(make(), "book.xlsx")


def test_cancelling_ends_the_child_process(tmp_path, monkeypatch):
    children, start = [], subprocess.Popen

    def never_ending(_command, **options):
        children.append(start([sys.executable, "-c", "import time; time.sleep(60)"], **options))
        return children[0]

    monkeypatch.setattr(subprocess, "Popen", never_ending)
    (tmp_path / "book.xlsx").write_bytes(xlsx(SHEETS))
    steps = open_file(tmp_path / "book.xlsx")
    while not children:
        next(steps)
    steps.close()
    assert children[0].returncode not in (None, 0)
