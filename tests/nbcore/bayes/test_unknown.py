import math
from fractions import Fraction as F

import pytest
from scipy import stats

from nbcore.bayes.grid import Grid
from nbcore.bayes.unknown import Unknown
from nbcore.messages import Refusal


def check(unknown, truth):
    """To within a step of the grid, and with nothing to doubt."""
    solution = unknown.solve()
    estimate = solution.estimate
    step = float(estimate.points[1] - estimate.points[0])
    assert step < truth.std() / 2 and not solution.notices
    assert float(estimate.mean) == pytest.approx(truth.mean(), abs=step / 2)
    ends = [float(estimate.points[at]) for at in estimate.interval]
    assert ends == pytest.approx(truth.interval(0.95), abs=step)
    if not unknown.has_own_grid:
        assert estimate.answer == pytest.approx((truth.mean(), *truth.interval(0.95)))


@pytest.mark.parametrize(("a", "b"), [(1, 1), (2, 5), (0.5, 0.5), (30.5, 2)])
@pytest.mark.parametrize(
    ("hits", "tries"), [(7, 10), (1, 3), (140, 250), (3, 10**5), (999, 1000), (10**8, 10**9)]
)
def test_a_share_agrees_with_the_beta_distribution(hits, tries, a, b):
    unknown = Unknown(successes=str(hits), tries=str(tries), share_prior="beta", a=str(a), b=str(b))
    check(unknown, stats.beta(float(hits + a), float(tries - hits + b)))


@pytest.mark.parametrize("prior_mean", [None, 170, -4000])
@pytest.mark.parametrize(("average", "size", "sd"), [(172, 9, 6), (-0.003, 400, 0.01), (1e9, 1, 5)])
def test_a_mean_agrees_with_the_normal_distribution(average, size, sd, prior_mean):
    """Even where the data lie so far out that the prior is too small for a float."""
    fields = {"average": str(average), "measurements": str(size), "sd": str(sd)}
    weight, truth = size / sd**2, stats.norm(average, sd / math.sqrt(size))
    if prior_mean is not None:
        prior_mean += average * (abs(average) > 1e6)
        fields |= {"mean_prior": "bell", "prior_mean": str(prior_mean), "prior_sd": "3"}
        total = weight + 1 / 9
        truth = stats.norm((weight * average + prior_mean / 9) / total, total**-0.5)
    check(Unknown("mean", **fields), truth)


def test_a_beta_prior_is_stretched_over_a_means_range():
    unknown = Unknown("mean", sd="1e9", mean_prior="beta", a="2", b="6", low="100", high="300")
    check(unknown, stats.beta(2, 6, 100, 200))


def test_the_answer_is_the_grids_only_where_the_grid_was_asked_for():
    assert Unknown(successes="0", tries="20").solve().estimate.answer[0] == F(1, 22)
    coarse = Unknown(successes="0", tries="1", points="3").solve().estimate
    assert coarse.answer == (F(1, 6), 0, F(1, 2))


def test_any_formula():
    check(Unknown(prior_formula="exp(-rate)").with_sort("formula"), stats.gamma(5, scale=1 / 2))


def test_a_small_grid_is_exact():
    solution = Grid("p", F(0), F(1), 5, "p^2 * (1 - p)", "1 + p").solve()
    joints = [(1 + p) * p**2 * (1 - p) for p in (F(at, 4) for at in range(5))]
    assert solution.table.posteriors == tuple(each / sum(joints) for each in joints)
    assert solution.table.hypotheses[:2] == ("p = 0", "p = 0.25")


def test_a_range_that_cuts_the_posterior_or_is_too_coarse_is_doubted():
    assert "cut off at 0.6" in Unknown(high="0.6").solve().notices[0].message
    rough = Unknown(successes="5000", tries="10000", low="0", high="1")
    assert "few points" in rough.solve().notices[0].message


@pytest.mark.parametrize(
    ("unknown", "says"),
    [
        (Unknown(successes="11"), "successes is “11”.*from 0 to 10"),
        (Unknown(points="5000"), "from 2 to 1,001"),
        (Unknown(high="2"), "between 0 and 1"),
        (Unknown(share_prior="beta", a="0"), "prior's a is “0”"),
        (Unknown("mean", mean_prior="beta"), "range's start is empty"),
        (Unknown("mean", average="1e25", sd="1e-9"), "end well above its start"),
        (Unknown(likelihood="1 / rate").with_sort("formula"), "at rate = 0: .*divides by zero"),
    ],
)
def test_refusals(unknown, says):
    with pytest.raises(Refusal, match=says):
        unknown.solve()


def test_too_much_work_is_refused_before_it_starts():
    with pytest.raises(Refusal, match="2,000,000 operations"):
        Grid("p", F(0), F(1), 100_001, "+".join("p" * 40), "+".join("p" * 40)).solve()
