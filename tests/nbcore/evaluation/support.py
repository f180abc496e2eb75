import numpy as np
import pandas as pd
from sklearn import datasets

MATRIX, TRUTH = datasets.load_iris(return_X_y=True)

IRIS = pd.DataFrame(MATRIX).add_prefix("x").assign(y=TRUTH)


def close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)
