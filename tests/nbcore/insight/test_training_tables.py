import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

import nbcore
from nbcore import Recipe
from nbcore.insight.training_tables import HEAD, MORE, Light, Spot, TrainingTables
from nbcore.model.trained import Trained, train_untested
from nbcore.progress import unwatched
from nbcore.reading.reader import as_table
from nbcore.wording.training import about, footnote
from tests.support import MIXED_KINDS, TENNIS, mixed_frame


def tables_of(data, target="y", **choices):
    return TrainingTables(train_untested(as_table(data), Recipe(target, **choices), unwatched))


def spot(tables, name, title, owner=0):
    at = [each.name for each in tables.tables].index(name)
    return Spot(at, tables.tables[at].body.titles.index(title) if title else HEAD, owner)


def line(tables, name, title=""):
    owners = range(len(tables.model.classes))
    return [str(tables.entry(spot(tables, name, title, owner))) for owner in owners]


def number(text):
    return Fraction(text.replace(",", "").replace("−", "-"))


def value(ratio):
    top, bottom = (sum(map(number, part.split(" + "))) for part in ratio)
    return top / bottom


def lit(tables, at, light):
    return np.flatnonzero(tables.behind(at).lights == light).tolist()


def test_the_tennis_tables_are_the_textbooks(write):
    plain, smoothed = (tables_of(write(TENNIS), "Play", smoothing=each) for each in (0, 1))
    assert line(plain, "Play", "prior") == ["5/14 ≈ 0.357", "9/14 ≈ 0.643"]
    assert line(plain, "Wind", "strong") == ["3/5 = 0.6", "3/9 ≈ 0.333"]
    assert line(smoothed, "Outlook", "rain")[1] == "(3 + 1)/(9 + 3) = 4/12 ≈ 0.333"
    assert "rules the class out" in about(plain, spot(plain, "Outlook", "overcast"))[1]
    sunny = spot(plain, "Outlook", "sunny", 1)
    assert about(plain, sunny) == ("P(sunny | yes)", "Of 9 “yes” rows, 2 have “sunny”.")
    assert lit(plain, sunny, Light.COUNTED) == [8, 10]
    assert lit(plain, sunny, Light.AMONG) == [2, 3, 4, 6, 9, 11, 12]
    assert plain.behind(sunny).order(13).tolist() == [*range(14)]
    assert plain.behind(sunny).order(12).tolist()[:4] == [8, 10, 2, 3]


def test_the_figures_are_scikit_learns():
    random = np.random.default_rng(0)
    y, weights = np.arange(60) % 3, random.integers(1, 5, 60)
    x, label = random.normal(y, 2).round(2), random.integers(4, size=60)
    words = random.integers(3, size=(60, 3))
    texts = ["ant " * a + "bee " * b + "cat " * c for a, b, c in words]
    frame = pd.DataFrame({"x": x, "label": label, "text": texts, "w": weights, "y": y})
    kinds = {"x": "gaussian", "label": "categorical", "text": "text"}
    tables = tables_of(frame, kinds=kinds, weights="w", smoothing=0.5)
    bells = GaussianNB(var_smoothing=0).fit(x[:, None], y, weights)
    labels = CategoricalNB(alpha=0.5).fit(label[:, None], y, weights).feature_log_prob_[0]
    bags = MultinomialNB(alpha=0.5).fit(words, y, weights).feature_log_prob_
    truths = {
        ("y", "prior"): bells.class_prior_,
        ("x", "mean μ"): bells.theta_[:, 0],
        ("x", "variance σ²"): bells.var_[:, 0],
        **{("label", str(at)): np.exp(labels[:, at]) for at in range(4)},
        **{("text", x): np.exp(bags[:, at]) for at, x in enumerate(["ant", "bee", "cat"])},
    }
    for place, truth in truths.items():
        for owner in range(3):
            entry = tables.entry(spot(tables, *place, owner))
            assert float(number(entry.result)) == pytest.approx(truth[owner], rel=5e-3)
            for ratio in entry.ratios:
                assert float(value(ratio)) == pytest.approx(truth[owner], rel=1e-5)


