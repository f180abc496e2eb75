import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_t

import nbcore
from nbcore.insight.explanation import explain_prediction
from nbcore.insight.sharing import _shifts
from nbcore.insight.waterfall import Waterfall
from nbcore.likelihoods.together.measurements import Bells
from nbcore.wording.explanation import gist
from tests.support import sample

RANDOM = np.random.default_rng(0)
ROOTS = RANDOM.normal(size=(3, 4, 6))
BELLS = Bells(RANDOM.normal(size=(3, 4)), ROOTS @ ROOTS.transpose(0, 2, 1))
ROWS = np.where(RANDOM.random((30, 4)) < 0.25, np.nan, RANDOM.normal(size=(30, 4)))
OWN, RIVALS = np.arange(30) % 3, np.arange(1, 31) % 3


def test_the_shares_add_up_to_the_ratio_of_the_two_bells():
    def log_density(at, row):
        has = ~np.isnan(row)
        shape = BELLS.covariances[at][np.ix_(has, has)]
        return multivariate_t(BELLS.means[at, has], shape, 8).logpdf(row[has])

    shares = _shifts(BELLS, ROWS, OWN, RIVALS)
    assert not shares[np.isnan(ROWS)].any()
    for row, own, rival, found in zip(ROWS, OWN, RIVALS, shares, strict=True):
        speaks = np.count_nonzero(~np.isnan(row)) > 1
        wanted = log_density(own, row) - log_density(rival, row) if speaks else 0
        assert found.sum() == pytest.approx(wanted)


def test_the_order_of_the_columns_plays_no_part():
    order = [2, 0, 3, 1]
    turned = Bells(BELLS.means[:, order], BELLS.covariances[:, order][:, :, order])
    wanted = _shifts(BELLS, ROWS, OWN, RIVALS)[:, order]
    assert _shifts(turned, ROWS[:, order], OWN, RIVALS) == pytest.approx(wanted)


def test_a_column_that_is_alike_in_all_classes_gets_nothing():
    means, covariances = BELLS.means.copy(), BELLS.covariances.copy()
    means[:, 0] = covariances[:, 0] = covariances[:, :, 0] = 0
    covariances[:, 0, 0] = 2
    assert _shifts(Bells(means, covariances), ROWS, OWN, RIVALS)[:, 0] == pytest.approx(0)


def test_reasons_and_bars_name_columns_and_reach_the_posterior():
    frame = pd.read_csv(sample("penguins")).iloc[::4]
    found = nbcore.predict(nbcore.train(frame, nbcore.Recipe("species", tuned=True)), frame)
    assert "measurements together" in found.model.by_name
    reasons = nbcore.export_frame(found, nbcore.ExportOptions(reasons=1))["reason 1"]
    assert all(re.match(r"\w+ = \S+", each) for each in reasons if each)
    for row in range(0, len(frame), 9):
        why = explain_prediction(found, row)
        winner, runner_up = found.posteriors[row, [why.winner, why.runner_up]]
        assert Waterfall(why, 7).posterior == pytest.approx(np.log(winner / runner_up))
        assert "together" not in gist(why)
