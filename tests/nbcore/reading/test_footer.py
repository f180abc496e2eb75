"""What stands under a table is no row and no damage; a poor last row is still one or the other."""

from functools import cache

import pytest

from nbcore import ReadOptions, Refusal, read_table
from nbcore.messages import Cure
from nbcore.reading.reader import load
from tests.nbcore.reading.support import as_workbook, with_separator
from tests.support import said, values


def table_of(first, rows=12):
    lines = (f"{first(n)},{n % 7}.5,{n % 5},{'ab'[n % 2]}\n" for n in range(rows))
    return "first,mass,count,kind\n" + "".join(lines)


NAMES = ["Chad", "Peru", "New Zealand", "Fiji", "Costa Rica", "Mali"]
TABLES = {
    "numbers": table_of(str),
    "dates": table_of(lambda n: f"2024-03-{n + 10}"),
    "codes": table_of(lambda n: f"S{n}"),
    "names": table_of(NAMES.__getitem__, 6),
    "labels": table_of(lambda n: NAMES[n % 2]),
}
DETAILS = "Instrument Name,Reader 5\nSerial Number,RX-100\nFirmware,2.6.3\n"
FOOTERS = [
    "Source: the office\n",
    "Source: the office, 2024",
    '"Note: some were counted twice, and so"\n the total is too high.\n',
    "* Provisional figures\n† Break in the series\n",
    "(1) Includes the islands\n(2) Estimated by us\n",
    "1. Includes the islands.\n",
    "Notes\n" + "".join(f"Remark {letter}\n" for letter in "abcdefgh"),
    "Figures may not add up because of rounding.\n",
    "*** End of report ***\n",
    "(12 rows affected)\n",
    "Exported:,2024-01-31\n",
    "\nPrepared for the board\n2024-01-31\n",
    "\n" + DETAILS + "\n",
    "\n[Instrument]\n" + DETAILS + "\n[Run]\nOperator,Ann\nPlates,3\n",
    "\n" + DETAILS + "".join(f"Lamp {letter},on\n" for letter in "ABCDEFGHIJKLMNOP"),
    "Total,44,21,\n\nSource: the office\n",
    "\nMean,3.1,2,\nSD,1.2,1,\n",
]


@cache
def values_without_a_footer(kind):
    return values(load(TABLES[kind], ReadOptions()))


@pytest.mark.parametrize("form", [str, as_workbook, lambda text: with_separator(";", text)])
@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize("kind", TABLES)
def test_a_footer_is_left_out_with_one_notice(write, kind, footer, form):
    table = read_table(write(form(TABLES[kind] + footer)))
    assert values(table) == values_without_a_footer(kind)
    (notice,) = table.file_notices
    assert "left out" in notice.message
    assert notice.cure is Cure.CHANGE_READING


def test_details_need_no_blank_line_under_numbers(write):
    table = read_table(write(TABLES["numbers"] + DETAILS))
    assert "Lines 14–16, starting with “Instrument Name, Reader 5”" in said(table)


def test_details_under_two_columns(write):
    assert len(read_table(write("time,signal\n1,0.5\n2,0.7\n3,0.2\n\nOperator,Ann\n"))) == 3


def test_a_note_under_columns_that_spaces_part(write):
    content = TABLES["numbers"].replace(",", " ") + "Source: the central office\n"
    assert len(read_table(write(content))) == 12


def test_a_note_beside_an_empty_margin(write):
    lines = (TABLES["names"] + "Source: the office,,,\n").splitlines(keepends=True)
    assert len(read_table(write("".join("," + line for line in lines)))) == 6


def test_a_note_in_another_column(write):
    assert len(read_table(write(TABLES["names"] + ",Source: the office,,\n"))) == 6


def test_a_column_may_be_filled_down_past_the_rows(write):
    content = (TABLES["names"] + "Source: the office,,,\n").replace("\n", ",checked\n")
    assert len(read_table(write(content))) == 6


