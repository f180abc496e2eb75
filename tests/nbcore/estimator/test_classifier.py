"""What the estimator makes of X, y, weights and parameters."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.naive_bayes import BernoulliNB, GaussianNB

import nbcore
from nbcore import NaiveBayesClassifier, Refusal
from tests.support import MIXED_KINDS, mixed_frame, sample


def measurements(classes=3, rows=60):
    y = np.arange(rows) % classes
    return np.random.default_rng(0).normal(y[:, None], 1.5, (rows, 3)), y


def kinds_of(classifier):
    return {term.name: term.family.kind for term in classifier.model_.terms}


@pytest.mark.parametrize("priors", [None, [0.7, 0.2, 0.1]])
@pytest.mark.parametrize("weights", [None, np.linspace(0, 3, 60)])
def test_measurements_agree_with_gaussian_nb_even_in_the_far_tails(priors, weights):
    X, y = measurements()
    ours = NaiveBayesClassifier(priors=priors).fit(X, y, weights)
    theirs = GaussianNB(var_smoothing=0, priors=priors).fit(X, y, weights)
    new = np.vstack([X, [[-999, 0, 0], [500, 500, 500]]])
    assert ours.predict_proba(new).min() == 0
    assert ours.predict_proba(new) == pytest.approx(theirs.predict_proba(new))
    assert ours.predict_log_proba(new) == pytest.approx(theirs.predict_log_proba(new))


def test_numbers_are_taken_literally_whatever_their_names_and_looks():
    X, y = measurements()
    frame = pd.DataFrame(
        {
            "id": np.arange(60),
            "zip": 10_001 + 1_000 * (np.arange(60) % 7),
            "day": 20240101 + np.arange(60) % 28,
            "no answer": np.where(np.arange(60) < 4, -999, X[:, 0]),
            "two sizes": np.where(X[:, 1] > 1, 5, 3),
        }
    )
    new = frame + 1
    theirs = GaussianNB(var_smoothing=0).fit(frame, y).predict_proba(new)
    assert NaiveBayesClassifier().fit(frame, y).predict_proba(new) == pytest.approx(theirs)


@pytest.mark.parametrize("dtype", [bool, float, "boolean", object])
def test_flags_agree_with_bernoulli_nb_even_if_they_are_one_hot(dtype):
    X, y = measurements()
    flags = pd.get_dummies(pd.Series(X.argmax(axis=1)), prefix="port")
    theirs = BernoulliNB(alpha=0.5).fit(flags, y).predict_proba(flags)
    ours = NaiveBayesClassifier(smoothing=0.5).fit(flags.astype(dtype), y)
    assert ours.predict_proba(flags) == pytest.approx(theirs)


def test_a_table_of_counts_has_no_weights_unless_they_are_given():
    X = pd.DataFrame({"a": [*"ppppqqqq"], "b": [*"rrssrrss"], "Freq": [9, 2, 7, 3, 1, 8, 4, 6]})
    y = [*"nynynyny"]
    assert nbcore.train(X.assign(y=y), "y").rows_trained == 40
    assert NaiveBayesClassifier().fit(X, y).model_.rows_trained == 8


def test_a_mixed_frame_gives_what_train_does_and_so_does_the_saved_model(tmp_path):
    frame = mixed_frame(2, 80).assign(trips=["Bus;Bike", "Bike", "Car;Bus", "Bike;Car", "Bus"] * 16)
    frame["label"] = frame["label"].astype("category")
    frame["count"] = frame["count"].astype("Int64")
    X = frame.drop(columns="y")
    options = {"smoothing": 0.3, "priors": "equal", "word_pairs": True, "ignored_words": ["ant"]}
    options |= {"kinds": MIXED_KINDS, "zeros_missing": ["count"], "wild_missing": ["wild"]}
    classifier = NaiveBayesClassifier(**options).fit(X, frame["y"])
    nbcore.save_model(classifier.model_, tmp_path / "model.json")
    trained = nbcore.train(frame, nbcore.Recipe("y", as_is=["wild"], **options))
    assert "trips: Bus" in kinds_of(classifier)
    for model in (trained, nbcore.load_model(tmp_path / "model.json")):
        assert classifier.predict_proba(X) == pytest.approx(nbcore.predict(model, X).posteriors)


def test_a_frame_an_array_and_a_list_are_alike():
    frame = pd.read_csv(sample("penguins"))
    X, y = frame.drop(columns="species"), frame["species"]
    expected = nbcore.predict(nbcore.train(frame, "species"), X).posteriors
    decimals = X.assign(body_mass_g=[None if x != x else Decimal(x) for x in X["body_mass_g"]])
    nullable = X.convert_dtypes()
    for data in (X, nullable, nullable.to_numpy(), X.to_numpy().tolist(), decimals):
        classifier = NaiveBayesClassifier().fit(data, y)
        assert classifier.predict_proba(data) == pytest.approx(expected)
        assert classifier.predict_proba(data[3:4]) == pytest.approx(expected[3:4])


def test_strings_that_name_rows_are_kept_and_dates_go_with_a_warning():
    X = pd.DataFrame({"id": [f"u{n}" for n in range(30)], "day": pd.date_range("2024", periods=30)})
    with pytest.warns(UserWarning, match="left out: “day”"):
        classifier = NaiveBayesClassifier().fit(X, [0, 1] * 15)
    assert kinds_of(classifier) == {"id": "categorical"}
    NaiveBayesClassifier(kinds={"day": "ignore"}).fit(X, [0, 1] * 15)


def test_text_that_only_a_later_fold_has_counts_as_missing():
    X, y = measurements()
    classifier = NaiveBayesClassifier().fit(X.tolist(), y)
    with pytest.warns(UserWarning, match="text where fit had numbers.*“1”"):
        found = classifier.predict_proba([[1, "?", 2]])
    assert found == pytest.approx(classifier.predict_proba([[1, None, 2]]))


@pytest.mark.parametrize(
    "names",
    [
        ["y", "sample_weight", "Y"],
        ["a", "a", ""],
        [2, 0, "0"],
        pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
    ],
)
def test_any_names_will_do(names):
    (X, y), weights = measurements(), np.arange(60) % 4
    frame = pd.DataFrame(X, columns=names, index=np.arange(60)[::-1])
    theirs = GaussianNB(var_smoothing=0).fit(X, y, weights).predict_proba(X)
    ours = NaiveBayesClassifier().fit(frame, pd.Series(y, name="y"), pd.Series(weights))
    assert ours.predict_proba(frame) == pytest.approx(theirs)
    assert nbcore.predict(ours.model_, frame).posteriors == pytest.approx(theirs)
    with pytest.raises(ValueError, match="order"):
        ours.predict(frame.iloc[:, ::-1])


def test_a_column_goes_by_its_name_or_else_by_its_position():
    X, y = measurements()
    counts = pd.DataFrame(abs(X).round(), columns=["a", 0, "c"])
    named = NaiveBayesClassifier(kinds={0: "poisson", 2: "ignore"}).fit(counts, y)
    assert kinds_of(named) == {"a": "gaussian", "0": "poisson"}
    assert {*kinds_of(NaiveBayesClassifier(kinds="poisson").fit(counts, y)).values()} == {"poisson"}


@pytest.mark.parametrize(
    "labels",
    [
        np.array(["9", "10", "09"]),
        np.array(["a", "A", "a "]),
        np.array(["NA", "", "'=1+1"]),
        np.array([10, -1, 2], np.int8),
        np.array([2**60 + 1, 2**60]),
        np.array([2.0, 0.0]),
        np.array([True, False]),
        np.arange(1000, 1020) * 7,
    ],
    ids=str,
)
def test_classes_are_the_values_of_y(labels, tmp_path):
    X, codes = measurements(len(labels), 200)
    y = labels[codes]
    ours, theirs = NaiveBayesClassifier().fit(X, y), GaussianNB(var_smoothing=0).fit(X, y)
    assert ours.classes_.dtype == ours.predict(X).dtype == labels.dtype
    assert np.array_equal(ours.predict(X), theirs.predict(X))
    assert ours.predict_log_proba(X) == pytest.approx(theirs.predict_log_proba(X))
    nbcore.save_model(ours.model_, tmp_path / "model.json")
    assert len(nbcore.load_model(tmp_path / "model.json").classes) == len(labels)


@pytest.mark.parametrize(("dtype", "kind"), [("Int64", "i"), ("boolean", "b"), ("category", "i")])
def test_a_series_keeps_its_type(dtype, kind):
    X, y = measurements(2)
    assert NaiveBayesClassifier().fit(X, pd.Series(y).astype(dtype)).classes_.dtype.kind == kind


@pytest.mark.parametrize("tuned", [False, True])
def test_whole_weights_equal_repeated_rows_in_any_order(tuned):
    frame, random = mixed_frame(3, 60), np.random.default_rng(0)
    X = frame.drop(columns="y").assign(id=[f"row of {n}" for n in range(60)])
    weights = random.integers(4, size=60)
    rows = random.permutation(np.repeat(np.arange(60), weights))
    weighted = NaiveBayesClassifier(tuned=tuned).fit(X, frame["y"], weights)
    repeated = NaiveBayesClassifier(tuned=tuned).fit(X.iloc[rows], frame["y"].iloc[rows])
    assert weighted.predict_log_proba(X) == pytest.approx(repeated.predict_log_proba(X))


def test_a_class_of_no_weight_keeps_its_column():
    X, y = measurements()
    ours = NaiveBayesClassifier(threshold=0.2).fit(X, y, y != 1)
    theirs = GaussianNB(var_smoothing=0).fit(X[y != 1], y[y != 1]).predict_proba(X)
    assert ours.predict_proba(X) == pytest.approx(np.insert(theirs, 1, 0, axis=1))
    assert np.isneginf(ours.predict_log_proba(X)[:, 1]).all()
    assert np.array_equal(ours.predict(X), 2 * (theirs[:, 1] >= 0.2))


def test_where_every_class_is_ruled_out_the_priors_stand():
    classifier = NaiveBayesClassifier(smoothing=0).fit(
        [["a", "c"]] * 3 + [["b", "d"]], [0, 0, 0, 1]
    )
    logs = classifier.predict_log_proba([["a", "d"], ["b", "d"]])
    assert np.exp(logs) == pytest.approx(np.array([[0.75, 0.25], [0, 1]]))


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({"threshold": 0.8}, 0.8),
        ({"miss_costs": 9}, 0.1),
        ({"positive": 0.0, "false_alarm_costs": 3}, 0.25),
    ],
)
def test_the_rule_is_for_the_later_class_though_it_is_the_commoner(options, least):
    X, y = measurements()
    classifier = NaiveBayesClassifier(**options).fit(X, y > 0)
    assert np.array_equal(classifier.predict(X), classifier.predict_proba(X)[:, 1] >= least)


def test_a_table_of_costs_and_priors_go_by_the_values_of_y():
    X, y = measurements()
    priors = {2: 0.5, 0: 0.2, 1: 0.3}
    ours = NaiveBayesClassifier(mistake_costs={(0.0, 1.0): 7}, priors=priors).fit(X, y * 1.0)
    posteriors = GaussianNB(var_smoothing=0, priors=[0.2, 0.3, 0.5]).fit(X, y).predict_proba(X)
    cheapest = (posteriors @ [[0, 7, 1], [1, 0, 1], [1, 1, 0]]).argmin(axis=1)
    assert np.array_equal(ours.predict(X), cheapest)
    assert not np.array_equal(cheapest, posteriors.argmax(axis=1))


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ({}, {"X": [[1], [np.inf], [2], [3]]}, "infinity.*row 2 of column “0”"),
        ({}, {"X": pd.DataFrame({"z": [1j] * 4})}, "“z” of X holds complex"),
        ({}, {"X": pd.DataFrame(index=range(4))}, r"shape \(4, 0\)"),
        ({}, {"y": ["a", "b", None, "a"]}, "row 3 has no class"),
        ({}, {"y": [0, 1]}, "4 and 2"),
        ({}, {"sample_weight": [1, -1, 1, 1]}, "zero or more"),
        ({"kinds": {"size": "poisson"}}, {}, "no column 'size'"),
        ({"priors": [1.0]}, {}, "2 classes"),
        ({"positive": 5}, {}, "“5” is no class"),
    ],
)
def test_a_refusal_names_the_fault_and_leaves_no_stale_model(options, arguments, message):
    sound = {"X": [[1], [2], [3], [5]], "y": [0, 0, 1, 1]}
    classifier = NaiveBayesClassifier().fit(**sound).set_params(**options)
    with pytest.raises(Refusal, match=message):
        classifier.fit(**sound | arguments)
    with pytest.raises(NotFittedError):
        classifier.predict(sound["X"])
