"""Both modes and the rivals, on the same folds of sets that Tuned mode was not developed on.

It prints each set's figures too. `unseen_sets` says which sets, and how to install them.
"""

import sys
import tempfile
from pathlib import Path

import joblib
import pandas as pd

import nbcore
from tests.benchmarks import unseen_sets
from tests.benchmarks.accuracy import tested

# With 1 where more is better.
MEASURES = {"accuracy": 1, "log_loss": -1}
# Tuned mode's goals against each: the least lead in mean accuracy, and in mean log-loss.
GOALS = {"textbook": (0.03, 0.1), "logistic regression": (0, 0), "random forest": (-0.02, -0.02)}


def scored(name, path):
    # The forest is the same on one thread, and its threads can set off stray warnings.
    with joblib.parallel_config("sequential"):
        standings = nbcore.rivals(tested(path))
    if standings.refusals:
        raise RuntimeError(f"{name} was refused: {standings.refusals}")
    figures = ", ".join(f"{x.name} {x.accuracy:.3f} / {x.log_loss:.3f}" for x in standings.rows)
    print(f"{name}: commonest class {standings.baseline:.3f}, {figures}", file=sys.stderr)
    found = {(key, row.name): getattr(row, key) for key in MEASURES for row in standings.rows}
    return {**found, ("accuracy", "commonest class"): standings.baseline}


def against(rival, scores, which):
    what = f"Tuned against {rival}, {len(scores)} {which}"
    for (measure, sign), least in zip(MEASURES.items(), GOALS[rival], strict=True):
        ours, peers = scores[measure, "tuned"], scores[measure, rival]
        gains = sign * (ours - peers)
        worst = gains.idxmin()
        shown = gains.round(3)
        counts = f"wins {sum(shown > 0)}, losses {sum(shown < 0)}"
        yield (
            f"{what}: mean {measure.replace('_', '-')}",
            f"{ours.mean():.3f} / {peers.mean():.3f} ({counts}; "
            f"worst {worst}, {ours[worst]:.3f} / {peers[worst]:.3f})",
            f"{'≥' if sign > 0 else '≤'} {peers.mean() + sign * least:.3f}",
            gains.mean() >= least,
        )


def run():
    if not unseen_sets.is_installed():
        print(f"The unseen sets are skipped. To get them: {unseen_sets.INSTALL}", file=sys.stderr)
        return
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, frame in unseen_sets.sets():
            # Through a file, so that the reader decides what each column holds, as for a user.
            frame.to_csv(path := Path(folder, f"{name}.csv"), index=False)
            found[name] = scored(name, path)
    scores = pd.DataFrame.from_dict(found, orient="index")
    fresh = scores.loc[[x for x in found if not unseen_sets.is_among(x, unseen_sets.LOOKED_AT)]]
    for part, which in ((scores, "unseen sets"), (fresh, "of them never looked at")):
        baseline = part["accuracy", "commonest class"].mean()
        print(f"{len(part)} {which}: commonest class {baseline:.3f}", file=sys.stderr)
        for rival in GOALS:
            yield from against(rival, part, which)
