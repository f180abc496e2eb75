"""The estimator keeps scikit-learn's contract, and works in its tools."""

import pickle

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.inspection import permutation_importance
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

import nbcore
from nbcore import NaiveBayesClassifier
from tests.support import MIXED_KINDS, mixed_frame


@pytest.fixture
def mixed():
    frame = mixed_frame(0, 90)
    return frame.drop(columns="y"), frame["y"]


@pytest.mark.parametrize("tuned", [False, True])
def test_every_check_passes(tuned):
    results = estimator_checks.check_estimator(NaiveBayesClassifier(tuned=tuned), on_skip=None)
    passed = {each["check_name"] for each in results if each["status"] == "passed"}
    assert {"check_sample_weight_equivalence_on_dense_data", "check_classifiers_train"} <= passed


def test_feature_names_are_checked():
    estimator_checks.check_dataframe_column_names_consistency("", NaiveBayesClassifier())


@pytest.mark.parametrize("tuned", [False, True])
def test_every_kind_survives_the_copying_between_processes(mixed, tuned):
    X, y = mixed
    classifier = NaiveBayesClassifier(kinds=MIXED_KINDS, tuned=tuned).fit(X, y)
    copy = pickle.loads(pickle.dumps(classifier))
    assert np.array_equal(copy.predict_proba(X), classifier.predict_proba(X))


def test_a_search_scores_as_the_core_does(mixed):
    X, y = mixed
    X, kinds, folds = X[["label", "text"]], {"label": "categorical", "text": "text"}, KFold(2)

    def loss(smoothing, train, test):
        recipe = nbcore.Recipe("y", kinds=kinds, smoothing=smoothing)
        model = nbcore.train(X.assign(y=y).iloc[train], recipe)
        return log_loss(y[test], nbcore.predict(model, X.iloc[test]).posteriors)

    grid = {"smoothing": [0.1, 5]}
    search = GridSearchCV(
        NaiveBayesClassifier(kinds=kinds), grid, scoring="neg_log_loss", cv=folds
    ).fit(X, y)
    losses = [np.mean([loss(a, *split) for split in folds.split(X)]) for a in grid["smoothing"]]
    assert -search.cv_results_["mean_test_score"] == pytest.approx(losses)


def test_scaling_in_a_pipeline_changes_nothing_though_it_makes_an_array_of_objects(mixed):
    X, y = mixed
    scaling = make_column_transformer((StandardScaler(), ["bell", "far"]), remainder="passthrough")
    plain, scaled = (
        cross_val_score(each, X, y, cv=3, scoring="neg_log_loss", error_score="raise")
        for each in (NaiveBayesClassifier(), make_pipeline(scaling, NaiveBayesClassifier()))
    )
    assert scaled == pytest.approx(plain)


def test_calibration_tempers_a_column_that_is_counted_six_times():
    frame = mixed_frame(1, 400, classes=2)
    X, y = frame[["label"]].assign(**dict.fromkeys("abcdef", frame["bell"])), frame["y"]
    plain, calibrated = (
        log_loss(y[200:], each.fit(X[:200], y[:200]).predict_proba(X[200:]))
        for each in (NaiveBayesClassifier(), CalibratedClassifierCV(NaiveBayesClassifier(), cv=3))
    )
    assert calibrated < 0.8 * plain


def test_permutation_finds_the_columns_that_matter(mixed):
    X, y = mixed
    X = X[["bell", "text", "far"]]
    classifier = NaiveBayesClassifier(kinds={"text": "text", "far": "ignore"}).fit(X, y)
    found = permutation_importance(classifier, X, y, n_repeats=2, random_state=0).importances_mean
    assert min(found[:2]) > 0 == found[2]
