from fractions import Fraction as F

import pytest

from nbcore.bayes.table import BayesTable
from nblearn.marking import Mark, check_number, comes_to
from nblearn.panels.bayes import posterior
from nblearn.values import amount, count, probability
from tests.nblearn.support import TWELFTH


@pytest.mark.parametrize(
    ("truth", "mark", "texts"),
    [
        (TWELFTH, Mark.RIGHT, ["1/12", "8%", "8,3 %", ".083", "1 in 12", "9/108", "≈ 8.33e-2"]),
        (TWELFTH, Mark.CLOSE, ["0.1", "0.085"]),
        (TWELFTH, Mark.WRONG, ["0", "0.5", "7%"]),
        (TWELFTH, Mark.UNREADABLE, ["", "lots", "8.33", "1/0", "1e99999"]),
        (probability(F(13, 25)), Mark.CLOSE, ["0.5"]),
        (count(2046), Mark.RIGHT, ["2046", "2,046", "2 046"]),
        (count(2046), Mark.WRONG, ["2045", "2000"]),
        (amount(-7.3447), Mark.RIGHT, ["−7.3", "-7.345"]),
        (amount(-7.3447), Mark.SLIP, ["7.34"]),
    ],
)
def test_answers(truth, mark, texts):
    assert {text: check_number(text, truth).mark for text in texts} == dict.fromkeys(texts, mark)


@pytest.mark.parametrize(
    ("text", "words"),
    [("98%", "P(E | H)"), ("0.97", "prior was forgotten"), ("0.0078", "not normalized")],
)
def test_a_known_slip_is_named(text, words):
    table = BayesTable("cn", ["0.008", "0.992"], [("+", ["0.98", "0.03"])])
    verdict = check_number(text, posterior(table, 0))
    assert verdict.mark is Mark.SLIP and words in verdict.message


@pytest.mark.parametrize(
    "text",
    [
        "9 / (9 + 99)",
        "= 1% × 90% ÷ (0.009 + 0.099)",
        "0,01 x 0,9 / 0,108",
        "90 / [1,000 + 80]",
        "1 − 11/12",
        "9/(9+99) ≈ 0.083",
        "exp(−ln(12))",
        "2π / (6 × 2²π)",
        "1/√(12^2) =",
        "min(1,2) / 12",
    ],
)
def test_arithmetic_is_worked_out(text):
    assert check_number(text, TWELFTH).mark is Mark.RIGHT
    assert comes_to(text) == ("= 0.083" if "≈" in text else "≈ 0.0833")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9 / (9 + 99", "ends too early"),
        ("9 / (1 − 1)", "divides by zero"),
        ("9 + * 3", "needs a number before it"),
        ("9 × lots", "“lots” (at character 5) stands for no number"),
        ("9^9^9", "too large"),
        ("1+" * 200, "longer than 300"),
        ("=", "Type a number"),
    ],
)
def test_faulty_arithmetic_is_explained(text, cause):
    verdict = check_number(text, TWELFTH)
    assert verdict.mark is Mark.UNREADABLE and cause in verdict.message
    assert "column" not in verdict.message and not comes_to(text)
