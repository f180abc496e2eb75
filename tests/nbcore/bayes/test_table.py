import math
import random
from fractions import Fraction as F

import pytest

from nbcore.bayes.examples import EXAMPLES
from nbcore.bayes.table import BayesTable
from nbcore.messages import Refusal

POSITIVE = ("positive", ["0.9", "0.1"])


def cancer(*observations):
    return BayesTable(["cancer", "no cancer"], ["0.01", "0.99"], observations)


def random_problem(seed):
    rng = random.Random(seed)
    weights = [rng.randint(1, 9) for _ in range(rng.randint(1, 6))]
    observations = [
        (f"e{at}", [F(rng.randint(0 if row else 1, 12), 12) for row in range(len(weights))])
        for at in range(rng.randint(1, 6))
    ]
    priors = [F(weight, sum(weights)) for weight in weights]
    return [f"h{row}" for row in range(len(weights))], priors, observations


def test_a_test_for_cancer():
    worked = cancer(POSITIVE)
    assert worked.joints == (F("0.009"), F("0.099"))
    assert worked.normalizer == F("0.108")
    assert worked.posteriors == (F(1, 12), F(11, 12))


def test_map_and_ml_can_differ():
    worked = BayesTable(["cancer", "no cancer"], [0.008, 0.992], [("+", [0.98, 0.03])])
    assert worked.joints == (F(49, 6250), F(93, 3125))
    assert worked.posteriors[0] == F(49, 235)
    assert (worked.map, worked.ml) == (("no cancer",), ("cancer",))


@pytest.mark.parametrize(
    ("example", "normalizer", "posteriors"),
    [
        (EXAMPLES[1], "0.09", "4/9 5/9"),
        (EXAMPLES[2], "5/8", "3/5 2/5"),
        (EXAMPLES[6], "17/200", "0 20/51 5/17 10/51 2/17"),
        (EXAMPLES[3], "1/2", "1/3 2/3 0"),
    ],
    ids=["love deal", "cookies", "dice", "Monty Hall"],
)
def test_the_built_in_examples(example, normalizer, posteriors):
    worked = example.solve().table
    assert worked.normalizer == F(normalizer)
    assert worked.posteriors == tuple(map(F, posteriors.split()))


def test_candy_bags_one_lime_at_a_time():
    lime = [("lime", ["0", "1/4", "1/2", "3/4", "1"])]
    worked = BayesTable(["h1", "h2", "h3", "h4", "h5"], [0.1, 0.2, 0.4, 0.2, 0.1])
    for posteriors, best, next_lime in [
        ("0 1/10 2/5 3/10 1/5", "h3", "13/20"),
        ("0 1/26 4/13 9/26 4/13", "h4", "19/26"),
        ("0 1/76 4/19 27/76 8/19", "h5", "121/152"),
    ]:
        worked = worked.then(lime)
        assert worked.posteriors == tuple(map(F, posteriors.split()))
        assert worked.map == (best,)
        assert worked.then(lime).normalizer == F(next_lime)


def test_two_positive_tests_in_turn_or_at_once():
    in_turn, at_once = cancer(POSITIVE).then([POSITIVE]), cancer(POSITIVE, POSITIVE)
    assert in_turn.normalizer == F(1, 6)
    assert at_once.joints == (F(81, 10000), F(99, 10000))
    assert in_turn.posteriors[0] == at_once.posteriors[0] == F(9, 20)


@pytest.mark.parametrize("seed", range(25))
def test_order_chaining_and_logs_all_give_one_posterior(seed):
    names, priors, observations = random_problem(seed)
    whole = BayesTable(names, priors, observations)
    assert sum(whole.posteriors) == 1
    assert BayesTable(names, priors, observations[::-1]).posteriors == whole.posteriors
    chained = BayesTable(names, priors, observations[:1]).then(observations[1:])
    assert chained.posteriors == whole.posteriors
    logs = [(each.name, each.log_likelihoods) for each in whole.observations]
    in_logs = BayesTable.from_logs(names, [float(prior) for prior in priors], logs)
    assert in_logs.posteriors == pytest.approx(whole.posteriors, abs=1e-12)
    assert in_logs.log_normalizer == pytest.approx(whole.log_normalizer)
    assert (in_logs.map, in_logs.ml) == (whole.map, whole.ml)


@pytest.mark.parametrize("log", [-5000, 5000])
def test_logs_beyond_a_float(log):
    worked = BayesTable.from_logs(["a", "b"], [0.5, 0.5], [("x", [log, log + math.log(3)])])
    assert worked.posteriors == pytest.approx((0.25, 0.75))
    assert worked.log_normalizer == pytest.approx(log + math.log(2))


def test_a_tie_among_huge_logs_still_sums_to_one():
    worked = BayesTable.from_logs(["a", "b"], [0.5, 0.5], [("x", [-1e18, -1e18])])
    assert (worked.posteriors, worked.map) == ((0.5, 0.5), ("a", "b"))


def test_in_logs_the_priors_stand_when_everything_is_ruled_out():
    worked = BayesTable.from_logs(["a", "b"], [0.2, 0.8], [("x", [-math.inf, -math.inf])])
    assert (worked.posteriors, worked.map) == ((0.2, 0.8), ("b",))
    assert worked.log_normalizer == -math.inf


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: cancer(("x", [0, 1]), ("y", [1, 0])), "rules out.*“x” and “y”"),
        (lambda: cancer(("x", [0.5, 2])), "likelihood of “x” under “no cancer”"),
        (lambda: cancer(("x", [0.5])), "1 value for 2 hypotheses"),
        (lambda: BayesTable(["a", "a"], [0.5, 0.5]), "called “a”"),
        (lambda: BayesTable([], []), "no hypothesis"),
        (lambda: BayesTable.from_logs(["a"], [1.0], [("x", [math.nan])]), "“x” is NaN"),
    ],
)
def test_refusals(build, cause):
    with pytest.raises(Refusal, match=cause):
        build()


def test_a_table_is_an_immutable_value():
    assert len({cancer(POSITIVE), cancer(POSITIVE)}) == 1
    with pytest.raises(AttributeError):
        cancer().priors = (1, 0)
