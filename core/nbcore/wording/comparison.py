"""Whether one run, or one mode, really does better than another."""

from collections.abc import Callable
from dataclasses import dataclass

from nbcore.evaluation.comparison import Comparison, Gap, Outcome, compare, miss_cost
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import figure, loss, percent
from nbcore.messages import quoted
from nbcore.wording.results import MODES

_STAND_IN = "For leave-one-out, these figures are from repeated folds."
_TUNED_ON_TEST = "A threshold that was chosen on the test rows flatters its run a little."


@dataclass(frozen=True)
class Advice:
    text: str
    found: Comparison
    # Whether the second is the one to use; None, if neither is clearly better.
    is_second_better: bool | None


def runs_verdict(first: Outcome, second: Outcome, names: tuple[str, str]) -> str:
    is_grouped = [each.rows.groups is not None for each in (first, second)]
    if first.subject != second.subject:
        why = "They were tested on different tables or targets"
    elif is_grouped[0] != is_grouped[1]:
        why = f"Only {names[is_grouped[1]]} kept groups together, which is a harder test"
    else:
        return _advice(first, second, names).text
    scores = [percent(each.accuracy.value) for each in (first, second)]
    return (
        f"{names[0]} scored {scores[0]} and {names[1]} {scores[1]}. {why}, so do not compare them."
    )


def modes_verdict(one: Evaluation, other: Evaluation) -> Advice:
    """Textbook is the first, and Tuned the second."""
    textbook, tuned = sorted((one, other), key=lambda each: each.model.recipe.tuned)
    return _advice(Outcome.of(textbook), Outcome.of(tuned), (MODES[False], MODES[True]))


def _advice(first: Outcome, second: Outcome, names: tuple[str, str]) -> Advice:
    found = compare(first, second)
    rows = "the same test rows" if found.paired else "different test rows"
    measures: list[tuple[str, Gap | None, Callable[[float], str], str]] = [
        ("Cost for each row", found.cost, loss, "makes cheaper mistakes"),
        ("Accuracy", found.accuracy, percent, "is right more often"),
        ("Ranking (AUC)", found.ranking, loss, "ranks better"),
        ("Log-loss", found.log_loss, loss, "gives better probabilities"),
    ]
    lines = [
        f"{title}: {spell(gap.first)} against {spell(gap.second)}. "
        + (f"{names[gap.lead > 0]} really {merit}." if gap.is_real else _no_gap(gap))
        for title, gap, spell, merit in measures
        if gap
    ]
    deciding = found.deciding
    choice = (
        f"{names[deciding.lead > 0]} does better." if deciding else "Neither is clearly better."
    )
    if deciding and any(x and x.is_real and x.lead * deciding.lead < 0 for _, x, *_ in measures):
        choice = f"{names[deciding.lead > 0]} does better, though not in every way."
    notes = [_STAND_IN] if first.is_stand_in or second.is_stand_in else []
    if found.cost:
        positive = quoted(first.subject.classes[found.decision.positive], 24)
        ratio = miss_cost(found.decision)
        price = f"missing one {positive} is as bad as {figure(ratio, 3)} false alarms"
        if ratio < 1:
            price = f"one false {positive} is as bad as missing {figure(1 / ratio, 3)}"
        notes.append(
            f"A threshold of {percent(found.decision.threshold or 0)} says that {price}. So cost "
            f"decides, and not accuracy. {_TUNED_ON_TEST}"
        )
    elif found.accuracy.is_real and not found.does_accuracy_count:
        has_threshold = found.decision.threshold is not None
        why = "their thresholds differ" if has_threshold else "neither clearly beats the baseline"
        notes.append(f"Accuracy does not decide, since {why}.")
    text = "\n".join([f"{choice} {names[0]} against {names[1]}, on {rows}:", *lines, *notes])
    return Advice(text, found, deciding.lead > 0 if deciding else None)


def _no_gap(gap: Gap) -> str:
    return "That gap could be luck." if gap.lead else "There is no gap."
