"""The search for the best columns finds those that are real, and its score does not flatter."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import FoldsFrom, Holdout, InOrder, KFold, LeaveOneOut, Recipe, SeparateTest
from nbcore.evaluation.comparison import Outcome
from nbcore.insight.regions import regions
from nbcore.wording.leaderboard import search_verdict
from tests.nbcore.model.support import close

BEST = Recipe("y", best_columns=True)


def table(rows, columns, real=0, shift=1.2, seed=0):
    """Only the first `real` columns tell anything."""
    random, truth = np.random.default_rng(seed), np.arange(rows) % 2
    cells = random.normal(size=(rows, columns))
    cells[:, :real] += shift * truth[:, None]
    return pd.DataFrame(cells).add_prefix("x").assign(y=truth)


def said(frame):
    every, best = (nbcore.evaluate(frame, each, KFold(3)) for each in ("y", BEST))
    return search_verdict(Outcome.of(every), Outcome.of(best), best)


def test_on_noise_the_score_stays_at_chance_though_a_retest_of_the_columns_would_not():
    honest, retested = [], []
    for seed in range(4):
        frame = table(40, 80, seed=seed)
        result = nbcore.evaluate(frame, BEST, KFold(4))
        honest.append(result.mean_auc)
        found = frame[[*result.model.columns, "y"]]
        retested.append(nbcore.evaluate(found, "y", KFold(4)).mean_auc)
    assert abs(np.mean(honest) - 0.5) < 0.1 and np.mean(retested) > 0.7
    assert "no better than luck" in said(frame).sentence


@pytest.mark.parametrize("tuned", [False, True])
def test_the_few_real_columns_are_found_past_the_screen(tuned):
    frame = table(300, 210, real=3).iloc[:, ::-1]
    assert set(nbcore.train(frame, replace(BEST, tuned=tuned)).columns) == {"x0", "x1", "x2"}


def test_the_verdict_says_whether_the_search_helps():
    assert said(table(200, 80, real=2)).sentence.startswith(
        "Keeping 2 of the 80 columns really beats"
    )
    assert "no column to drop" in said(table(300, 60, real=60, shift=0.25)).sentence


def test_a_second_copy_of_a_column_is_dropped():
    frame = table(400, 2, real=2)
    kept = nbcore.train(frame.assign(again=frame.x0 + frame.x1[::-1].array / 50), BEST).columns
    assert len(kept) == 2 and "x1" in kept


@pytest.mark.parametrize("testing", [Holdout(), LeaveOneOut()], ids=repr)
def test_a_row_is_scored_by_a_search_of_the_other_rows(testing):
    frame = table(24, 8)
    result = nbcore.evaluate(frame, BEST, testing)
    for entry in range(0, len(result.rows), 4):
        tested = result.rows[result.held_out.splits == result.held_out.splits[entry]]
        alone = nbcore.train(frame.drop(index=tested), BEST)
        close(result.posteriors[entry], nbcore.predict(alone, frame).posteriors[result.rows[entry]])


@pytest.mark.parametrize(
    ("groups", "testing"), [("home", KFold(2)), (False, FoldsFrom("home"))], ids=["groups", "folds"]
)
def test_a_column_that_only_knows_the_subject_again_is_dropped(groups, testing):
    frame = table(120, 1, real=1).assign(home=np.arange(120) % 12)
    frame["badge"] = [f"b{each}" for each in frame.home]
    recipe = replace(BEST, groups=groups, kinds={"badge": "categorical"})
    assert (
        "badge" in nbcore.train(frame.drop(columns="home"), replace(recipe, groups=False)).columns
    )
    assert list(nbcore.evaluate(frame, recipe, testing).model.columns) == ["x0"]


def test_a_column_that_tells_only_of_its_own_time_is_dropped_in_order():
    frame = table(300, 1, real=1).assign(day=np.arange(300))
    frame["offer"] = [f"o{day // 20}-{y}" for day, y in zip(frame.day, frame.y, strict=True)]
    assert "offer" in nbcore.train(frame.drop(columns="day"), BEST).columns
    assert list(nbcore.evaluate(frame, BEST, InOrder("day")).model.columns) == ["x0"]


def test_weights_say_which_rows_matter():
    frame, first = table(400, 2, seed=1), np.arange(400) < 200
    frame["x0"] += 2 * frame.y * first
    frame["x1"] += 2 * frame.y * ~first
    for heavy, name in ((first, "x0"), (~first, "x1")):
        weighted = frame.assign(w=np.where(heavy, 1.5, 0.001))
        recipe = replace(BEST, weights="w", kinds={"x0": "gaussian"})
        assert list(nbcore.train(weighted, recipe).columns) == [name]


def test_the_model_needs_only_its_columns_wherever_it_goes(tmp_path, cli):
    frame = table(240, 9, real=2)
    frame.to_csv(path := tmp_path / "t.csv", index=False)
    result = nbcore.evaluate(frame, BEST, SeparateTest(frame[:50]))
    assert "50 of the 50 test rows have a twin" in result.notices[0].message
    nbcore.save_model(result.model, tmp_path / "m.json")
    model = nbcore.load_model(tmp_path / "m.json")
    close(nbcore.predict(model, frame[["x0", "x1"]][:50]).posteriors, result.posteriors)
    assert regions(nbcore.evaluate(frame, BEST), "x0", "x1").accuracy > 0.7
    printed = cli("evaluate", path, "--target", "y", "--best-columns").out
    assert "from 2 columns, with a search for the best columns" in printed


def test_counts_so_large_that_they_are_dealt_in_bundles():
    frame = table(30, 3, real=1, shift=4).assign(w=10**6)
    assert "x0" in nbcore.train(frame, replace(BEST, weights="w")).columns
