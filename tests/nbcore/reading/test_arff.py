import pytest

import nbcore
from nbcore import ReadOptions, Refusal, read_table
from nbcore.tables.declared import Declared
from tests.support import said, values

ARFF = """% A comment
@RELATION 'a test'
@attribute 'wind speed' NUMERIC
@attribute code {1, 2}
@attribute note string

@DATA
1.5, 2, 'it\\'s, fine' % remark
? 1 NA
% between rows
{0 3, 2 "two words"}
4,2,plain, {5}
"""


def test_arff(write):
    assert values(read_table(write(ARFF, "t.arff"))) == {
        "wind speed": [1.5, None, 3, 4],
        "code": ["2", "1", "1", "2"],
        "note": ["it's, fine", "NA", "two words", "plain"],
        "weight": [1, 1, 1, 5],
    }


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("? 1 NA", "?,1", "line 9 has"),
        ("? 1 NA", "?,1,'NA", "line 9"),
        ("{0 3,", "{7 3,", "line 11"),
        ("note string", "note relational", "line 5"),
        (ARFF[ARFF.index("@DATA") :], "", "no @data"),
    ],
)
def test_damaged_arff_is_refused_by_line(write, old, new, words):
    with pytest.raises(Refusal, match=words):
        read_table(write(ARFF.replace(old, new), "t.arff"))


HEAD = """@relation r
@attribute x numeric
@attribute colour {red,green}
@attribute class {yes,no}
@data
"""


@pytest.fixture
def read(write):
    def table(rows, head=HEAD, **options):
        return read_table(write(head + rows, "t.arff"), ReadOptions(**options))

    return table


@pytest.mark.parametrize(
    "row",
    [
        "1 green,no",
        "1,green no",
        "1\tgreen , no,",
        ",1,,green,no",
        "1 green no % a, {2}",
        "1,green,no%it's",
        "1 'green' \"no\"",
        "{0 1,1 green,2 no} % a {note}",
        "{ 0 1 1 green, 2 'no' }",
    ],
)
def test_commas_spaces_and_comments(read, row):
    assert values(read(row)) == {"x": [1], "colour": ["green"], "class": ["no"]}


def test_a_row_may_stand_on_the_data_line(read):
    assert values(read(" 1,red,no\n2,red,no", HEAD.rstrip()))["x"] == [1, 2]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("New York,O'Brien,5", ["New York", "O'Brien", 5]),
        ("New York,,5", ["New York", None, 5]),
        ("New York\tJo Doe\t5", ["New York", "Jo Doe", 5]),
        ("Rome,'a \"b\", 5% {c}',5", ["Rome", 'a "b", 5% {c}', 5]),
        ("Rome Jo,5", ["Rome", "Jo", 5]),
    ],
)
def test_unquoted_spaces_between_commas(read, row, cells):
    head = "@relation r\n@attribute a {Rome,'New York'}\n@attribute b string\n@attribute c real\n"
    assert [cell for (cell,) in values(read(row, f"{head}@data\n")).values()] == cells


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("1,light green", "line 7 has 2 cells"),
        ("1,red,no,?", "line 7 has 4 cells"),
        ("1,red,no,{2}\n1,red,no,5", "line 8 has"),
        ("1,red,no,{many}", "line 7 ends in .* no weight"),
        ("1,red,no,{2", "line 7 ends in"),
        ("{0 1} 2", "line 7 ends in"),
        ("{0 1,0 2}", "line 7 is not a sparse row"),
        ("{0 1,1 'red}", "line 7 is not a sparse row"),
        ("{0 1,1}", "line 7 is not a sparse row"),
        ("{0 1 % }", "line 7 is not a sparse row"),
    ],
)
def test_a_doubtful_row_is_refused(read, row, words):
    with pytest.raises(Refusal, match=words):
        read(f"1,red,no\n{row}\n2,red,no\n")


def test_a_name_with_spaces_needs_quotes(read):
    with pytest.raises(Refusal, match="line 2.* quotes round a name"):
        read("1,red,no", HEAD.replace(" x ", " wind speed "))


@pytest.mark.parametrize(
    "row", ["2,red,no,{2.5}", "2 red no {2.5} % c", "{0 2},{2.5}", "{}{ 2.5 }"]
)
def test_weights_make_a_last_column(read, row):
    table = read(f"1,red,no\n% a remark\n{row}\n3,red,no\n")
    assert table.names == ("x", "colour", "class", "weight")
    assert values(table)["weight"] == [1, 2.5, 1]
    assert table.columns[-1].declared == Declared("number", "weights")
    assert "“weight”" in said(table)


