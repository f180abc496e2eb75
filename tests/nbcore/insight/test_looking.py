import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore.insight.finding import column_named, find
from nbcore.insight.looking import Counting, Look, Treatment
from nbcore.insight.pairs import MOST_MARKS, cross_table, has_scale, marks, rows_crossed
from nbcore.insight.profile import profile, rows_in
from nbcore.insight.sketch import Mark, sketch
from nbcore.model.kinds import suggest_kinds
from nbcore.reading.reader import as_table, load
from nbcore.tables.options import ReadOptions
from nbcore.wording import profiles as wording
from nbcore.wording.pairs import marks_caption
from tests.support import mixed_frame


def looks_at(data, target=None, weights=None, **marked):
    table = as_table(pd.DataFrame(data))
    counting = Counting(
        len(table), target and table.column(target), False, weights and table.column(weights)
    )
    found = {}
    for name, suggestion in suggest_kinds(table).items():
        column, own = table.column(name), frozenset(x for x in marked if marked[x] == name)
        treatment = Treatment.of(column, suggestion.kind, suggestion, own)
        found[name] = Look(column, Treatment("target") if name == target else treatment, counting)
    return found


def names(look):
    return [band.name for band in profile(look).rates.listed(0)]


@pytest.mark.parametrize("seed", range(4))
def test_weighted_figures_are_those_of_pandas_on_the_repeated_rows(seed):
    frame = mixed_frame(seed, 80).assign(n=np.random.default_rng(seed).integers(0, 4, 80))
    looks, cases = looks_at(frame, "y", "n"), frame.loc[frame.index.repeat(frame.n)]
    spread = profile(looks["bell"]).spread
    truth = cases.bell.describe()[["min", "25%", "50%", "75%", "max", "mean"]]
    assert list(vars(spread).values()) == pytest.approx(truth.tolist())
    span = frame.bell.min(), frame.bell.max()
    assert (
        sketch(looks["bell"]).bars.tolist()
        == np.histogram(cases.bell.dropna(), 12, span)[0].tolist()
    )
    assert sketch(looks["bell"]).missing == frame.bell.isna().sum()
    assert sketch(looks["y"]).bars.tolist() == cases.y.value_counts().sort_index().tolist()
    table, filled = (
        cross_table(looks["flag"], looks["label"]),
        cases.fillna({"flag": "missing", "label": "missing"}),
    )
    sizes = filled.groupby(["flag", "label", "y"]).size()
    for down, across, index in np.ndindex(table.counts.shape):
        cell = table.down[down].name, table.across[across].name, f"c{index}"
        assert table.counts[down, across, index] == sizes.get(cell, 0)
    rows = rows_crossed([looks["flag"], looks["label"]], [table.down[0], None])
    assert rows.tolist() == frame.index[(frame.flag == "n") & (frame.n > 0)].tolist()
    drawn = marks(looks["bell"], looks["far"])
    assert drawn.correlation == pytest.approx(cases.bell.corr(cases.far))
    strips = marks(looks["flag"], looks["bell"])
    medians = filled.groupby("flag").bell.median()[[level.name for level in strips.up.levels]]
    assert [each.median for each in strips.spreads] == pytest.approx(medians.tolist())


@pytest.mark.parametrize("target", ["y", "bell", None])
def test_every_bar_lists_the_rows_that_it_counts_in_any_column(target):
    frame = mixed_frame(1, 60).assign(
        empty=None,
        same=3.5,
        huge=np.arange(60) * 1e138,
        tiny=np.arange(60) * 5e-324,
        name=[f"P-{at}" for at in range(60)],
        day=pd.date_range("2020-01-01", periods=60, freq="9D").strftime("%d/%m/%Y"),
        clock=[f"{at // 3}:{at:02}" for at in range(60)],
    )
    frame.loc[5, "y"] = None
    looks = looks_at(frame, target)
    assert (
        looks["name"].treatment.nature == "identifier" and sketch(looks["name"]).are_all_different
    )
    for name, look in looks.items():
        found, is_code = profile(look), name == "wild"
        assert found.missing == sketch(look).missing == frame[name].isna().sum() + is_code
        assert found.classless == (target == "y" and name != "y")
        assert wording.subtitle(look, found) and all(x.text for x in wording.facts(look, found))
        for band in found.rates.listed(0):
            assert len(rows_in(look, band.part)) == band.rows
        for other in (looks["day"], looks["label"], look):
            assert cross_table(look, other).counts.sum() == len(look.counting.rows)
            if has_scale(look) or has_scale(other):
                drawn = marks(look, other)
                assert drawn.complete + drawn.lacking + drawn.wild == len(look.counting.rows)
    remark = {"y": "1 row with no class", "bell": "cannot be classes", None: "Choose a target"}
    assert remark[target] in wording.remarks(looks["count"], profile(looks["count"]))


