import random
from dataclasses import replace
from fractions import Fraction as F

import pytest

from nbcore.bayes.diagnosis import Diagnosis, Trial, predictive_values, running_odds
from nbcore.messages import Refusal


def test_a_negative_result():
    table = Diagnosis("sick", "1%", "90%", "90%", positive=False).solve()
    assert table.posteriors[0] == F(1, 892)


def test_a_result_that_nobody_gets_is_refused():
    with pytest.raises(Refusal, match="nobody ever tests positive"):
        Diagnosis("sick", "0", "90%", "100%").solve()


def test_a_long_chain_of_tests_never_rounds_to_certainty():
    diagnosis = Diagnosis("sick", "1%", "90%", "90%")
    for _ in range(30):
        diagnosis = diagnosis.chained(diagnosis.solve())
    assert float(diagnosis.solve().posteriors[1]) == pytest.approx(99 / 9**31, rel=1e-6, abs=0)


def test_several_tests_in_odds():
    further = (Trial("90%", "90%"), Trial("80%", "1 - 0.05", positive=False))
    table = Diagnosis("sick", "1%", "90%", "90%", further=further).solve()
    assert [one / other for one, other in running_odds(table)] == [
        F(1, 99),
        F(9, 99),
        F(81, 99),
        F(81, 99) * F(20, 95),
    ]
    assert table.posteriors == running_odds(table)[-1]


@pytest.mark.parametrize("seed", range(30))
def test_solving_gives_back_the_input_that_made_the_posterior(seed):
    draw = random.Random(seed)
    first, *further = (
        Trial(f"{draw.randrange(1, 99)}%", f"{draw.randrange(1, 99)}%", draw.random() < 0.5)
        for _ in range(1 + seed % 3)
    )
    posed = Diagnosis("x", "7%", "", "").with_trials(first, *further)
    at = draw.randrange(len(posed.inputs))
    asked = replace(posed.with_input(at, "0.5"), sought=at, wanted=str(posed.solve().posteriors[0]))
    assert asked.needed() == posed.shares()[at]


@pytest.mark.parametrize(
    ("specificity", "sought", "wanted", "says"),
    [
        ("90%", 1, "50%", "no sensitivity gives"),
        ("1", 0, "50%", "no prevalence"),
        ("1", 0, "1", "every"),
    ],
)
def test_a_posterior_that_no_one_value_gives(specificity, sought, wanted, says):
    with pytest.raises(Refusal, match=says):
        Diagnosis("sick", "1%", "90%", specificity, sought=sought, wanted=wanted).needed()


def test_a_result_that_never_comes_has_no_predictive_value():
    assert predictive_values(F(0), F(1), F(1)) == (None, 1)
