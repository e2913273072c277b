"""Synthetic tables that invite a wrong reading, each beside a look-alike that must simply open."""

import pytest

from margin_gui.core import i18n as words
from margin_gui.core.errors import InputError, list_lines
from margin_gui.files.tables.readers import decoding as text
from margin_gui.files.tables.table import NeedsChoice

MARKS = "who,mid,final,passed\nA,50,45,0\nB,40,42,0\nC,80,81,1\n"
BODY = "1,2,no\n3,4,yes\n"


def first_coordinates(result):
    return result.document.scene.points.X[:, 0].tolist()


def column(cells, separator=";", other="2.5"):
    return "".join(separator.join([cell, other, "ab"[i % 2]]) + "\n" for i, cell in enumerate(cells))


@pytest.mark.parametrize(("separator", "other"), [(";", "2.5"), ("\t", "1.100"), (",", "7")])
@pytest.mark.parametrize("cells", [["1.200", "950"], ["1.234", "950"], ["145.000", "95"]])
def test_whole_numbers_cast_doubt_on_three_decimals(opened, separator, other, cells):
    content = column(cells, separator, other)
    with pytest.raises(NeedsChoice, match=f"“{cells[0]}” on line 1 is ambiguous.*--decimal"):
        opened(content)
    assert first_coordinates(opened(content, decimal="."))[0] == float(cells[0])
    assert first_coordinates(opened(content, decimal=","))[0] == int(cells[0].replace(".", ""))


@pytest.mark.parametrize("cells", [["950"] * 500 + ["1.200"], ["1.200"] * 500 + ["950"]])
def test_the_doubt_may_come_late(opened, cells):
    with pytest.raises(NeedsChoice, match=r"“1\.200” on line (1|501) is ambiguous"):
        opened(column(cells))


@pytest.mark.parametrize(
    "cells", [["1.200", "2.500", "950.000"], ["12.345", "13", "14.567"], ["1.234", "2"], ["1.200", "950", "0.125"]]
)
def test_measurements_with_three_decimals_just_open(opened, cells):
    assert first_coordinates(opened(column(cells * 100))) == list(map(float, cells * 100))


def test_percentages_do_not_mix_with_plain_numbers(opened):
    for count in (1, 500):
        with pytest.raises(InputError, match=f"“90” on line {count + 1} has no % sign.*all without"):
            opened(column(["85%"] * count + ["90"]))
    assert first_coordinates(opened(column(["85%", "0"]))) == [0.85, 0]


@pytest.mark.parametrize("row", ["Total,170,168,", "MEAN:,56.7,56,0.3", "Max,80,81,", "合计,170,168,2", "平均,57,56"])
def test_a_summary_row_is_no_point(opened, row):
    result = opened(f"{MARKS}\n{row}\nSource: the office\n")
    assert first_coordinates(result) == [50, 40, 80]
    assert "Left out 1 row that sums up the others: line 6." in result.notes


@pytest.mark.parametrize("count", [199, *range(1490, 1500), 5000])
def test_summary_rows_are_found_wherever_a_block_ends(opened, monkeypatch, count):
    monkeypatch.setattr(text, "BLOCK_LENGTH", 15_000)
    rows = "".join(f"{i:04}x,{i % 9},2,{i % 2}\n" for i in range(count))
    assert len(first_coordinates(opened(rows + "Max,8,2,\nMean,4,2,0.5\nMedian,4,2,0.5\nTotal,9,9,99\n"))) == count


@pytest.mark.parametrize("name", ["Max", "Min", "Total", "SD", "平均", "#4", "# 4", "%d", "//x", "#"])
@pytest.mark.parametrize("header", ["who,mid,final,passed\n", ""])
@pytest.mark.parametrize("position", [0, 2, 3])
def test_two_numbers_and_a_shared_label_are_data_whatever_else_the_row_says(opened, name, header, position):
    rows, expected = MARKS.splitlines()[1:], [50, 40, 80]
    rows.insert(position, f"{name},99,99,1.0")
    expected.insert(position, 99)
    assert first_coordinates(opened(header + "\n".join(rows))) == expected


