import numpy as np
import pandas as pd

import nbcore
from tests.support import sample


def test_each_class_has_its_telling_words():
    result = nbcore.evaluate(sample("messages"), "label")
    personal, spam = (dict(pairs) for pairs in result.plot("message").by_class)
    assert "claim" in spam
    assert not spam.keys() & personal.keys()
    assert min(spam.values()) > 1


def test_histograms_and_curves_each_have_area_one():
    result = nbcore.evaluate(sample("penguins"), "species")
    curves = result.plot("bill_length_mm")
    np.testing.assert_allclose(curves.observed @ np.diff(curves.edges), 1)
    np.testing.assert_allclose(np.trapezoid(curves.fitted, curves.x), 1, atol=2e-3)
    bars = result.plot("island")
    assert bars.labels == ["Biscoe", "Dream", "Torgersen"]
    np.testing.assert_allclose(bars.fitted[2], np.array([125, 1, 1]) / 127)


def test_a_tuned_histogram_is_a_density_with_the_models_ratios():
    random, y = np.random.default_rng(0), np.arange(400) % 2
    frame = pd.DataFrame({"x": random.normal(y * random.choice([-3, 3], 400)), "y": y})
    result = nbcore.evaluate(frame, nbcore.Recipe("y", tuned=True))
    term, curves = result.model.columns["x"], result.plot("x")
    assert term.family.title == "Histogram"
    assert curves.x[0] <= frame.x.min() and frame.x.max() <= curves.x[-1]
    np.testing.assert_allclose(np.trapezoid(curves.fitted, curves.x), 1, atol=0.05)
    logs = term.likelihood.score((curves.x[::2] + curves.x[1::2]) / 2)
    np.testing.assert_allclose(np.divide(*curves.fitted[:, ::2]), np.exp(logs[0] - logs[1]))
