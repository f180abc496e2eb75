import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import KFold, Recipe
from nbcore.model.cases import fields
from tests.nbcore.model.support import close, posteriors
from tests.support import said

RANDOM = np.random.default_rng(0)
TRUTH = np.arange(90) % 2
PLAIN = pd.DataFrame(
    {
        "colour": np.array(["red", "dark_green", "blue"])[(TRUTH + RANDOM.integers(2, size=90))],
        "size": RANDOM.choice(["S", "M", "L", "XL"], 90),
        "y": TRUTH,
    }
)
DUMMIES = pd.get_dummies(PLAIN, dtype=int)


@pytest.mark.parametrize(
    "spread",
    [
        DUMMIES,
        DUMMIES[DUMMIES.columns[[4, 1, 0, 5, 2, 6, 3, 7]]],
        pd.get_dummies(PLAIN),
        pd.get_dummies(PLAIN, drop_first=True, dtype=float),
        pd.get_dummies(PLAIN, prefix_sep="=", dtype=int)
        .add_prefix("cat__")
        .rename(columns={"cat__y": "y"}),
        pd.get_dummies(PLAIN, prefix_sep="", drop_first=True, dtype=int),
        pd.get_dummies(PLAIN, prefix="", prefix_sep="", dtype=int),
    ],
)
def test_the_posteriors_are_those_of_the_category(spread, tmp_path):
    nbcore.save_model(nbcore.train(spread, "y"), tmp_path / "model.json")
    model = nbcore.load_model(tmp_path / "model.json")
    assert len(model.terms) == 2
    close(nbcore.predict(model, spread).posteriors, posteriors(PLAIN))


def test_it_is_said_tested_and_asked_for_as_one():
    result, plain = (nbcore.evaluate(each, "y", KFold(5)) for each in (DUMMIES, PLAIN))
    close(result.posteriors, plain.posteriors)
    assert "one category: “colour” (3 columns) and “size” (4 columns)" in said(result)
    assert fields(result.model)[0].choices == ["blue", "dark_green", "red"]
    close(nbcore.predict(result.model, PLAIN).posteriors, posteriors(PLAIN))


def test_new_rows_with_no_level_several_or_a_column_short():
    model = nbcore.train(DUMMIES.filter(regex="colour|y"), "y")
    new = pd.DataFrame({"colour_red": [1, 0, 1], "colour_blue": [0, 0, 1]})
    found = nbcore.predict(model, new)
    red = posteriors(PLAIN[["colour", "y"]], {"colour": ["red"]})[0]
    close(found.posteriors, [red, model.priors, model.priors])
    assert "lacks “colour_dark_green”" in said(found)


@pytest.mark.parametrize(
    "flags",
    [
        pd.DataFrame(RANDOM.random((90, 4)) < 0.3).add_prefix("has_"),
        pd.DataFrame({"has_rash": np.arange(90) < 3, "has_fever": np.arange(90) > 86}),
        pd.DataFrame(RANDOM.random((90, 400)) < 0.15).add_prefix("word"),
    ],
)
def test_flags_that_are_free_stay_apart(flags):
    assert len(nbcore.train(flags.assign(y=TRUTH), "y").terms) == len(flags.columns)


@pytest.mark.parametrize(
    ("choice", "colours"),
    [
        ({"as_is": ["colour_red"]}, ["colour_blue", "colour_dark_green", "colour_red"]),
        (
            {"kinds": {"colour_red": "bernoulli"}},
            ["colour_blue", "colour_dark_green", "colour_red"],
        ),
        ({"kinds": {"colour_red": "ignore"}}, ["colour"]),
        ({"kinds": {"colour_red": "ignore", "colour_blue": "ignore"}}, ["colour_dark_green"]),
    ],
)
def test_the_users_choices_stand(choice, colours):
    model = nbcore.train(DUMMIES, Recipe("y", **choice))
    assert list(model.columns) == [*colours, "size"]
    assert ("colour_red" in model.inputs) == (len(colours) == 3)
