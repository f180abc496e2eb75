import numpy as np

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
