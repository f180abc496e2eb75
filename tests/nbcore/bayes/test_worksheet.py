import random
from dataclasses import replace
from fractions import Fraction as F

import pytest
from scipy import stats

from nbcore.bayes.examples import EXAMPLES, LOVE_DEAL, without_stale_story
from nbcore.bayes.observations import SORTS, TypedObservation
from nbcore.bayes.pasted import with_block
from nbcore.bayes.worksheet import MOST_HYPOTHESES, Worksheet
from nbcore.messages import Refusal

DOORS, FRUIT = EXAMPLES[3:5]


@pytest.mark.parametrize("sort", SORTS)
def test_new_rows_and_columns_leave_the_result_standing(sort):
    grown = LOVE_DEAL.with_new_observation(sort).with_new_hypothesis()
    assert grown.priors == ("1/3",) * 3
    assert grown.solve().table.posteriors == pytest.approx((F(4, 9), F(5, 9), 0), abs=1e-15)
    assert grown.without_hypothesis(2).without_observation(2).solve() == LOVE_DEAL.solve()


def test_moving_one_prior_keeps_the_others_in_proportion():
    assert DOORS.with_balanced_prior(0, F(1, 2)).priors == ("0.5", "0.25", "0.25")
    certain = DOORS.with_balanced_prior(0, F(1))
    assert certain.with_balanced_prior(0, F(4, 5)).priors == ("0.8", "0.1", "0.1")


def test_rounded_priors_get_a_notice():
    solution = Worksheet(("a", "b", "c"), ("0.33",) * 3).solve()
    assert "add up to 0.99" in solution.notices[0].message


def test_fractions_of_thousands_of_digits_are_worked_in_logs():
    sheet = Worksheet(
        ("a", "b"), ("0.5",) * 2, (TypedObservation.of("x", "1e-9000", "2e-9000"),) * 3
    )
    table = sheet.solve().table
    assert not table.is_exact
    assert table.posteriors == pytest.approx((1 / 9, 8 / 9))
    assert sheet.chained(table).solve().table.priors == pytest.approx((1 / 9, 8 / 9))
    with pytest.raises(Refusal, match="rules out"):
        sheet.with_run(0, 2, ["0", "0"]).solve()


def test_the_limit_is_stated():
    count = MOST_HYPOTHESES + 1
    with pytest.raises(Refusal, match="up to 100 hypotheses"):
        Worksheet(tuple(map(str, range(count))), (f"1/{count}",) * count).solve()


def two(*seen):
    return Worksheet(("a", "b"), ("1 - 0.75", "3/4"), seen)


@pytest.mark.parametrize("seed", range(20))
def test_measurements_and_counts_agree_with_scipy(seed):
    draw = random.Random(seed)
    means, sds, rates = ([round(draw.uniform(0.1, 9), 2) for _ in "ab"] for _ in range(3))
    x, k, chances = round(draw.uniform(-40, 40), 1), draw.randrange(12), [0.3, 0.55]
    typed = [tuple(map(str, each)) for each in (means, sds, rates, chances)]
    table = (
        two(
            TypedObservation("x", (typed[0], typed[1]), "measurement", str(x)),
            TypedObservation("k", (typed[2],), "count", str(k)),
            TypedObservation("hits", (typed[3],), "successes", f"{k} out of 12"),
        )
        .solve()
        .table
    )
    logs = stats.norm.logpdf(x, means, sds) + stats.poisson.logpmf(k, rates)
    assert table.log_likelihoods == pytest.approx(logs + stats.binom.logpmf(k, 12, chances))
    assert [each.is_density for each in table.observations] == [True, False, False]


@pytest.mark.parametrize(
    ("cell", "is_exact", "is_density"),
    [
        ("0.7^7 * 0.3^3", True, False),
        ("binomial(7, 10, 0.7)", True, False),
        ("1×10^-2", True, False),
        ("1/1,000", True, False),
        ("poisson(3, 2)", False, False),
        ("exp(-2) * 2^3 / 6", False, False),
        ("normal(0, 0, 5)", False, True),
        ("normal(0, 0, 0.01)", False, True),
        ("beta(0.5, 2, 2)", False, True),
        ("exp(-1/2) / sqrt(2 * pi)", False, True),
        ("5 * exp(-5 * 0.1)", False, True),
    ],
)
def test_what_a_cells_formula_is(cell, is_exact, is_density):
    table = two(TypedObservation.of("x", cell, "0.5")).solve().table
    assert (table.is_exact, table.observations[0].is_density) == (is_exact, is_density)


