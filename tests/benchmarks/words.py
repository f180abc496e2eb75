"""Cross-validating text, beside scikit-learn's pipeline; and the window on a large vocabulary."""

import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QApplication
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import nbcore
from nbgui import app, tasks
from nbgui.settings import Settings
from nbgui.window.main import MainWindow
from tests.benchmarks.timing import in_turns, ratio_row, timed
from tests.benchmarks.window import longest_stall, watch
from tests.support import SHARED_DATA


def texts_of(rows):
    """Ten words a row, from a vocabulary that grows with the rows."""
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in row) for row in random.integers(rows, size=(rows, 10))]
    return pd.DataFrame({"text": texts, "y": random.choice(["a", "b"], rows)})


def peak_memory(rows):
    frame = texts_of(rows)
    tracemalloc.start()
    nbcore.evaluate(frame, "y", nbcore.KFold(10))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"megabytes": peak / 2**20}


def vocabulary_rows():
    tasks.share_the_interpreter(QApplication.instance() or QApplication([]))
    with TemporaryDirectory() as folder:
        texts_of(200_000).to_csv(path := Path(folder, "texts.csv"), index=False)
        window = MainWindow(Settings(Path(folder, "settings.json")), Path(folder, "recovery"))
        window.show()
        longest_stall(lambda: app.warm_up(window))
        longest_stall(lambda: window.tabs.open_path(path))
        link = window.tabs.workbench.panel.columns.words
        counting = watch(link.button.click)
        view = link.box.vocabulary
        stalls = {
            "counting": counting[0],
            "sorting": longest_stall(lambda: view.grid.sort_by(0)),
            "ignoring": longest_stall(lambda: view.grid.link_followed.emit(0)),
        }
        stalls["searching"], searching = watch(lambda: view.search.setText("123"))
        window.hide()
    worst, what = max(stalls, key=stalls.get), "Text: a vocabulary of 200,000 words"
    print(f"Counting the vocabulary took {counting[1] / 1000:.1f} s.")
    return [
        (
            f"{what}, longest stall",
            f"{stalls[worst]:.0f} ms ({worst})",
            "≤ 100 ms",
            stalls[worst] <= 100,
        ),
        (f"{what}, a search", f"{searching:.0f} ms", "≤ 200 ms", searching <= 200),
    ]


def run():
    peak_memory(100)  # So that imports are not counted.
    what = "Text: memory for ten times the rows and ten times the vocabulary"
    rows = [ratio_row(what, peak_memory(50_000), peak_memory(5_000), "megabytes", 11)]
    path = SHARED_DATA / "real" / "SMSSpamCollection"
    if not path.exists():
        print("The SMS benchmark is left out: ../shared/data is absent.")
        return rows + vocabulary_rows()
    table = nbcore.read_table(path)
    truth, texts = zip(*table.typed_rows(), strict=True)
    pipeline = make_pipeline(CountVectorizer(), MultinomialNB())
    ours, peers = in_turns(
        partial(timed, lambda: nbcore.evaluate(table, "Column 1", nbcore.KFold(10))),
        partial(timed, lambda: cross_val_predict(pipeline, texts, np.array(truth), cv=10)),
    )
    what = "Text: 10 folds on 5,574 SMS, against CountVectorizer + MultinomialNB"
    return [*rows, ratio_row(what, ours, peers, "seconds", 1 / 3), *vocabulary_rows()]
