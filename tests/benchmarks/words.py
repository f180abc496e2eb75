"""Cross-validating text, beside scikit-learn's pipeline."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import nbcore
from tests.benchmarks.timing import in_turns, ratio_row, timed
from tests.support import SHARED_DATA


def peak_memory(rows):
    """Ten words a row, from a vocabulary that grows with the rows."""
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in row) for row in random.integers(rows, size=(rows, 10))]
    frame = pd.DataFrame({"text": texts, "y": random.choice(["a", "b"], rows)})
    tracemalloc.start()
    nbcore.evaluate(frame, "y", nbcore.KFold(10))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"megabytes": peak / 2**20}


def run():
    peak_memory(100)  # So that imports are not counted.
    what = "Text: memory for ten times the rows and ten times the vocabulary"
    rows = [ratio_row(what, peak_memory(50_000), peak_memory(5_000), "megabytes", 11)]
    path = SHARED_DATA / "real" / "SMSSpamCollection"
    if not path.exists():
        print("The SMS benchmark is left out: ../shared/data is absent.")
        return rows
    table = nbcore.read_table(path)
    truth, texts = zip(*table.typed_rows(), strict=True)
    pipeline = make_pipeline(CountVectorizer(), MultinomialNB())
    ours, peers = in_turns(
        partial(timed, lambda: nbcore.evaluate(table, "Column 1", nbcore.KFold(10))),
        partial(timed, lambda: cross_val_predict(pipeline, texts, np.array(truth), cv=10)),
    )
    what = "Text: 10 folds on 5,574 SMS, against CountVectorizer + MultinomialNB"
    return [*rows, ratio_row(what, ours, peers, "seconds", 1 / 3)]
