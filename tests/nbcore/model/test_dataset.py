import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Recipe, Refusal
from tests.nbcore.model.support import SMALL, close, posteriors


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


def test_the_callers_frame_is_not_changed():
    frame = SMALL.assign(x=[1, np.inf, 0, 5, 7])
    before = frame.copy()
    nbcore.train(frame, Recipe("y", zeros_missing=["x"]))
    pd.testing.assert_frame_equal(frame, before)
