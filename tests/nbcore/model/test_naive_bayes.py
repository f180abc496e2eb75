import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import naive_bayes

import nbcore
from nbcore import Recipe
from tests.nbcore.model.support import SMALL, close, frame_of, posteriors
from tests.support import MIXED_KINDS, mixed_frame, said

PRIORS = [[0.4, 0.6]]


def test_cells_that_say_nothing():
    frame = SMALL.assign(flat=0.1, none=0)
    new = {"x": [np.nan, np.inf], "c": [None, "unseen"], "flat": [5, 0.1], "none": [3, 0]}
    kinds = {"flat": "gaussian", "none": "poisson"}
    close(posteriors(frame, new, kinds=kinds), PRIORS * 2)
    predictions = nbcore.predict(nbcore.train(frame, Recipe("y", kinds=kinds)), pd.DataFrame(new))
    assert "never saw say nothing: 1 in “c”" in said(predictions)
    assert "“flat” and “none”" in said(predictions.model)


def test_a_class_with_no_value_borrows_the_overall_distribution():
    frame = pd.concat([SMALL, pd.DataFrame({"y": ["c"]})])
    model = nbcore.train(frame, "y")
    table = nbcore.explain(nbcore.predict(model, pd.DataFrame({"x": [3], "c": ["u"]})), 0)
    overall = stats.norm.logpdf(3, SMALL.x.mean(), SMALL.x.std(ddof=0))
    close([each.log_likelihoods[2] for each in table.observations], [overall, np.log(3 / 7)])
    assert "“x” has no training value for “c”" in said(model)


def test_a_row_that_every_class_rules_out_gets_the_priors():
    model = nbcore.train(SMALL.assign(x=list("ppqqq")), Recipe("y", smoothing=0))
    predictions = nbcore.predict(model, pd.DataFrame({"x": ["p"], "c": ["v"]}))
    close(predictions.posteriors, PRIORS)
    assert "Every class rules out 1 row" in said(predictions)


@pytest.mark.parametrize("seed", range(10))
def test_posteriors_are_finite_and_sum_to_one(seed):
    new = mixed_frame(seed + 100).assign(bell=1e139, far=-1e139)
    found = posteriors(mixed_frame(seed), new, kinds=MIXED_KINDS, smoothing=seed % 2)
    close(found.sum(axis=1), 1)


def test_many_columns_do_not_underflow():
    random = np.random.default_rng(0)
    matrix, truth = random.normal(size=(20, 400)) * 100, np.arange(20) % 2
    peer = naive_bayes.GaussianNB(var_smoothing=0).fit(matrix, truth)
    assert peer.predict_joint_log_proba(matrix).max() < -2000
    close(posteriors(frame_of(matrix, truth)), peer.predict_proba(matrix))
