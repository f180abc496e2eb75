from random import Random

import pytest

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.outcomes import Outcomes
from nbcore.bayes.solution import Solution
from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable
from nbcore.bayes.unknown import Unknown
from nbcore.bayes.working import Stage, Working
from nbcore.bayes.worksheet import Worksheet
from nbcore.wording import documents, problems
from nbcore.wording.gloss import worked_gloss
from tests.nbcore.bayes.support import lines
from tests.pocket import follows, rounded_sums


def chance(dice):
    small, large = f"1/{dice.randint(3, 9000)}", f"{dice.randint(1, 999) / 1000}"
    return dice.choice([small, large, large, f"{dice.randint(1, 6)}/7"])


def posed_by(dice):
    weights = [dice.randint(1, 40) for _ in range(dice.randint(2, 5))]
    rows = tuple("abcde"[: len(weights)]), tuple(f"{x}/{sum(weights)}" for x in weights)

    def column(low, high):
        return tuple(f"{dice.uniform(low, high):.2f}" for _ in weights)

    def event(name):
        return TypedObservation.of(name, *(chance(dice) for _ in weights))

    sorts = [
        event("x"),
        event("y"),
        TypedObservation("size", (column(3, 9), column(0.5, 3)), "measurement", "5.5"),
        TypedObservation("calls", (column(1, 9),), "count", "3"),
        TypedObservation("hits", (column(0.1, 0.9),), "successes", "3 of 8"),
    ]
    heads = sorts[0].columns[0]
    coin = sorts[0], TypedObservation.of("y", *(f"1 - {each}" for each in heads))
    return dice.choice(
        [
            Worksheet(*rows, tuple(dice.sample(sorts, dice.randint(1, 4)))),
            Worksheet(*rows, tuple(sorts[:2])),
            Diagnosis("sick", chance(dice), chance(dice), chance(dice)),
            Outcomes(*rows, coin, "x, y, x"),
            Unknown(
                sort="mean", mean_prior="bell", average="5.37", measurements="7", sd=chance(dice)
            ),
        ]
    )


def check(text):
    sums = [each for line in text.splitlines() for each in rounded_sums(line)]
    assert [each for each in sums if not follows(*each)] == []
    return len(sums)


@pytest.mark.parametrize("style", [Style.DECIMALS, Style.PERCENTAGES])
def test_every_rounded_sum_checks_on_a_pocket_calculator(style):
    dice, checked = Random(style.value), 0
    for _ in range(40):
        posed = posed_by(dice)
        solution = Solution(posed.solve()) if isinstance(posed, Diagnosis) else posed.solve()
        working = Working(solution.table, style)
        checked += check(documents.as_text(working, problems.extras(posed, solution, working)))
        for (row, stage), note in worked_gloss(working).notes.items():
            if stage is Stage.POSTERIOR and solution.table.posteriors[row] < 0.99999:
                assert follows(note, working.posterior(row).text)
    assert checked > 300


def test_so_does_a_table_in_logs():
    dice = Random(1)
    for _ in range(20):
        seen = [(name, [dice.uniform(-402, -400) for _ in "abc"]) for name in "xyz"]
        working = Working(BayesTable.from_logs("abc", ["1/3", "1/6", "1/2"], seen))
        assert working.in_logs and check(documents.as_text(working)) == 10


def test_two_positive_tests():
    seen = [("positive", ["92%", "4%"])] * 2
    working = Working(BayesTable(["ill", "well"], ["1/250", "249/250"], seen))
    assert lines(working, Stage.POSTERIOR)[0].endswith("= 0.003386 / 0.00498 ≈ 0.6799")
    assert "0.003386" in documents.as_latex(working)
    assert not follows("0.00339 / 0.00498", "0.6799")
