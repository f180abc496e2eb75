from fractions import Fraction as F

import pytest

from nbcore.bayes.probability import check_priors, parse_probability
from nbcore.messages import Cure, Refusal

ONE_IN_A_HUNDRED = [
    *("0.01", ".01", "0,01", " 0.010 ", "+0.01", "1e-2", "1E-2", "1×10⁻²", "1 x 10^-2"),
    *("1%", "1 %", "1,0%", "1％", "1 percent", "1 per cent", "10‰", "０.０１"),
    *("1/100", "1 / 100", "0.5/50", "1 in 100", "1 IN 100", "1 out of 100", "1 chance in 100"),
    *("10 in 1,000", "10 in 1.000", "10 in 1 000", "10 per thousand", "one in a hundred"),
]


@pytest.mark.parametrize("text", ONE_IN_A_HUNDRED)
def test_everyday_spellings(text):
    assert parse_probability(text, "the prior") == F(1, 100)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("½", F(1, 2)),
        ("1,000", 1),
        ("1 in 2,500", F(1, 2500)),
        ("1 in 1.000.000", F(1, 10**6)),
        ("3 in 2 million", F(3, 2 * 10**6)),
        ("1 in 2,5", F(2, 5)),
        ("1e-400", F(1, 10**400)),
        ("0", 0),
        ("100%", 1),
    ],
)
def test_other_values(text, value):
    assert parse_probability(text, "the prior") == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  ", "is empty"),
        ("90", "type 90%"),
        ("-0.1", "between 0 and 1"),
        ("101%", "between 0 and 1"),
        ("3/2", "between 0 and 1"),
        ("1/0", "divides by zero"),
        ("1 in 2.500", "decimals or thousands"),
        ("1:99", "odds or a share"),
        ("1e-999999999", "exponent"),
        ("0." + "1" * 5000, "longer than 100"),
        *((text, "not a probability") for text in ("nan", "inf", "half", "0.1.2", "0.1²", "1½%")),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_place_and_the_cause(text, cause):
    with pytest.raises(Refusal, match=f"^The prior .*{cause}"):
        parse_probability(text, "the prior")


@pytest.mark.parametrize(("prior", "count"), [(0.33, 3), (0.333, 3), (1 / 3, 3), (0.17, 6)])
def test_rounded_priors_are_rescaled_exactly(prior, count):
    assert check_priors([prior] * count) == (F(1, count),) * count


@pytest.mark.parametrize(
    ("priors", "total"),
    [([0.3] * 3, "0.9"), ([0.01, 0.98], "0.99"), ([0.001, 0.99], "0.991"), ([0.7, 0.5], "1.2")],
)
def test_priors_that_miss_by_more_than_rounding_are_refused(priors, total):
    with pytest.raises(Refusal, match=f"add up to {total},") as refused:
        check_priors(priors)
    assert refused.value.cure is Cure.RESCALE_PRIORS


@pytest.mark.parametrize("priors", [[0, 0], [1.5, -0.5], [float("nan"), 1], [F(3, 2), F(-1, 2)]])
def test_priors_that_rescaling_cannot_mend_get_no_such_offer(priors):
    with pytest.raises(Refusal) as refused:
        check_priors(priors)
    assert refused.value.cure is None
