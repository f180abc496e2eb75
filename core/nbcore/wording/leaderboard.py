"""Which run leads, by what measure, and what a search for the best columns came to."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nbcore.evaluation.leaderboard import Criterion, Leaderboard
from nbcore.formatting import UNDEFINED, loss, percent
from nbcore.messages import listed, quoted
from nbcore.wording.results import TERMS


class Heading(NamedTuple):
    title: str
    # Within a sentence.
    phrase: str
    spell: Callable[[float], str]
    meaning: str
    # Whether it depends on the rule of decision.
    follows_rule: bool = True


HEADINGS: dict[Criterion, Heading] = {
    "accuracy": Heading("Accuracy", "accuracy", percent, TERMS["Accuracy"]),
    "balanced": Heading(
        "Balanced accuracy", "balanced accuracy", percent, TERMS["Balanced accuracy"]
    ),
    "auc": Heading("AUC", "AUC", loss, TERMS["AUC"], False),
    "log_loss": Heading("Log-loss", "log-loss", loss, TERMS["Log-loss"], False),
    "precision": Heading("Precision", "precision for {}", percent, TERMS["Precision"]),
    "recall": Heading("Recall", "recall for {}", percent, TERMS["Recall"]),
    "f1": Heading("F1", "F1 for {}", percent, TERMS["F1"]),
    "cost": Heading(
        "Cost",
        "cost for each row",
        loss,
        "What a run's mistakes cost for each test row. All the runs get the same prices.",
    ),
}
_OF_A_CLASS = ("precision", "recall", "f1")


def score(board: Leaderboard, at: int, criterion: Criterion) -> str:
    value = board.value(at, criterion)
    return UNDEFINED if math.isnan(value) else HEADINGS[criterion].spell(value)


def meaning(board: Leaderboard, criterion: Criterion) -> str:
    whose = f"For {quoted(board.positive, 24)}. " if criterion in _OF_A_CLASS else ""
    return whose + HEADINGS[criterion].meaning


def standing(board: Leaderboard, criterion: Criterion, titles: Sequence[str]) -> tuple[str, str]:
    """Who leads, and whether by more than luck. `titles` name the runs."""
    phrase = HEADINGS[criterion].phrase.format(quoted(board.positive, 24))
    if not (best := board.best(criterion)):
        return f"No run can be ranked by its {phrase}.", "Choose another measure."
    figure = score(board, best[0], criterion)
    if len(board.ranked) == 1:
        hint = "Change something and train again, and the runs are ranked here."
        return f"{titles[best[0]]} is the one to beat: its {phrase} is {figure}.", hint
    if len(best) > 1:
        tied = listed([titles[at] for at in reversed(best)], 4)
        return f"{len(best)} runs share the best {phrase}: {figure}.", f"They are {tied}."
    leader, second = board.order(criterion)[:2]
    detail = f"{titles[second]} is next, with {score(board, second, criterion)}."
    if gap := board.gap(second, leader, criterion):
        is_real = gap.is_real and gap.lead > 0
        detail += " That gap is real." if is_real else " That gap could be luck."
    return f"{titles[leader]} has the best {phrase}: {figure}.", detail
