"""Which column is what, and which class is +1."""

import pytest

from margin_gui.core.scene import Names
from margin_gui.core.steps import finish
from margin_gui.files.opening import ImportChoices, open_table, read_text_table
from margin_gui.files.tables.classes import list_classes
from margin_gui.files.tables.column_roles import find_roles, suggest_choices
from margin_gui.files.tables.table import NeedsChoice
from margin_gui.render.application import set_language

FLOWERS = "length,width,age,kind\n1,2,7,rose\n3,4,8,Iris\n5,6,9,lily\n7,8,6,iris \n"


def table_of(text):
    return finish(read_text_table(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Class,a,b\n1,5,0\n2,6,1\n3,7,1", ("a", "b", "Class")),
        ("a,b,c\n0,5,x\n1,6,y\n1,7,z", ("a", "b", "c")),
        ("a,b,c\n0,5,1\n1,6,2\n1,7,2", ("a", "b", "c")),
        ("0,5,1\n1,6,2\n1,7,3", ("2", "3", "1")),
        ("0,5,1\n1,5,2\n1,7,3", (None, None, None)),
        ("label,a,b,target\n0,5,1,1\n1,6,2,0", (None, None, None)),
        ("a,b,c,remark\n1,5,no,ok\n2,6,yes,ok", (None, None, None)),
        (FLOWERS, (None, None, "kind")),
        ("a,a,c\n1,2,x\n3,4,y", ("1", "2", "c")),
    ],
)
def test_the_rule_for_columns(text, expected):
    table = table_of(text)
    roles = find_roles(table, ImportChoices())
    assert tuple(None if column is None else table.reference(column) for column in roles) == expected


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("1", "0"),
        ("+1", "-1.0"),
        ("10", "9"),
        ("是", "否"),
        ("TRUE", "false"),
        ("ja", "nein"),
        ("+", "-"),
        ("Dog", "cat"),
        ("Admitted", "Not admitted"),
        ("Completed", "Did not complete"),
        ("stable", "unstable"),
        ("✓", "✗"),
        ("✔\ufe0f", "❌"),
        ("Flu", "None"),
        ("F", "B"),
        ("无锡", "上海"),
    ],
)
def test_class_plus_one_does_not_depend_on_the_order_of_rows(opened, positive, negative):
    assert opened(f"1,2,{positive}\n3,4,{negative}").document.scene.points.y.tolist() == [1, -1]
    assert opened(f"1,2,{negative}\n3,4,{positive}").document.scene.points.y.tolist() == [-1, 1]


@pytest.mark.parametrize(("label", "sign"), [("1", 1), ("0", -1), ("-1", -1), ("no", -1), ("cat", 1)])
def test_a_single_class_opens(opened, label, sign):
    assert opened(f"1,2,{label}\n3,4,{label}").document.scene.points.y.tolist() == [sign, sign]


def test_a_question_lists_the_columns_and_keeps_the_table(opened):
    with pytest.raises(NeedsChoice, match=r"data\.csv: .*--x, --y and --label.*1 “length” \(numbers\)") as caught:
        opened(FLOWERS)
    table = caught.value.table
    assert "--x" not in caught.value.question
    assert [(found.name, found.size) for found in list_classes(table.columns[3])] == [
        ("Iris", 2),
        ("lily", 1),
        ("rose", 1),
    ]
    assert [column.cell(0) for column in table.columns] == ["1", "2", "7", "rose"]

    against_rest = open_table(table, ImportChoices(x="AGE", y="2", positive="iris")).document.scene
    assert against_rest.points.y.tolist() == [-1, 1, -1, 1]
    assert against_rest.names == Names("age", "width", "Iris", "≠ Iris")

    pair = open_table(table, ImportChoices(x="1", y="2", positive="rose", negative="lily"))
    assert pair.document.scene.points.X.tolist() == [[1, 2], [5, 6]]
    assert "Left out 2 rows of other classes." in pair.notes


def test_all_the_rest_has_the_same_name_in_each_language(qt, opened):
    english = opened(FLOWERS, x="1", y="2", positive="iris")
    set_language("zh")
    assert opened(FLOWERS, x="1", y="2", positive="iris").document.scene.names == english.document.scene.names
    assert english.notes[-1] == "Classes from kind: +1 is “Iris”, −1 is all the rest."


def test_naming_the_negative_class_is_enough_for_two(opened):
    assert opened("1,2,1\n3,4,-1", negative="+1.0").document.scene.points.y.tolist() == [-1, 1]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"x": "height"}, "no column “height”"),
        ({"x": "5"}, "no column “5”"),
        ({"y": "1"}, "three different columns"),
        ({"x": "kind", "label": "age"}, "no numbers in kind"),
        ({"negative": "rose"}, r"more than two classes.*“Iris” \(2\)"),
        ({"positive": "tulip"}, "No point has “tulip”"),
        ({"positive": "rose", "negative": "Rose"}, "must differ"),
    ],
)
def test_a_wrong_choice_is_explained(opened, choices, cause):
    with pytest.raises(NeedsChoice, match=cause):
        opened(FLOWERS, **{"x": "1", "y": "2"} | choices)


def test_a_running_number_is_not_suggested_as_a_coordinate():
    table = table_of("id,mid,final,grade\n2024001,94,97,A\n2024002,60,72,B\n2024003,82,90,A\n")
    suggested, _ = suggest_choices(table, ImportChoices())
    assert (suggested.x, suggested.y) == ("mid", "final")


def test_the_classes_on_offer_count_only_rows_that_become_points():
    table = table_of("a,b,kind\n1,2,rose\n3,,rose\n5,6,lily\n7,8,lily\n2,9,rose\n,4,aster\n")
    suggested, classes = suggest_choices(table, ImportChoices())
    assert [(value.name, value.size) for value in classes] == [("lily", 2), ("rose", 2)]
    assert len(open_table(table, suggested).document.scene.points) == 4


@pytest.mark.parametrize(
    ("name", "gap", "expected"), [("ringed", "NA", "kind"), ("ringed", "no", "ringed"), ("class", "NA", "class")]
)
def test_the_suggested_label_is_one_that_every_row_has(name, gap, expected):
    rows = zip("uuvvww", ["yes", "no", gap, "yes", "no", "yes"], strict=True)
    lines = [f"{kind},{i * i},{i / 3},{7 - i},{ringed}" for i, (kind, ringed) in enumerate(rows)]
    table = table_of("\n".join([f"kind,a,b,c,{name}", *lines]))
    assert suggest_choices(table, ImportChoices())[0].label == expected
