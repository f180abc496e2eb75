import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, naive_bayes

import nbcore
from tests.nbcore.model.support import SMALL, close, frame_of, posteriors


@pytest.mark.parametrize(
    "load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer]
)
def test_gaussian(load):
    matrix, truth = load(return_X_y=True)
    peer = naive_bayes.GaussianNB(var_smoothing=0).fit(matrix, truth)
    close(posteriors(frame_of(matrix, truth)), peer.predict_proba(matrix))


def test_the_variance_floor_is_each_columns_own():
    frame = pd.DataFrame({"x": [3.0, 3, 1, 9], "huge": [1e12, -1e12, 3e12, 5], "y": list("aabb")})
    variance = nbcore.train(frame, "y").columns["x"].likelihood.variance[:, 0]
    np.testing.assert_allclose(variance, [1e-9 * frame.x.var(ddof=0), 16])


@pytest.mark.parametrize(("scale", "shift"), [(1e-100, 0), (1e100, 0), (1, 2.0**40)])
def test_units_change_nothing(scale, shift):
    np.testing.assert_allclose(
        posteriors(SMALL.assign(x=SMALL.x * scale + shift)), posteriors(SMALL), atol=1e-4
    )
