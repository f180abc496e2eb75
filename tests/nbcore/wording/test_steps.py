import math

from nbcore.bayes.examples import LOVE_DEAL
from nbcore.bayes.styles import Style
from nbcore.bayes.working import Stage, Working
from nbcore.wording import documents
from nbcore.wording.diagnosis import verdict
from nbcore.wording.steps import conclusion, steps
from tests.nbcore.bayes.support import TEST, in_logs, lines


def test_the_steps_of_the_test():
    working = Working(TEST)
    assert [lines(working, part)[0] for part in Stage] == [
        "P(sick) = 0.01",
        "P(positive | sick) = 0.9",
        "P(sick, positive) = 0.01 × 0.9 = 0.009",
        "P(positive) = 0.009 + 0.099 = 0.108",
        "P(sick | positive) = 0.009 / 0.108 ≈ 0.0833",
    ]
    assert verdict(working).endswith("“sick” rises from 0.01 to 0.0833.")


def test_love_deal_in_fractions():
    working = Working(LOVE_DEAL.solve().table, Style.FRACTIONS)
    assert lines(working, Stage.LIKELIHOOD)[0] == "P(love, deal | Chris) = 1/10 × 4/5 = 2/25"
    assert lines(working, Stage.POSTERIOR)[1] == "P(Sara | love, deal) = 1/20 ÷ 9/100 = 5/9"


def test_long_formulas_are_shortened_and_silent_columns_named():
    working = in_logs(("age", [0, 0]), *((f"c{at}", [-0.1, -0.2]) for at in range(199)))
    assert lines(working, Stage.LIKELIHOOD)[0].startswith("P(E | a) = 1 × 0.9048 × 0.9048 × … ×")
    assert "“age” says nothing" in steps(working)[Stage.LIKELIHOOD].sentence
    assert max(map(len, documents.as_text(working).splitlines())) < 250


def test_ties_and_dead_ends_are_told():
    assert conclusion(in_logs()) == "“a” and “b” tie as the most probable, at 0.5 each."
    dead_end = in_logs(("x", [-math.inf, -math.inf]))
    assert "Every class rules out" in steps(dead_end)[Stage.POSTERIOR].sentence
    assert lines(dead_end, Stage.POSTERIOR)[0] == "P(a | x) = 0.5"
