import numpy as np
from scipy import stats

import nbcore
from nbcore.evaluation.evaluate import other_mode
from nbcore.insight.importance import importances
from nbcore.model.dataset import prepare
from nbcore.reading.reader import as_table
from nbcore.wording import columns
from tests.nbcore.tuning.support import MIXED, TUNED, shaped_frame
from tests.support import mixed_frame


def test_each_column_gets_the_shape_that_made_it():
    result = nbcore.evaluate(shaped_frame(1500), TUNED)
    assert {
        name: shape for name, shape, *_ in columns.ranking(result.model, importances(result))
    } == {
        "bell": "Gaussian",
        "skewed": "Log-normal",
        "two_peaks": "Histogram",
        "spike": "Histogram",
    }
    assert result.log_loss < other_mode(result).log_loss / 2


def test_the_shapes_are_true_distributions():
    model = nbcore.train(shaped_frame(600), TUNED)
    bell, skewed, x = (
        model.columns["bell"].likelihood,
        model.columns["skewed"].likelihood,
        np.array([0.5, 2.0]),
    )
    normal = stats.norm.logpdf(x, bell.mean, np.sqrt(bell.variance))
    log_normal = stats.lognorm.logpdf(x, np.sqrt(skewed.variance), scale=np.exp(skewed.mean))
    np.testing.assert_allclose([bell.score(x), skewed.score(x)], [normal, log_normal])
    spike = model.columns["spike"].likelihood
    np.testing.assert_allclose(spike.shares.sum(axis=1), 1)
    np.testing.assert_allclose(np.exp(spike.score(np.zeros(1)))[:, 0], [0.2, 0.7], atol=0.07)


def test_a_left_out_score_equals_that_of_a_fit_without_the_row():
    dataset = prepare(as_table(mixed_frame(1, rows=24)), MIXED)
    rows = np.arange(24)
    for name in ("bell", "far", "sparse", "count", "label", "text"):
        learner = dataset.learners[name]
        for learners, _, scores in learner.family.candidates(learner, 16):
            for candidate, together in zip(learners, scores, strict=True):
                fits = (candidate.on(dataset.rows.within(rows[rows != r])).fit() for r in rows[:16])
                afresh = np.hstack([x.score(candidate.data[r : r + 1]) for r, x in enumerate(fits)])
                np.testing.assert_allclose(together, afresh, atol=1e-5)
                np.testing.assert_allclose(candidate.score_left_out()[:, :16], together)
