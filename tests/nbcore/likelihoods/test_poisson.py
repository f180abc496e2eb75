import numpy as np
import pandas as pd
from scipy import special, stats

import nbcore
from nbcore import Recipe
from tests.nbcore.model.support import close, posteriors


def test_poisson_and_gaussian_in_one_model():
    random = np.random.default_rng(0)
    truth = random.integers(3, size=90)
    frame = pd.DataFrame(
        {"k": random.poisson(2 + 3 * truth), "x": random.normal(truth), "y": truth}
    )
    joints = [
        np.log(len(rows) / 90)
        + stats.poisson.logpmf(frame.k, rows.k.mean())
        + stats.norm.logpdf(frame.x, rows.x.mean(), rows.x.std(ddof=0))
        for _, rows in frame.groupby("y")
    ]
    close(posteriors(frame, kinds={"k": "poisson"}), special.softmax(joints, axis=0).T)
    predictions = nbcore.predict(nbcore.train(frame, Recipe("y", kinds={"k": "poisson"})), frame)
    close(nbcore.explain(predictions, 0).log_joints, np.array(joints)[:, 0])
