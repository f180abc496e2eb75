"""Why a model says what it says of one row: prior, likelihoods, joint, normalizer, posterior."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Working
from nbcore.evaluation.result import Evaluation
from nbcore.insight.evidence import Evidence, Word, WordCount
from nbcore.insight.exact import ExactWorking
from nbcore.insight.sharing import shared_shifts
from nbcore.likelihoods.domains.word_options import is_pair
from nbcore.messages import Refusal, counted, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.predictions import Predictions
from nbcore.tables.column import Column

HAIR = 1e-12


@dataclass(frozen=True)
class Move:
    """A cell, or a `word` in one, moves the winner's log-odds against the runner-up by `shift`."""

    # The cell's place in the evidence.
    term: int
    label: str
    shift: float
    word: WordCount | None = None


class Explanation:
    """Of one `row` of the `columns`, which go by the model's names.

    The `winner` is the predicted class; or the class that a top list is `ranked_by`.
    """

    def __init__(
        self,
        model: NaiveBayes,
        columns: Mapping[str, Column],
        row: int,
        ranked_by: int | None = None,
    ) -> None:
        self.model, self.is_ranked = model, ranked_by is not None
        cells = {x: columns[x].take(np.array([row])) for x in model.columns if x in columns}
        data = model.encode(cells)
        known = model.known(data, 1)
        self.evidence = [Evidence.of(term, cells, data, known) for term in model.terms]
        self.table = table = self.table_of(lambda each: each.label)
        chosen = int(model.decision.choose(np.array([table.posteriors]))[0])
        self.winner = chosen if ranked_by is None else ranked_by
        rivals = [at for at in range(len(model.classes)) if at != self.winner]
        self.runner_up = max(rivals, key=lambda at: (table.log_joints[at], table.posteriors[at]))
        self.cells, sides = cells, np.array([[self.winner], [self.runner_up]])
        shared = shared_shifts(model.terms, data, known, sides[0], sides[1])
        # Each number column's part of the shift of the measurements together.
        self.shared = {name: float(each[0]) for name, each in shared.items()}

    def table_of(self, name: Callable[[Evidence], str]) -> BayesTable:
        """The working, with the observations named in another way."""
        seen = [(name(each), each.logs.tolist()) for each in self.evidence]
        cells = enumerate(self.evidence)
        densities = {at for at, each in cells if each.term.is_density and not each.silence}
        return BayesTable.from_logs(self.model.classes, self.model.priors.tolist(), seen, densities)

    @cached_property
    def working(self) -> Working:
        """To be shown: in exact fractions where it has any, which are then kept as counted."""
        if exact := self._exact:
            table = exact.table_of(lambda each: each.label)
            return Working(table, prior_texts=exact.prior_texts, factor_texts=exact.factor_texts)
        cells = enumerate(self.evidence)
        joint = tuple(at for at, each in cells if not (each.term.is_naive or each.silence))
        weights = tuple(each.weight for each in self.evidence)
        return Working(self.table, weights=weights, not_naive=joint)

    def prepare(self) -> Self:
        """Works out the fractions, so that no view has to."""
        _ = self.working
        return self

    @property
    def for_calculator(self) -> BayesTable:
        """Exact where it can be, and with any weight in an observation's name."""
        return (self._exact or self).table_of(lambda each: each.heading)

    @cached_property
    def _exact(self) -> ExactWorking | None:
        """A working that needs logs keeps them: its fractions would have hundreds of digits."""
        plain = Working(self.table)
        if plain.ruled_out or plain.in_logs:
            return None
        return ExactWorking.of(self.model, self.evidence)

    @cached_property
    def shares(self) -> list[float]:
        """The posteriors, to be shown. Only ruling out gives 0 or 1, and never rounding."""
        shares = np.array(self.table.posteriors, float)
        is_possible = np.isfinite(self.table.log_joints)
        if is_possible.sum() > 1:
            shares[is_possible] = shares[is_possible].clip(HAIR, 1 - HAIR)
        return list(map(float, shares))

    def shift(self, evidence: Evidence | Word | WordCount) -> float:
        """How far a cell or a word moves the log-odds towards the winner."""
        logs = evidence.logs
        if logs is None or logs[self.winner] == logs[self.runner_up]:
            return 0.0
        return float(logs[self.winner] - logs[self.runner_up])

    def shifts_in_text(self, cell: Evidence) -> list[tuple[Word, float]]:
        """Each single word, with its own shift and half that of each pair that it is in."""
        pairs = [each for each in cell.words if is_pair(each.word)]
        begun = {each.start: self.shift(each) / 2 for each in pairs}
        ended = {each.end: self.shift(each) / 2 for each in pairs}
        words = [each for each in cell.words if not is_pair(each.word)]
        shifts = (self.shift(x) + begun.get(x.start, 0) + ended.get(x.end, 0) for x in words)
        # With no smoothing, a word may rule out one class and its pair the other.
        return [(x, 0 if math.isnan(s) else s) for x, s in zip(words, shifts, strict=True)]

    @cached_property
    def moves(self) -> list[Move]:
        """One for each cell, or in a text for each different word. The strongest come first.

        The measurements together have none: each of their cells has its share.
        """
        if self.table.ruled_out:
            return []
        moves: list[Move] = []
        for at, each in enumerate(self.evidence):
            moves += [Move(at, word.label, self.shift(word), word) for word in each.word_counts]
            if each.term.lists_cells and not each.word_counts:
                shift = self.shift(each) + self.shared.get(each.term.name, 0)
                moves.append(Move(at, each.label, shift))
        return sorted(
            moves, key=lambda move: (-abs(move.shift), not self.evidence[move.term].value)
        )


def explain(predictions: Predictions, row: int) -> BayesTable:
    """The working behind the posteriors of one row of `predictions`, by its position from 0.

    Gives a `BayesTable` whose hypotheses are the classes, with an observation for each column,
    and for each term of several columns that a tuned model has.

    >>> import nbcore
    >>> model = nbcore.train("penguins.csv", "species")
    >>> working = explain(nbcore.predict(model, "penguins.csv"), 0)
    >>> working.map, round(working.priors[0], 3), round(working.posteriors[0], 3)
    (('Adelie',), 0.442, 1.0)
    """
    return explain_prediction(predictions, row).table_of(lambda each: each.term.name)


def explain_prediction(
    predictions: Predictions, row: int, ranked_by: int | None = None
) -> Explanation:
    if not 0 <= row < len(predictions.table):
        size = counted(len(predictions.table), "row")
        raise Refusal(
            f"There is no such row to explain: {quoted(predictions.table.name)} has {size}."
        )
    return Explanation(predictions.model, predictions.matched.columns, row, ranked_by)


def explain_tested(result: Evaluation, entry: int) -> Explanation:
    """By the very model that predicted a tested row."""
    return Explanation(
        result.model_for(entry), result.held_out.columns, int(result.held_out.rows[entry])
    )