def test_the_last_row_of_a_long_file_may_be_the_first_with_a_weight(read):
    weights = values(read("1,red,no\n" * 70_000 + "2,red,no,{0}"))["weight"]
    assert weights == [1] * 70_000 + [0]


def test_the_weights_take_no_attribute_s_name(read):
    table = read("70,red,no,{2}", HEAD.replace(" x ", " Weight "))
    assert (values(table)["Weight"], values(table)["row weight"]) == ([70], [2])


@pytest.mark.parametrize(
    ("levels", "keeps"), [("AA,Aa,aa", True), ("AA Aa aa", True), ("AA,ab", False)]
)
def test_case_is_kept_where_levels_differ_only_by_it(read, levels, keeps):
    table = read("1,AA,no\n2,Aa,no\n3,aa,no", HEAD.replace("red,green", levels))
    assert table.reading.keep_case == keeps
    assert len(table.column("colour").labels().texts) == (3 if keeps else 1)


@pytest.mark.parametrize(
    ("levels", "first"),
    [("red green", "red"), ("'dark red' green", "dark red"), ("very low, very high", "very low")],
)
def test_a_sparse_row_leaves_out_the_first_level(read, levels, first):
    assert values(read("{}", HEAD.replace("red,green", levels)))["colour"] == [first]


def test_an_omitted_string_or_date_is_missing(read):
    head = "@relation r\n@attribute s STRING\n@attribute d date 'yyyy-MM-dd'\n@data\n"
    table = read("{0 hi,1 2020-01-31}\n{0 ho}\n{}", head)
    assert values(table) == {"s": ["hi", "ho", None], "d": ["2020-01-31", None, None]}
    assert "leave out “s” and “d”" in said(table)
    assert not read("{0 hi,1 ?}", head).notices


def test_only_a_bare_question_mark_is_missing(read):
    table = read("?,'?',no\n1,?,no\n{1 \"?\",2 ?}", HEAD.replace("red", "'?'"))
    assert values(table) == {
        "x": [None, 1, 0],
        "colour": ["?", None, "?"],
        "class": ["no", "no", None],
    }
    assert not table.notices


def test_a_model_reads_later_files_as_its_own(read, write):
    def colours(training, later, name):
        model = nbcore.train(read(f"1,{training},yes\n2,green,no\n3,green,yes\n"), "class")
        return values(nbcore.predict(model, write(later, name)).table)["colour"]

    assert colours("red", "x,colour\n1,?\n2,green\n", "new.csv") == [None, "green"]
    assert colours("'?'", "x,colour\n1,?\n2,green\n", "new.csv") == ["?", "green"]
    assert colours("'?'", f"{HEAD}1,?,?\n2,green,?\n", "new.arff") == [None, "green"]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("row", ["?,?,?", "? ? ?", "{0 ?,1 ?,2 ?}", "?,'',?"])
def test_a_row_of_missing_cells_is_a_row(read, row, place):
    rows = ["1,red,no", "1,red,no"]
    rows.insert(place, row)
    table = read("\n".join(rows))
    assert [column.missing().tolist() for column in table.columns] == [
        [at == place for at in range(3)]
    ] * 3
    assert not table.notices


def test_a_level_of_dashes_is_no_drawn_rule(read):
    table = read("+\n---\n+\n", "@relation r\n@attribute grade {+,---}\n@data\n")
    assert values(table) == {"grade": ["+", "---", "+"]}


THREE = {"x": [1, 2, 3], "colour": ["red", "green", "red"], "class": ["yes", "no", "no"]}
TWO = {"x": [1, 2], "colour": ["green", "red"], "class": ["yes", "no"]}
SHARED = {
    "mixed-sep": THREE,
    "space-comment": THREE,
    "space-nominal-sparse": THREE,
    "sparse-comment": TWO,
    "quoted-question": {
        "mark": ["?", "!", ".", None, "?"],
        "class": ["yes", "no", "no", "yes", "yes"],
    },
    "sparse-string": {
        "s": ["hello", None, "bye"],
        "d": ["2020-01-01", None, None],
        "class": ["yes", "no", "no"],
    },
}


@pytest.mark.parametrize("name", SHARED)
def test_the_shared_files(shared, name):
    assert values(read_table(shared / "formats" / f"arff-{name}.arff")) == SHARED[name]
