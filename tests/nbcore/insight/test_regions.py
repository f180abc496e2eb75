import numpy as np
import pandas as pd

import nbcore
from nbcore import FoldsFrom
from nbcore.insight.regions import regions
from tests.nbcore.tuning.support import TUNED, shaped_frame
from tests.support import sample


def test_regions_are_those_of_a_two_column_model():
    frame = pd.read_csv(sample("iris"))
    pair = list(frame.columns[:2])
    found = regions(nbcore.evaluate(frame, "species"), *pair)
    small = nbcore.evaluate(frame[[*pair, "species"]], "species")
    line = pd.DataFrame({pair[0]: found.x, pair[1]: found.y[80]})
    assert found.winner[80].tolist() == nbcore.predict(small.model, line).chosen.tolist()
    assert found.accuracy == small.accuracy


def test_regions_of_a_cross_validation_are_drawn_from_one_fit():
    frame = shaped_frame(200).assign(fold=np.arange(200) // 2 % 3)
    found = regions(nbcore.evaluate(frame, TUNED, FoldsFrom("fold")), "bell", "skewed")
    assert found.accuracy is None
    assert set(found.winner.ravel()) == {0, 1}
