"""The textbook model, against scikit-learn, scipy and exact fractions."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import datasets, naive_bayes
from sklearn.feature_extraction.text import CountVectorizer

import nbcore
from nbcore import Recipe, Refusal
from nbcore.likelihoods.tokens import words
from tests.support import MIXED_KINDS, mixed_frame, said, sample


def posteriors(frame, new=None, **recipe):
    model = nbcore.train(frame, Recipe("y", **recipe))
    return nbcore.predict(model, frame if new is None else pd.DataFrame(new)).posteriors


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-9)


def frame_of(matrix, truth):
    return pd.DataFrame(matrix).add_prefix("x").assign(y=truth)


@pytest.mark.parametrize(
    "load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer]
)
def test_gaussian(load):
    matrix, truth = load(return_X_y=True)
    peer = naive_bayes.GaussianNB(var_smoothing=0).fit(matrix, truth)
    close(posteriors(frame_of(matrix, truth)), peer.predict_proba(matrix))


@pytest.mark.parametrize("smoothing", [1, 0.25])
@pytest.mark.parametrize(
    ("kind", "levels", "peer"),
    [("bernoulli", 2, naive_bayes.BernoulliNB), ("categorical", 5, naive_bayes.CategoricalNB)],
)
def test_discrete(kind, levels, peer, smoothing):
    random = np.random.default_rng(0)
    matrix, truth = random.integers(levels, size=(200, 4)), random.integers(3, size=200)
    kinds = {f"x{at}": kind for at in range(4)}
    actual = posteriors(frame_of(matrix, truth), kinds=kinds, smoothing=smoothing)
    close(actual, peer(alpha=smoothing).fit(matrix, truth).predict_proba(matrix))


def test_poisson_and_gaussian_in_one_model():
    random = np.random.default_rng(0)
    truth = random.integers(3, size=90)
    frame = pd.DataFrame(
        {"k": random.poisson(2 + 3 * truth), "x": random.normal(truth), "y": truth}
    )
    joints = [
        np.log(len(rows) / 90)
        + stats.poisson.logpmf(frame.k, rows.k.mean())
        + stats.norm.logpdf(frame.x, rows.x.mean(), rows.x.std(ddof=0))
        for _, rows in frame.groupby("y")
    ]
    close(posteriors(frame, kinds={"k": "poisson"}), special.softmax(joints, axis=0).T)
    predictions = nbcore.predict(nbcore.train(frame, Recipe("y", kinds={"k": "poisson"})), frame)
    close(nbcore.explain(predictions, 0).log_joints, np.array(joints)[:, 0])


def check_against_multinomial(texts, truth):
    counts = CountVectorizer(analyzer=words).fit_transform(texts)
    expected = naive_bayes.MultinomialNB().fit(counts, truth).predict_proba(counts)
    close(posteriors(pd.DataFrame({"text": texts, "y": truth})), expected)


def test_words():
    frame = pd.read_csv(sample("messages"))
    check_against_multinomial(frame.message, frame.label)


def test_words_of_real_messages(shared):
    lines = (shared / "real" / "SMSSpamCollection").read_text("utf-8").rstrip("\n").split("\n")
    truth, texts = zip(*(line.split("\t") for line in lines), strict=True)
    check_against_multinomial(texts, truth)


def test_chinese_beijing():
    texts = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    frame = pd.DataFrame({"t": texts, "y": ["China"] * 3 + ["other"]})
    new = {
        "t": [
            "Chinese Chinese Chinese Tokyo Japan",
            "japan, chinese TOKYO chinese zebra chinese",
            "zebra",
        ]
    }
    exact = float(Fraction(4782969, 6934265))
    close(posteriors(frame, new, kinds={"t": "text"})[:, 0], [exact, exact, 0.75])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ЖАРА, Kälte & E\u0301TÉ", ["жара", "kälte", "été"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("日本語 ok", ["日本語", "ok"]),
        ("今天天气很好", list("今天天气很好")),
    ],
)
def test_words_in_any_script(text, expected):
    assert words(text) == expected


def test_play_tennis():
    days = "shhwn shhsn ohhwy rmhwy rcnwy rcnsn ocnsy smhwn scnwy rmnwy smnsy omhsy ohnwy rmhsn"
    frame = pd.DataFrame(map(list, days.split()), columns=[*"abcd", "y"])
    new = {"a": ["s"], "b": ["c"], "c": ["h"], "d": ["s"]}
    close(posteriors(frame, new, smoothing=0), [[486 / 611, 125 / 611]])


SMALL = pd.DataFrame({"x": [1.0, 2, 4, 5, 7], "c": list("uuvvv"), "y": list("aabbb")})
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


def test_the_variance_floor_is_each_columns_own():
    frame = pd.DataFrame({"x": [3.0, 3, 1, 9], "huge": [1e12, -1e12, 3e12, 5], "y": list("aabb")})
    variance = nbcore.train(frame, "y").likelihoods["x"].variance[:, 0]
    np.testing.assert_allclose(variance, [1e-9 * frame.x.var(ddof=0), 16])


@pytest.mark.parametrize(("scale", "shift"), [(1e-100, 0), (1e100, 0), (1, 2.0**40)])
def test_units_change_nothing(scale, shift):
    np.testing.assert_allclose(
        posteriors(SMALL.assign(x=SMALL.x * scale + shift)), posteriors(SMALL), atol=1e-4
    )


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


def test_two_thousand_columns_do_not_underflow():
    random = np.random.default_rng(0)
    matrix, truth = random.normal(size=(20, 2000)) * 100, np.arange(20) % 2
    peer = naive_bayes.GaussianNB(var_smoothing=0).fit(matrix, truth)
    close(posteriors(frame_of(matrix, truth)), peer.predict_proba(matrix))


@pytest.mark.parametrize(
    ("priors", "expected"),
    [
        ("equal", [0.5, 0.5]),
        ({"b": 0.9, "A": 0.1}, [0.1, 0.9]),
        ({"a": 0.333, "b": 0.67}, [333 / 1003, 670 / 1003]),
    ],
)
def test_priors(priors, expected):
    close(posteriors(SMALL, {"x": [np.nan]}, priors=priors), [expected])


def test_the_threshold_decides_between_two_classes():
    new = pd.DataFrame({"x": [np.nan]})
    chosen = [
        nbcore.predict(nbcore.train(SMALL, Recipe("y", **choices)), new).predicted[0]
        for choices in ({}, {"threshold": 0.3}, {"positive": "b", "threshold": 0.7})
    ]
    assert chosen == ["b", "a", "a"]


def test_zeros_can_count_as_missing():
    with_zero = pd.concat([SMALL, pd.DataFrame({"x": [0], "y": ["a"]})])
    close(posteriors(with_zero, zeros_missing=["x"]), posteriors(with_zero.replace(0, np.nan)))


@pytest.mark.parametrize(
    ("frame", "recipe", "words"),
    [
        (SMALL.assign(y="a"), {}, "“y” has only one class"),
        (SMALL.assign(y=None), {}, "“y” has no values"),
        (SMALL.assign(y=list("abcde")), {}, "“y” looks like an identifier"),
        (
            pd.DataFrame({"x": range(40), "y": np.arange(40) / 3}),
            {},
            "“y” looks like a measurement",
        ),
        (pd.DataFrame({"x": 1.5, "y": [f"c{n // 2}" for n in range(1002)]}), {}, "limit is 500"),
        (SMALL.rename(columns={"y": "yy"}), {}, "no column “y”. Did you mean “yy”"),
        (SMALL.assign(x=1, c="u"), {}, "no column to learn from.*never varies"),
        (SMALL.assign(x=[1, -2, 3, 4, 5]), {"kinds": {"x": "poisson"}}, "row 2 holds -2.*negative"),
        (SMALL.assign(x=[1, 2, 3.5, 4, 5]), {"kinds": {"x": "poisson"}}, "row 3 holds 3.5"),
        (SMALL, {"kinds": {"c": "gaussian"}}, "“c” cannot be Gaussian.*“u” in row 1"),
        (SMALL, {"kinds": {"x": "bernoulli"}}, "“x” cannot be Bernoulli"),
        (SMALL, {"kinds": {"x": "normal"}}, "“normal” is not a kind"),
        (SMALL, {"priors": {"a": 0.5, "b": 0.2}}, "0.7"),
        (SMALL, {"priors": {"a": 1.5, "b": -0.5}}, "prior of “a” is 1.5"),
        (SMALL, {"priors": {"a": 1}}, "no prior for “b”"),
        (SMALL, {"priors": {"a": 0.5, "z": 0.5}}, "“z” is no class"),
        (SMALL, {"smoothing": -1}, "smoothing is -1"),
        (SMALL.assign(y=list("aabbc")), {"threshold": 0.2}, "need two classes"),
    ],
)
def test_refusals_name_the_cause(frame, recipe, words):
    with pytest.raises(Refusal, match=words):
        nbcore.train(frame, Recipe("y", **recipe))


def test_a_measurement_can_be_taken_as_classes_on_request():
    frame = pd.DataFrame({"x": np.arange(48) % 7, "y": np.arange(48) // 4 / 2})
    assert len(nbcore.train(frame, Recipe("y", kinds={"y": "categorical"})).classes) == 12


def test_class_labels_are_text(write):
    table = nbcore.read_table(write("x,y\n" + "1.5,01\n2.5,1\n3.5,10\n4.5,9\n5.5,1.0\n" * 2))
    assert nbcore.train(table, "y").classes == ("01", "1", "1.0", "9", "10")


def test_the_callers_frame_is_not_changed():
    frame = SMALL.assign(x=[1, np.inf, 0, 5, 7])
    before = frame.copy()
    nbcore.train(frame, Recipe("y", zeros_missing=["x"]))
    pd.testing.assert_frame_equal(frame, before)
