import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, Recipe
from tests.nbcore.model.support import close
from tests.support import MIXED_KINDS, mixed_frame, said


@pytest.mark.parametrize("testing", [Holdout(0.3, repeats=2), KFold(4), LeaveOneOut()], ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_one_pass_equals_refitting_from_scratch(seed, testing):
    frame = mixed_frame(seed, rows=24)
    recipe = Recipe(
        "y",
        kinds=MIXED_KINDS,
        smoothing=[1, 0, 0.5, 1][seed],
        priors=["counted", "equal"][seed // 2],
    )
    result = nbcore.evaluate(frame, recipe, testing)
    splits = np.unique(result.held_out.splits)
    # Of the rows that are left out one by one, each seed takes another quarter.
    for split in splits[seed::4] if len(splits) > 4 else splits:
        entries = result.held_out.splits == split
        held_out = result.rows[entries]
        model = nbcore.train(frame.drop(index=held_out), recipe)
        close(
            result.posteriors[entries], nbcore.predict(model, frame.iloc[held_out]).posteriors, 1e-7
        )


@pytest.mark.parametrize(("seed", "testing"), [(0, Holdout(0.1, repeats=2)), (1, KFold(3))])
def test_the_sums_of_a_long_table_equal_the_plain_formula(seed, testing):
    """Long and wide enough for several blocks. The truth is pandas' moments and scipy's density."""
    random, rows = np.random.default_rng(seed), 40_000
    truth = random.integers(3, size=rows)
    frame = pd.DataFrame(random.normal(truth[:, None] / 9, 1, (rows, 22))).add_prefix("x")
    frame["far"] = 1e6 + random.normal(truth, 2)
    frame["apart"] = random.normal(1e4 * (truth == 0) + truth, 1)
    frame["wild"] = np.append(999_999_999, random.normal(truth, 1)[1:])
    frame["flat_but_once"] = np.append(0.7, np.full(rows - 1, 0.1))
    frame = frame.mask(random.random(frame.shape) < 0.05 * seed)
    recipe = Recipe("y", kinds=dict.fromkeys(frame, "gaussian"), as_is=["wild"])
    result = nbcore.evaluate(frame.assign(y=truth), recipe, testing)
    models = result.model, nbcore.train(frame.assign(y=truth), recipe)
    close(*(nbcore.predict(each, frame.head(200)).posteriors for each in models), 1e-8)
    for split in np.unique(result.held_out.splits):
        entries = np.flatnonzero(result.held_out.splits == split)
        training, kept = (
            frame.drop(index=result.rows[entries]),
            np.delete(truth, result.rows[entries]),
        )
        training = training.loc[:, training.nunique() > 1]
        entries = entries[::37]
        cells, by_class = frame.loc[result.rows[entries], training.columns], training.groupby(kept)
        steps = training.apply(lambda column: np.diff(np.unique(column.dropna())).min())
        floors = np.maximum(1e-9 * training.var(ddof=0), steps**2 / 12)
        variances = np.maximum(by_class.var(ddof=0), floors.to_numpy())
        joints = np.log(np.bincount(kept)) + np.column_stack(
            [
                np.nansum(stats.norm.logpdf(cells, mean, np.sqrt(variance)), axis=1)
                for mean, variance in zip(
                    by_class.mean().to_numpy(), variances.to_numpy(), strict=True
                )
            ]
        )
        close(result.posteriors[entries], special.softmax(joints, axis=1), 1e-8)


def test_a_tie_among_the_test_rows_is_named():
    # Each fold's other rows are half “a” and half “b”, and only the last four cells tell.
    frame = pd.DataFrame({"x": [*"ssssuvuv"], "y": [*"abababab"], "fold": [1, 1, 2, 2, 1, 1, 2, 2]})
    result = nbcore.evaluate(frame, "y", FoldsFrom("fold"))
    assert "classes tie in 4 rows (1, 2, 3 and 4)" in said(result)
