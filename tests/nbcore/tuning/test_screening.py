from itertools import product

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import SeparateTest
from nbcore.evaluation.evaluate import other_mode
from nbcore.likelihoods.in_bulk import VARIANTS, in_bulk
from nbcore.model.dataset import prepare
from nbcore.reading.reader import as_table
from tests.nbcore.tuning.support import MIXED, TUNED
from tests.support import mixed_frame, said


def wide(rows, seed, telling):
    random, y = np.random.default_rng(seed), np.arange(rows) % 2
    frame = pd.DataFrame(random.normal(size=(rows, 400)).round(3)).add_prefix("x")
    frame["x7"] += telling * y
    labels = np.where(random.normal(size=rows) + telling * (y - 0.5) > 0, "up", "down")
    return frame.assign(label=labels, y=y)


def test_a_wide_table_keeps_the_columns_that_tell_and_says_so():
    def table(rows, seed):
        frame = wide(rows, seed, 2.5)
        return frame.assign(x9=frame.x9 * (1 + 4 * frame.y))

    result = nbcore.evaluate(table(80, 0), TUNED, SeparateTest(table(200, 1)))
    assert {"x7", "x9", "label"} <= result.model.columns.keys() and result.accuracy > 0.85
    assert "kept the 40 of 401 columns that differ most" in said(result)


def test_many_columns_that_each_tell_a_little_all_stay(tmp_path):
    def table(rows, seed):
        frame = wide(rows, seed, 0)
        frame.iloc[:, :400] += 0.25 * frame.y.to_numpy()[:, None]
        labels = np.where(frame.iloc[:, :100] > 0, "up", "down")
        frame[frame.columns[:100]] = labels
        return frame.assign(x200=1.0, x201=frame.x201.where(frame.y == 0), x202=frame.x202[::2])

    training, test = table(120, 0), table(300, 1)
    result = nbcore.evaluate(training, TUNED, SeparateTest(test))
    assert list(result.model.columns) == list(result.dataset.learners)
    assert result.accuracy > other_mode(result).accuracy - 0.02 and result.log_loss < 0.3
    nbcore.save_model(result.model, tmp_path / "model.json")
    again = nbcore.predict(nbcore.load_model(tmp_path / "model.json"), test)
    np.testing.assert_allclose(again.posteriors, result.posteriors)


def test_scores_in_bulk_are_the_sum_of_the_columns_own():
    dataset = prepare(as_table(mixed_frame(0, rows=60)), MIXED)
    rows, learners = dataset.rows, list(dataset.learners.values())
    for bulk, variant in product(in_bulk(learners, rows), range(VARIANTS)):
        fits = zip(bulk.places, bulk.fits(np.ones(60), variant), strict=True)
        expected = sum(fit.score(learners[at].data) for at, (_, fit) in fits)
        found = bulk.scores(np.ones(60), np.ones(len(bulk.places), bool), np.arange(60))[variant]
        np.testing.assert_allclose(found - found[0], expected - expected[0], atol=1e-6)


def test_the_best_of_many_columns_of_noise_make_no_sure_model():
    model = nbcore.train(wide(60, 2, 0), TUNED)
    test = wide(200, 3, 0)
    loss = -np.log(nbcore.predict(model, test).posteriors[test.index, test.y]).mean()
    assert loss == pytest.approx(np.log(2), abs=0.15)
