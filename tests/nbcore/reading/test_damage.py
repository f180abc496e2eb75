"""Damage is never silent, and what is past a limit is refused."""

import gzip
import io

import pytest
import xlsxwriter

from nbcore import ReadOptions, Refusal, limits, read_table
from nbcore.messages import Cure
from tests.support import said, values

LINES = ["n,name,kind", *(f"{n},name {n},{'ab'[n % 2]}" for n in range(1, 9))]


def damaged(line, replacement):
    return "\n".join([*LINES[: line - 1], replacement, *LINES[line:]]) + "\n"


@pytest.mark.parametrize("line", [2, 5, 9])
@pytest.mark.parametrize(
    ("replacement", "words"),
    [
        ("0,x", "has 2 cells instead of 3"),
        ("0,x,y,a", "has 4 cells instead of 3"),
        ("0", "has 1 cell instead of 3"),
        ('0,"x,a', "has a quote that is not closed"),
    ],
)
def test_a_damaged_row_is_refused_by_line_and_can_be_skipped(write, line, replacement, words):
    path = write(damaged(line, replacement))
    with pytest.raises(Refusal, match=f"line {line} {words}") as refusal:
        read_table(path)
    assert refusal.value.cure is Cure.SKIP_DAMAGED
    table = read_table(path, ReadOptions(skip_damaged=True))
    assert values(table)["n"] == [n for n in range(1, 9) if n != line - 1]
    assert f"line {line} {words}" in said(table)


def test_a_damaged_first_row_is_no_title(write):
    with pytest.raises(Refusal, match="line 1 has 2 cells"):
        read_table(write("\n".join(["3,a", *LINES[1:]])))


def test_an_unclosed_quote_does_not_swallow_rows_up_to_the_next_one(write):
    content = damaged(3, '2,"open,a').replace("name 6", '"name 6"')
    assert len(read_table(write(content), ReadOptions(skip_damaged=True))) == 7


def test_two_stray_quotes_that_pair_up_are_pointed_out(write):
    content = damaged(3, '2,"open,a').replace("name 4", 'shut"')
    assert "rows were merged (line 3)" in said(read_table(write(content)))


def test_line_numbers_count_the_lines_inside_quotes(write):
    with pytest.raises(Refusal, match="line 5 has"):
        read_table(write('n,note\r\n1,"a\r\nb"\r\n2,c\r\n3\r\n4,d\r\n'))


def test_a_short_row_cannot_hide_behind_trailing_separators(write):
    with pytest.raises(Refusal, match="line 4 has"):
        read_table(write(damaged(4, "3,b").replace("\n", ",\n")))


def test_a_file_cut_within_its_last_cell(write):
    table = read_table(write("n,kind\n1,setosa\n2,virginica\n3,virginica\n4,virg"))
    assert "Line 5 may be cut off" in said(table)


def test_damage_deep_in_a_large_file_has_the_right_line(write):
    with pytest.raises(Refusal, match="line 200,002 has 3 cells"):
        read_table(write("n,kind\n" + "12345,a\n" * 200_000 + "1,2,b\n" + "12345,a\n" * 9))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"\n \n,,\n", "is empty"),
        (b"a,b\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (b"PK\x03\x04 and nothing sound", "damaged workbook"),
        (gzip.compress(b"a,b\n1,2\n" * 99, mtime=0)[:-12] + b"\0\0\0\0", "damaged or cut off"),
        (b"\x1f\x8b", "damaged or cut off"),
    ],
)
def test_files_that_hold_no_table(write, content, words):
    with pytest.raises(Refusal, match=f"“table.csv”.*{words}"):
        read_table(write(content))


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(Refusal, match="gone.csv is there"):
        read_table(tmp_path / "gone.csv")
    with pytest.raises(Refusal, match="folder"):
        read_table(tmp_path)


def test_too_large_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (tmp_path / "big.csv").write_text("a,b\n1,2\n3,4\n")
    with pytest.raises(Refusal, match="larger than the limit"):
        read_table(tmp_path / "big.csv")


@pytest.mark.parametrize("members", [1, 20])
def test_too_large_once_unpacked(write, monkeypatch, members):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(Refusal, match="unpacks to more"):
        read_table(write(gzip.compress(b"1,2\n" * (2000 // members)) * members))


def test_too_many_columns(write):
    with pytest.raises(Refusal, match="10,001 columns"):
        read_table(write(("1," * limits.COLUMNS + "1\n") * 3))


@pytest.mark.parametrize("before", [0, 3, 100_000])
def test_too_long_a_cell(write, before):
    content = "12345,a\n" * before + "1," + "x" * limits.ROW_BYTES + "\n2,b\n"
    with pytest.raises(Refusal, match=f"line {before + 1:,} is longer than the limit"):
        read_table(write(content))


def test_a_sheet_with_one_far_cell(write):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "x")
        sheet.write("XFD1048576", 1)
    with pytest.raises(Refusal, match="XFD1048576"):
        read_table(write(stream.getvalue(), "far.xlsx"))
