import math

from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Stage, Working
from nbcore.wording import documents
from nbcore.wording.steps import steps
from tests.nbcore.bayes.support import in_logs, lines


def test_fractions_too_long_to_read_become_decimals_and_say_so():
    table = BayesTable(["a", "b"], [0.5, 0.5], [("x", ["1/7", "1/11"])] * 30)
    working = Working(table, Style.FRACTIONS)
    assert "/" not in working.joint(0).text
    assert "too long" in working.remarks()[0]


def test_products_are_shown_while_they_fit_and_logs_after():
    assert lines(in_logs(("x", [-600, -601])), Stage.JOINT)[0].startswith("P(a, x) = 0.5 × 2.650")
    working = in_logs(("x", [-800, -801]))
    assert lines(working, Stage.JOINT)[0] == "ln P(a, x) = ln 0.5 + (−800.000) ≈ −800.6931"
    assert lines(working, Stage.POSTERIOR)[0].endswith("exp(−800.6931 − (−800.380)) ≈ 0.7311")
    assert "underflow" in working.remarks()[0]


def test_a_density_is_never_a_percentage():
    working = in_logs(("x", [math.log(2.5), math.log(0.5)]), style=Style.PERCENTAGES)
    assert [working.cell(1, column).text for column in working.columns] == [
        *("50%", "0.5", "0.25", "16.67%")
    ]
    assert "density" in working.remarks()[0]


def test_a_float_posterior_is_one_only_when_its_rivals_are_ruled_out():
    assert in_logs(("x", [0, -100])).posterior(0).text == ">0.99999999"
    assert in_logs(("x", [0, -math.inf])).posterior(0).text == "1"


def test_only_a_tuned_factor_is_shown_as_weighted_whatever_its_name():
    seen = [("size = big, weight 0.10", [0.1, -0.2]), ("age = 3", [-1, -2])]
    table = BayesTable.from_logs(["a", "b"], [0.5, 0.5], seen)
    plain, tuned = Working(table), Working(table, weights=(None, 0.25))
    assert [each.note for each in plain.columns[1:3]] == ["", ""]
    assert [each.note for each in tuned.columns[1:3]] == ["", "weight 0.25"]
    assert tuned.columns[2].title == "age = 3"
    assert "age = 3, weight 0.25" in documents.as_text(tuned)
    assert "Tuned mode's correction" in " ".join(tuned.remarks())
    assert "Tuned mode's correction" not in " ".join(plain.remarks())


def test_a_density_below_one_is_still_a_height():
    seen = [("weight", [math.log(0.02), math.log(0.05)])]
    table = BayesTable.from_logs(["a", "b"], [0.5, 0.5], seen, densities=[0])
    for style in Style:
        working = Working(table, style)
        assert [working.likelihood(0).text, working.joint(0).text] == ["0.02", "0.01"]
    assert not working.is_countable
    assert Working(BayesTable.from_logs(["a", "b"], [0.5, 0.5], seen)).is_countable
    assert "“weight”, the likelihood is a density" in working.remarks()[0]
    for step in steps(working)[Stage.LIKELIHOOD : Stage.POSTERIOR]:
        assert "height" in step.sentence and "how likely" not in step.sentence


def test_counted_fractions_stay_unreduced_in_the_style_of_fractions_only():
    seen = [("cool", ["3/9", "1/5"]), ("windy", ["6/9", "3/5"])]
    texts = {"prior_texts": ("18/28", ""), "factor_texts": (("3/9", "1/5"), ())}
    working = Working(BayesTable(["yes", "no"], ["9/14", "5/14"], seen), Style.FRACTIONS, **texts)
    assert lines(working, Stage.LIKELIHOOD)[0] == "P(cool, windy | yes) = 3/9 × 2/3 = 2/9"
    assert [working.prior(row).text for row in (0, 1)] == ["18/28", "5/14"]
    assert Working(working.table, **texts).factor(0, 0).text == "0.3333"
