import random
from fractions import Fraction as F

import pytest

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.figures import count_tree, shares, unit_square
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Working
from tests.nbcore.bayes.support import TEST


def test_the_count_tree_of_the_test():
    tree = count_tree(shares(Working(TEST), 5))
    assert (tree.population, tree.counts, tree.matching) == (1000, (10, 990), (9, 99))
    assert not tree.is_rounded


def test_the_crowd_grows_until_the_rare_case_is_counted():
    rare = Diagnosis("sick", "1 in a million", "1", "0.99").solve()
    assert count_tree(shares(Working(rare), 2)).matching == (1, 10_000)


@pytest.mark.parametrize("seed", range(20))
def test_counts_add_up_and_areas_follow_the_posterior(seed):
    rng = random.Random(seed)
    count = rng.randint(2, 12)
    likelihoods = [F(rng.randint(1, 97), 97 * 10 ** (seed % 4)) for _ in range(count)]
    table = BayesTable(list("abcdefghijkl"[:count]), [F(1, count)] * count, [("x", likelihoods)])
    parts = shares(Working(table), 5)
    assert len(parts) == min(count, 5)
    tree, square = count_tree(parts), unit_square(parts)
    assert sum(tree.counts) == tree.population
    areas = [width * part.prior for width, part in zip(square.widths, parts, strict=True)]
    for part, matching, area in zip(parts, tree.matching, areas, strict=True):
        assert abs(matching - part.joint * tree.population) < 1
        assert area / sum(areas) == pytest.approx(part.posterior)
