"""A file as people really save it reads the same as a clean one."""

import gzip

import pandas as pd
import pytest

from nbcore import ReadOptions, Refusal, read_table
from nbcore.tables.reader import load
from tests.support import said, values

ROWS = [
    ["size", "town", "kind"],
    ["1.5", "Köln", "a"],
    ["20.25", "Bern", "b"],
    ["-3", "Köln", "a"],
    ["4.5", "Bern", "b"],
    ["5", "Bern", "a"],
]
CLEAN = {
    "size": [1.5, 20.25, -3, 4.5, 5],
    "town": ["Köln", "Bern", "Köln", "Bern", "Bern"],
    "kind": ["a", "b", "a", "b", "a"],
}


def text(separator=",", end="\n", rows=ROWS, cell="{}"):
    return "".join(separator.join(map(cell.format, row)) + end for row in rows)


def with_line(line, at):
    lines = text().splitlines(keepends=True)
    return "".join([*lines[:at], line, *lines[at:]])


FORMS = {
    "semicolons": text(";"),
    "tabs": text("\t"),
    "pipes": text("|"),
    "one space": text(" "),
    "aligned by spaces": text(" ", cell="{:>8}"),
    "aligned by tabs": text("\t").replace("-3\t", "-3\t\t"),
    "spaces after commas": text(", "),
    "all quoted": text(cell='"{}"'),
    "quoted after spaces": text(", ", cell='"{}"'),
    "CRLF": text(end="\r\n"),
    "CR": text(end="\r"),
    "CR CR LF": text(end="\r\r\n"),
    "mixed line ends": text().replace("b\n", "b\r\n"),
    "no last line end": text().rstrip(),
    "sep line": "sep=;\n" + text(";"),
    "decimal commas": text(";").replace(".", ","),
    "quoted decimal commas": text(cell='"{}"').replace(".", ","),
    "decimal commas between spaces": text(" ").replace(".", ","),
    "title": "Survey of towns\n\n" + text(),
    "title with a comma": "Survey, spring 2024\n" + text(),
    "title with as many commas": "Survey, spring, final\n\n" + text(),
    "title with as many commas, close above": "Survey, spring, final\n" + text(),
    "note under the table": text() + "\nSource: the office\n",
    "padded note under the table": text() + ",,\nSource: the office,,\n",
    "padded title": "Survey,,\n,,\n" + text(),
    "export details": "Exported:,2024-01-31,\nBy:,the office,\n\n" + text(),
    "comments": "# made by hand\n# size, town, and kind\n" + text(),
    "comment among the rows": with_line("# checked up to here\n", 3),
    "header as a comment": "# " + text(),
    "group names above": "Body,Place,\n" + text(),
    "units below": with_line("cm,,\n", 1),
    "header repeated": with_line("size,town,kind\n", 3),
    "header repeated under a title": with_line("\nPart two\nSIZE,Town,kind\n", 3),
    "blank rows": "\n" + with_line("\n,,\n  \n", 3) + "\n,,\n",
    "trailing separator": text(end=",\n"),
    "trailing separator in the header only": text().replace("kind", "kind,"),
    "trailing separator in the rows only": text(end=",\n").replace("kind,", "kind"),
    "trailing separator in one row": text().replace("-3,Köln,a", "-3,Köln,a,"),
    "empty first column": "".join("," + line for line in text().splitlines(True)),
    "totals": text() + "Total,5,\n",
    "code fence": f"```csv\n{text()}```\n",
    "Markdown": with_line("---,---,---\n", 1).replace(",", " | "),
    "padded with NULs": text().replace("Bern", "Bern\0", 1) + "\n" * 300,
    "decomposed accent": text().replace("ö", "o\u0308", 1),
    "other case": text().replace("-3,Köln,a", "-3,Köln,A"),
    "spaces around a label": text().replace("4.5,Bern", "4.5, Bern\u00a0"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_file(write, form):
    assert values(read_table(write(FORMS[form]))) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(write, encoding):
    assert values(read_table(write(text(), "Städte 日本.csv", encoding))) == CLEAN


def test_an_accent_far_into_a_file_decides_its_encoding(write):
    table = read_table(write("n,town\n" + "1,Bern\n" * 300_000 + "2,Köln\n", encoding="cp1252"))
    assert table.column("town").shown(300_000) == "Köln"


@pytest.mark.parametrize("first", ["BMI", "MZ", "ID3"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_header_that_starts_like_a_binary_format_is_text(write, first, encoding):
    table = read_table(write(text().replace("size", first), encoding=encoding))
    assert values(table)[first] == CLEAN["size"]
    assert values(table)["town"] == CLEAN["town"]


def test_another_encoding_can_be_named(write):
    path = write("n,город\n1,Омск\n2,Тула\n", encoding="cp1251")
    assert values(read_table(path, ReadOptions(encoding="cp1251")))["город"] == ["Омск", "Тула"]
    with pytest.raises(Refusal, match="line 1 is not valid UTF-8"):
        read_table(path, ReadOptions(encoding="utf-8"))
    with pytest.raises(Refusal, match="not a known encoding"):
        read_table(path, ReadOptions(encoding="hex"))


def test_gzip_and_pasted_text(write):
    assert values(read_table(write(gzip.compress(text().encode()), "t.csv.gz"))) == CLEAN
    assert values(load(text("\t", "\r\n"), ReadOptions())) == CLEAN


def test_the_summary_says_how_it_was_read(write):
    table = read_table(write("Towns\nof 2024\n" + text(";").replace(".", ",")))
    assert (
        table.reading.summary()
        == "semicolons, decimal commas, UTF-8, header, 2 title lines skipped"
    )


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("title", "Survey of towns"),
        ("units below", "Line 2"),
        ("header repeated", "line 4"),
        ("blank rows", "lines 5, 6 and 7"),
        ("comment among the rows", "line 4"),
        ("totals", "totals"),
        ("trailing separator in one row", "line 4"),
        ("other case", "“A” as “a”"),
        ("spaces around a label", "“Bern”"),
    ],
)
def test_nothing_is_set_aside_or_merged_without_a_notice(write, form, words):
    assert words in said(read_table(write(FORMS[form])))


def test_a_clean_file_has_no_notice(write):
    assert read_table(write(text())).notices == ()


def test_quoted_cells_keep_separators_quotes_and_line_breaks(write):
    table = read_table(write('n,note\n1,"a, b"\n2,"say ""hi"""\n3,"two\r\nlines"\n4,5" nail\n'))
    assert [row[1] for row in table.typed_rows()] == ["a, b", 'say "hi"', "two\r\nlines", '5" nail']


@pytest.mark.parametrize("notes", [['"open', "plain", 'shut"'], ['"Hi" he said', 'a "b"', '"open']])
def test_quotes_are_literal_in_tab_separated_text(write, notes):
    lines = [f"{kind}\t{note}\n" for kind, note in zip("aba", notes, strict=True)]
    table = read_table(write("kind\tnote\n" + "".join(lines)))
    assert values(table)["note"] == notes


def test_a_spreadsheets_quotes_still_count_in_tab_separated_text(write):
    table = read_table(write('n\tnote\n1\t"two\nlines"\n2\t"a ""b"""\n'))
    assert values(table)["note"] == ["two\nlines", 'a "b"']


@pytest.mark.parametrize(
    ("content", "has_header"),
    [
        (text(rows=ROWS[1:]), False),
        ("red,big,yes\nblue,small,no\nred,small,no\nblue,big,yes\n", False),
        ("colour,size,ok\nred,big,yes\nblue,small,no\nred,small,no\nblue,big,yes\n", True),
        ("1,2\n5,3\n2,8\n", False),
        ("45,46,rare\n54,52,a\n57,20,a\n40,31,b\n44,39,b\n", False),
        ("town,2000,2010,2020\nAl,2500,1700,900\nBo,900,2200,800\nCy,1200,1100,3000\n", True),
        ("0.5,1.0,1.5,label\n0.3,0.9,1.2,0\n0.6,0.8,1.1,1\n0.2,0.5,1.9,0\n", True),
        (
            "message,spam\n"
            + "".join(f"hello there {n} times,{'spam' if n % 2 else 'ham'}\n" for n in range(30)),
            True,
        ),
        ("sky,windy,play\n" + "sun,windy,stay\nrain,calm,play\nsun,calm,play\n" * 9, True),
        ("name,score,grade\nAnn,absent,F\nBob,55,C\nCy,71,B\nDi,90,A\n", True),
        ("x,y,u,v,w\n1,5,u,v,w\n2,3,-,v,-\n4,8,u,-,w\n", True),
        ("?,2.5,a\n1.5,3.5,b\n2.5,1.5,a\n", False),
        ("oops,2.5,a\n1.5,3.5,b\n2.5,1.5,a\n3.5,2.0,b\n", False),
        ("name,2019,2020\nAl,2500,1700\nBo,900,2200\nCy,1200,1100\n", True),
        ("0,1,2,c\n.5,.1,1.7,c\n.2,.9,2.5,d\n.1,1.3,.2,c\n", True),
        ("a,x\na,x\nb,y\nb,y\na,x\n", False),
        ("2024-01-05,a\n2024-01-06,b\n2024-01-07,c\n", False),
        (
            "ham,see you at the usual place\nspam,win a big prize right now\nham,on my way home\n",
            False,
        ),
    ],
)
def test_header_or_none(write, content, has_header):
    table = read_table(write(content))
    assert table.reading.has_header == has_header
    assert len(table) == content.count("\n") - has_header
    assert (table.names[0] == "Column 1") != has_header


def test_a_doubtful_header_is_pointed_out_and_can_be_overruled(write):
    path = write("ant,red\nbee,blue\ncat,green\n")
    assert "taken as the header" in said(read_table(path))
    assert len(read_table(path, ReadOptions(header=False))) == 3


def test_unnamed_and_repeated_names(write):
    table = read_table(write(",dose,dose,dose (2),empty,\n1,2,3,4,,\n2,5,6,7,,\n"))
    assert table.names == ("Column 1", "dose", "dose (3)", "dose (2)", "empty")
    assert values(table)["dose (3)"] == [3, 6]
    assert "“dose”" in said(table)


def test_row_names_under_no_heading(write):
    table = read_table(write('"x" "kind"\n"1" 2.5 "a"\n"2" 3.5 "b"\n"3" 1.5 "a"\n'))
    assert values(table) == {"Column 1": [1, 2, 3], "x": [2.5, 3.5, 1.5], "kind": ["a", "b", "a"]}


def test_rows_that_are_all_one_cell_too_wide_are_damage(write):
    with pytest.raises(Refusal, match="line 2 has 4 cells instead of 3"):
        read_table(write("x,y,c\n1,5,2,a\n2,5,3,b\n3,7,4,a\n"))


def test_a_name_may_start_with_a_number_sign(write):
    assert read_table(write("# of kids,c\n1,a\n2,b\n")).names == ("# of kids", "c")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("name\nAnn Lee\nBo Ek\nCy Oz\n", {"name": ["Ann Lee", "Bo Ek", "Cy Oz"]}),
        ("x\n1,5\n2,25\n3,5\n", {"x": [1.5, 2.25, 3.5]}),
    ],
)
def test_one_column(write, content, expected):
    assert values(read_table(write(content))) == expected


