import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Refusal
from nbcore.insight.explanation import explain_prediction
from nbcore.model.cases import fields, typed_case
from nbcore.wording.columns import parameter_rows
from nbcore.wording.explanation import formula
from tests.nbcore.model.support import close
from tests.nbcore.tables.support import table_of
from tests.support import said


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["09:30", "19:15", "0:00"], [9.5, 19.25, 0]),
        (["1:45", "103:06", "-0:30"], [1.75, 103.1, -0.5]),
        (["1:30.6", "0:59,4"], [1.51, 0.99]),
        (["09:30:36", "23:00:00.36"], [9.51, 23.0001]),
        (["12:15 AM", "12:15 pm", "9:30p.m.", "7 PM", "9.30 am"], [0.25, 12.25, 21.5, 19, 9.5]),
        (["18.00.00", "09.45.00", "23.30.00"], [18, 9.75, 23.5]),
        (["9h30", "14 h 15"], [9.5, 14.25]),
        (
            ["1h 30m", "45 min", "2 hours", "1.5 hrs", "PT1H6M", "36s"],
            [1.5, 0.75, 2, 1.5, 1.1, 0.01],
        ),
        (["0 days 01:30:00", "1 day, 2:15:00"], [1.5, 26.25]),
        (["59:30", "1:02:15", "3:06"], [59.5, 62.25, 3.1]),
        (["4:36 min", "+1:06"], [4.6, 1.1]),
        (["10:30:00+01:00", "11:15:00 UTC"], [10.5, 11.25]),
        (["24:00", "18:30", "09:45:00"], [24, 18.5, 9.75]),
        (["9:30", "09:45:00", "14:00:00"], [9.5, 9.75, 14]),
    ],
)
def test_times_are_numbers_and_are_shown_as_typed(cells, numbers):
    column = table_of(t=[*cells, "NA", ""], y="ab").column("t")
    assert column.type == "time"
    np.testing.assert_allclose(column.numbers().values, [*numbers, np.nan, np.nan])
    assert [column.shown(row) for row in range(len(cells) + 2)] == [*cells, "", ""]


@pytest.mark.parametrize(
    "cells",
    [
        ["2:1", "0:3", "16:9"],
        ["1:20", "1:40", "1:80", "1:160"],
        ["1:10", "1:20", "1:40"],
        [f"{row}{seat}" for row in range(9, 20) for seat in "DH"],
        ["5 min", "10 min", "45 min", "2 min"],
        ["30 min", "1 hour", "2 hours"] * 4,
        ["9:00-10:00", "10:00-11:00"],
        ["1.10.11", "2.00.13"],
        ["10.03.04", "11.03.04"],
        ["2024-03-01 10:00", "2024-03-02 11:00"],
    ],
)
def test_what_only_looks_like_times(cells):
    assert table_of(t=cells, y="ab").column("t").type != "time"


def test_a_slip_among_times_is_named():
    table = table_of(t=[*(f"9:{at}" for at in range(10, 40)), "9:75", "late"], y="ab")
    assert "2 cells are not times, and count as missing: “9:75” in row 31" in said(table)


@pytest.fixture
def model():
    return nbcore.train(table_of(t=["1:30", "4:00", "2:00", "5:30", "1:45", "4:45"], y="ab"), "y")


def test_the_model_is_that_of_the_numbers(model, tmp_path):
    plain = nbcore.train(pd.DataFrame({"t": [1.5, 4, 2, 5.5, 1.75, 4.75], "y": [*"ababab"]}), "y")
    expected = nbcore.predict(plain, pd.DataFrame({"t": [2.5]})).posteriors
    nbcore.save_model(model, tmp_path / "model.json")
    loaded = nbcore.load_model(tmp_path / "model.json")
    # A spreadsheet saves 2:30 as 02:30:00, and a stopwatch as 0:02:30.
    for cell in ("2:30", "02:30:00", "0:02:30", "2m 30s", "150 s", "2:30 am"):
        close(nbcore.predict(loaded, table_of(t=[cell])).posteriors, expected)
        close(nbcore.predict(loaded, typed_case(loaded, {"t": cell})).posteriors, expected)


@pytest.mark.parametrize("cell", ["00:20", "00:20:00", "12:20 AM"])
def test_a_time_after_midnight_is_never_taken_for_minutes(cell):
    model = nbcore.train(table_of(t=["03:10", "19:00", "06:00", "21:30"], y="ab"), "y")
    assert nbcore.predict(model, table_of(t=[cell])).predicted == ["a"]


def test_times_that_name_their_units_are_never_rescaled():
    model = nbcore.train(table_of(t=["1h 5m", "3h 50m", "1h 20m", "4h 10m"], y="ab"), "y")
    assert nbcore.predict(model, table_of(t=["3m 50s"])).predicted == ["a"]


def test_times_are_converted_to_a_models_unit_of_time():
    model = nbcore.train(table_of(t=[f"{n} min" for n in (9, 110, 12, 130, 7, 90)], y="ab"), "y")
    found = nbcore.predict(model, table_of(t=["10 min", "1 h 50 min", "2 h"]))
    np.testing.assert_allclose(found.matched.data["t"], [10, 110, 120])


def test_bedtimes_run_past_midnight(tmp_path):
    table = table_of(t=["22:00", "23:50", "22:30", "00:40", "21:45", "01:10"], y="ab")
    nbcore.save_model(nbcore.train(table, "y"), tmp_path / "model.json")
    model = nbcore.load_model(tmp_path / "model.json")
    close(model.terms[0].spreads[0], [22 + 1 / 12, 24 + 5 / 9])
    assert nbcore.predict(model, table_of(t=["0:10:00", "10:15 PM"])).predicted == ["b", "a"]


def test_two_times_are_labels_that_match_by_value():
    model = nbcore.train(table_of(t=["08:00", "14:00"] * 3, y="ab"), "y")
    assert nbcore.predict(model, table_of(t=["2:00 PM", "8:00"])).predicted == ["b", "a"]


def test_short_times_for_a_model_of_full_ones():
    model = nbcore.train(table_of(t=["0:01:30", "0:04:00", "0:02:00", "0:05:30"], y="ab"), "y")
    found = nbcore.predict(model, table_of(t=["1:40", "5:00"]))
    assert found.predicted == ["a", "b"] and "taken for minutes and seconds" in said(found)


def test_times_and_plain_numbers_are_never_mixed_up(model):
    assert "not a time" in said(nbcore.predict(model, table_of(t=[104])))
    with pytest.raises(Refusal, match="takes a time, such as 9:30, not “104”"):
        typed_case(model, {"t": "104"})
    plain = nbcore.train(table_of(t=[90, 240, 120, 330], y="ab"), "y")
    with pytest.raises(Refusal, match="“t” holds times, but the model was trained on plain"):
        nbcore.predict(plain, table_of(t=["1:44"]))


def test_the_working_speaks_of_times(model):
    cell = explain_prediction(nbcore.predict(model, table_of(t=["02:30"])), 0).evidence[0]
    assert cell.label == "t = 02:30" and "02:30 is 2.5." in formula(cell).remark
    assert ["mean time", "1:45", "4:45"] in parameter_rows(model, "t")
    assert fields(model)[0].hint == "a time (average 3:15)"


def test_a_dataframes_durations():
    frame = pd.DataFrame({"t": pd.to_timedelta([90, 240, 120.5, 330], "s"), "y": [*"abab"]})
    close(nbcore.train(frame, "y").terms[0].spreads[0] * 3600, [105.25, 285])
