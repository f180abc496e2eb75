import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, naive_bayes

import nbcore
from nbcore.insight.explanation import explain_prediction
from nbcore.wording.explanation import floors, formula
from tests.nbcore.model.support import SMALL, close, frame_of, posteriors
from tests.support import said


@pytest.mark.parametrize(
    "load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer]
)
def test_gaussian(load):
    matrix, truth = load(return_X_y=True)
    peer = naive_bayes.GaussianNB(var_smoothing=0).fit(matrix, truth)
    close(posteriors(frame_of(matrix, truth)), peer.predict_proba(matrix))


@pytest.mark.parametrize(
    ("values", "floor"),
    [
        ([3.0, 3, 1, 9], 2**2 / 12),
        ([0.3, 0.1 + 0.2, 1.3, 9.3], 1 / 12),
        ([3.0, 3, 3 + 1e-9, 11], 1e-9 * 12),
    ],
)
def test_the_variance_floor_is_each_columns_own(values, floor):
    frame = pd.DataFrame({"x": values, "huge": [1e12, -1e12, 3e12, 5], "y": list("aabb")})
    variance = nbcore.train(frame, "y").columns["x"].likelihood.variance[:, 0]
    np.testing.assert_allclose(variance, [floor, 16])


def test_the_floor_mends_the_digits():
    matrix, truth = datasets.load_digits(return_X_y=True)
    assert nbcore.evaluate(frame_of(matrix, truth), "y", nbcore.KFold(10)).accuracy > 0.89


def test_the_working_says_where_the_floor_applies():
    frame = pd.DataFrame({"x": [3.0, 3, 1, 9], "z": [1.0, 5, 2, 8], "y": list("aabb")})
    model = nbcore.train(frame, "y")
    explanation = explain_prediction(nbcore.predict(model, frame), 0)
    floored, plain = map(formula, explanation.evidence)
    assert ["floor of 2² / 12" in line for line in floored.worked] == [True, False]
    assert "steps of 2" in floored.remark and "step" not in plain.remark
    assert "In “x”, a class's variance" in floors(explanation)
    assert "hardly varies in “x”." in said(model)


@pytest.mark.parametrize("scheme", [nbcore.KFold(5), nbcore.LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("seed", range(8))
def test_each_split_has_the_step_of_its_own_rows(seed, scheme):
    random, y = np.random.default_rng(seed), np.arange(20) % 2
    rare = random.choice([0, 0.5, 2, 2.25, 7, np.nan], 20, p=[0.6, 0.08, 0.08, 0.08, 0.08, 0.08])
    frame = pd.DataFrame({"x": rare * y, "z": random.normal(y), "y": y})
    recipe = nbcore.Recipe("y", kinds={"x": "gaussian"})
    result = nbcore.evaluate(frame, recipe, scheme)
    for split in set(result.held_out.splits):
        entries = result.held_out.splits == split
        model = nbcore.train(frame.drop(index=result.rows[entries]), recipe)
        afresh = nbcore.predict(model, frame.iloc[result.rows[entries]])
        close(result.posteriors[entries], afresh.posteriors)


@pytest.mark.parametrize(("scale", "shift"), [(1e-100, 0), (1e100, 0), (1, 2.0**40)])
def test_units_change_nothing(scale, shift):
    np.testing.assert_allclose(
        posteriors(SMALL.assign(x=SMALL.x * scale + shift)), posteriors(SMALL), atol=1e-4
    )
