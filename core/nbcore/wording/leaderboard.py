"""Which run leads, by what measure, and what a search for the best columns came to."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nbcore.evaluation.comparison import Outcome, Unlikeness, compare
from nbcore.evaluation.leaderboard import Criterion, Leaderboard
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import UNDEFINED, loss, percent
from nbcore.messages import counted, listed, names, quoted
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
        "What a run's mistakes cost for each test row, if it decides by the present costs.",
    ),
}
_OF_A_CLASS = ("precision", "recall", "f1")
_COLUMNS_NAMED = 12
_CAUSES: dict[Unlikeness, str] = {
    "file": "they were tested on different files",
    "target": "they have different targets",
    "rows": "a preparing step, such as a filter, leaves them different rows",
    "classes": "their targets have different classes",
    "weights": "they differ in weighting the rows",
    "groups": "they differ in keeping groups of rows together",
}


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
        detail += f" That gap in {phrase} {'is real' if is_real else 'could be luck'}."
    return f"{titles[leader]} has the best {phrase}: {figure}.", detail


def unranked(board: Leaderboard, numbers: Sequence[int]) -> list[str]:
    """A line for each cause why runs, which have these `numbers`, are unlike the anchor."""
    anchor, unlike = board.anchor, defaultdict[Unlikeness, list[int]](list)
    own = next(number for number, x in zip(numbers, board.entrants, strict=True) if x is anchor)
    for number, each in zip(numbers, board.entrants, strict=True):
        if each.is_honest and (cause := each.outcome.unlikeness(anchor.outcome)):
            unlike[cause].append(number)
    return [
        f"{'Runs' if len(runs) > 1 else 'Run'} {listed(map(str, sorted(runs)))} cannot be ranked "
        f"with run {own}: {_CAUSES[cause]}."
        for cause, runs in unlike.items()
    ]


class SearchVerdict(NamedTuple):
    sentence: str
    detail: str
    # Whether the search is really the better; None, if neither is.
    is_better: bool | None


def search_verdict(every: Outcome, searched: Outcome, result: Evaluation) -> SearchVerdict:
    """`result` is of a recipe with the search, and `every` of the same without it."""
    kept, offered = list(result.model.columns), len(result.dataset.learners)
    if len(kept) == offered:
        sentence = "The search found no column to drop."
        return SearchVerdict(sentence, "Keep the columns that you have.", False)
    found, some = compare(every, searched), f"{len(kept):,} of the {counted(offered, 'column')}"
    deciding, is_better = found.deciding, found.is_second_better
    sentence = {
        True: f"Keeping {some} really beats using them all",
        False: f"Keeping {some} does really worse than using them all",
        None: f"Keeping {some} is not clearly better or worse than using them all",
    }[is_better]
    if deciding is not None and deciding in (found.ranking, found.log_loss):
        sentence += " in ranking" if deciding is found.ranking else " in log-loss"
    sentence += ", though not in every way." if found.is_mixed else "."
    if result.verdict.ranking != "better":
        sentence = f"The search kept {some}, but they rank the rows no better than luck could."
        is_better = False
    detail = (
        f"It keeps {names(kept, _COLUMNS_NAMED)}. For its score, the search was made again "
        "without the test rows."
    )
    return SearchVerdict(sentence, detail, is_better)