@pytest.mark.parametrize("separator", [",", ";", " "])
@pytest.mark.parametrize("ids", [["#1", "#2", "3", "4", "5"], ["#1", "#2", "#3", "#4", "#5"]])
def test_ids_may_start_with_a_hash(opened, ids, separator):
    rows = ["3,40,fail", "1,35,fail", "6,70,pass", "8,90,pass", "2,20,pass"]
    content = "# marks\nid,hours,score,result\n" + "\n".join(map(",".join, zip(ids, rows, strict=True)))
    result = opened(content.replace(",", separator), x="hours", y="score")
    assert first_coordinates(result) == [3, 1, 6, 8, 2]
    assert "as points, though they start like comments" in result.notes[0]


def test_a_comment_with_numbers_but_no_known_label_stays_a_comment(opened):
    result = opened(MARKS + "# version,2,5,draft\n")
    assert first_coordinates(result) == [50, 40, 80]
    assert result.notes[0] == "Left out 1 row that is marked as a comment: line 5."


def test_short_codes_that_differ_in_case_are_asked_about(opened):
    genotypes = "a,b,genotype\n1,1,aa\n2,1,aa\n5,5,AA\n6,5,AA\n3,3,BB\n"

    def labels(**choices):
        return opened(genotypes, **choices).document.scene.points.y.tolist()

    for choices in ({}, {"positive": "AA"}):
        with pytest.raises(NeedsChoice, match=r"“aa” and “AA”|“AA” and “aa”.*only in letter case.*--case"):
            labels(**choices)
    assert labels(positive="AA", negative="aa") == [-1, -1, 1, 1]
    assert labels(positive="AA", case=True) == [-1, -1, 1, 1, -1]
    assert labels(case=False) == labels(positive="BB") == [-1, -1, -1, -1, 1]


def test_words_that_differ_in_case_merge_with_a_note(opened):
    result = opened("1,2,Yes\n3,4,no\n5,6,yes\n7,8,No\n")
    assert result.document.scene.points.y.tolist() == [1, -1, 1, -1]
    assert "“Yes” and “yes” count as one class." in result.notes


def test_a_person_or_a_class_is_no_summary(opened):
    assert first_coordinates(opened(MARKS + "Max,60,90,1\nMin,70,30,1")) == [50, 40, 80, 60, 70]
    assert first_coordinates(opened("label,a,b\ngood,1,2\naverage,3,4\naverage,5,6")) == [1, 3, 5]


@pytest.mark.parametrize(("between", "line"), [("b,a,c", 4), ("\nGroup B\nb,a,c", 6), ("\nd,e,f", 5), ("c,a,b", 4)])
def test_a_second_table_is_refused(opened, between, line):
    with pytest.raises(InputError, match=f"Line {line} starts a second table, with the columns “.*file of its own"):
        opened(f"a,b,c\n{BODY}{between}\n{BODY}")


@pytest.mark.parametrize("between", ["\nGroup B\na,b,c", "\nA,B,C", "ill,absent,no", "\nabsent,absent,no"])
def test_the_same_table_may_go_on(opened, between):
    assert first_coordinates(opened(f"a,b,c\n{BODY}{between}\n{BODY}")) == [1, 3, 1, 3]


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("# of hours,b,c", ("# of hours", "b")),
        ("% attendance,b,c", ("% attendance", "b")),
        ("# hours,b,c", ("hours", "b")),
        ("% x1,b,c", ("x1", "b")),
        ("Exam,,Result\nMid,Final,", ("Exam Mid", "Exam Final")),
        ("Course,Maths,\na,b,c", ("a", "b")),
    ],
)
def test_the_axes_get_whole_names(opened, heading, names):
    scene = opened(f"{heading}\n{BODY}").document.scene
    assert (scene.names.x1, scene.names.x2, len(scene.points)) == (*names, 2)


@pytest.mark.parametrize("label", ["", "NA"])
def test_missing_labels_are_named_as_the_cause_of_a_single_class(opened, label):
    assert "counts as missing, as on line 2" in opened(f"1,2,EU\n3,4,{label}\n5,6,EU").notes[1]
    assert "counts as missing" not in " ".join(opened(f"{BODY}3,4,{label}").notes)


def test_an_empty_scene_file_is_called_empty(opened):
    with pytest.raises(InputError, match=r"a\.margin: The file is empty"):
        opened("", "a.margin")


def test_a_chinese_list_has_chinese_commas(monkeypatch):
    monkeypatch.setattr(words, "_language", "zh")
    assert list_lines([1, 3]) == "1、3"
