import numpy as np
import pandas as pd
import pytest
from sklearn import naive_bayes

from tests.nbcore.model.support import close, frame_of, posteriors


@pytest.mark.parametrize("smoothing", [1, 0.25])
@pytest.mark.parametrize(
    ("kind", "levels", "peer"),
    [("bernoulli", 2, naive_bayes.BernoulliNB), ("categorical", 5, naive_bayes.CategoricalNB)],
)
def test_discrete(kind, levels, peer, smoothing):
    random = np.random.default_rng(0)
    matrix, truth = random.integers(levels, size=(200, 4)), random.integers(3, size=200)
    kinds = {f"x{at}": kind for at in range(4)}
    actual = posteriors(frame_of(matrix, truth), kinds=kinds, smoothing=smoothing)
    close(actual, peer(alpha=smoothing).fit(matrix, truth).predict_proba(matrix))


def test_play_tennis():
    days = "shhwn shhsn ohhwy rmhwy rcnwy rcnsn ocnsy smhwn scnwy rmnwy smnsy omhsy ohnwy rmhsn"
    frame = pd.DataFrame(map(list, days.split()), columns=[*"abcd", "y"])
    new = {"a": ["s"], "b": ["c"], "c": ["h"], "d": ["s"]}
    close(posteriors(frame, new, smoothing=0), [[486 / 611, 125 / 611]])
