"""Textbook against Tuned, on the same splits."""

import math
from dataclasses import replace

import numpy as np

from nbcore.evaluation import metrics
from nbcore.evaluation.comparison import Outcome, compare
from nbcore.evaluation.evaluate import run_test
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.testing import SeparateTest
from nbcore.formatting import loss, percent
from nbcore.progress import Progress, unwatched


def other_mode(
    result: Evaluation, smoothing: float = 1.0, progress: Progress = unwatched
) -> Evaluation:
    """The same recipe and splits in the other mode. `smoothing` is for a textbook model."""
    recipe, testing = result.model.recipe, result.testing
    if isinstance(testing, SeparateTest):
        testing = replace(testing, data=result.tested.table)
    recipe = replace(recipe, tuned=not recipe.tuned, smoothing=smoothing if recipe.tuned else 1.0)
    found = run_test(result.dataset.table, recipe, testing, progress)
    return replace(found, testing=result.testing)


def modes_verdict(one: Evaluation, other: Evaluation) -> str:
    """Whether Tuned's gain is real: in the rows that it gets right, and in its probabilities."""
    textbook, tuned = sorted((one, other), key=lambda each: each.model.recipe.tuned)
    found = compare(Outcome.of(textbook), Outcome.of(tuned))
    scores = (
        f"On the same test rows, Tuned scores {percent(tuned.accuracy)} and Textbook "
        f"{percent(textbook.accuracy)}"
    )
    change = f"the {'gain' if found.gap > 0 else 'loss'} of {100 * abs(found.gap):.1f} points"
    noise = f"the noise of the split (±{100 * found.noise:.1f})"
    if found.is_real:
        accuracy = f"{scores}: {change} is real, being more than {noise}."
    elif found.gap:
        accuracy = f"{scores}: {change} could be luck, being within {noise}."
    else:
        accuracy = f"{scores}: there is no gain."
    return f"{accuracy} {_probabilities(textbook, tuned)}"


def _probabilities(textbook: Evaluation, tuned: Evaluation) -> str:
    """A paired test of the log-losses, in which a row that was tested many times counts once."""
    before, after = (metrics.surprises(r.tested.truth, r.posteriors) for r in (textbook, tuned))
    times = np.bincount(tuned.rows)
    gains = np.bincount(tuned.rows, before - after)[times > 0] / times[times > 0]
    noise = metrics.Z_95 * gains.std(ddof=1) / math.sqrt(len(gains)) if len(gains) >= 10 else np.inf
    how = "not clearly better" if gains.mean() > 0 else "not clearly worse"
    if abs(gains.mean()) > noise:
        how = "really better" if gains.mean() > 0 else "really worse"
    losses = f"log-loss {loss(tuned.log_loss)} against {loss(textbook.log_loss)}"
    return f"Tuned's probabilities are {how} ({losses}, where lower is better)."
