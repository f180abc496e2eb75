import numpy as np
import pandas as pd

from nbcore import Recipe
from tests.support import MIXED_KINDS

TUNED = Recipe("y", tuned=True)

MIXED = Recipe("y", kinds=MIXED_KINDS, tuned=True)


def shaped_frame(rows, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % 2
    return pd.DataFrame(
        {
            "bell": random.normal(y, 1 + y),
            "skewed": np.exp(random.normal(y, 1.5)),
            "two_peaks": random.normal(
                3 * y * random.choice([-1, 1], rows) + 6 * (np.arange(rows) % 4 // 2), 0.6
            ),
            "spike": np.where(random.random(rows) < 0.2 + 0.5 * y, 0, random.normal(0, 5, rows)),
            "y": y,
        }
    )


def bells(rows, seed, width=3):
    y = np.arange(rows) % 2
    values = np.random.default_rng(seed).normal(y[:, None], 1 + y[:, None] / 2, (rows, width))
    return pd.DataFrame(values).add_prefix("x").assign(y=y)
