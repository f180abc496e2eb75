import zipfile

import pandas as pd
import pytest
import xlsxwriter

from nbcore import ReadOptions, Refusal, read_table
from tests.nbcore.reading.support import CLEAN
from tests.support import said, values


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


PLANTS = [[1.5, 10], [2.5, 12], [3.5, 11], [7.5, 30], [8.5, 31], [9.5, 35]]
KINDS = ["dwarf"] * 3 + ["tall"] * 3
GARDEN = {
    "kind": KINDS,
    "height": [row[0] for row in PLANTS],
    "leaves": [row[1] for row in PLANTS],
}
NAMES = list(GARDEN)
BODY = [[kind, *row] for kind, row in zip(KINDS, PLANTS, strict=True)]


@pytest.fixture
def book(tmp_path):
    """Saves rows as a second sheet. A merged cell keeps only its first value, as in Excel."""

    def save(rows, merges=(), corner=(0, 0), finish=lambda book, sheet: None):
        with xlsxwriter.Workbook(tmp_path / "t.xlsx") as workbook:
            workbook.add_worksheet("Empty").set_row(1, options={"hidden": True})
            sheet = workbook.add_worksheet("Data")
            for at, row in enumerate(rows):
                sheet.write_row(corner[0] + at, corner[1], row)
            for merge in merges:
                top, left, bottom, right = (
                    place
                    for cell in merge.split(":")
                    for place in xlsxwriter.utility.xl_cell_to_rowcol(cell)
                )
                value = rows[top - corner[0]][left - corner[1]]
                sheet.merge_range(top, left, bottom, right, value, workbook.add_format())
            finish(workbook, sheet)
        return tmp_path / "t.xlsx"

    return save


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(old, new))


def test_a_merged_cell_fills_its_rows(book):
    table = read_table(book([NAMES, *BODY], ["C5:C7", "C8:C10"], corner=(3, 2)))
    assert values(table) == GARDEN
    assert "each of its rows (C5:C7 and C8:C10)" in said(table)


def test_a_blank_under_a_cell_that_is_not_merged_stays_missing(book):
    rows = [NAMES, *BODY[:4], [None, 8.5, 31], BODY[5]]
    assert values(read_table(book(rows, ["A2:A4"])))["kind"] == [*KINDS[:4], None, "tall"]


def test_a_table_with_no_header_is_filled_from_its_first_row(book):
    assert values(read_table(book(BODY, ["A1:A3", "A4:A6"])))["Column 1"] == KINDS


def test_a_table_of_words_is_filled_from_its_first_row(book):
    rows = [["kind", "soil"], *([kind, soil] for kind in "ab" for soil in ("dry", "wet"))]
    table = read_table(book(rows, ["A2:A3", "A4:A5"]), ReadOptions(header=True))
    assert values(table)["kind"] == list("aabb")


def test_a_block_of_merged_cells_fills_one_column(book):
    rows = [[row[0], None, *row[1:]] for row in (NAMES, *BODY)]
    assert values(read_table(book(rows, ["A1:B1", "A2:B4", "A5:B7"]))) == GARDEN


def test_merged_cells_far_down_a_long_sheet(book):
    rows = [NAMES, *BODY * 50]
    table = read_table(book(rows, [f"A{row}:A{row + 2}" for row in range(2, 302, 3)]))
    assert values(table)["kind"] == KINDS * 50
    assert "97 more" in said(table)


@pytest.mark.parametrize(
    ("above", "merges"),
    [
        ([["Our garden"], NAMES], ["A1:C1"]),
        ([["Our garden"], [], [], [], NAMES], ["A1:C4"]),
        ([["Our garden"], [None, None, "May"], [], NAMES], ["A1:B2"]),
        ([[None, "Size"], NAMES], ["B1:C1"]),
        ([NAMES, []], ["A1:A2", "B1:B2", "C1:C2"]),
        ([NAMES, [None, "cm", "count"]], ["A1:A2"]),
        ([["Year:", 2024], NAMES, [None, "cm", "count"]], ["A2:A3"]),
        ([["kind", "Size"], [None, *NAMES[1:]]], ["A1:A2", "B1:C1"]),
        ([["kind", 2024], [None, *NAMES[1:]]], ["A1:A2", "B1:C1"]),
        ([["Our garden"], ["kind", "Size"], [None, *NAMES[1:]]], ["A1:C1", "A2:A3", "B2:C2"]),
        ([["kind", "Size"], [None, *NAMES[1:]], [None, "cm", "count"]], ["A1:A3", "B1:C1"]),
    ],
)
def test_merged_titles_and_headings_fill_no_row(book, above, merges):
    first = len(above) + 1
    kinds = [f"A{first}:A{first + 2}", f"A{first + 3}:A{first + 5}"]
    table = read_table(book([*above, *BODY], [*merges, *kinds]))
    assert list(values(table).values()) == list(GARDEN.values())
    assert all(name in found for name, found in zip(NAMES, table.names, strict=True))
    assert f"({kinds[0]} and {kinds[1]})" in said(table)


