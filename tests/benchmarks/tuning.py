"""How fast Tuned mode is, beside `RandomForestClassifier()`. Ten folds are whole processes."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

import nbcore
from tests.benchmarks.model import against, made
from tests.benchmarks.timing import in_turns, spread_row, timed
from tests.support import SHARED_DATA

OURS = ("-m", "nbgui", "evaluate", "--target", "class", "--folds-from", "fold", "--tuned")
FOREST = """
import sys, pandas
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict
frame = pandas.read_csv(sys.argv[1])
truth, folds = frame.pop("class"), PredefinedSplit(frame.pop("fold"))
values = pandas.get_dummies(frame)
cross_val_predict(RandomForestClassifier(), values, truth, cv=folds, method="predict_proba")
"""
MOST_SECONDS = 15


def seconds(path, rounds):
    """Ours, and the forest's. Like an installed program, ours keeps its compiled bytecode."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    commands = ([sys.executable, *each, path] for each in (OURS, ("-c", FOREST)))
    runs = (
        partial(subprocess.run, each, env=environment, capture_output=True, check=True)
        for each in commands
    )
    return [x["seconds"] for x in in_turns(*(partial(timed, each) for each in runs), rounds=rounds)]


def panel():
    if not (paths := sorted((SHARED_DATA / "panel").glob("*.csv"))):
        print("The panel is left out: ../shared/data is absent.", file=sys.stderr)
        return
    ratios = []
    for path in paths:
        ours, peers = seconds(path, rounds=3)
        ratios.append(ours / peers)
        print(f"{path.stem}: {ours:.2f} s / {peers:.2f} s", file=sys.stderr)
    yield spread_row("Tuned: 10 folds of the panel, against a forest", ratios, 1 / 1.5)


def awkward():
    """Of the wide table's columns, 20 tell something."""
    random = np.random.default_rng(0)
    for rows, columns, classes in ((200, 5_000, 2), (4_000, 20, 200)):
        truth, values = np.arange(rows) % classes, random.normal(size=(rows, columns))
        values[:, :20] += random.normal(size=(classes, 20))[truth]
        frame = pd.DataFrame(values.round(4)).add_prefix("x")
        frame["class"], frame["fold"] = [f"c{x}" for x in truth], np.arange(rows) // classes % 10
        with TemporaryDirectory() as folder:
            frame.to_csv(path := Path(folder, "table.csv"), index=False)
            ours, peers = seconds(path, rounds=1)
        what = f"Tuned: 10 folds of {rows:,} × {columns:,}, {classes} classes"
        yield (
            what,
            f"{ours:.1f} s (forest {peers:.1f} s)",
            f"< {MOST_SECONDS} s",
            ours < MOST_SECONDS,
        )


def long():
    values, truth, frame = made(100_000)
    yield against(
        "Tuned: a fit at 100,000 rows, against a forest",
        partial(nbcore.train, frame, nbcore.Recipe("y", tuned=True)),
        partial(RandomForestClassifier().fit, values, truth),
        least=10,
        rounds=1,
    )


def run():
    for part in (panel, awkward, long):
        yield from part()
