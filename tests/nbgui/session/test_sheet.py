from random import Random

import numpy as np
import pytest

from nbcore.messages import Refusal
from nbgui.session.blocks import pasted, tabbed_text
from nbgui.session.sheet import MOST_COLUMNS, MOST_LETTERS, MOST_ROWS, Sheet
from tests.support import AWKWARD

HEADED = Sheet.of([["x", "y"], ["1", "a"]])


def paste(text, sheet=None, row=0, column=0, may_split=True):
    corner = range(row, row + 1), range(column, column + 1)
    return pasted(sheet or Sheet(), *corner, text, may_split=may_split)


def lines(done):
    return ["|".join(row) for row in done.sheet.rows]


def test_a_sheet_changes_as_an_array_does():
    random = Random(3)
    for _ in range(20):
        sheet, array = Sheet(), np.full((60, 60), "", object)
        for _ in range(20):
            row, column, count = random.randrange(6), random.randrange(6), random.randint(1, 2)
            rows, columns = range(row, row + count), range(column, column + count)
            block = [random.choices(["", "a", "b"], k=count) for _ in rows]
            written = array.copy()
            written[row : rows.stop, column : columns.stop] = block
            sheet, array = random.choice(
                [
                    *[(sheet.with_block(row, column, block), written)] * 4,
                    (sheet.with_rows(row, count), np.insert(array, [row] * count, "", 0)),
                    (sheet.with_columns(column, count), np.insert(array, [column] * count, "", 1)),
                    (sheet.without_rows(rows), np.delete(array, rows, 0)),
                    (sheet.without_columns(columns), np.delete(array, columns, 1)),
                ]
            )
            height, width = (max(at, default=-1) + 1 for at in np.nonzero(array))
            assert list(map(list, sheet.rows)) == array[:height, :width].tolist()


def test_only_a_longer_word_of_the_column_is_offered():
    sheet = Sheet.of([["nothing"], ["Normal"], ["north"], ["Normal"], ["no"], ["125"]])
    offers = {typed: sheet.completion(9, 0, typed) for typed in ("n", "NORT", "no", "not", "1", "")}
    assert offers == {"n": "Normal", "NORT": "north", "no": "", "not": "", "1": "", "": ""}
    assert sheet.completion(0, 0, "n") == sheet.completion(9, 1, "n") == ""
    assert sheet.completion(2, 0, "nort") == ""


@pytest.mark.parametrize(
    "text",
    [
        "x\ty\tz\r\n1\ta\tb\r\n2\ta\tc\r\n",
        "x,y,z\n1,a,b\n2,a,c",
        "x  y z\n1  a b\n\n2  a c\n",
        "| x | y | z |\n|---|---|---|\n| 1 | a | b |\n| 2 | a | c |\n",
    ],
)
def test_a_table_is_pasted_in_its_usual_forms(text):
    assert lines(paste(text)) == ["x|y|z", "1|a|b", "2|a|c"]


def test_headings_are_neither_lost_nor_repeated():
    again = paste("X\ty\n2\tb\n", HEADED, 2)
    assert lines(again) == ["x|y", "1|a", "2|b"] and "repeats the headings" in again.remark
    none = paste("1\ta\n2\tb\n3\ta\n")
    assert lines(none) == ["|", "1|a", "2|b", "3|a"] and "looks like a row" in none.remark
    assert lines(paste("2\tb\n3\ta\n", HEADED, 2, 1)) == ["x|y|", "1|a|", "|2|b", "|3|a"]


def test_a_column_keeps_its_blanks_its_commas_and_its_quotes():
    assert lines(paste('a, b\n\n"Big" Joe\n', HEADED, 1, 1)) == ["x|y", "1|a, b", "|", '|"Big" Joe']
    assert lines(paste("a,b\nc,d", may_split=False)) == ["a,b", "c,d"]
    assert lines(pasted(HEADED, range(1, 3), range(2), "z\n", may_split=True))[1:] == ["z|z"] * 2
    block = [AWKWARD, ["two\nlines", '"', "a\tb", "", "+ve", "-1", "'"]]
    assert list(map(list, paste(tabbed_text(block), row=1).sheet.rows[1:])) == block


@pytest.mark.parametrize(
    "text",
    ["a\n" * (MOST_ROWS + 2), "a\t" * (MOST_COLUMNS + 1), "a" * (MOST_LETTERS + 1), "a\n" * 10**5],
    ids=len,
)
def test_a_block_past_the_limit_is_refused(text):
    with pytest.raises(Refusal, match="The editor holds up to 2,000 rows, 100 columns"):
        paste(text)
