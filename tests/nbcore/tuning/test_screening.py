import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import SeparateTest
from tests.nbcore.tuning.support import TUNED
from tests.support import said


def wide(rows, seed, telling):
    random, y = np.random.default_rng(seed), np.arange(rows) % 2
    frame = pd.DataFrame(random.normal(size=(rows, 400)).round(3)).add_prefix("x")
    frame["x7"] += telling * y
    labels = np.where(random.normal(size=rows) + telling * (y - 0.5) > 0, "up", "down")
    return frame.assign(label=labels, y=y)


def test_a_wide_table_keeps_the_columns_that_tell_and_says_so():
    result = nbcore.evaluate(wide(80, 0, 2.5), TUNED, SeparateTest(wide(200, 1, 2.5)))
    assert {"x7", "label"} <= result.model.columns.keys() and result.accuracy > 0.85
    assert "kept the 60 of 401 that differ most" in said(result)


def test_the_best_of_many_columns_of_noise_make_no_sure_model():
    model = nbcore.train(wide(60, 2, 0), TUNED)
    test = wide(200, 3, 0)
    loss = -np.log(nbcore.predict(model, test).posteriors[test.index, test.y]).mean()
    assert loss == pytest.approx(np.log(2), abs=0.15)