@pytest.mark.parametrize(
    ("row", "column", "text", "says"),
    [
        (0, 4, "1.2", "“1.2”, but a probability lies between"),
        (0, 4, "3/2", "lies between"),
        (0, 4, "0.7 * 3", "comes to 2.1"),
        (0, 4, "0.1 - 0.2", "comes to -0.1"),
        (0, 4, "0,7^2", "In the likelihood of “Clue 2” under “apple”: “,” .at character 2."),
        (0, 4, "1+" * 200 + "1", "longer than 300"),
        (0, 1, "normal(0, 0, 0.1)", "prior of “apple” is .* comes to 3.989"),
        (1, 3, "0", "sd of “weight” under “orange” is “0”, but must be above 0"),
        (1, 3, "0.7^5000", "too extreme"),
        (1, 2, "1,500", "decimals or for thousands"),
        (1, 2, "a", "mean of “weight” under “orange” is “a”"),
        (-1, 2, "", "value of “weight” is empty"),
        (-1, 5, "2.5", "whole number"),
        (-1, 6, "7", "like 7 of 10"),
        (-1, 6, "11/10", "from 0 to 10"),
        (-2, 2, " ", "Column 1 has no name"),
    ],
)
def test_a_faulty_cell_is_marked_and_named(row, column, text, says):
    sheet = FRUIT.with_new_observation().with_new_observation("count")
    sheet = sheet.with_new_observation("successes")
    assert not sheet.is_faulty(row, column)
    sheet = sheet.with_cell(row, column, text)
    assert sheet.is_faulty(row, column) and sheet.cell(row, column) == text
    with pytest.raises(Refusal, match=says):
        sheet.solve()


@pytest.mark.parametrize("text", ["1.500", "1,5", "3/2", "sqrt(2.25)", " +1.5 "])
def test_a_means_spellings(text):
    assert FRUIT.with_cell(0, 2, text).observations[0].numbers(0, "")["mean"] == F(3, 2)


def block(text):
    return [line.split("|") for line in text.split(";")]


@pytest.mark.parametrize(
    ("row", "column", "text"),
    [
        (1, 3, "Who|Prior|x;A|1/4|0.2;B|1/4|0.6;C|1/2|0.1"),
        (0, 1, "|x|P(H);A|0.2|1/4;B|0.6|1/4;C|0.1|1/2"),
        (0, 0, "n|prior|1;4|1/4|0.2;6|1/4|0.6;8|1/2|0.1"),
        (0, 2, "|x|y;A|0.2|0.5;B|0.6|0.5;C|0.1|1"),
        (0, 2, "A|1/4|0.2|1;B|1/4|0.6|1;C|1/2|0.1|1"),
        (0, 1, "1/4|0.2|1|1;1/4|0.6|1|1;1/2|0.1|1|1"),
        (-2, 2, "|Prior|1;A|1/4|0.2;B|1/4|0.6;C|1/2|0.1"),
    ],
)
def test_a_pasted_table_is_read_as_it_was_meant(row, column, text):
    table = with_block(LOVE_DEAL, row, column, block(text)).solve().table
    assert table.posteriors == (F(1, 5), F(3, 5), F(1, 5))


def test_a_paste_fills_names_values_and_curves():
    sheet = with_block(FRUIT, -2, 2, block("size|;3|;1|2;5|2"))
    assert sheet.observations == (
        TypedObservation("size", (("1", "5"), ("2", "2")), "measurement", "3"),
    )
    whole = with_block(LOVE_DEAL, 0, 0, block("|size mean|size sd;A|0.1|0.2;B|0.5|0.2"))
    assert whole.with_cell(-1, 2, "0.3").solve().table.posteriors == pytest.approx((0.5, 0.5))
    with pytest.raises(Refusal, match="up to 100 hypotheses"):
        with_block(LOVE_DEAL, 0, 1, [["0"]] * 101)


def test_an_examples_story_goes_with_its_names_and_ones_own_stays():
    assert without_stale_story(LOVE_DEAL.with_cell(0, 2, "0.3")).question == LOVE_DEAL.question
    for renamed in (LOVE_DEAL.with_cell(0, 0, "Kit"), LOVE_DEAL.with_cell(-2, 2, "hate")):
        assert without_stale_story(renamed) == replace(renamed, title="", question="")
        assert without_stale_story(replace(renamed, question="Mine")).question == "Mine"
