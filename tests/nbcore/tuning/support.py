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


def switches(rows, seed=0):
    """The class is whether a label and the sign of a number agree, but for a twentieth."""
    random = np.random.default_rng(seed)
    side, level = random.choice(["left", "right"], rows), random.normal(size=rows).round(3)
    y = ((side == "left") == (level > 0)) ^ (random.random(rows) < 0.05)
    noise = random.choice(list("abc"), rows)
    return pd.DataFrame({"side": side, "level": level, "noise": noise, "y": y.astype(int)})


def leaning(rows, seed=0):
    """Each number has one bell for both classes. `a` and `b` go together in opposite ways."""
    random, y = np.random.default_rng(seed), np.arange(rows) % 2
    a, own, c = random.normal(size=(3, rows))
    b = 0.9 * (2 * y - 1) * a + 0.19**0.5 * own
    return pd.DataFrame({"a": a, "b": b, "skewed": np.exp(c + y), "y": y}).round(4)


def joint_names(model):
    return [term.name for term in model.terms if not term.is_naive]
