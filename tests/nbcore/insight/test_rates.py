import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore.insight.ranges import range_names, round_cuts
from nbcore.insight.rates import model_rates, rates, word_rates
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.rows import TrainingRows
from nbcore.reading.reader import as_table
from nbcore.wording.rates import RateWording, left_aside, rate_texts
from tests.support import sample


def rates_of(values, truth=None, weights=None, **how):
    truth = np.arange(len(values)) % 2 if truth is None else np.array(truth)
    (column,) = as_table(pd.DataFrame({"x": values, "y": truth})).columns[:1]
    return rates(column, TrainingRows(np.arange(len(truth)), truth, 2, weights), **how)


def names(found):
    return [band.name for band in found.bands]


def test_labels_have_their_weighted_rates_and_missing_cells_their_own():
    found = rates_of(["b", "a", "a", None, "b"], [1, 0, 1, 1, 0], np.array([1, 3, 1, 2, 1.0]))
    told = RateWording(found, "Churn", ("No", "Yes"), 1)
    assert [told.line(band) for band in found.listed(1)] == [
        "a, 4 rows. Churn = Yes: 25.0%",
        "b, 2 rows. Churn = Yes: 50.0%",
        "(missing), 2 rows. Churn = Yes: 100%",
    ]
    assert told.overall == "all rows: 50.0%"
    assert told.finding == "Where x is “a”, Churn is “Yes” in 1 of 4 rows."


def test_ranges_hold_what_their_names_say():
    random = np.random.default_rng(0)
    values = random.integers(1, 73, 3000) * (random.random(3000) < 0.6)
    truth = (random.random(3000) < values / 100).astype(int)
    zero, *others = rates_of(values, truth).bands
    assert (zero.name, zero.rows) == ("0", np.sum(values == 0))
    assert len(others) == 6
    for band in others:
        low, high = band.name.replace("or more", "to 99").split(" to ")
        inside = truth[(int(low) <= values) & (values <= int(high))]
        assert (band.rows, band.rate(1)) == (len(inside), pytest.approx(inside.mean()))


def test_fractions_times_and_dates_are_cut_at_round_values():
    assert names(rates_of(np.arange(30) / 10 + 0.05)) == ["under 1", "1 to under 2", "2 or more"]
    times = [f"{8 + at // 10}:{at % 10 * 6 + 1:02}" for at in range(30)]
    assert names(rates_of(times)) == ["under 9:00", "9:00 to under 10:00", "10:00 or more"]
    days = rates_of(pd.date_range("2024-01-20", periods=30).strftime("%d/%m/%Y"))
    assert names(days)[0].startswith("2024-01-20 to ") and names(days)[-1].endswith("2024-02-18")
    assert names(rates_of([3, 1, 3, 2.5])) == ["1", "2.5", "3"]


def test_no_range_is_empty_at_any_scale():
    random = np.random.default_rng(0)
    for scale in (1e-320, 1e-15, 1, 1e15, 1e300):
        for offset in (0, -3, 1e7) * 5:
            distinct = np.unique(
                scale * (offset + random.normal(size=random.integers(11, 40)) ** 3)
            )
            cuts = round_cuts(distinct, random.choice([1.0, 1.0, 50.0], len(distinct)), 7, "")
            assert np.all(np.diff([0, *np.searchsorted(distinct, cuts), len(distinct)]) > 0)
            assert len(set(range_names(distinct, cuts, ""))) == len(cuts) + 1


def test_rare_levels_are_pooled_and_never_the_peak():
    values = ["big"] * 50 + ["large"] * 50 + list(map("v{}".format, range(60)))
    found = rates_of(values, [1] * 20 + [0] * 80 + [1] * 60)
    assert (len(found.bands), found.bands[-1].name) == (31, "32 rarer values")
    assert sum(band.rows for band in found.bands) == 160
    assert found.peak(1).name == "big"
    assert found.passes_over(1) and not found.passes_over(0)


def test_a_value_that_is_passed_over_is_owned_up_to_and_one_table_has_one_spelling():
    found = rates_of([*"a" * 100, *"b" * 45, *"c" * 5], [1] * 50 + [0] * 95 + [1] * 5)
    assert found.peak(1).name == "a"
    assert left_aside([found], 1) == "Values with under 10 rows are left aside."
    assert left_aside([found], 0) == ""
    assert rate_texts(found.bands[:2], 1) == ["50%", "0%"]
    assert rate_texts(found.bands, 1) == ["50 of 100", "0 of 45", "5 of 5"]


def test_a_few_numbers_that_never_repeat_are_put_in_ranges():
    found = rates_of([10, 12, 15, 20, 22, 25, 28, 30, 40, 45], [0] * 5 + [1] * 5)
    assert len(found.bands) == 3 and found.peak(1).name.endswith("or more")


def test_words_of_one_row_are_not_listed_beside_common_ones():
    truth = (np.arange(2000) < 60).astype(int)
    bags = Bags.of([at % 20, 20 + at] for at in range(2000))
    rows = TrainingRows(np.arange(2000), truth, 2, None)
    found = word_rates("x", list(map(str, range(2020))), bags, rows)
    assert {band.rows for band in found.listed(1)} == {100}


def test_a_word_has_the_rate_of_the_rows_that_hold_it():
    frame = pd.read_csv(sample("messages"))
    found = model_rates(nbcore.evaluate(frame, "label"), "message")
    assert len(found.listed(1)) == 15
    for band in found.listed(1):
        labels = frame.label[frame.message.str.contains(rf"\b{band.name}\b", case=False)]
        assert (band.rows, band.rate(1)) == (len(labels), (labels == "spam").mean())


def test_texts_of_which_no_word_is_kept_still_have_a_band():
    frame = pd.DataFrame({"note": ["good day", "bad night"] * 9 + [None] * 2, "x": range(20)})
    recipe = nbcore.Recipe("y", kinds={"note": "text"}, least_word_count=100)
    found = model_rates(nbcore.evaluate(frame.assign(y=["a", "b"] * 10), recipe), "note")
    assert [(band.name, band.rows) for band in found.bands] == [("rare words", 18), ("missing", 2)]
