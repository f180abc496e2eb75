import gzip

import pytest

from nbcore import ReadOptions, Refusal, read_table
from nbcore.reading.reader import load
from tests.nbcore.reading.support import CLEAN, ROWS, text
from tests.support import said, values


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


def test_rows_that_are_all_one_cell_too_wide_are_damage(write):
    with pytest.raises(Refusal, match="line 2 has 4 cells instead of 3"):
        read_table(write("x,y,c\n1,5,2,a\n2,5,3,b\n3,7,4,a\n"))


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
