"""Tuned mode on the panel's fixed folds, beside a forest; and on rows that lack some columns.

It prints each set's figures too.
"""

import sys

import numpy as np
import pandas as pd
from sklearn import metrics, model_selection
from sklearn.ensemble import RandomForestClassifier

import nbcore
from tests.support import SHARED_DATA

# Each set's log-loss with no term of several columns, as released.
NAIVE_LOSSES = {
    "credit": 0.491,
    "glass": 0.721,
    "iris": 0.091,
    "segment": 0.084,
    "sonar": 0.397,
    "vote": 0.110,
    "wdbc": 0.062,
    "wine": 0.057,
}
DRAWS = 4


def tested(path, tuned=True, **choices):
    recipe = nbcore.Recipe("class", tuned=tuned, **choices)
    return nbcore.evaluate(path, recipe, nbcore.FoldsFrom("fold"))


def forest(path):
    frame = pd.read_csv(path)
    truth, folds = frame.pop("class"), model_selection.PredefinedSplit(frame.pop("fold"))
    found = model_selection.cross_val_predict(
        RandomForestClassifier(random_state=0),
        pd.get_dummies(frame),
        truth,
        cv=folds,
        method="predict_proba",
    )
    return np.mean(np.unique(truth)[found.argmax(axis=1)] == truth), metrics.log_loss(truth, found)


def panel(results):
    scores, worst = [], -np.inf
    for path, result in results.items():
        pairs = [(each.accuracy, each.log_loss) for each in (result, tested(path, tuned=False))]
        scores.append([*pairs, forest(path)])
        worst = max(worst, result.log_loss - NAIVE_LOSSES[path.stem])
        figures = np.round(scores[-1], 3).tolist()
        print(f"{path.stem}: tuned, textbook, forest {figures}", file=sys.stderr)
    accuracies, losses = np.mean(scores, axis=0).T
    form = "{:.3f} (textbook {:.3f}, forest {:.3f})".format
    yield "Tuned: mean accuracy on the panel", form(*accuracies), "≥ 0.9", accuracies[0] >= 0.9
    yield "Tuned: mean log-loss on the panel", form(*losses), "≤ 0.24", losses[0] <= 0.24
    what = "Tuned: the worst set's log-loss, less that with single columns alone"
    yield what, f"{worst:+.3f}", "≤ 0.02", worst <= 0.02


def together():
    for name, least in (("xor", 0.85), ("crescents", 0.94)):
        accuracy = tested(path := SHARED_DATA / "together" / f"{name}.csv").accuracy
        figures = f"{accuracy:.3f} (forest {forest(path)[0]:.3f})"
        yield f"Tuned: accuracy on {name}", figures, f"≥ {least}", accuracy >= least
    result = tested(SHARED_DATA / "together" / "noisy.csv")
    models = [*result.held_out.model_of.kept, result.model]
    pairs = sum(term.family.kind == "pair" for model in models for term in model.terms)
    yield f"Tuned: pairs in {len(models)} models of 30 noisy columns", str(pairs), "0", not pairs


def loss_knowing(result, names):
    """Of each fold's own model, on its test rows with every other column taken away."""
    held, losses = result.held_out, []
    for fold, model in enumerate(held.model_of.kept):
        rows, truth = (each[held.splits == fold] for each in (held.rows, held.truth))
        posteriors = model.score({x: held.data[x][rows] for x in names}, len(rows))[0]
        losses += list(-np.log(np.maximum(posteriors[np.arange(len(rows)), truth], 1e-15)))
    return np.mean(losses)


def partial_cases(results):
    random = np.random.default_rng(0)
    for known, share in (("one column", 0), ("a fifth of them", 0.2), ("half of them", 0.5)):
        losses = []
        for path, result in results.items():
            columns = list(result.model.columns)
            for _ in range(DRAWS):
                names = random.choice(columns, max(round(share * len(columns)), 1), False).tolist()
                kinds = {name: "ignore" for name in columns if name not in names}
                alone = tested(path, kinds=kinds, groups="").log_loss
                losses.append((loss_knowing(result, names), alone))
        ours, peers = np.mean(losses, axis=0)
        what = f"Tuned: log-loss with {known} known, less that of a model of just those"
        yield (
            what,
            f"{ours - peers:+.3f} ({ours:.3f} / {peers:.3f})",
            "≤ 0.05",
            ours - peers <= 0.05,
        )


def contract():
    path = SHARED_DATA / "real" / "WA_Fn-UseC_-Telco-Customer-Churn.csv"
    counted = pd.read_csv(path).query("Contract == 'Two year'").Churn.eq("Yes").mean()
    model = nbcore.train(path, nbcore.Recipe("Churn", tuned=True))
    said = nbcore.predict(model, pd.DataFrame({"Contract": ["Two year"]})).posteriors[0, 1]
    what, figures = "Tuned: churn, knowing only a two-year contract", f"{said:.1%}"
    yield what, f"{figures} ({counted:.1%} counted)", "within a point", abs(said - counted) <= 0.01


def run():
    paths = sorted((SHARED_DATA / "panel").glob("*.csv"))
    if not paths:
        print("The accuracy panel is left out: ../shared/data is absent.", file=sys.stderr)
        return
    results = {path: tested(path) for path in paths}
    for part in (panel(results), together(), partial_cases(results), contract()):
        yield from part
