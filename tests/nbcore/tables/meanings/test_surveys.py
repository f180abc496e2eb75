"""Tick boxes, and cells with several answers."""

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import BernoulliNB

import nbcore
from nbcore import Recipe
from nbcore.model.cases import fields, typed_case
from tests.nbcore.model.support import close
from tests.nbcore.tables.support import suggestion, table_of
from tests.support import said

RANDOM = np.random.default_rng(0)
TRUTH = np.arange(60) % 2
TICKED = RANDOM.random((60, 3)) < 0.25 + 0.5 * (TRUTH[:, None] == [0, 1, 1])
TICKED[~TICKED.any(axis=1), 2] = True
OPTIONS = ["Bike", "Bus", "On foot"]
EXPECTED = BernoulliNB().fit(TICKED, TRUTH).predict_proba(TICKED)


def reloaded(model, folder):
    nbcore.save_model(model, folder / "model.json")
    return nbcore.load_model(folder / "model.json")


def boxes(ticks):
    cells = zip(OPTIONS, ticks, TICKED.T, strict=True)
    return {name: np.where(ticked, tick, "") for name, tick, ticked in cells}


def lists(separator):
    return [separator.join(np.array(OPTIONS)[row]) for row in TICKED]


@pytest.mark.parametrize("ticks", [OPTIONS, "xxx", "111", "123", ["Checked", "✓", "I walk"]])
def test_tick_boxes_are_yes_or_no(ticks, tmp_path):
    table = table_of(**boxes(ticks), y=TRUTH)
    model = nbcore.train(table, "y")
    assert "a blank cell means “no”: “Bike”, “Bus” and “On foot”" in said(model)
    close(nbcore.predict(reloaded(model, tmp_path), table).posteriors, EXPECTED)


def test_a_blank_is_no_in_a_file_but_unknown_in_a_form():
    model = nbcore.train(table_of(**boxes(OPTIONS), y=TRUTH), "y")
    no, also_no, unknown = nbcore.predict(model, table_of(Bus=["", "0", "NA"], n=[1])).posteriors
    close([no, unknown], [also_no, model.priors])
    assert fields(model)[1].choices == ["no", "yes"]
    close(nbcore.predict(model, typed_case(model, {"Bus": "no"})).posteriors[0], no)
    close(nbcore.predict(model, typed_case(model, {})).posteriors[0], model.priors)
    close(
        *(nbcore.predict(model, typed_case(model, {"Bus": x})).posteriors for x in ("Bus", "yes"))
    )


@pytest.mark.parametrize(
    "cells",
    [
        ["UK"] * 19 + [""],
        ["yes", "NA"],
        ["no", ""],
        [3.7, ""],
        [5, ""] * 9,
        ["rang twice", *[""] * 9],
    ],
)
def test_a_constant_with_gaps_is_no_tick_box(cells):
    assert suggestion("x", cells).reason == "never varies"


def test_a_tick_box_can_be_the_target():
    table = table_of(x="uv" * 9, left=["x", ""])
    assert nbcore.evaluate(table, "left", nbcore.SeparateTest(table)).confusion.tolist() == [
        [9, 0],
        [0, 9],
    ]
    assert nbcore.train(table, "left").classes == ("no", "yes")


@pytest.mark.parametrize("separator", [";", ", ", "|", "\n"])
def test_several_answers_count_one_by_one(separator, tmp_path):
    model = nbcore.train(table_of(way=lists(separator), y=TRUTH), "y")
    assert list(model.columns) == ["way: Bike", "way: Bus", "way: On foot"]
    assert "a yes or a no for each: “way” (“Bike”, “Bus” and “On foot”)" in said(model)
    new = table_of(WAY=[f"{cell.lower()};Boat;" for cell in lists(";")])
    close(nbcore.predict(reloaded(model, tmp_path), new).posteriors, EXPECTED)


def test_options_by_number_are_no_decimals():
    cells = [",".join(map(str, np.flatnonzero(row) + 1)) for row in TICKED[TICKED.sum(axis=1) < 3]]
    model = nbcore.train(table_of(way=cells, y="ab"), "y")
    assert list(model.columns) == ["way: 1", "way: 2", "way: 3"]
    close(*(nbcore.predict(model, table_of(way=[cell])).posteriors for cell in ("3", "3.0")))
    assert suggestion("grade", ["1", "1,3", "1,7", "2", "2,3", "2,7"]).kind == "gaussian"


def test_an_option_with_a_comma_counts_once():
    cells = ["R", "Pen, paper", "R, Pen, paper", "Other (SAS, Stata)", "R, Other (SAS, Stata)"]
    assert suggestion("x", cells * 3).meaning.options == ("Other (SAS, Stata)", "Pen", "R")


def test_no_answer_at_all_says_nothing_and_a_form_asks_for_each():
    model = nbcore.train(table_of(way=lists(";"), y=TRUTH), "y")
    close(nbcore.predict(model, pd.DataFrame({"way": [None]})).posteriors[0], model.priors)
    case = {
        name: "yes" if each else "no" for name, each in zip(model.columns, TICKED[0], strict=True)
    }
    close(nbcore.predict(model, typed_case(model, case)).posteriors[0], EXPECTED[0])


@pytest.mark.parametrize(
    "cells",
    [
        ["Yes, often", "Yes, never", "No, often", "No, never"],
        ["Lyon, France", "Nice, France", "Bonn, Germany", "France", "Germany"],
        ["$0 - $24,999", "$25,000 - $49,999", "$50,000+"],
        ["Smith, Ann", "Jones, Ann", "Smith, Bo", "Jones, Bo"],
        ["red", "green", "red, mostly"],
        ["LHR|JFK", "JFK|LHR", "CDG|LHR", "JFK|CDG"],
        ["2;0", "0;1", "1;1", "2;2", "1;2"],
    ],
)
def test_labels_with_commas_stay_whole(cells):
    assert suggestion("x", cells * 5).described() == "categorical"


@pytest.mark.parametrize("choice", [{"as_is": ["way"]}, {"kinds": {"way": "categorical"}}])
def test_a_list_can_be_taken_whole(choice):
    model = nbcore.train(table_of(way=lists(";"), y=TRUTH), Recipe("y", **choice))
    assert "Bike;Bus" in model.columns["way"].levels[1]
