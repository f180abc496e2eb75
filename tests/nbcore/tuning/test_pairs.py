import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import KFold, SeparateTest
from nbcore.evaluation.evaluate import other_mode
from nbcore.insight.explanation import explain_prediction
from nbcore.insight.importance import importances
from nbcore.insight.rates import model_rates
from nbcore.likelihoods.rows import TrainingRows
from nbcore.tuning.loss import Loss
from nbcore.wording.explanation import formula
from nbcore.wording.rates import RateWording
from tests.nbcore.tuning.support import TUNED, bells, joint_names, switches


@pytest.fixture(scope="module")
def result():
    return nbcore.evaluate(switches(400), TUNED, SeparateTest(switches(1000, 1)))


def test_two_columns_that_say_nothing_apart_are_read_together(result):
    assert joint_names(result.model) == ["side with level"]
    assert result.accuracy > 0.9 and other_mode(result).accuracy < 0.55
    assert next(iter(importances(result))) == "side with level"


def test_a_pair_is_silent_unless_it_has_both_cells(result):
    new = pd.DataFrame({"side": ["left", None, "left", "top"], "level": [1, 1, None, 1]})
    found = nbcore.predict(result.model, new)
    cells = [explain_prediction(found, row).evidence[-1] for row in range(4)]
    assert [bool(each.logs.any()) for each in cells] == [True, False, False, False]
    assert [bool(each.silence) for each in cells] == [False, True, True, True]
    assert cells[0].heading.startswith("side = left with level = 1, not naive")
    assert "where side is “left” and level is above 0." in formula(cells[0]).general
    assert found.posteriors[0, 1] > 0.85
    alone = nbcore.predict(result.model, new[["side"]])
    assert "lacks its columns" in explain_prediction(alone, 0).evidence[-1].silence
    np.testing.assert_array_equal(alone.posteriors[0], found.posteriors[2])


def test_the_rates_of_a_pair_are_those_of_its_cells(result):
    rates, frame = model_rates(result, "side with level"), switches(400)
    crossed = frame.groupby(["side", pd.qcut(frame.level, 4)]).y.agg(["sum", "size"])
    assert [(x.counts[1], x.rows) for x in rates.bands] == list(crossed.itertuples(False, None))
    assert RateWording(rates, "y", ("0", "1"), 1).finding.startswith("Where side is “")


def test_a_second_pair_is_found_in_what_the_first_leaves():
    random = np.random.default_rng(0)
    signs = random.choice([-1, 1], (1500, 5))
    odds = 2.5 * signs[:, 0] * signs[:, 1] + 1.5 * signs[:, 2] * signs[:, 3]
    frame = pd.DataFrame(np.where(signs > 0, "on", "off"), columns=list("abcde"))
    model = nbcore.train(frame.assign(y=odds + random.logistic(size=1500) > 0), TUNED)
    assert joint_names(model) == ["a with b", "c with d"]
    said = nbcore.predict(model, frame).posteriors[:, 1]
    assert np.abs(said - 1 / (1 + np.exp(-odds))).mean() < 0.03


@pytest.mark.parametrize("seed", range(3))
def test_columns_that_are_independent_get_no_term_together(seed):
    assert not joint_names(nbcore.train(bells(300, seed, width=12).assign(x0=0.0), TUNED))


def test_a_pair_never_takes_the_name_of_a_column_and_has_no_unit():
    frame = switches(300).assign(**{"side with level": "same"})
    frame.loc[::2, "side with level"] = "other"
    first, second = (
        nbcore.evaluate(frame.assign(level=frame.level * unit), TUNED, KFold(2))
        for unit in (1, 2.2)
    )
    assert joint_names(first.model) == ["side with level (term)"]
    np.testing.assert_allclose(first.posteriors, second.posteriors, atol=1e-4)


def test_a_pair_takes_every_label_that_is_common():
    random = np.random.default_rng(0)
    shop, plan = random.integers(14, size=1500), random.integers(2, size=1500)
    frame = pd.DataFrame({"shop": [f"s{x}" for x in shop], "plan": np.where(plan, "a", "b")})
    y = (shop + plan) % 2
    assert nbcore.predict(nbcore.train(frame.assign(y=y), TUNED), frame).chosen.tolist() == [*y]


def test_rows_of_one_group_or_of_great_weight_count_as_fewer():
    """Ten copies of each row gain ten times as much, by luck too."""
    random = np.random.default_rng(0)
    truth, scores = random.integers(2, size=50), random.normal(size=(2, 50)).astype("f4")
    once, copies = np.arange(50), np.repeat(np.arange(50), 10)
    cases = (
        (TrainingRows(once, truth, 2), 1),
        (TrainingRows(once, truth, 2, weights=np.full(50, 10.0)), 10),
        (TrainingRows(copies, truth[copies], 2, groups=copies), 10),
    )
    for rows, times in cases:
        own = scores[:, rows.positions]
        assert Loss(rows).luck(0 * own, own) == pytest.approx(times, rel=1e-4)
