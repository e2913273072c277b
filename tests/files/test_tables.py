"""Tables as people save them: each reads like the clean one, or gets a message that names the cause."""

import pytest

from margin_gui.core.errors import InputError, list_lines
from margin_gui.core.points import MAX_POINTS
from margin_gui.core.scene import Names
from margin_gui.core.steps import finish
from margin_gui.files import opening
from margin_gui.files.opening import open_file, open_text
from margin_gui.files.tables.cells import read_number
from margin_gui.files.tables.table import NeedsChoice

BODY = "1.5,2,yes\n-3,4.25,no\n5,1200.5,yes\n"
CLEAN = "a,b,c\n" + BODY
X, Y = [[1.5, 2], [-3, 4.25], [5, 1200.5]], [1, -1, 1]


def points_of(result):
    points = result.document.scene.points
    return points.X.tolist(), points.y.tolist()


NAMED = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n") + "\x1a",
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned tabs": CLEAN.replace(",", "\t\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": "  " + CLEAN.replace(",", "   "),
    "chinese commas": CLEAN.replace(",", "，"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'a,b,c\n"1,5",2,yes\n-3,"4,25",no\n5,"1.200,5",yes',
    "quotes": '"a", "b", "c"\n"1.5", "2", "yes"\n"-3", "4.25", "no"\n"5", "1,200.5", "yes"',
    "titles": 'My survey\n"Spring, 2024",,\nSamples,3\n,,\n\n' + CLEAN,
    "units": "a,b,c\n(cm),(kg),-\n" + BODY,
    "comments": '# a 5" disk\n% more\n' + CLEAN.replace("no\n", "no\n\n// aside\n"),
    "names in a comment": "# " + CLEAN,
    "names in a comment, with spaces": "# " + CLEAN.replace(",", " "),
    "footnote": CLEAN + "\nSource: the lab\nTotal,3.5,\n",
    "joined files": CLEAN.replace("no\n", "no\na,b,c\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "trailing separators": "a,b,c\n" + BODY.replace("\n", ",\n"),
    "pandas index": ",a,b,c\n0,1.5,2,yes\n1,-3,4.25,no\n2,5,1200.5,yes",
    "R row names": '"a" "b" "c"\n"1" 1.5 2 "yes"\n"2" -3 4.25 "no"\n"3" 5 1200.5 "yes"',
    "spellings": "a,b,c\n１.５,2e0, YES\n−3,+4.25,No \n5.,1 200.5,'yes'",
    "line break in a cell": 'a,b,note,c\n1.5,2,"two\nlines",yes\n-3,4.25,,no\n5,1200.5,"say ""hi""",yes',
    "gap in an unused column": "a,note,b,c\n1.5,,2,yes\n-3,NA,4.25,no\n5,fine,1200.5,yes",
    "orange": "k\ta\tb\tid\nd\tc\tc\tcontinuous\nclass\t\t\tmeta\nyes\t1.5\t2\t1\nno\t-3\t4.25\t2\nyes\t5\t1200.5\t3",
    "orange's other types": "k,a,b,id\ncategorical,n,numeric,n\nc,,,i\nyes,1.5,2,1\nno,-3,4.25,2\nyes,5,1200.5,3",
    "orange without types": "k,a,b,id\n,,,\nclass,,unit=cm,meta\n1,1.5,2,7\n0,-3,4.25,7\n1,5,1200.5,3",
    "orange in one line": "cD#k,C#a,b,mC#id,S#note\n1,1.5,2,7,8\n0,-3,4.25,7,8\n1,5,1200.5,3,9",
    "arff": "% by me\r\n@RELATION r\r\n@attribute a REAL\r\n @attribute b numeric\r\n@attribute c {yes,no}\r\n@DATA\r\n"
    + BODY,
    "orange under a title, without roles": "Survey\na,b,c\ncontinuous,continuous,no yes\n,,\n" + BODY,
}
UNNAMED = {
    "no names": BODY,
    "a title and no names": "Exam scores, spring term\n" + BODY,
    "libsvm": "+1 1:1.5 2:2 \n# aside\n-1 qid:3 1:-3 2:4.25 # remark\n\n1 2:1200.5 1:5",
    "libsvm from 0": "1 0:1.5 1:2\n0 0:-3 1:4.25\n1 0:5 1:1200.5",
}


@pytest.mark.parametrize("form", NAMED | UNNAMED)
def test_every_form_reads_like_the_clean_one(opened, form):
    result = opened((NAMED | UNNAMED)[form])
    names = result.document.scene.names
    assert points_of(result) == (X, Y)
    assert (names.x1, names.x2) == (("a", "b") if form in NAMED else ("", ""))


@pytest.mark.parametrize("header", ["2023,2024,label", "0,1,2"])
def test_numbers_can_be_names(opened, header):
    result = opened(f"{header}\n{BODY}")
    assert points_of(result) == (X, Y)
    assert result.document.scene.names.x1 == header.split(",")[0]


def test_the_header_can_be_declared(opened):
    assert points_of(opened("7,8,9\n" + BODY, header=True)) == (X, Y)
    assert "line 1" in " ".join(opened(CLEAN, header=False).notes)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [(encoding, Names("密度", "含糖率", "是", "否")) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")]
    + [(encoding, Names("Größe", "Länge", "männlich", "Frau")) for encoding in ("utf-8", "cp1252")],
)
def test_names_survive_each_encoding(opened, encoding, names):
    text = f"{names.x1},{names.x2},class\n" + BODY.replace("yes", names.positive).replace("no", names.negative)
    result = opened(text.encode(encoding))
    assert result.document.scene.names == names
    assert result.guessed_encoding == {"gbk": "GBK", "cp1252": "Windows-1252"}.get(encoding, "")


WESTERN = [
    "Größe",
    "Länge",
    "männlich",
    "Preço",
    "AÇÃO",
    "créé",
    "été",
    "Año",
    "Température °C",
    "µm²",
    "l’âge",
    "Füße",
]
# These bytes are good GBK too, and the library prefers that.
ALSO_GBK = {(word, "cp1252") for word in ("AÇÃO", "créé", "Año")}
CHINESE = ["是", "男", "女生", "密度", "含糖率", "A类", "x轴", "身高cm", "體重", "好瓜", "阳性"]


@pytest.mark.parametrize(
    ("word", "encoding"),
    [(word, encoding) for word in WESTERN for encoding in ("utf-8", "cp1252")]
    + [(word, encoding) for word in CHINESE for encoding in ("utf-8", "gbk")],
)
def test_a_single_word_beyond_ascii_is_read_right_or_the_guess_is_told(opened, word, encoding):
    data = f"{word},b,class\n{BODY}".encode(encoding)
    result = opened(data)
    if (word, encoding) in ALSO_GBK and result.guessed_encoding == "GBK":
        result = opened(data, encoding=encoding)
    assert result.document.scene.names.x1 == word


@pytest.mark.parametrize("labels", ["是否", "男女"])
def test_gbk_labels_among_many_numbers(opened, labels):
    names = opened("".join(f"0.{i},1.{i},{labels[i % 2]}\n" for i in range(5000)).encode("gbk")).document.scene.names
    assert {names.positive, names.negative} == set(labels)


@pytest.mark.parametrize(("minus", "encoding"), [("−", "utf-8"), ("−", "utf-16"), ("–", "cp1252"), ("－", "gbk")])
@pytest.mark.parametrize("rows", [1, 2, 3, 20])
def test_a_true_minus_sign_does_not_swap_the_classes(opened, minus, encoding, rows):
    result = opened((f"1,2,{minus}1\n3,4,1\n" * rows).encode(encoding))
    assert result.document.scene.points.y.tolist() == [-1, 1] * rows


@pytest.mark.parametrize(("western", "chinese"), [("λ", "位"), ("Ů", "女"), ("ü", "眉")])
def test_bytes_that_are_both_utf_8_and_gbk_are_utf_8_unless_gbk_is_named(opened, western, chinese):
    data = f"{western},b,class\n{BODY}".encode()
    assert data == f"{chinese},b,class\n{BODY}".encode("gbk")
    assert [opened(data, encoding=name).document.scene.names.x1 for name in (None, "gbk")] == [western, chinese]


def test_another_encoding_can_be_named(opened):
    data = f"рост,вес,c\n{BODY}".encode("koi8-r")
    assert opened(data, encoding="koi8-r").document.scene.names.x1 == "рост"
    for wrong in ("utf-8", "klingon"):
        with pytest.raises(NeedsChoice, match=f"{wrong}.*--encoding"):
            opened(data, encoding=wrong)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1 234,5", 1234.5), ("1'234", 1234), ("1.234.567", 1234567)],
        *[("12,34,567", 1234567), ("0,125", 0.125), ("1,5E-3", 0.0015), ("(2.5)", -2.5), ("2.5-", -2.5)],
        *[("-$3", -3), ("3,5 €", 3.5), ("25%", 0.25), ("'7", 7)],
        *[(cell, None) for cell in ("1,2,3", "1_000", "1e999", "inf", "3 kg", "(2", "1,", "2024-01-02", "<5", "10²")],
    ],
)
def test_spellings_of_a_number(cell, value):
    number = read_number(cell)
    assert (number and number.value) == value


