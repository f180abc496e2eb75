import numpy as np
import pytest

import nbcore
from nbcore import KFold, Recipe
from nbcore.evaluation.evaluate import run_test
from nbcore.reading.reader import as_table
from nbcore.wording.verdict import context
from tests.nbcore.evaluation.support import IRIS, MATRIX, TRUTH


def test_shuffled_labels_do_not_beat_guessing():
    frame = IRIS.assign(y=np.random.default_rng(0).permutation(TRUTH))
    assert "does not show that the model is right more often" in context(
        nbcore.evaluate(frame, "y", KFold())
    )


def test_progress_only_rises_and_can_cancel():
    seen = []
    run_test(as_table(IRIS), Recipe("y"), KFold(), seen.append)
    assert seen == sorted(seen)
    assert 0 <= seen[0] < 0.3 < 0.9 < seen[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        run_test(as_table(IRIS), Recipe("y"), KFold(), lambda _: 1 / 0)


def test_a_later_change_to_the_frame_does_not_reach_the_result():
    frame = IRIS.copy()
    result = nbcore.evaluate(frame, "y")
    frame.loc[0, "x0"] = 99.0
    assert result.dataset.columns["x0"].numbers().values[0] == MATRIX[0, 0]
