import math
import random
from fractions import Fraction as F

import pytest

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import EXAMPLES
from nbcore.bayes.table import BayesTable
from nbcore.bayes.transcribe import transcribe
from nbcore.bayes.worksheet import MOST_HYPOTHESES, Worksheet
from nbcore.messages import Refusal

LOVE_DEAL, DOORS = EXAMPLES[0].worksheet, EXAMPLES[3].worksheet


def test_a_negative_result():
    table = Diagnosis("sick", "1%", "90%", "90%", positive=False).solve()
    assert table.posteriors[0] == F(1, 892)


def test_a_result_that_nobody_gets_is_refused():
    with pytest.raises(Refusal, match="nobody ever tests positive"):
        Diagnosis("sick", "0", "90%", "100%").solve()


def test_a_long_chain_of_tests_never_rounds_to_certainty():
    diagnosis = Diagnosis("sick", "1%", "90%", "90%")
    for _ in range(30):
        diagnosis = diagnosis.chained()
    assert float(diagnosis.solve().posteriors[1]) == pytest.approx(99 / 9**31, rel=1e-6, abs=0)


def test_new_rows_and_columns_leave_the_result_standing():
    grown = LOVE_DEAL.with_new_hypothesis().with_new_observation()
    assert grown.solve().table.posteriors == (F(4, 9), F(5, 9), 0)
    assert grown.without_hypothesis(2).without_observation(2) == LOVE_DEAL


def test_moving_one_prior_keeps_the_others_in_proportion():
    assert DOORS.with_balanced_prior(0, F(1, 2)).priors == ("0.5", "0.25", "0.25")
    certain = DOORS.with_balanced_prior(0, F(1))
    assert certain.with_balanced_prior(0, F(4, 5)).priors == ("0.8", "0.1", "0.1")


def test_rounded_priors_get_a_notice():
    solution = Worksheet(("a", "b", "c"), ("0.33",) * 3, (), ()).solve()
    assert "add up to 0.99" in solution.notices[0].message


def test_fractions_of_thousands_of_digits_are_worked_in_logs():
    sheet = Worksheet(("a", "b"), ("0.5",) * 2, ("x",) * 3, (("1e-9000", "2e-9000"),) * 3)
    table = sheet.solve().table
    assert not table.is_exact
    assert table.posteriors == pytest.approx((1 / 9, 8 / 9))
    assert sheet.chained().solve().table.priors == pytest.approx((1 / 9, 8 / 9))
    with pytest.raises(Refusal, match="rules out"):
        sheet.with_likelihood(0, 0, "0").with_likelihood(1, 0, "0").solve()


def test_an_exact_table_is_transcribed_exactly():
    table = EXAMPLES[2].worksheet.solve().table
    sheet, notices = transcribe(table)
    assert (sheet.solve().table, notices) == (table, ())


def test_plain_probabilities_come_back_from_logs_as_they_were():
    logs = [("sunny", [math.log(2 / 9), math.log(0.6)])]
    sheet, notices = transcribe(BayesTable.from_logs(["yes", "no"], [9 / 14, 5 / 14], logs))
    assert (sheet.priors, sheet.likelihoods, notices) == (("9/14", "5/14"), (("2/9", "0.6"),), ())


@pytest.mark.parametrize("seed", range(10))
def test_dividing_by_the_largest_keeps_the_posterior(seed):
    rng = random.Random(seed)
    levels = [5, -2000, *(rng.uniform(-50, 5) for _ in range(30))]
    logs = [(f"c{at}", [level + rng.random() for _ in "abc"]) for at, level in enumerate(levels)]
    table = BayesTable.from_logs(list("abc"), [0.2, 0.3, 0.5], logs)
    sheet, notices = transcribe(table)
    assert sheet.solve().table.posteriors == pytest.approx(table.posteriors, abs=1e-7)
    assert "divided by the largest" in notices[0].message


def test_ratios_that_cannot_be_typed_are_raised_with_a_notice():
    sheet, notices = transcribe(BayesTable.from_logs(["a", "b"], [0.5] * 2, [("x", [-1, -1e9])]))
    assert sheet.likelihoods[0][1] == "1e-9999"
    assert "were raised" in notices[0].message


def test_the_limit_is_stated():
    count = MOST_HYPOTHESES + 1
    with pytest.raises(Refusal, match="up to 100 hypotheses"):
        Worksheet(tuple(map(str, range(count))), (f"1/{count}",) * count, (), ()).solve()
