from dataclasses import replace
from fractions import Fraction as F

import pytest

from nbcore.bayes.examples import WORDS
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.outcomes import Outcomes
from nbcore.messages import Refusal

LIMES = ("0", "1/4", "1/2", "3/4", "1")
BAGS = Outcomes(
    tuple("abcde"),
    ("0.1", "0.2", "0.4", "0.2", "0.1"),
    (TypedObservation.of("lime", *LIMES), TypedObservation.of("lime x", *reversed(LIMES))),
)


@pytest.mark.parametrize("seen", ["lime lime lime", "Lime;LIME, lime,", "lime × 3", "lime*2 lime"])
def test_three_limes_however_they_are_listed(seen):
    bags = replace(BAGS, seen=seen)
    table = bags.solve().table
    assert table.posteriors == (0, F(1, 76), F(4, 19), F(27, 76), F(8, 19))
    assert bags.next_chances(table)[0] == F(121, 152)


def test_the_longest_name_that_fits_is_meant_and_its_own_case_first():
    assert replace(BAGS, seen="lime x lime, lime x x2").picks() == [1, 0, 1, 1]
    assert replace(WORDS.with_cell(-2, 3, "LOVE"), seen="LOVE love Love").picks() == [1, 0, 0]


def test_what_was_seen_follows_the_table():
    assert WORDS.with_cell(-2, 2, "a, b").seen == "a, b, deal"
    assert WORDS.with_cell(-2, 2, "a, b").picks() == [0, 1]
    assert WORDS.without_observation(0).with_pick(1).seen == "deal, life"
    assert WORDS.with_cell(-2, 2, "deal").seen == WORDS.seen
    after = WORDS.chained(WORDS.solve().table)
    assert (after.priors, after.seen, after.outcomes) == (("4/9", "5/9"), "", WORDS.outcomes)


@pytest.mark.parametrize(
    ("posed", "says"),
    [
        (replace(WORDS, seen="love dealer"), "“dealer”, in what was seen.*Pick from “love”"),
        (replace(WORDS, seen="love × 999999999"), "up to 1,000 observations"),
        (WORDS.with_cell(-2, 4, "love"), "More than one outcome is called “love”"),
    ],
)
def test_refusals(posed, says):
    with pytest.raises(Refusal, match=says):
        posed.solve()


def test_a_row_that_adds_up_to_more_than_1_is_doubted():
    assert not WORDS.solve().notices and not WORDS.without_observation(2).solve().notices
    assert "“Sara” add up to 1.6" in WORDS.with_cell(1, 4, "0.9").solve().notices[0].message
