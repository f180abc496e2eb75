"""The search for the best columns: beside scikit-learn's, and beside a plain test."""

from functools import partial

from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.naive_bayes import GaussianNB

import nbcore
from tests.benchmarks.timing import in_turns, ratio_row, timed
from tests.nbcore.model.test_selection import BEST, table


def run():
    frame = table(5_000, 50, real=5)
    peer = SequentialFeatureSelector(GaussianNB(), n_features_to_select=5, scoring="neg_log_loss")
    ours, theirs = in_turns(
        partial(timed, partial(nbcore.train, frame, BEST)),
        partial(timed, partial(peer.fit, frame.drop(columns="y").to_numpy(), frame.y)),
        rounds=3,
    )
    yield ratio_row(
        "Finding 5 of 50 columns, beside SequentialFeatureSelector", ours, theirs, "seconds", 1 / 10
    )
    wide = table(1_000, 5_000, real=5)
    tests = (partial(timed, partial(nbcore.evaluate, wide, each)) for each in (BEST, "y"))
    what = "A holdout on 5,000 columns with the search, beside one without"
    yield ratio_row(what, *in_turns(*tests, rounds=3), "seconds", 2)
