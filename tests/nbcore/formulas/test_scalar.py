import math
import random
from fractions import Fraction as F

import pytest
from scipy import stats

from nbcore.formulas.arithmetic import ARITHMETIC
from nbcore.formulas.calculation import calculate
from nbcore.formulas.scalar import OPERATIONS, log_of_size
from nbcore.formulas.tree import FormulaFault


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("0.7^7 * 0.3^3", F(7, 10) ** 7 * F(3, 10) ** 3),
        ("1 - 90%", F(1, 10)),
        ("(0.1) + (−2e-1) * -(3)", F(7, 10)),
        ("-2^2", -4),
        ("(-2)^2", 4),
        ("2^-2", F(1, 4)),
        ("0.5² × 10⁻¹", F(1, 40)),
        ("0.5 x 0.3X(1/3)", F(1, 20)),
        ("√0.25 + sqrt(1/9) + 4^0.5", F(17, 6)),
        ("binomial(7, 10, 0.5)", F(120, 1024)),
        ("binomial(11, 10, 0.5) + binomial(0, 3, 0) + poisson(0, 0)", 2),
        ("beta(0.5, 2, 2)", F(3, 2)),
        ("round(2.5) + round(-1.005, 2) + floor(-0.5)", F(99, 100)),
        ("min(1/3, 0.3) + max(abs(-1), 0) + exp(0) + log(1)", F(23, 10)),
        ("choose(5, 2) + choose(2, 5) + factorial(4) + factorial(0)", 35),
        ("= 1^99999999999", 1),
    ],
)
def test_rational_arithmetic_is_exact(text, exact):
    number = calculate(text).number
    assert isinstance(number, F) and number == exact


def test_it_has_every_function_that_a_column_of_numbers_has():
    assert set(OPERATIONS) == set(ARITHMETIC)


def test_the_distributions_agree_with_scipy_far_into_their_tails():
    draw = random.Random(0)
    for _ in range(100):
        x, mean, sd = (round(draw.uniform(0.01, 90), 2) for _ in range(3))
        k, n, p = draw.randrange(3000), draw.randrange(3000, 6000), draw.randrange(1, 100) / 100
        for text, log in {
            f"normal({x * 100}, {mean}, {sd})": stats.norm.logpdf(x * 100, mean, sd),
            f"poisson({k}, {mean})": stats.poisson.logpmf(k, mean),
            f"binomial({k}, {n}, {p})": stats.binom.logpmf(k, n, p),
            f"binomial({k // 9}, {n // 9}, {p})": stats.binom.logpmf(k // 9, n // 9, p),
            f"beta({p}, {mean}, {sd})": stats.beta.logpdf(p, mean, sd),
        }.items():
            assert log_of_size(calculate(text).value) == pytest.approx(log, rel=1e-10, abs=1e-9), (
                text
            )


def test_names_and_constants():
    assert calculate("X * (1 - x)", {"x": F(1, 4)}).number == F(3, 16)
    assert calculate("e^-0.5 / √(2*π)").number == pytest.approx(stats.norm.pdf(1))
    assert calculate("log10(1000) * PI").number == pytest.approx(3 * math.pi)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1 / (1 - 1)", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("sqrt(-1)", "below 0"),
        ("(-8)^0.3", "below 0"),
        ("log(0)", "not above 0"),
        ("9^9^9", "too large"),
        ("9^9^9^9", "too large"),
        ("normal(1, 0, 0)", "sd above 0"),
        ("poisson(1.5, 2)", "whole number"),
        ("binomial(1, 2, 3)", "from 0 to 1"),
        ("beta(0, 0.5, 0.5)", "infinite"),
        ("2 * p", "“p” .at character 5. stands for no number"),
        ('length("a")', "not arithmetic"),
        ("1 < 2", "not arithmetic"),
    ],
)
def test_what_has_no_value_is_refused_by_its_place(text, says):
    with pytest.raises(FormulaFault, match=says):
        calculate(text)


@pytest.mark.parametrize("text", ["1e-99999999999", "0.5^1e15", "round(exp(-1e15), 300) + 0.1^1e9"])
def test_tiny_numbers_take_no_digits(text):
    assert -math.inf < log_of_size(calculate(text).value) < -1e9
