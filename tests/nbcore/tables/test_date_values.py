from datetime import datetime, timedelta

import pytest

from nbcore.tables.date_values import read_clock, read_dates


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-07-03", "2024/7/3", "2024. 7. 3.", "2024年7月3日", "3 July 2024", "03-Jul-24"),
        *("July 3rd, 2024", "Wed, 3 Jul 2024", "Wednesday Jul. 3 2024", "3. Juli 2024"),
        *("3 juillet 2024", "3 de julio de 2024", "2024-Jul-03", " 2024-07-03 00:00:00 "),
    ],
)
def test_dates_that_speak_for_themselves(cell):
    assert read_dates([cell]) == {cell: datetime(2024, 7, 3)}


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["1/2/2024", "13/2/2024"], datetime(2024, 2, 1)),
        (["1/2/2024", "2/13/2024", "31/31/2024"], datetime(2024, 1, 2)),
        (["1/2/24 9:05 PM", "1/31/24"], datetime(2024, 1, 2, 21, 5)),
        (["01.02.65", "25.02.24"], datetime(1965, 2, 1)),
        (["01/02/03", "99/02/03"], datetime(2001, 2, 3)),
        (["1/1/2024", "2/2/2024"], datetime(2024, 1, 1)),
        (["3 juin 2024"], datetime(2024, 6, 3)),
    ],
)
def test_the_column_settles_the_order(cells, first):
    assert read_dates(cells)[cells[0]] == first


@pytest.mark.parametrize(
    "cells",
    [
        ["1/2/2024", "3/4/2024", "5/5/2024"],
        ["1/2/2024", "13/2/2024", "2/13/2024"],
        ["24/01/31", "24/02/15"],
        ["2024-02-30", "2024-01-02 25:00", "2024-01-02T09:30Z", "2024-01-02 09:30:00.000001"],
        ["3 Foo 2024", "March", ""],
    ],
)
def test_what_is_in_doubt_is_left_out(cells):
    assert not read_dates(cells)


def test_a_sure_date_says_nothing_of_the_others():
    assert list(read_dates(["2024-01-25", "1/2/2024"])) == ["2024-01-25"]


@pytest.mark.parametrize(
    ("cell", "hours"), [("1:30:00", 1.5), ("100:00:00", 100), ("12:30 am", 0.5), ("12:00 p.m.", 12)]
)
def test_clocks(cell, hours):
    assert read_clock(cell) == timedelta(hours=hours)


@pytest.mark.parametrize("cell", ["1:44", "1:60:00", "0:30 PM", "1h 30m", "-1:00:00"])
def test_what_is_no_sure_clock(cell):
    assert read_clock(cell) is None
