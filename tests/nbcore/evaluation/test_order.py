import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import TimeSeriesSplit

import nbcore
from nbcore import InOrder, Recipe, Refusal
from tests.nbcore.model.support import frame_of
from tests.support import said

RANDOM = np.random.default_rng(0)
PLACES = RANDOM.permutation(50)
FRAME = frame_of(RANDOM.normal(size=(50, 2)), np.arange(50) % 2)
DAYS = pd.Timestamp("2023-12-20") + pd.to_timedelta(3 * PLACES, "D")
MONTHS = pd.date_range("2018-03-01", periods=50, freq="MS")[PLACES]


def places_by_split(result):
    return [
        sorted(PLACES[result.rows[result.held_out.splits == at]])
        for at in {*result.held_out.splits}
    ]


@pytest.mark.parametrize(
    "when",
    [
        PLACES / 2,
        DAYS,
        *(DAYS.strftime(form) for form in ("%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%Y%m%d")),
        *(DAYS.strftime(form) for form in ("%Y-%m-%dT%H:%M+02:00", "%F %T UTC", "%d%m%Y")),
        DAYS.strftime("%m%d%Y").astype(int),
        *(MONTHS.strftime(form) for form in ("%m.%Y", "%m/%Y", "%b %Y")),
        [f"{2020 + at // 12}-{at % 12 + 1:02}" for at in PLACES],
        [f"{at // 6}:{at % 6}5" for at in PLACES],
    ],
)
def test_the_last_rows_are_tested(when):
    result = nbcore.evaluate(FRAME.assign(when=when), "y", InOrder("when"))
    assert places_by_split(result) == [[*range(40, 50)]] and list(result.model.columns) == [
        "x0",
        "x1",
    ]
    assert result.model_for(0).rows_trained == 40


def test_steps_are_scikit_learns():
    result = nbcore.evaluate(FRAME.assign(when=PLACES), "y", InOrder("when", folds=3))
    assert places_by_split(result) == [
        test.tolist() for _, test in TimeSeriesSplit(3).split(PLACES)
    ]
    assert result.model_for(0).rows_trained == 14


def test_rows_of_one_moment_stay_together():
    result = nbcore.evaluate(FRAME.assign(when=PLACES // 7), "y", InOrder("when"))
    assert places_by_split(result) == [[*range(42, 50)]]


def test_a_tested_group_leaves_training_unless_too_little_would_be_left():
    recipe = Recipe("y", groups="g")
    few = nbcore.evaluate(FRAME.assign(when=PLACES, g=PLACES // 3), recipe, InOrder("when"))
    assert few.model_for(0).rows_trained == 39 and "in training" not in said(few)
    every = nbcore.evaluate(FRAME.assign(when=PLACES, g=PLACES % 10), recipe, InOrder("when"))
    assert "10 of the 10 test rows have a row of the same “g” in training" in said(every)


@pytest.mark.parametrize(
    ("when", "words"),
    [
        (np.where(PLACES[2] == PLACES, np.nan, PLACES), "Row 3 has no value in “when”"),
        (np.ones(50), "too few different values"),
        (["spring", "autumn"] * 25, "holds text"),
        ([f"{at % 9 + 1}/{at % 7 + 1}/2024" for at in PLACES], "either way round"),
    ],
)
def test_what_gives_no_order_is_refused(when, words):
    with pytest.raises(Refusal, match=words):
        nbcore.evaluate(FRAME.assign(when=when), "y", InOrder("when"))