def test_options_overrule_what_is_worked_out(write):
    options = ReadOptions(separator=":", skip_lines=2, header=True, missing=("-9",), keep_case=True)
    table = read_table(write("1:2\n3:4\nx:g\n-9.0:Aa\n2:aa\n3:NA\n"), options)
    assert values(table) == {"x": [None, 2, 3], "g": ["Aa", "aa", "NA"]}


def test_renaming_is_remembered_by_the_options(write):
    path = write(text(rows=ROWS[1:]))
    table = read_table(path).renamed({"Column 1": "a"}).renamed({"a": "size"})
    assert table.reading.options.renames == {"Column 1": "size"}
    assert read_table(path, table.reading.options).names == table.names
    with pytest.raises(Refusal, match="another column is named"):
        table.renamed({"Column 2": "size"})


def test_a_workbook_and_its_sheets(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path, engine="xlsxwriter") as book:
        pd.DataFrame({"Read me": []}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame(CLEAN).to_excel(book, sheet_name="Towns", index=False, startrow=2, startcol=1)
        other = {
            "code": ["01", "1"],
            "on": pd.to_datetime(["2024-01-05"] * 2),
            "sum": [0.1 + 0.2, 1],
        }
        pd.DataFrame(other).to_excel(book, sheet_name="Other", index=False)
    table = read_table(path)
    assert values(table) == CLEAN
    assert "“Notes” and “Other”" in said(table)
    table = read_table(path, ReadOptions(sheet="other"))
    assert sorted(table.column("code").labels().texts) == ["01", "1"]
    assert table.column("on").type == "date"
    assert values(table)["sum"] == [0.3, 1]
    with pytest.raises(Refusal, match="no sheet “Gone”"):
        read_table(path, ReadOptions(sheet="Gone"))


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
    }


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("? 1 NA", "?,1", "line 9 has 2 cells"),
        ("? 1 NA", "?,1,'NA", "line 9"),
        ("{0 3,", "{7 3,", "line 11"),
        ("note string", "note relational", "line 5"),
        (ARFF[ARFF.index("@DATA") :], "", "no @data"),
    ],
)
def test_damaged_arff_is_refused_by_line(write, old, new, words):
    with pytest.raises(Refusal, match=words):
        read_table(write(ARFF.replace(old, new), "t.arff"))