def test_a_row_with_spaces_after_its_commas_is_no_sentence(write):
    content = TABLES["names"].replace(",", ", ").replace(", a", ",a").replace(", b\n", ",b\n", 2)
    assert len(read_table(write(content + "Source: the office.\n"))) == 6


@pytest.mark.parametrize("rows", [1_150, 36_650, 100_000])
def test_a_footer_under_a_long_table(write, rows):
    table = read_table(write(table_of(str, rows) + "\n" + DETAILS))
    assert len(table) == rows
    assert f"Lines {rows + 3:,}–{rows + 5:,}" in said(table)


def test_a_footer_above_many_empty_rows(write):
    assert len(read_table(write(TABLES["names"] + "Source: us,,,\n" + ",,,\n" * 999))) == 6


def test_a_footer_can_be_kept(write):
    path = write(TABLES["names"] + "Total,44,21,\nSource: the office,,,\n")
    assert len(read_table(path, ReadOptions(keep_footer=True))) == 8


@pytest.mark.parametrize(
    ("kind", "last"),
    [
        ("numbers", "12,,,\n"),
        ("numbers", "\n12,,,\n"),
        ("numbers", "unknown,,,\n"),
        ("numbers", "\nunknown,4.5,,\n"),
        ("numbers", ",4.5,,\n"),
        ("numbers", ",,,a\n"),
        ("dates", "\n2024-04-01,,,\n"),
        ("codes", "\nS12,4.5,,\nS13,,,\n"),
        ("names", "Democratic Republic of the Congo,,,\n"),
        ("names", "United Kingdom of Great Britain and Northern Ireland,,,\n"),
        ("names", "Korea: South,4.5,,\n"),
        ("names", "\nThe Isle of Man, 4.5, 3, a\n"),
        ("names", ",,,c\n"),
        ("names", "Congo: the Republic,,,\n"),
        ("names", "St. Kitts and Nevis Is.,,,\n"),
        ("names", "\nTogo,4.5,,\nCuba,2.5,,\n"),
        ("names", "min,1,1,\nmean,2,2,\nmax,3,3,\n"),
        ("labels", "\nTogo,4.5,,\nCuba,2.5,,\n"),
        ("labels", "\nPeru,,,\n"),
    ],
)
def test_sparse_last_rows_stay(write, kind, last):
    table = read_table(write(TABLES[kind] + last))
    assert len(table) == len((TABLES[kind] + last).replace("\n\n", "\n").splitlines()) - 1


@pytest.mark.parametrize(
    ("kind", "last"),
    [
        ("numbers", "12,4.5\n"),
        ("numbers", "\n12,4.5\n13,2.5\n"),
        ("numbers", "12;4.5;3;a\n"),
        ("numbers", "12 4.5 3 a\n"),
        ("numbers", "Source: the office\n12,4.5,3,a\n"),
        ("numbers", "12,4.5\nSource: the office\n"),
        ("numbers", '"Note: never closed\n'),
        ("codes", "\nS12,4.5\n"),
        ("codes", "S1"),
        ("names", "Papua New Guinea\n"),
        ("names", "\nTogo,4.5\n"),
        ("names", "\nTogo,4.5\nCuba,2.5\n"),
        ("labels", "\nPeru,4.5\nChad,2.5\n"),
    ],
)
def test_damaged_last_rows_are_still_damage(write, kind, last):
    with pytest.raises(Refusal) as refusal:
        read_table(write(TABLES[kind] + last))
    assert refusal.value.cure is Cure.SKIP_DAMAGED


@pytest.mark.parametrize(
    "last", ["Note: call me back when you can,", "I will be there at six or a little later.,"]
)
def test_a_last_message_that_lacks_its_class_stays(write, last):
    rows = "".join(f"see you at {n} today,{'ab'[n % 2]}\n" for n in range(9))
    assert len(read_table(write(f"text,kind\n{rows}{last}\n"))) == 10


def test_the_last_line_of_a_quoted_cell_is_no_note(write):
    table = read_table(write('n,remark\n1,fine\n2,good\n3,"poor\n\nSource: the office"\n'))
    assert len(table) == 3
