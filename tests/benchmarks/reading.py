"""Opening a large file, beside pandas.read_csv. Peak memory is read from /proc, so: Linux."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from tests.benchmarks.timing import in_child, in_turns, ratio_row, write_table

SETUP = """
from pathlib import Path
from nbgui.session.opening import open_table
seen = []
import sys; sys.setswitchinterval(0.0002)  # As in the window.
from nbresources import SAMPLES
open_table(SAMPLES[0].path, None, None, seen.append)  # Likewise.
"""
PEER_SETUP = "import pandas; from nbresources import SAMPLES; pandas.read_csv(SAMPLES[0].path)"


def ours(path):
    return partial(in_child, SETUP, f"open_table(Path({str(path)!r}), None, None, seen.append)")


def pandas(path):
    return partial(in_child, PEER_SETUP, f"pandas.read_csv({str(path)!r})")


def write_spelled(path, spell, rows=1_000_000):
    """Three columns of random amounts or moments, and a label."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: spell(random.random(rows)) for name in "abc"})
    frame.assign(label=random.choice(list("ABCDE"), rows)).to_csv(path, index=False)
    return path


def moments(days, form):
    return lambda shares: pd.to_datetime(shares * days * 86_400 // 1, unit="s").strftime(form)


# How each sort of column is written, and pandas' own conversion of it.
SPELLED = {
    "money": (
        lambda shares: [f"${100_000 * share:,.2f}" for share in shares],
        "column.str.replace('[$,]', '', regex=True).astype(float)",
    ),
    "dates": (moments(20_000, "%m/%d/%Y"), "pandas.to_datetime(column, format='%m/%d/%Y')"),
    "dates with times": (moments(20_000, "%Y-%m-%d %H:%M:%S"), "pandas.to_datetime(column)"),
    "times": (moments(1, "%H:%M:%S"), "pandas.to_timedelta(column)"),
}


def spelled_rows():
    for name, (spell, conversion) in SPELLED.items():
        with TemporaryDirectory() as folder:
            path = write_spelled(Path(folder, "spelled.csv"), spell)
            peer = f"frame = pandas.read_csv({str(path)!r})\n"
            peer += f"frame[list('abc')].apply(lambda column: {conversion})"
            pair = in_turns(ours(path), partial(in_child, PEER_SETUP, peer), rounds=3)
        what = f"Open 1,000,000 × 3 of {name}, against `read_csv` and pandas' conversion"
        yield ratio_row(what, *pair, "seconds", 2)


def run():
    with TemporaryDirectory() as folder:
        small = write_table(Path(folder, "small.csv"), 100_000)
        large = write_table(Path(folder, "large.csv"), 1_000_000)
        mixed = write_table(Path(folder, "mixed.csv"), 1_000_000, text_columns=9)
        tenth, *pairs = in_turns(
            ours(small), ours(large), pandas(large), ours(mixed), pandas(mixed)
        )
    rows = []
    for name, pair in (("numbers", pairs[:2]), ("half labels", pairs[2:])):
        what = f"Open 1,000,000 × 20, {name}, against `read_csv`"
        rows += [
            ratio_row(f"{what}: time", *pair, "seconds", 2),
            ratio_row(f"{what}: peak memory", *pair, "megabytes", 1.5),
        ]
    return [
        *rows,
        *spelled_rows(),
        ratio_row("Open ten times the rows: time", pairs[0], tenth, "seconds", 11),
        ratio_row("Open ten times the rows: peak memory", pairs[0], tenth, "megabytes", 11),
    ]