@pytest.mark.parametrize("seed", range(6))
def test_each_number_is_the_models_and_its_lit_rows_add_up_to_it(seed, tmp_path):
    """With missing cells, rows of no class or weight, and a class that lacks a column."""
    random, frame = np.random.default_rng(seed), mixed_frame(seed)
    frame["w"] = [np.ones(40), random.integers(4, size=40), random.random(40).round(3)][seed % 3]
    frame.loc[5:6, "y"] = None
    frame.loc[:2, "w"] = 1
    frame.loc[frame.y == "c1", ["flag", "text"]] = None
    choices = {"kinds": MIXED_KINDS, "as_is": ["wild"], "smoothing": [1, 0, 0.25, 2][seed % 4]}
    tables = tables_of(frame, weights="w", **choices)
    if seed % 2:  # A model from a file codes its labels and words in its own way.
        nbcore.save_model(tables.model, tmp_path / "model.json")
        stored = nbcore.load_model(tmp_path / "model.json")
        tables = TrainingTables(Trained(tables.trained.dataset, stored))
    rows = frame.iloc[tables.trained.dataset.rows.positions]
    weights = rows.w.to_numpy(float)
    for at, place in tables.listing(unfolded=range(20)).tolist():
        table = tables.tables[at]
        for owner in range(3):
            here, found = Spot(at, place, owner), table.line(place)
            entry, behind = tables.entry(here), tables.behind(here)
            counted, among = (behind.lights >= each for each in (Light.COUNTED, Light.AMONG))
            assert all(about(tables, here))
            if place == HEAD or table.term is None or table.term.likelihood.says_nothing:
                continue
            fit = table.term.likelihood
            if found.is_share:
                times = behind.parts.get("Times", counted)
                top = number(entry.ratios[0].top.split(" + ")[0])
                assert float(top) == pytest.approx(weights[counted] @ times[counted])
                if table.name != "text":
                    bottom = number(entry.ratios[0].bottom.split(" + ")[0])
                    assert float(bottom) == pytest.approx(weights[among].sum())
                    assert set(rows[table.name][counted]) <= {found.title}
                cell = as_table(pd.DataFrame({"x": [found.title], "y": [0]})).column("x")
                used = math.exp(fit.score(table.term.domain.encode(cell))[owner, 0])
                assert [float(value(x)) for x in entry.ratios] == pytest.approx(
                    [used] * len(entry.ratios)
                )
                continue
            x, w = rows[table.name].to_numpy(float)[counted], weights[counted]
            mean = np.average(x, weights=w)
            used_mean, used_variance = (each[owner] for each in fit.spreads())
            truth = {
                "sum Σx": w @ x,
                "mean μ": mean,
                "mean count λ": mean,
                "λ as used": used_mean,
                "squares Σ(x − μ)²": w @ (x - mean) ** 2,
                "variance σ²": w @ (x - mean) ** 2 / w.sum(),
                "σ² as used": used_variance,
                "standard deviation σ": math.sqrt(used_variance),
            }[found.title]
            assert float(number(entry.result)) == pytest.approx(truth, rel=1e-3, abs=1e-20)


def test_sums_floors_gaps_and_columns_that_say_nothing():
    frame = pd.DataFrame(
        {
            "x": [1, 3, None, 5, 5, 5, 7],
            "k": [0, 0, 0, 1, 2, 4, 1],
            "c": "same",
            "off": range(7),
            "y": [*"aaabbb", None],
        }
    )
    kinds = {"x": "gaussian", "k": "poisson", "c": "categorical", "off": "ignore"}
    tables = tables_of(frame, kinds=kinds, priors={"a": 1 / 6, "b": 5 / 6})
    assert line(tables, "x") == ["2 rows, 1 missing", "3 rows"]
    assert line(tables, "x", "mean μ") == ["4/2 = 2", "15/3 = 5"]
    assert line(tables, "x", "variance σ²") == ["2/2 = 1", "0/3 = 0"]
    assert line(tables, "x", "σ² as used") == ["1", "2²/12 ≈ 0.3333"]
    assert line(tables, "k", "mean count λ") == ["0/3 = 0", "7/3 ≈ 2.333"]
    assert line(tables, "k", "λ as used") == ["1e-09", "2.333"]
    assert line(tables, "c", "never varies") == ["1", "1"]
    assert line(tables, "y", "prior, as set") == ["1/6 ≈ 0.167", "5/6 ≈ 0.833"]
    assert not tables.behind(spot(tables, "y", "prior, as set")).lights.any()
    parts = tables.behind(spot(tables, "x", "variance σ²")).parts
    np.testing.assert_array_equal(parts["x − μ"], [-1, 1, *[np.nan] * 4])
    assert footnote(tables.trained) == "Left out: 1 row with no class. Not used: “off”."


def test_a_long_table_is_folded_to_its_commonest_lines_and_can_be_searched():
    towns = [f"town {at}" for at in range(30)] + ["town 29", "town 2"] * 5
    frame = pd.DataFrame({"home": towns, "y": [*"ab"] * 20})
    tables = tables_of(frame, kinds={"home": "categorical"})

    def titles(*how):
        lines = tables.listing(*how).tolist()
        return ["…" if y == MORE else tables.tables[x].line(y).title for x, y in lines]

    assert titles()[2:5] == ["home", "town 2", "town 29"] and titles()[11:] == ["…"]
    assert len(titles("", [1])) == 33 and titles("HOME") == titles()[2:]
    assert titles(" Town 2")[:3] == ["home", "town 2", "town 20"] and not titles("zebra")
