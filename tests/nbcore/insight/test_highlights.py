import numpy as np
import pandas as pd

import nbcore
from nbcore.insight.highlights import commonest_mistakes, leaders
from nbcore.progress import unwatched


def extremes(sizes, wanted):
    """Of a column whose levels have so many rows, and so many of the class `b`."""
    levels = np.repeat([f"level {at}" for at in range(len(sizes))], sizes)
    is_wanted = np.concatenate([np.arange(n) < k for n, k in zip(sizes, wanted, strict=True)])
    result = nbcore.evaluate(pd.DataFrame({"x": levels, "y": np.where(is_wanted, "b", "a")}), "y")
    ((high, low),) = leaders(result, 1, unwatched)[0].extremes(1)
    return high.name, low.name


def test_a_rare_value_is_no_extreme_unless_the_common_ones_lie_on_one_side():
    assert extremes([50, 50, 6, 6], [30, 10, 6, 0]) == ("level 0", "level 1")
    assert extremes([50, 50, 4], [10, 10, 4]) == ("level 2", "level 0")


def test_in_a_small_survey_the_extremes_are_the_true_ones():
    assert extremes([12, 14, 10, 5, 4], [0, 9, 4, 4, 4]) == ("level 4", "level 0")
    assert extremes([16, 7, 22], [5, 1, 15]) == ("level 2", "level 1")


def test_the_commonest_mistakes_are_the_largest_cells_off_the_diagonal():
    random, truth = np.random.default_rng(0), np.arange(300) % 5
    frame = pd.DataFrame({"x": random.normal(truth), "y": np.array(list("abcde"))[truth]})
    result = nbcore.evaluate(frame, "y", nbcore.KFold(3))
    wrong = [n for (i, j), n in np.ndenumerate(result.confusion) if i != j and n]
    found = [result.confusion[pair] for pair in commonest_mistakes(result, 100)]
    assert found == sorted(wrong, reverse=True)
