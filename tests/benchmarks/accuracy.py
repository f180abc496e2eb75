"""Both modes on the accuracy panel, with its fixed folds. It prints each set's figures too."""

import sys

import numpy as np

import nbcore
from tests.support import SHARED_DATA


def run():
    paths = sorted((SHARED_DATA / "panel").glob("*.csv"))
    if not paths:
        print("The accuracy panel is left out: ../shared/data is absent.", file=sys.stderr)
        return
    scores = []
    for path in paths:
        recipes = (nbcore.Recipe("class", tuned=tuned) for tuned in (False, True))
        results = [nbcore.evaluate(path, each, nbcore.FoldsFrom("fold")) for each in recipes]
        scores.append([(each.accuracy, each.log_loss) for each in results])
        print(f"{path.stem}: textbook, tuned {np.round(scores[-1], 3).tolist()}", file=sys.stderr)
    (plain_accuracy, plain_loss), (accuracy, loss) = np.mean(scores, axis=0)
    figures = f"{accuracy:.3f} (textbook {plain_accuracy:.3f})"
    yield "Tuned: mean accuracy on the panel", figures, "≥ 0.89", accuracy >= 0.89
    figures = f"{loss:.3f} (textbook {plain_loss:.3f})"
    yield "Tuned: mean log-loss on the panel", figures, "≤ 0.28", loss <= 0.28
