"""A table of counts is found by itself."""

import itertools

import pandas as pd
import pytest

import nbcore
from nbcore import KFold, Recipe
from nbcore.model.overview import Overview
from nbcore.reading.reader import as_table
from tests.nbcore.model.support import close
from tests.support import said

COUNTS = pd.DataFrame(
    itertools.product([1, 2, 3], ["am", "pm"], ["no", "yes"]), columns=["deck", "shift", "y"]
).assign(Freq=[41, 2, 38, 0, 22, 9, 19, 14, 3, 17, 2, 25])


@pytest.mark.parametrize(
    "frame",
    [
        COUNTS,
        COUNTS.rename(columns={"Freq": "n"}).query("n > 2"),
        COUNTS.rename(columns={"Freq": "Number of cases"}),
    ],
)
def test_it_is_the_table_with_its_rows_repeated(frame):
    repeated = frame.loc[frame.index.repeat(frame.iloc[:, -1])].iloc[:, :-1]
    found, expected = (nbcore.evaluate(each, "y", KFold(5)) for each in (frame, repeated))
    assert (found.confusion == expected.confusion).all()
    close(*(nbcore.predict(each.model, frame).posteriors for each in (found, expected)))
    assert said(found).count("table of counts") == 1
    assert Overview.of(as_table(frame)).target == "y"


def test_shares_and_ids_beside_the_counts_are_left_out():
    frame = COUNTS.assign(Percent=(COUNTS.Freq / 1.92).round(1), id=range(12, 0, -1))
    model = nbcore.train(frame, "y")
    assert (model.rows_trained, list(model.columns)) == (192, ["deck", "shift"])


def test_a_count_that_is_missing_is_named():
    with pytest.raises(nbcore.Refusal, match="Row 4 has no value in “Freq”"):
        nbcore.train(COUNTS.assign(Freq=COUNTS.Freq.where(COUNTS.Freq > 0)), "y")


def test_the_row_numbers_that_r_writes_do_not_hide_it(write):
    model = nbcore.train(write(COUNTS.set_axis(range(1, 13)).to_csv()), "y")
    assert (model.rows_trained, list(model.columns)) == (192, ["deck", "shift"])


@pytest.mark.parametrize(
    "frame",
    [
        pd.concat([COUNTS, COUNTS.head(1)]),
        COUNTS.assign(size=[2.5 + at / 7 for at in range(12)]),
        COUNTS.assign(Freq=COUNTS.Freq / 2),
        COUNTS.assign(Freq=20),
        COUNTS.assign(town=[*"ABCD"] * 3, job=[*"pqr"] * 4),
        COUNTS.rename(columns={"Freq": "weight"}),
        COUNTS.rename(columns={"Freq": "cell count"}),
    ],
)
def test_an_ordinary_table_counts_each_row_once(frame):
    assert nbcore.train(frame, "y").rows_trained == len(frame)


@pytest.mark.parametrize("choice", [{"weights": False}, {"kinds": {"Freq": "poisson"}}])
def test_it_can_be_undone(choice):
    model = nbcore.train(COUNTS, Recipe("y", **choice))
    assert model.rows_trained == 12 and "Freq" in model.columns


ARFF = "@relation r\n@attribute x {u,v}\n@attribute y {a,b}\n@data\nu,a,{9}\nv,b\nu,b,{2}\n"
ORANGE = "x\ty\tw\tnote\nd\td\tc\td\n\tclass\tweight\tmeta\nu\ta\t9\tp\nv\tb\t1\tq\nu\tb\t2\tq\n"


@pytest.mark.parametrize("text", [ARFF, ORANGE])
def test_a_files_own_roles_are_heeded(write, text):
    table = nbcore.read_table(write(text))
    assert Overview.of(table).target == "y"
    for weights, rows in ((None, 12), (False, 3)):
        model = nbcore.train(table, Recipe("y", weights=weights))
        assert (model.rows_trained, list(model.columns)) == (rows, ["x"])
