"""Whether a long column has only a few different numbers."""

import numpy as np
import pandas as pd

from nbcore.arrays import Floats

# Most questions about a long column are settled by its first rows.
FIRST_ROWS = 20_000


def few_distinct(values: Floats, most: int) -> Floats | None:
    """The different values, if there are at most `most`."""
    for part in (values[: 10 * most], values[:FIRST_ROWS], values):
        distinct = pd.unique(part)
        distinct = distinct[~np.isnan(distinct)]
        if len(distinct) > most:
            return None
    return distinct
