import numpy as np
import pandas as pd

import nbcore
from nbcore import Recipe


def posteriors(frame, new=None, **recipe):
    model = nbcore.train(frame, Recipe("y", **recipe))
    return nbcore.predict(model, frame if new is None else pd.DataFrame(new)).posteriors


def close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


def frame_of(matrix, truth):
    return pd.DataFrame(matrix).add_prefix("x").assign(y=truth)


SMALL = pd.DataFrame({"x": [1.0, 2, 4, 5, 7], "c": list("uuvvv"), "y": list("aabbb")})


TRAINING = """size,legs,coat,kind
1.5,2,Down,bird
2.5,2,down,bird
2,4,NA,bird
5.5,4,fur,cat
6.5,4,fur,cat
"""