@pytest.mark.parametrize(
    ("text", "written"),
    [("1;1,234;a\n2;7;b", "1,234"), ("1;1.234;a\n2;7;b", "1.234"), ("1\t1.234\ta\n2\t7\tb", "1.234")],
)
def test_an_ambiguous_number_is_never_guessed(opened, text, written):
    with pytest.raises(NeedsChoice, match=f"“{written}” on line 1 is ambiguous.*--decimal"):
        opened(text)
    for mark in ".,":
        assert points_of(opened(text, decimal=mark))[0][0] == [1, 1.234 if mark in written else 1234]


def test_the_other_numbers_settle_a_mark_however_late_they_come(opened):
    result = opened("1;1.234;a\n" * 20_000 + "2;0,5;b")
    assert points_of(result)[0][-2:] == [[1, 1234], [2, 0.5]]
    assert "“1.234” on line 1 are read as 1234" in result.notes[0]
    assert points_of(opened("1.234\t5.678\ta\n2.345\t6.789\tb"))[0][0] == [1.234, 5.678]


def test_an_ambiguous_number_in_an_unused_column_is_no_obstacle(opened):
    assert points_of(opened("1;2;1,234;a\n3;4;2,345;b", x="1", y="2"))[0] == [[1, 2], [3, 4]]


