import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Recipe
from nbcore.insight.explanation import explain_prediction, explain_tested
from tests.nbcore.insight.support import explained
from tests.support import MIXED_KINDS, TENNIS, mixed_frame

DAY = {"Outlook": "sunny", "Temperature": "cool", "Humidity": "high", "Wind": "strong"}
CHINA = [
    "Chinese Beijing Chinese",
    "Chinese Chinese Shanghai",
    "Chinese Macao",
    "Tokyo Japan Chinese",
]


def test_tennis_is_exact_also_from_a_file(write, tmp_path):
    model = nbcore.train(write(TENNIS), Recipe("Play", smoothing=0))
    nbcore.save_model(model, tmp_path / "model.json")
    for each in (model, nbcore.load_model(tmp_path / "model.json")):
        working = explained(each, **DAY).working
        assert working.table.joints == (Fraction(18, 875), Fraction(1, 189))
        assert working.prior_texts == ("5/14", "9/14")
        assert [yes for _, yes in working.factor_texts] == ["2/9", "3/9", "3/9", "3/9"]
    assert explained(model, **DAY).for_calculator.posteriors[0] == Fraction(486, 611)


def test_words_are_exact_until_a_text_is_too_long():
    frame = pd.DataFrame({"text": CHINA, "y": ["China"] * 3 + ["other"]})
    model = nbcore.train(frame, Recipe("y", kinds={"text": "text"}))
    working = explained(model, text="Chinese Chinese Chinese Tokyo Japan zebra").working
    assert working.table.joints == (Fraction(81, 268912), Fraction(8, 59049))
    assert working.factor_texts == (("(6/14)³ × 1/14 × 1/14", "(2/9)³ × 2/9 × 2/9"),)
    assert not explained(model, text="Tokyo Macao " * 2000).working.table.is_exact


@pytest.mark.parametrize("seed", range(8))
def test_fractions_equal_a_count_by_hand_and_the_models_floats(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.choice([*"uvw", ""], (30, 3)), columns=[*"abc"])
    frame = frame.assign(n=random.integers(1, 4, 30), y=[*"pqr"] * 10)
    alpha = [Fraction(1), Fraction(0), Fraction(1, 10), Fraction(5, 2)][seed % 4]
    typed = {"p": Fraction(1, 6), "q": Fraction(1, 3), "r": Fraction(1, 2)}
    priors = ["counted", "equal", typed][seed % 3]
    kinds = dict.fromkeys("abc", "categorical")
    recipe = Recipe("y", kinds=kinds, weights="n", smoothing=float(alpha), priors=priors)
    predictions = nbcore.predict(nbcore.train(frame, recipe), frame)
    cases = frame.loc[frame.index.repeat(frame.n)].to_dict("records")

    def joint(owner, row):
        own = [each for each in cases if each["y"] == owner]
        product = [Fraction(len(own), len(cases)), Fraction(1, 3), typed[owner]][seed % 3]
        for name in filter(row.get, "abc"):
            cells = [each[name] for each in own if each[name]]
            levels = len({each[name] for each in cases} - {""})
            product *= (cells.count(row[name]) + alpha) / (len(cells) + alpha * levels)
        return product

    for at, row in enumerate(frame.head(6).to_dict("records")):
        working = explain_prediction(predictions, at).working
        assert working.table.joints == tuple(joint(owner, row) for owner in "pqr")
        posteriors = [float(each) for each in working.table.posteriors]
        assert posteriors == pytest.approx(predictions.posteriors[at], abs=1e-12)
        for texts, seen in zip(working.factor_texts, working.table.observations, strict=True):
            assert tuple(Fraction(each or 1) for each in texts) == seen.likelihoods


def test_a_tested_row_has_the_fractions_of_the_model_that_judged_it(write):
    result = nbcore.evaluate(write(TENNIS), "Play", nbcore.LeaveOneOut())
    working = explain_tested(result, 0).working
    assert working.prior_texts == ("4/13", "9/13")
    assert float(working.table.posteriors[0]) == pytest.approx(result.posteriors[0, 0])


def test_there_are_no_fractions_where_they_would_be_untrue(write):
    frame = pd.read_csv(write(TENNIS))
    for data, recipe in (
        (frame, Recipe("Play", tuned=True)),
        (frame.assign(w=math.pi), Recipe("Play", weights="w")),
        (frame.assign(x=np.arange(14) ** 0.5), Recipe("Play")),
    ):
        assert not explained(nbcore.train(data, recipe), **DAY).working.table.is_exact
    apart = pd.DataFrame({"a": [*"uv"] * 2, "b": [*"uv"] * 2, "y": [*"pq"] * 2})
    working = explained(nbcore.train(apart, Recipe("y", smoothing=0)), a="u", b="v").working
    assert working.ruled_out and not working.table.is_exact


def test_only_a_measurement_that_speaks_is_a_density():
    model = nbcore.train(mixed_frame(0), Recipe("y", kinds=MIXED_KINDS))
    table = explained(model, bell="9", count="1", flag="y", text="ant").table
    (density,) = (each for each in table.observations if each.is_density)
    assert density.name == "bell = 9" and max(density.likelihoods) < 1