def test_a_heading_that_is_merged_down_after_a_group(book):
    rows = [["Size", None, "kind"], NAMES[1:], *([*row[1:], row[0]] for row in BODY)]
    table = read_table(book(rows, ["A1:B1", "C1:C2"]))
    assert values(table)["kind"] == KINDS


@pytest.mark.parametrize("merge", ["A9:C9", "A9:C11", "A9:A11"])
def test_a_merged_footnote_is_no_row(book, merge):
    table = read_table(book([NAMES, *BODY, [], ["Measured in May"]], [merge]))
    assert values(table) == GARDEN
    assert "merged" not in said(table)


def test_a_row_that_is_merged_in_every_column_counts_once(book):
    rows = [NAMES, BODY[0], [], *BODY[1:]]
    assert values(read_table(book(rows, ["A2:A3", "B2:B3", "C2:C3"]))) == GARDEN


def test_hidden_rows_and_columns_are_read_with_a_notice(book):
    def hide(_, sheet):
        sheet.set_column("C:C", options={"hidden": True})
        for row in (2, 3, 4, 6):
            sheet.set_row(row, options={"hidden": True})

    table = read_table(book([NAMES, *BODY], corner=(1, 1), finish=hide))
    assert values(table) == GARDEN
    assert "column C (“height”); rows 3–5 and 7." in said(table)


def test_what_is_hidden_outside_the_table_is_worth_no_notice(book):
    def hide(_, sheet):
        sheet.set_column("E:XFD", options={"hidden": True})
        sheet.set_row(20, options={"hidden": True})

    assert "hidden" not in said(read_table(book([NAMES, *BODY], finish=hide)))


def first_cells(path):
    return [row[0] for row in read_table(path, ReadOptions(header=True)).typed_rows()]


def test_long_codes_keep_their_digits(book):
    codes = ["12345678901234567891", 1234567890123457, 1234567890123458, 777, 888, 6.02e23]
    path = book([["code", "x"], *([code, 1] for code in codes)])
    rewrite(path, b"<v>777</v>", b"<v>12345678901234567</v>")
    rewrite(path, b"<v>888</v>", b"<f>A5+1</f><v>12345678901234568</v>")
    long = ["12345678901234567", "12345678901234568", "6.02e+23"]
    assert first_cells(path) == [*map(str, codes[:3]), *long]


@pytest.mark.parametrize(
    ("shape", "cells", "shown"),
    [
        ("00000", [501, 123456, 0, "7", 1.5], ["00501", "123456", "00000", "7", "1.5"]),
        ("0.00", [501, 2], ["501", "2"]),
        ("[h]:mm:ss", [0.25, 1.5, 1.5 / 86400], ["6:00:00", "36:00:00", "0:00:01.5"]),
    ],
)
def test_formats_that_show_in_the_cells(book, shape, cells, shown):
    def fill(workbook, sheet):
        sheet.write_column(1, 1, cells, workbook.add_format({"num_format": shape}))

    rows = [["code", "x"], *[[None, 1]] * len(cells)]
    assert first_cells(book(rows, corner=(0, 1), finish=fill)) == shown


def test_an_empty_sheet_that_is_asked_for(book):
    with pytest.raises(Refusal, match="“Empty” is empty"):
        read_table(book([NAMES, *BODY]), ReadOptions(sheet="Empty"))


def test_an_ods_sheet_s_merged_and_hidden_cells(tmp_path):
    def cell(value, more=""):
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string" {more}>{text}</table:table-cell>'

    rows = [f"<table:table-row>{''.join(map(cell, NAMES))}</table:table-row>"]
    for at, (kind, *rest) in enumerate(BODY):
        first = cell(kind, 'table:number-rows-spanned="3"')
        cells = ("<table:covered-table-cell/>" if at % 3 else first) + "".join(map(cell, rest))
        shown = "filter" if at == 1 else "visible"
        rows.append(f'<table:table-row table:visibility="{shown}">{cells}</table:table-row>')
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><table:table table:name="Data">'
            '<table:table-column table:number-columns-repeated="2"/>'
            '<table:table-column table:visibility="collapse"/>'
            '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
            f"{''.join(rows)}</table:table></office:document-content>",
        )
    table = read_table(tmp_path / "t.ods")
    assert values(table) == GARDEN
    assert "column C (“leaves”); row 5." in said(table)


def test_the_shared_workbooks(shared):
    merged, hidden, floats, types = (
        read_table(shared / "formats" / f"xl-{name}.xlsx")
        for name in ("merged-feature", "hidden", "fullfloat", "types")
    )
    sites = values(merged)["site"]
    assert sites == [site for site in sites[::10] for _ in range(10)]
    assert len(set(sites) - {None}) == 3
    assert len(hidden) == 20
    assert "column B (“secret”); rows 12–21" in said(hidden)
    assert next(floats.typed_rows()) == ["0.142857142857143", "1e-07", "b"]
    assert next(types.typed_rows()) == [
        *("2021-03-02", "2021-03-01 01:30:00", "00:31:00", "20:15:00", "FALSE", "", "0.01"),
        *("1234567890123457", "00501", "a"),
    ]
    assert len(types.column("big").labels().texts) == len(types) == 40
