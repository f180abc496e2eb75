import math
from fractions import Fraction as F

import pytest

from nbcore.bayes.styles import Style, show, show_from_log


@pytest.mark.parametrize(
    ("value", "decimal", "percentage"),
    [
        (F(0), "= 0", "= 0%"),
        (F(1), "= 1", "= 100%"),
        (F(11, 12), "≈ 0.9167", "≈ 91.67%"),
        (F(93, 3125), "= 0.02976", "= 2.976%"),
        (F(1, 189), "≈ 0.00529", "≈ 0.529%"),
        (F("0.50000001"), "≈ 0.5000", "≈ 50.00%"),
        (F("0.9999971"), "≈ 0.999997", "≈ 99.9997%"),
        (1 - F(1, 10**80), "> 0.99999999", "> 99.999999%"),
        (F(3, 10**5000), "= 3×10⁻⁵⁰⁰⁰", "= 3×10⁻⁴⁹⁹⁸%"),
        (math.exp(math.log(0.009)), "= 0.009", "= 0.9%"),
        (12.3456789, "≈ 12.35", "≈ 12.35"),
    ],
    ids=range(11),
)
def test_number_styles(value, decimal, percentage):
    assert show(value, Style.DECIMALS).equals == decimal
    assert show(value, Style.PERCENTAGES).equals == percentage


def test_a_probability_below_a_float_is_not_shown_as_zero():
    assert show_from_log(-1000, Style.DECIMALS).text == "5.08×10⁻⁴³⁵"
    assert show_from_log(-1e200, Style.DECIMALS).text == "<1×10⁻⁹⁹⁹⁹"
