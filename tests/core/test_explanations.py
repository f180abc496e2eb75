"""An explanation adds up to the very posterior that was predicted."""

import numpy as np
import pandas as pd
import pytest
from scipy import special

import nbcore
from nbcore import Holdout, KFold, LeaveOneOut, Recipe
from nbcore.insight import columns
from nbcore.insight.explanation import explain_prediction, explain_tested
from nbcore.insight.regions import regions
from nbcore.model.cases import typed_case
from tests.support import MIXED_KINDS, mixed_frame, sample


@pytest.mark.parametrize("testing", [Holdout(0.4), KFold(3), LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_the_terms_add_up_for_every_kind(seed, testing):
    result = nbcore.evaluate(mixed_frame(seed, 24), Recipe("y", kinds=MIXED_KINDS), testing)
    for entry in range(result.rows_tested):
        _, explanation = explain_tested(result, entry)
        with np.errstate(divide="ignore"):
            joints = np.log(explanation.model.priors) + sum(
                t.log_likelihoods for t in explanation.terms
            )
        np.testing.assert_allclose(special.softmax(joints), result.posteriors[entry], atol=1e-7)
        np.testing.assert_allclose(
            explanation.table.posteriors, result.posteriors[entry], atol=1e-7
        )
        assert explanation.winner == result.chosen[entry]
        odds = joints[explanation.winner] - joints[explanation.runner_up]
        assert explanation.waterfall(most=4)[-1].end == pytest.approx(odds, rel=1e-9, abs=1e-7)


def explained(model, **case):
    return explain_prediction(nbcore.predict(model, typed_case(model, case)), 0)


def test_the_working_of_each_kind():
    frame = pd.DataFrame(
        {"x": [0.1, 0.3, 1, 3], "k": [1, 3, 4, 6], "c": list("uuuv"), "y": list("aabb")}
    )
    model = nbcore.train(frame, Recipe("y", kinds={"k": "poisson"}))
    bell, count, label = explained(model, x="0,2", k="2", c="U").terms
    assert bell.working[0] == "exp(−(0.2 − 0.2)² / (2 × 0.01)) / √(2π × 0.01) = 3.989"
    assert "density" in bell.remark
    assert count.working[0] == "2^2 × exp(−2) / 2! = 0.2707"
    assert label.working == ["(2 + 1) / (2 + 1 × 2) = 0.75", "(1 + 1) / (2 + 1 × 2) = 0.5"]
    assert "density" not in explained(model, x="2").terms[0].remark
    silences = [term.silence for term in explained(model, c="new").terms]
    assert silences == ["it is missing", "it is missing", "training never saw this value"]
    reasons = explained(model, x="0.2", k="9").reasons
    assert "for: k = 9" in reasons
    assert "against: x = 0.2" in reasons
    assert "“c” says nothing" in reasons
    with pytest.raises(nbcore.Refusal, match="“x” takes a number"):
        explained(model, x="tall")


def test_word_order_changes_nothing():
    model = nbcore.train(sample("messages"), "label")
    first, second = (
        explained(model, message=m) for m in ("Win lunch, zebra prize", "prize zebra lunch win")
    )
    assert first.table.posteriors == second.table.posteriors
    shifts = {word.word: np.sign(first.shift(word)) for word in first.terms[0].words}
    assert model.classes[first.winner] == "spam"
    assert shifts == {"win": 1, "lunch": -1, "zebra": 0, "prize": 1}


def test_each_class_has_its_telling_words():
    result = nbcore.evaluate(sample("messages"), "label")
    personal, spam = (dict(pairs) for pairs in columns.column_profile(result, "message").by_class)
    assert "claim" in spam
    assert not spam.keys() & personal.keys()
    assert min(spam.values()) > 1


def test_histograms_and_curves_each_have_area_one():
    result = nbcore.evaluate(sample("penguins"), "species")
    curves = columns.column_profile(result, "bill_length_mm")
    np.testing.assert_allclose(curves.observed @ np.diff(curves.edges), 1)
    np.testing.assert_allclose(np.trapezoid(curves.fitted, curves.x), 1, atol=2e-3)
    bars = columns.column_profile(result, "island")
    assert bars.labels == ["Biscoe", "Dream", "Torgersen"]
    np.testing.assert_allclose(bars.fitted[2], np.array([125, 1, 1]) / 127)


def test_regions_are_those_of_a_two_column_model():
    frame = pd.read_csv(sample("iris"))
    pair = list(frame.columns[:2])
    found = regions(nbcore.evaluate(frame, "species"), *pair)
    small = nbcore.evaluate(frame[[*pair, "species"]], "species")
    line = pd.DataFrame({pair[0]: found.x, pair[1]: found.y[80]})
    assert found.winner[80].tolist() == nbcore.predict(small.model, line).chosen.tolist()
    assert found.accuracy == small.accuracy
