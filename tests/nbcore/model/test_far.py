import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore.model.cases import doubts, fields, typed_case
from tests.support import said

RANDOM = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "age": RANDOM.uniform(20, 70, 400),
        "gain": np.append(np.zeros(390), np.linspace(1000, 9000, 10)),
        "y": np.arange(400) % 2,
    }
)


@pytest.fixture(params=[False, True], ids=["textbook", "tuned"])
def model(request, tmp_path):
    trained = nbcore.train(FRAME, nbcore.Recipe("y", tuned=request.param))
    nbcore.save_model(trained, tmp_path / "model.json")
    return nbcore.load_model(tmp_path / "model.json")


def test_a_far_row_is_named_and_marked(model):
    found = nbcore.predict(model, pd.DataFrame({"age": [30, 450, 75, np.nan], "gain": 0}))
    assert found.far.tolist() == [False, True, False, False]
    assert found.notices[
        0
    ].is_warning and "“age” (training went no higher than 70) in row 2" in said(found)


def test_a_smaller_scale_is_noticed_too(model):
    found = nbcore.predict(model, pd.DataFrame({"age": [0.3, 0.45, 0.7], "gain": 0}))
    assert found.far.all() and "in every row" in said(found)


def test_one_value_in_a_far_smaller_unit_is_far(model):
    assert nbcore.predict(model, pd.DataFrame({"age": [0.4, 15]})).far.tolist() == [True, False]


def test_what_training_held_is_never_far(model):
    assert not nbcore.predict(model, FRAME).far.any()


def test_a_lacking_column_is_a_warning(model):
    (notice,) = nbcore.predict(model, FRAME[["age"]]).notices
    assert notice.is_warning and "lacks “gain”, which the model needs" in notice.message


@pytest.fixture(scope="module")
def birds():
    """The first wing is a slip for 380."""
    random, y = np.random.default_rng(0), np.arange(600) % 2
    frame = pd.DataFrame(
        {
            "wing": np.append(38, random.normal(380 - 190 * y, 20)[1:]),
            "claw": random.normal(30 - 10 * y, 8 - 6 * y).clip(0.5),
            "year": 1992 + np.arange(600) // 2 % 12,
            "y": y,
        }
    )
    return nbcore.train(frame, "y")


def test_a_slip_in_training_does_not_hide_the_next(birds):
    found = nbcore.predict(birds, pd.DataFrame({"wing": [39, 380, 190], "claw": [30, -2, 20]}))
    assert found.far.tolist() == [True, True, False]
    assert "“wing” (unusual in every class) in row 1 and “claw” (training went no lower" in said(
        found
    )


def test_a_typed_value_is_warned_of_where_it_matters(birds):
    def doubted(**case):
        found = doubts(nbcore.predict(birds, typed_case(birds, case)))
        return [(each.columns[0], each.is_warning) for each in found]

    assert doubted(wing="39", year="2026") == [("wing", True), ("year", False)]
    assert doubted(wing="380") == []
    assert doubted(wing="380 cm") == [("wing", True)]


def test_a_hint_leaves_out_what_training_left_out():
    frame = pd.DataFrame({"hours": [*np.linspace(3, 10, 29), 700], "y": np.arange(30) % 2})
    merge = nbcore.Derive("hours", 'relabel(hours, "3", "4")')
    model = nbcore.train(frame, nbcore.Recipe("y", steps=[merge], wild_missing=["hours"]))
    assert fields(model)[0].hint == "a number (within 3.2 to 10)"
