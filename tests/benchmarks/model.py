"""Fitting and testing at 1,000,000 × 20 × 5 classes, beside scikit-learn.

Ours goes through the public API from a DataFrame, with its checks, hints and notices; the peer gets
ready arrays.
"""

import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn import model_selection
from sklearn.naive_bayes import GaussianNB

import nbcore
from tests.benchmarks.timing import in_child, in_turns, ratio_row, timed, write_table

OUR_PROCESS = """
from nbgui.cli.main import main
with contextlib.redirect_stdout(io.StringIO()):
    assert main(["evaluate", {path!r}, "--target", "label", "--folds", "10"]) == 0
"""
PEER_PROCESS = """
import pandas
from sklearn import metrics, model_selection, naive_bayes
frame = pandas.read_csv({path!r})
truth = frame.pop("label").factorize(sort=True)[0]
model = naive_bayes.GaussianNB()
found = model_selection.cross_val_predict(model, frame, truth, cv=10, method="predict_proba")
metrics.confusion_matrix(truth, found.argmax(axis=1))
"""


def made(rows, columns=20):
    random = np.random.default_rng(0)
    truth = random.integers(5, size=rows)
    values = random.normal(truth[:, None] / 4, 1, (rows, columns))
    return values, truth, pd.DataFrame(values).add_prefix("x").assign(y=truth)


def against(what, ours, peer, least, rounds=3):
    found = in_turns(partial(timed, ours), partial(timed, peer), rounds=rounds)
    return ratio_row(what, *found, "seconds", 1 / least)


def cross_validated(values, truth, splits):
    model, predict = GaussianNB(), model_selection.cross_val_predict
    return partial(predict, model, values, truth, cv=splits, method="predict_proba")


def textbook():
    values, truth, frame = made(1_000_000)
    yield against(
        "Fit and posteriors, against `GaussianNB`",
        lambda: nbcore.predict(nbcore.train(frame, "y"), frame),
        lambda: GaussianNB().fit(values, truth).predict_proba(values),
        least=4,
        rounds=5,
    )
    yield against(
        "10-fold posteriors, against `cross_val_predict`",
        partial(nbcore.evaluate, frame, "y", nbcore.KFold(10)),
        cross_validated(values, truth, 10),
        least=10,
        rounds=5,
    )
    values, truth, frame = made(5_000)
    yield against(
        "Leave-one-out at 5,000 rows, against `cross_val_predict`",
        partial(nbcore.evaluate, frame, "y", nbcore.LeaveOneOut()),
        cross_validated(values, truth, model_selection.LeaveOneOut()),
        least=100,
        rounds=1,
    )


def whole_process():
    with TemporaryDirectory() as folder:
        path = str(write_table(Path(folder, "large.csv"), 1_000_000))
        scripts = (script.format(path=path) for script in (OUR_PROCESS, PEER_PROCESS))
        pair = in_turns(*(partial(in_child, "import contextlib, io", s) for s in scripts), rounds=3)
    what = "From the file to the 10-fold result, against pandas and scikit-learn"
    yield ratio_row(f"{what}: time", *pair, "seconds", 1 / 2)
    yield ratio_row(f"{what}: peak memory", *pair, "megabytes", 1)


def cost(frame):
    work = partial(nbcore.evaluate, frame, "y", nbcore.KFold(10))
    seconds = timed(work)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds | {"megabytes": peak / 2**20}


def scaling():
    sizes = [(100_000, 20), (1_000_000, 20), (100_000, 200)]
    small, *large = in_turns(*(partial(cost, made(*size)[2]) for size in sizes), rounds=3)
    for what, found in zip(("rows", "columns"), large, strict=True):
        yield ratio_row(f"10 folds on ten times the {what}: time", found, small, "seconds", 11)
        yield ratio_row(f"10 folds on ten times the {what}: memory", found, small, "megabytes", 11)


def run():
    for part in (textbook, whole_process, scaling):
        yield from part()