def test_rows_that_lack_a_value_are_counted_with_their_lines(opened):
    result = opened("Title\n" + CLEAN + "NA,1,no\n\n1,,yes\n1,2\n#N/A,2,no\n3..5,2,no\n#1,2,no\n")
    assert points_of(result) == (X, Y)
    assert result.notes == (
        "Skipped 1 line above the table: line 1.",
        "Left out 1 row that is marked as a comment: line 12.",
        "“3..5” on line 11 is not a number.",
        "Left out 5 rows that lack a coordinate or a label: lines 6, 8–11.",
        "Classes from c: +1 is “yes”, −1 is “no”.",
    )


def test_line_numbers_hold_deep_in_a_large_file(opened):
    rows = ['1.5,2,"a\nb",yes', "3,4,c,no"] * 15_000
    rows[25_001] = "3,,c,no"
    result = opened("\r\n".join(rows))
    assert len(result.document.scene.points) == 29_999
    assert result.notes[0].endswith("line 37503.")


def test_between_spaces_a_short_row_shifts_nothing(opened):
    assert "line 2" in opened("1 2 3 a\n4 6 b\n7 8 9 b", x="1", y="2").notes[0]


def test_long_lists_of_lines_are_cut_short():
    assert list_lines([1, 2, 4, 5, 6, 9]) == "1, 2, 4–6, 9"
    assert list_lines(range(0, 100, 2)).endswith("56, 58 and 20 more")


def test_libsvm_leaves_zeros_out_and_may_have_three_labels(opened):
    text = "1 2:0.5\n2 1:0.25\n3\n"
    assert opened(text).document.scene.class_names == ("1", "2", "3")
    assert points_of(opened(text, positive="2")) == ([[0, 0.5], [0.25, 0], [0, 0]], [-1, 1, -1])


def test_pasted_cells():
    assert points_of(finish(open_text(CLEAN.replace(",", "\t")))) == (X, Y)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no data"),
        ("a,b,c\n", "No row holds two numbers"),
        ("1,2\n3,4", "Three columns are needed"),
        ("a,b,c\n1,5,2,5,1\n3,5,4,5,0", "Line 2 has 5 cells"),
        (CLEAN + "1,5,2,no", "Line 5 has 4 cells"),
        ('a,b,c\n1,2,"yes\n' + BODY, "quotation mark on line 2"),
        (CLEAN + "1e16,2,no", "Line 5 has a coordinate beyond"),
        (b"\x7fELF\0\0\0\1" * 50, "no table|No row"),
        ("1," * 300_000, "a line of over"),
        ("1," * 2000, "at most 1,000 columns"),
        ("1 1:1 2:1\n-1 1:2 99999999999:1", "at most 1,000 columns"),
        ("1 1:1 2:1\n1 1:2 2:1\n-1 1:2 2:x", "Line 3: “2:x”"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_names_the_file_and_the_cause(opened, content, cause):
    with pytest.raises(InputError, match=f"data.csv: .*({cause})"):
        opened(content)


def test_a_missing_or_oversized_file_is_named(tmp_path, opened, monkeypatch):
    with pytest.raises(InputError, match=r"gone\.csv could not be read: there is no such file"):
        finish(open_file(tmp_path / "gone.csv"))
    monkeypatch.setattr(opening, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="larger than 1 MB"):
        opened(BODY * 50_000)


def test_a_million_points_load_with_progress_and_one_more_is_refused():
    text = "1.5,2,1\n3,4,-1\n" * (MAX_POINTS // 2)
    shares = [share for share in open_text(text) if share is not None]
    assert len(shares) > 50
    assert shares == sorted(shares)
    assert shares[-1] == 1
    with pytest.raises(InputError, match="at most 1,000,000 points"):
        finish(open_text(text + "5,6,1"))
