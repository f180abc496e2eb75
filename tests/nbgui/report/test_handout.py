import re
from dataclasses import replace

import pytest

from nbcore.bayes.examples import DISEASE, EXAMPLES
from nbcore.bayes.styles import Style
from nbcore.bayes.unknown import Unknown
from nbcore.bayes.working import Working
from nbcore.wording import problems
from nbgui.report.handout import handout
from nbgui.session.problem import Problem


def pages(posed):
    solution = Problem().with_posed(posed).solve()
    made = (handout(posed, solution, Style.DECIMALS, has_key=each) for each in (False, True))
    return solution, *(re.sub("<[^>]*>", " ", each.partition("<main>")[2]) for each in made)


@pytest.mark.parametrize("posed", EXAMPLES, ids=lambda posed: posed.title)
def test_only_the_key_has_the_answer(posed):
    solution, bare, keyed = pages(posed)
    working = Working(solution.table)
    assert posed.question in bare
    answers = (working.posterior(working.ranking[0]).text, "Normalizer")
    assert all(each in keyed and each not in bare for each in answers)
    assert all(each.title in keyed for each in problems.further_working(posed, solution, working))


def test_an_input_that_is_solved_for_is_not_given():
    _, bare, keyed = pages(replace(DISEASE, wanted="50%"))
    assert "What prevalence gives “sick” a posterior of 50%?" in bare and "1%" not in bare
    assert "would have to be 10%" in keyed and "0.9 × x + 0.1 × (1 − x)" in keyed
    assert "from 10% to 50%" in keyed and "8.33" not in keyed
    used = Problem(replace(DISEASE, wanted="50%").solved())
    assert (used.posed.prevalence, used.handed_out().posed.prevalence) == ("10%", "1/2")


def test_a_range_that_was_chosen_to_fit_is_not_given():
    posed = Unknown("mean", mean_prior="bell", average="120", measurements="4", sd="10")
    _, bare, keyed = pages(replace(posed, prior_mean="100", prior_sd="15"))
    assert "values" not in bare and "a mean of 100 and an sd of 15" in bare
    assert "(0.04 × 120 + 0.00444 × 100) / (0.04 + 0.00444) ≈ 118" in keyed
