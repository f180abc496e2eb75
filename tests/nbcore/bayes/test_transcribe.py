import math
import random

import pytest

from nbcore.bayes.examples import EXAMPLES
from nbcore.bayes.table import BayesTable
from nbcore.bayes.transcribe import transcribe


def test_an_exact_table_is_transcribed_exactly():
    table = EXAMPLES[6].solve().table
    sheet, notices = transcribe(table)
    assert (sheet.solve().table, notices) == (table, ())


def test_plain_probabilities_come_back_from_logs_as_they_were():
    logs = [("sunny", [math.log(2 / 9), math.log(0.6)])]
    sheet, notices = transcribe(BayesTable.from_logs(["yes", "no"], [9 / 14, 5 / 14], logs))
    assert (sheet.priors, notices) == (("9/14", "5/14"), ())
    assert sheet.observations[0].columns == (("2/9", "0.6"),)


def test_a_density_stays_one_with_its_own_heights():
    logs = [("low", [math.log(0.2), math.log(0.1)]), ("high", [math.log(4), 0])]
    sheet, notices = transcribe(BayesTable.from_logs("ab", [0.5, 0.5], logs, densities=[0]))
    assert [each.columns for each in sheet.observations] == [(("0.2", "0.1"),), (("4", "1"),)]
    assert all(each.is_density for each in sheet.solve().table.observations) and not notices


@pytest.mark.parametrize("seed", range(10))
def test_dividing_by_the_largest_keeps_the_posterior(seed):
    rng = random.Random(seed)
    levels = [5, 300, -2000, -30_000, *(rng.uniform(-50, 5) for _ in range(30))]
    logs = [(f"c{at}", [level + rng.random() for _ in "abc"]) for at, level in enumerate(levels)]
    table = BayesTable.from_logs(list("abc"), [0.2, 0.3, 0.5], logs)
    sheet, notices = transcribe(table)
    assert sheet.solve().table.posteriors == pytest.approx(table.posteriors, abs=1e-7)
    assert "divided by the largest" in notices[0].message


def test_ratios_that_cannot_be_typed_are_raised_with_a_notice():
    sheet, notices = transcribe(BayesTable.from_logs(["a", "b"], [0.5] * 2, [("x", [-1, -1e9])]))
    assert sheet.observations[0].columns[0][1] == "1e-9999"
    assert "were raised" in notices[0].message
