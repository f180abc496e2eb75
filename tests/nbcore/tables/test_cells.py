"""Numbers, dates, missing cells and labels, as people type them."""

import numpy as np
import pytest

from nbcore import ReadOptions, read_table
from tests.support import said, values


@pytest.fixture
def column(write):
    def read(cells, separator="\t", name="x", **options):
        lines = [f"{cell}{separator}{'ab'[at % 2]}\n" for at, cell in enumerate(cells)]
        content = f"{name}{separator}kind\n" + "".join(lines)
        return read_table(write(content), ReadOptions(header=True, **options))

    return read


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1 234,5", "2\u00a0000", "3\u202f000,25"], [1234.5, 2000, 3000.25]),
        (["1'234.5", "12’000"], [1234.5, 12000]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["1,234,567", "2,500"], [1234567, 2500]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["12%", "7.5 %"], [0.12, 0.075]),
        (["12%", "0.5", "0.25"], [0.12, 0.5, 0.25]),
        (["12%", "50", "25"], [12, 50, 25]),
        (["$1,200.50", "-$3", "$-4", "($5.00)"], [1200.5, -3, -4, -5]),
        (["3,50 €", "1.200,00 €"], [3.5, 1200]),
        (["−2.5", "+3", "4-", ".5", "6."], [-2.5, 3, -4, 0.5, 6]),
        (["1e3", "2.5E-2"], [1000, 0.025]),
        (["1,5e3", "2,5"], [1500, 2.5]),
        (["１２", "3"], [12, 3]),
        ([f"{n}.5 kg" for n in range(12)], [n + 0.5 for n in range(12)]),
    ],
)
def test_numbers(column, cells, expected):
    assert values(column(cells))["x"] == expected


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        ("\t", ["1,234", "2,500"], [1234, 2500]),
        (";", ["1,234", "2,500"], [1.234, 2.5]),
        (";", ["1.234", "2.500"], [1.234, 2.5]),
        (",", ["1.200", "950"], [1.2, 950]),
    ],
)
def test_a_truly_ambiguous_column_says_which_reading_was_taken(column, separator, cells, expected):
    table = column(cells, separator)
    assert values(table)["x"] == expected
    assert f"was read as {expected[0]:g}" in said(table)


def test_the_decimal_mark_can_be_set(column):
    table = column(["1,234", "2,500"], decimal=",")
    assert (values(table)["x"], table.notices) == ([1.234, 2.5], ())


def test_another_column_settles_an_ambiguous_one(write):
    table = read_table(write("x\ty\tz\n1.234\t0,5\t1,234\n2.500\t1,25\t2,500\n"))
    assert values(table) == {"x": [1234, 2500], "y": [0.5, 1.25], "z": [1.234, 2.5]}


def test_one_number_typed_with_the_other_mark(column):
    table = column(["1.5", "2.5", "3,5"])
    assert values(table)["x"] == [1.5, 2.5, 3.5]
    assert "“3,5”" in said(table)


@pytest.mark.parametrize("word", ["", "  ", "NA", "N/A", "NaN", "?", "null", "#N/A", "#DIV/0!"])
def test_missing_anywhere(column, word):
    assert values(column(["1", word, "2.5"]))["x"] == [1, None, 2.5]
    assert values(column(["u", word, "v"]))["x"] == ["u", None, "v"]


@pytest.mark.parametrize("word", ["-", "None"])
def test_missing_only_among_numbers(column, word):
    assert values(column(["1", word, word, "2.5"]))["x"] == [1, None, None, 2.5]
    assert values(column(["u", word, "v"]))["x"] == ["u", word, "v"]


def test_stray_words_are_named_and_count_as_missing(column):
    table = column([*map(str, range(20)), "about 7", "inf"])
    assert values(table)["x"] == [*range(20), None, None]
    assert "“about 7” in row 21" in said(table)
    assert "infinite" in said(table)


@pytest.mark.parametrize(
    "cells",
    [
        ["0", "1", "2", "3+"] * 5,
        ["2", "3", "4", "5more"] * 2,
        ["3-5", "6-8", "9-11"],
        ["May", "June", "July"],
        ["May 2024", "June 2024"],
        ["1.2.10", "1.3.1"],
        ["5mg", "10mg", "20mg"],
        ["10²", "10³"],
    ],
)
def test_categories_that_look_like_something_else(column, cells):
    assert column(cells).column("x").type == "text"


@pytest.mark.parametrize(
    "date",
    [
        *("2024-01-31", "31/01/2024", "1/31/24", "31.01.2024", "31.01.24", "2024/1/31", "20240131"),
        *("31 Jan 2024", "31-Jan-24", "January 31st, 2024", "Wed, 31 Jan 2024", "31. März 2024"),
        *(
            "2024-01-31T09:30:00Z",
            "1/31/2024 9:30 PM",
            "2024年1月31日",
            "31JAN2024",
            "31 de enero de 2024",
        ),
    ],
)
def test_full_dates(column, date):
    assert (
        column([date, date.replace("31", "30"), date.replace("31", "29")]).column("x").type
        == "date"
    )


def test_a_spreadsheets_day_numbers(column):
    days = [str(45_000 + 7 * week) for week in range(8)]
    assert column(days, name="Order date").columns[0].type == "date"
    assert "may be dates" in said(column(days, name="seen"))


def test_sorting_keys(column):
    def order(cells):
        return np.argsort(column(cells).column("x").sort_keys()).tolist()

    assert order(["10", "", "9"]) == [2, 0, 1]
    assert order(["b", "C", "a"]) == [2, 0, 1]
    assert order(["02/03/2024", "13/01/2024", "01/04/2023"]) == [2, 1, 0]


def test_letter_case_has_a_switch(column):
    cells = ["AA", "Aa", "aa", "aa"]
    assert set(values(column(cells))["x"]) == {"aa"}
    assert values(column(cells, keep_case=True))["x"] == cells
