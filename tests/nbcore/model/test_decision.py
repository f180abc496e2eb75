import numpy as np
import pandas as pd

import nbcore
from nbcore import Recipe
from tests.nbcore.model.support import SMALL


def test_the_threshold_decides_between_two_classes():
    new = pd.DataFrame({"x": [np.nan]})
    chosen = [
        nbcore.predict(nbcore.train(SMALL, Recipe("y", **choices)), new).predicted[0]
        for choices in ({}, {"threshold": 0.3}, {"positive": "b", "threshold": 0.7})
    ]
    assert chosen == ["b", "a", "a"]
