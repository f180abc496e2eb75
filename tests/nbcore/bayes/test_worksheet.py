from fractions import Fraction as F

import pytest

from nbcore.bayes.examples import EXAMPLES
from nbcore.bayes.worksheet import MOST_HYPOTHESES, Worksheet
from nbcore.messages import Refusal

LOVE_DEAL, DOORS = EXAMPLES[0].worksheet, EXAMPLES[3].worksheet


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


def test_the_limit_is_stated():
    count = MOST_HYPOTHESES + 1
    with pytest.raises(Refusal, match="up to 100 hypotheses"):
        Worksheet(tuple(map(str, range(count))), (f"1/{count}",) * count, (), ()).solve()
