"""Whether one run, or one mode, really does better than another."""

from nbcore.evaluation.comparison import Comparison, Outcome, compare, compare_log_losses
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import loss, percent


def runs_verdict(first: Outcome, second: Outcome, names: tuple[str, str]) -> str:
    scores = (
        f"{names[0]} scored {percent(first.accuracy)} and {names[1]} {percent(second.accuracy)}."
    )
    if first.subject != second.subject:
        return f"{scores} They were tested on different tables or targets, so do not compare them."
    found = compare(first, second)
    how = "on the same test rows" if found.paired else "on different test rows"
    gap = f"The gap of {100 * abs(found.gap):.1f} points, {how}, is"
    noise = f"the noise of the split (±{100 * found.noise:.1f} points)"
    if found.is_real:
        better = names[found.gap > 0]
        return f"{scores} {gap} more than {noise}: {better} really is right more often."
    return f"{scores} {gap} within {noise}: it could be luck."


def modes_verdict(one: Evaluation, other: Evaluation, found: Comparison) -> str:
    """Whether Tuned's gain is real: in the accuracy, as was `found`, and in its probabilities."""
    textbook, tuned = sorted((one, other), key=lambda each: each.model.recipe.tuned)
    gap = tuned.accuracy - textbook.accuracy
    change = f"the {'gain' if gap > 0 else 'loss'} of {100 * abs(gap):.1f} points"
    noise = f"the noise of the split (±{100 * found.noise:.1f})"
    accuracy = f"{change} could be luck, being within {noise}" if gap else "there is no gain"
    accuracy = f"{change} is real, being more than {noise}" if found.is_real else accuracy
    losses = compare_log_losses(textbook, tuned)
    how = (
        f"{'really' if losses.is_real else 'not clearly'} {'better' if losses.gap > 0 else 'worse'}"
    )
    return (
        f"On the same test rows, Tuned scores {percent(tuned.accuracy)} and Textbook "
        f"{percent(textbook.accuracy)}: {accuracy}. Tuned's probabilities are {how} (log-loss "
        f"{loss(tuned.log_loss)} against {loss(textbook.log_loss)}, where lower is better)."
    )
