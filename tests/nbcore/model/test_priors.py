from fractions import Fraction

import numpy as np
import pytest

from nbcore.model.priors import as_typed
from tests.nbcore.model.support import SMALL, close, posteriors


@pytest.mark.parametrize("counts", [(139, 261), (1, 1, 1), (1, 999_999), (0, 3, 4), (7,) * 500])
def test_priors_that_are_filled_in_add_up(counts):
    shares = [Fraction(text) for text in as_typed(list(map(Fraction, counts)), 3)]
    assert sum(shares) == 1
    assert shares == pytest.approx([count / sum(counts) for count in counts], rel=0.01, abs=0)


@pytest.mark.parametrize(
    ("priors", "expected"),
    [
        ("equal", [0.5, 0.5]),
        ({"b": 0.9, "A": 0.1}, [0.1, 0.9]),
        ({"a": 0.333, "b": 0.67}, [333 / 1003, 670 / 1003]),
    ],
)
def test_priors(priors, expected):
    close(posteriors(SMALL, {"x": [np.nan]}, priors=priors), [expected])
