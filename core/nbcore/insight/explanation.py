"""Why a model says what it says of one row: prior, likelihoods, joint, normalizer, posterior."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbcore.bayes.table import BayesTable
from nbcore.evaluation.result import Evaluation
from nbcore.insight.evidence import Evidence, Word
from nbcore.messages import Refusal, counted, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.tables.column import Column


@dataclass(frozen=True)
class WaterfallBar:
    """It moves the winner's log-odds against the runner-up by `shift`, to `end`."""

    label: str
    shift: float
    end: float


class Explanation:
    """Of one `row` of the `columns`, which go by the model's names."""

    def __init__(self, model: NaiveBayes, columns: Mapping[str, Column], row: int) -> None:
        self.model = model
        self.evidence = [Evidence.of(term, columns, row) for term in model.terms]
        self.table = table = self.table_of(lambda each: each.label)
        self.winner = int(model.decision.choose(np.array([table.posteriors]))[0])
        rivals = [at for at in range(len(model.classes)) if at != self.winner]
        self.runner_up = max(rivals, key=lambda at: (table.log_joints[at], table.posteriors[at]))

    def table_of(self, name: Callable[[Evidence], str]) -> BayesTable:
        """The working, with the observations named in another way."""
        seen = [(name(each), each.logs.tolist()) for each in self.evidence]
        return BayesTable.from_logs(self.model.classes, self.model.priors.tolist(), seen)

    def shift(self, evidence: Evidence | Word) -> float:
        """How far a cell or a word moves the log-odds towards the winner."""
        logs = evidence.logs
        if logs is None or logs[self.winner] == logs[self.runner_up]:
            return 0.0
        return float(logs[self.winner] - logs[self.runner_up])

    @cached_property
    def moves(self) -> list[tuple[str, float]]:
        """Each cell's label and shift, and in a text each different word's, the strongest first."""
        moves: list[tuple[str, float]] = []
        for each in self.evidence:
            if each.silence or self.table.log_normalizer == -math.inf:
                continue
            by_word: dict[str, float] = {}
            for word in each.words:
                if word.logs is not None:
                    by_word[word.word] = by_word.get(word.word, 0) + self.shift(word)
            moves += [(f"the word {quoted(word, 24)}", shift) for word, shift in by_word.items()]
            if not each.words:
                moves.append((each.label, self.shift(each)))
        return sorted(moves, key=lambda move: -abs(move[1]))

    def waterfall(self, most: int = 12) -> list[WaterfallBar]:
        """The priors, then the evidence from the strongest down, the weakest lumped together."""
        moves = self.moves
        if len(moves) > most:
            rest = moves[most - 1 :]
            label = f"{len(rest):,} weaker ones together"
            moves = [*moves[: most - 1], (label, sum(shift for _, shift in rest))]
        with np.errstate(divide="ignore"):
            winner, runner_up = np.log(self.model.priors[[self.winner, self.runner_up]]).tolist()
        bars = [WaterfallBar("priors", winner - runner_up, winner - runner_up)]
        for label, shift in moves:
            bars.append(WaterfallBar(label, shift, bars[-1].end + shift))
        return bars


def explain(predictions: Predictions, row: int) -> BayesTable:
    """The working behind the posteriors of one row of `predictions`, by its position from 0.

    Gives a `BayesTable` whose hypotheses are the classes, with an observation for each column.

    >>> import nbcore
    >>> model = nbcore.train("penguins.csv", "species")
    >>> working = explain(nbcore.predict(model, "penguins.csv"), 0)
    >>> working.map, round(working.priors[0], 3), round(working.posteriors[0], 3)
    (('Adelie',), 0.442, 1.0)
    """
    return explain_prediction(predictions, row).table_of(lambda each: each.term.name)


def explain_prediction(predictions: Predictions, row: int) -> Explanation:
    if not 0 <= row < len(predictions.table):
        size = counted(len(predictions.table), "row")
        raise Refusal(
            f"There is no such row to explain: {quoted(predictions.table.name)} has {size}."
        )
    return Explanation(predictions.model, predictions.matched.columns, row)


def explain_tested(result: Evaluation, entry: int) -> Explanation:
    """By the very model that predicted a tested row."""
    return Explanation(result.model_for(entry), result.held_out.columns, int(result.rows[entry]))
