import numpy as np
import pytest

import nbcore
from nbcore import ReadOptions, Recipe, Refusal
from nbcore.tables.decimal_mark import DecimalRule
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.number_column import read_numbers
from nbcore.tables.numbers import read_number
from tests.nbcore.tables.support import suggestion, table_of
from tests.support import said

LEVELS = ["<0.5", "2.1", "< 0.5", "3.4", ">100", "7.25", "≤0.2", "1.9"]


@pytest.mark.parametrize("seed", range(5))
def test_reading_in_bulk_equals_reading_each_cell(seed):
    random = np.random.default_rng(seed)
    forms = [
        "{:,.2f}",
        "${:,.2f}",
        "({:.1f})",
        "{:.0f}",
        "{:.3e}",
        "{:.17g}",
        "−{:.4f} €",
        "{:09.3f}",
    ]
    sizes = 10 ** random.uniform(-4, 16, 400) * (random.random(400) > 0.05)
    texts = [
        *{random.choice(forms).format(size): 0 for size in sizes},
        "１２.５",
        "-0",
        "inf",
        "x1",
    ]
    rule = DecimalRule(".", forced=True)
    found = read_numbers(Coded(np.arange(len(texts)), texts), MissingWords(), rule, lambda: None)
    expected = [read_number(text, ".").value for text in texts[:-2]]
    np.testing.assert_array_equal(found.values, [*expected, np.nan, np.nan])


def test_a_missing_word_with_digits_takes_no_other_cell_along(write):
    table = nbcore.read_table(write("x,y\n-99,a\n-12,b\n5,a\n"), ReadOptions(missing=["-99"]))
    np.testing.assert_array_equal(table.column("x").numbers().values, [np.nan, -12, 5])


@pytest.mark.parametrize("copies", [1, 9_000])
def test_results_beyond_a_limit_count_at_it(copies):
    table = table_of(x=["1.5", "2.5"] * 300 * (copies > 1) + LEVELS * copies, y="ab")
    column = table.column("x")
    np.testing.assert_array_equal(column.numbers().values[-8::2], [0.5, 0.5, 100, 0.2])
    assert column.shown(len(table) - 4) == ">100"
    assert "count at that limit: “x”" in said(nbcore.train(table, "y"))


def test_one_stray_band_leaves_the_limits_standing():
    column = table_of(x=[*LEVELS * 4, *range(12), "3-4"], y="ab").column("x")
    assert (len(column.numbers().limits), len(column.numbers().strays)) == (16, 1)


def test_limits_with_a_unit_and_a_decimal_comma():
    column = table_of(x=["<0,5 mg", "2,1 mg", "3,4 mg", "7,25 mg"], y="ab").column("x")
    assert (column.numbers().values.tolist(), column.unit) == ([0.5, 2.1, 3.4, 7.25], "mg")


def test_a_new_cell_counts_at_its_limit_unless_the_column_is_taken_as_it_is():
    table, new = table_of(x=LEVELS, y="ab"), table_of(x=["<0.5", "0.5"])
    first, second = nbcore.predict(nbcore.train(table, "y"), new).posteriors[:, 0]
    assert first == second != 0.5
    literal = nbcore.train(table_of(x=[*LEVELS, 1, 2, 3, 4], y="ab"), Recipe("y", as_is=["x"]))
    assert literal.terms[0].likelihood.support.tolist() == [2, 6]
    assert nbcore.predict(literal, new).posteriors[0, 0] == 0.5


@pytest.mark.parametrize(
    "cells",
    [
        ["<18", "18-65", ">65"],
        ["<=50", ">50", ">100"],
        ["1", "2", "3", ">3"],
        ["<1", "1.5", "2 to 4"],
    ],
)
def test_bands_stay_labels(cells):
    assert suggestion("x", cells * 6).kind == "categorical"


def test_bands_cannot_be_made_a_measurement():
    with pytest.raises(Refusal, match="holds text, such as “<=50” in row 1"):
        nbcore.train(table_of(x=["<=50", ">50"] * 4, y="ab"), Recipe("y", kinds={"x": "gaussian"}))


def test_a_limit_is_a_label_of_its_own_in_a_target_or_a_category():
    cells = [*map(str, range(1, 13)), ">12"] * 4
    table = table_of(x=cells, y=cells)
    model = nbcore.train(table, Recipe("y", kinds={"x": "categorical"}))
    assert {"12", ">12"} <= set(model.classes) & set(model.terms[0].levels[1])
