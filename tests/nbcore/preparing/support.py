import numpy as np
import pandas as pd

from nbcore import Derive, ReadOptions
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.prepared import check_steps
from nbcore.reading.reader import as_table, load
from tests.support import values


def pasted(text):
    return load(text, ReadOptions())


def prepared(data, *steps):
    """`data` is a DataFrame, or a file's text."""
    table = apply_steps(pasted(data) if isinstance(data, str) else as_table(data), steps)
    check_steps(table)
    return table


def made(data, formula):
    return values(prepared(data, Derive("made", formula)))["made"]


def plain(series):
    return [None if pd.isna(each) else each for each in series]


def people(seed, rows=40):
    random = np.random.default_rng(seed)
    titles = random.choice(["Mr", "Mrs", "Miss", "Dr", "Rev"], rows, p=[0.4, 0.3, 0.2, 0.05, 0.05])
    start = pd.Timestamp("1965-01-01") + pd.to_timedelta(random.integers(2e9, size=rows), "s")
    frame = pd.DataFrame(
        {
            "age": random.uniform(1, 80, rows).round(1),
            "kin": random.integers(4, size=rows).astype(float),
            "fare paid": random.normal(5, 10, rows).round(2),
            "port": random.choice(["C", "Q", "S"], rows),
            "name": [f"Family{at}, {title}. Given" for at, title in enumerate(titles)],
            "start": start.astype(str),
            "end": (start + pd.to_timedelta(random.integers(1e8, size=rows), "s")).astype(str),
        }
    )
    frame = frame.mask(random.random(frame.shape) < 0.12)
    return frame.assign(y=random.choice(["no", "yes"], rows))