def test_cells_count_as_missing_just_where_training_takes_them_so():
    values = np.arange(40) % 13 + 20.0
    frame = pd.DataFrame({"dose": values, "zero": values, "slip": values, "y": ["a", "b"] * 20})
    frame.loc[[1, 2], "dose"], frame.loc[3, "zero"], frame.loc[4, "slip"] = -999, 0, 5230
    frame["box"] = ["x", None, None, "x"] * 10
    recipe = nbcore.Recipe("y", zeros_missing=("zero",), wild_missing=("slip",))
    trained = nbcore.evaluate(frame, recipe).dataset.columns
    looks = looks_at(frame, "y", zeros_missing="zero", wild_missing="slip")
    for name, column in trained.items():
        assert looks[name].missing_rows.tolist() == np.flatnonzero(column.missing()).tolist()
    assert [sketch(looks["dose"]).mark(row) for row in (0, 1)] == [Mark.NONE, Mark.VOID]
    assert sketch(looks["box"]).mark(1) is Mark.UNTICKED
    assert wording.nature(looks["dose"]) == "Numbers, -999 is missing"
    wild = sketch(looks_at(frame, "y")["slip"])
    assert (wild.mark(4), wild.missing, wild.bars.sum(), len(wild.bars)) == (Mark.WILD, 0, 39, 7)


def test_levels_are_listed_as_people_would():
    bands = ["under 5", *(f"{at} to under {at + 5}" for at in range(5, 60, 5)), "60 or more"]
    days = ["Monday", "Wednesday", "Friday"]
    frame = {"band": bands[::-1] * 3, "day": days[::-1] * 13, "y": list("aab") * 13}
    looks = looks_at(frame, "y")
    assert (names(looks["band"]), names(looks["day"])) == (bands, days)


def test_with_no_target_ranges_are_equally_wide_and_dates_go_by_months():
    moments = pd.date_range("2024-01-15 08:30", periods=200).strftime("%Y-%m-%dT%H:%M:%S+02:00")
    looks = looks_at({"x": np.arange(200) ** 2 % 70, "when": moments})
    assert names(looks["x"])[:2] == ["under 10", "10 to 19"]
    assert names(looks["when"])[:2] == ["2024-01-15 to 2024-01-31", "2024-02-01 to 2024-02-29"]
    assert (
        wording.facts(looks["when"], profile(looks["when"]))[0].text == "2024-01-15 to 2024-08-01"
    )


def test_a_plot_of_many_rows_says_that_it_is_a_sample():
    looks = looks_at(dict(zip("ab", np.random.default_rng(0).random((2, 5000)), strict=True)))
    drawn = marks(looks["a"], looks["b"])
    assert len(drawn.truth) == MOST_MARKS
    assert "a random sample of 4,000 of the 5,000 rows" in marks_caption(looks["a"], drawn)


def test_numbers_are_found_whole_and_texts_in_part():
    table = load("n;share;name\n1200;7%;Éva 7\n7;29%;Bo\n70,5;1%;eva\n", ReadOptions())

    def cells(text):
        found = find(table.columns, text).cells
        return {name: np.flatnonzero(each).tolist() for name, each in found.items()}

    assert cells("7") == {"n": [1], "share": [0], "name": [0]}
    assert cells("29%") == cells("29") == {"share": [1]}
    assert cells("70.5") == cells("70,5") == {"n": [2]}
    assert (cells("1,200"), cells("éV"), cells("x")) == ({"n": [0]}, {"name": [0]}, {})
    assert (column_named(["name", "N"], "n"), column_named(["name"], "AM")) == ("N", "name")
