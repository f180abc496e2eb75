"""Whether one run, or one mode, really does better than another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from nbcore.evaluation.comparison import Comparison, Gap, Outcome, compare, miss_cost
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import figure, loss, percent
from nbcore.messages import quoted
from nbcore.model.decision import Decision
from nbcore.model.recipe import Recipe
from nbcore.wording.results import MODES, STAND_IN

_TUNED_ON_TEST = "A threshold that was chosen on the test rows flatters its run a little."


class GapLine(NamedTuple):
    """One measure of two runs. The `winner` is 0 or 1, if the gap is real."""

    measure: str
    figures: tuple[str, str]
    winner: int | None
    # In a word or two; and in a sentence.
    brief: str
    sentence: str


@dataclass(frozen=True)
class Finding:
    headline: str
    basis: str
    lines: tuple[GapLine, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        lines = (f"{x.measure}: {' against '.join(x.figures)}. {x.sentence}" for x in self.lines)
        opening = f"{self.headline} {self.basis}{':' if self.lines else '.'}"
        return "\n".join([opening, *lines, *self.notes])


@dataclass(frozen=True)
class Advice:
    text: str
    found: Comparison
    # Whether the second is the one to use; None, if neither is clearly better.
    is_second_better: bool | None


def runs_verdict(first: Outcome, second: Outcome, names: tuple[str, str]) -> Finding:
    if (cause := first.unlikeness(second)) is None:
        return _finding(compare(first, second), first, second, names)
    if cause == "groups":
        grouped = names[second.rows.groups is not None]
        why = f"Only {grouped} kept groups together, which is a harder test"
    elif cause in ("rows", "weights"):
        why = "They keep or count different rows of the table"
    else:
        why = "They were tested on different tables or targets"
    return Finding("Their scores cannot be compared.", why)


def modes_verdict(one: Evaluation, other: Evaluation) -> Advice:
    """Textbook is the first, and Tuned the second."""
    first, second = map(Outcome.of, sorted((one, other), key=lambda each: each.model.recipe.tuned))
    found = compare(first, second)
    text = _finding(found, first, second, (MODES[False], MODES[True])).text
    return Advice(text, found, found.is_second_better)


def _finding(found: Comparison, first: Outcome, second: Outcome, names: tuple[str, str]) -> Finding:
    measures: list[tuple[str, Gap | None, Callable[[float], str], str]] = [
        ("Cost for each row", found.cost, loss, "makes cheaper mistakes"),
        ("Accuracy", found.accuracy, percent, "is right more often"),
        ("Ranking (AUC)", found.ranking, loss, "ranks better"),
        ("Log-loss", found.log_loss, loss, "gives better probabilities"),
    ]
    lines = tuple(
        GapLine(title, (spell(gap.first), spell(gap.second)), *_judged(gap, names, merit))
        for title, gap, spell, merit in measures
        if gap
    )
    headline = "Neither is clearly better."
    if deciding := found.deciding:
        headline = (
            f"{names[deciding.lead > 0]} does better{', though not in every way' * found.is_mixed}."
        )
    rows = "the same test rows" if found.paired else "different test rows"
    notes = [STAND_IN] if first.is_stand_in or second.is_stand_in else []
    if found.cost:
        prices = _prices(found.decision, first.subject.classes)
        notes.append(f"{prices} So cost decides, and not accuracy.")
        notes += [_TUNED_ON_TEST] * any(_is_set_by_hand(x.decision) for x in (first, second))
    elif found.accuracy.is_real and not found.does_accuracy_count:
        why = "neither clearly beats the baseline"
        if found.are_at_odds:
            why = f"their {'costs' if found.decision.has_costs else 'thresholds'} differ"
        notes.append(f"Accuracy does not decide, since {why}.")
    return Finding(headline, f"{names[0]} against {names[1]}, on {rows}", lines, tuple(notes))


def _judged(gap: Gap, names: tuple[str, str], merit: str) -> tuple[int | None, str, str]:
    if gap.is_real:
        return int(gap.lead > 0), "real", f"{names[gap.lead > 0]} really {merit}."
    if gap.lead:
        return None, "could be luck", "That gap could be luck."
    return None, "none", "There is no gap."


def _is_set_by_hand(decision: Decision) -> bool:
    return not decision.has_costs and decision.threshold not in (None, Recipe.threshold)


def _prices(decision: Decision, classes: tuple[str, ...]) -> str:
    positive = quoted(classes[decision.positive], 24)
    if decision.table:
        return "Each mistake is priced by your table of costs."
    if stakes := decision.stakes:
        return (
            f"You said that missing one {positive} costs {figure(stakes.miss)}, and a false alarm "
            f"{figure(stakes.false_alarm)}."
        )
    ratio = miss_cost(decision)
    alarms = "one false alarm" if ratio == 1 else f"{figure(ratio, 3)} false alarms"
    price = f"missing one {positive} is as bad as {alarms}"
    if ratio < 1:
        price = f"one false {positive} is as bad as missing {figure(1 / ratio, 3)}"
    return f"A threshold of {percent(decision.threshold or 0)} says that {price}."
