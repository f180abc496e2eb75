import numpy as np
import pandas as pd
import pytest

import nbcore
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
    assert found.notices[0].is_warning and "“age” (trained on about 20 to 70) in row 2" in said(
        found
    )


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
