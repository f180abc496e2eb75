import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Recipe
from nbcore.messages import Cure
from nbcore.model.cases import typed_case
from tests.nbcore.model.support import close
from tests.nbcore.tables.support import suggestion, table_of
from tests.support import said

RANDOM = np.random.default_rng(0)
WARMTH = RANDOM.normal(15, 4, 60).round(1).tolist()
AGES = RANDOM.integers(18, 91, 60).tolist()
RATINGS = [1, 2, 3, 4, 5] * 12


@pytest.mark.parametrize(
    ("real", "codes"),
    [
        (WARMTH, [-999]),
        (WARMTH, [-99.99]),
        (WARMTH, [99999999]),
        (WARMTH, [-9999, 999.9]),
        ([*WARMTH, 1500], [9999]),
        (WARMTH, [-200] * 3),
        ([2.5 * value - 25 for value in WARMTH], [-99.99] * 9),
        (WARMTH, [-32768]),
        ([1000 * age for age in AGES], [-999]),
        (RATINGS, [9] * 3),
        (AGES, [999]),
        (AGES, [-99] * 3),
        (AGES, [-1] * 3),
        (RATINGS, [99]),
        (RATINGS, [-9]),
        (RATINGS, [98, 99] * 3),
        (RATINGS, [999] * 500),
        (RANDOM.lognormal(0, 1, 50_000).round(3).tolist(), [9999]),
    ],
)
def test_codes_for_no_answer(real, codes):
    assert suggestion("x", [*real, *codes]).meaning.values == tuple(sorted(set(codes)))


@pytest.mark.parametrize(
    "cells",
    [
        [*AGES, 99, 98, 97],
        [*RATINGS, 9],
        [199, 249, 299, 999] * 5,
        [9.99, 14.99, 19.99, 99.99] * 5,
        [*RANDOM.normal(0, 900, 60).round(), -999],
        [-1, 0, 1] * 9,
        [*range(60), *[-1] * 40],
        [*WARMTH, -200],
        [*WARMTH, 985, 992, 999, 1004],
        [0, 999] * 9,
        [5, 10, 15, 99] * 9,
        [*np.arange(0, 25, 0.1).round(1), -1, -1, -1],
        [1, 2, 3, 99],
    ],
)
def test_real_values_that_look_like_codes(cells):
    assert suggestion("x", cells).meaning is None


def test_a_price_may_be_all_nines():
    assert suggestion("price", [10, 20, 25, 30, 999] * 5).meaning is None


def test_one_far_value_is_named_however_often_it_comes():
    assert "8 cells lie far" in said(nbcore.train(table_of(x=[*WARMTH, *[-4711] * 8], y="ab"), "y"))


def test_a_flag_with_a_code_is_a_flag():
    assert suggestion("x", [0, 1] * 9 + [99]).kind == "bernoulli"


@pytest.mark.parametrize("tuned", [False, True])
def test_the_model_is_that_of_the_blanked_table_and_remembers_the_code(tuned, tmp_path):
    coded, blank = (table_of(x=[*WARMTH, cell, cell], y="ab") for cell in (-999, ""))
    nbcore.save_model(nbcore.train(coded, Recipe("y", tuned=tuned)), tmp_path / "model.json")
    model = nbcore.load_model(tmp_path / "model.json")
    found = nbcore.predict(model, coded)
    expected = nbcore.predict(nbcore.train(blank, Recipe("y", tuned=tuned)), blank)
    close(found.posteriors, expected.posteriors)
    assert "count as missing: -999 in “x” (2 cells)" in said(found)
    close(nbcore.predict(model, typed_case(model, {"x": "-999"})).posteriors[0], model.priors)


def test_a_new_table_is_judged_by_training():
    model = nbcore.train(table_of(x=WARMTH, y="ab"), "y")
    found = nbcore.predict(model, table_of(x=[9999, 15]))
    assert found.posteriors[0, 0] == 0.5 and "9999 in “x” (1 cell)" in said(found)
    dear = nbcore.train(table_of(x=[700 * value for value in WARMTH], y="ab"), "y")
    assert nbcore.predict(dear, table_of(x=[9999, *WARMTH])).posteriors[0, 0] != 0.5


def test_it_can_be_undone():
    frame = pd.DataFrame({"x": [*RATINGS, 99, 99], "y": [*"ab"] * 31})
    assert nbcore.train(frame, "y").terms[0].likelihood.support.sum() == 60
    for recipe in (Recipe("y", as_is=["X"]), Recipe("y", kinds={"x": "categorical"})):
        model = nbcore.train(frame, recipe)
        assert model.terms[0].likelihood.support.sum() == 62 and "no answer" not in said(model)
        assert "no answer" not in said(nbcore.predict(model, frame))


def test_a_wild_cell_is_named_and_can_be_left_out():
    table = table_of(x=[*WARMTH[:9], 1520, *WARMTH[9:], ""], y="ab")
    (hint,) = (each for each in nbcore.train(table, "y").notices if each.cure is Cure.WILD_MISSING)
    assert "“1520” in row 10 of “x”" in hint.message and hint.columns == ("x",)
    tamed = nbcore.train(table, Recipe("y", wild_missing=hint.columns))
    assert tamed.terms[0].likelihood.support.sum() == 60 and "far from all" not in said(tamed)


@pytest.mark.parametrize(
    "cells",
    [
        RANDOM.lognormal(0, 1, 300),
        [*WARMTH, *range(900, 920)],
        [1, 2, 5, 10, 100] * 6,
        [*np.geomspace(1e4, 2e8, 200), 14e8],
    ],
)
def test_a_long_tail_or_a_second_group_is_not_wild(cells):
    assert "far from all" not in said(nbcore.train(table_of(x=cells, y="ab"), "y"))
