"""Why a model says what it says of one row: prior, likelihoods, joint, normalizer, posterior."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbcore.bayes.table import BayesTable, with_weightings
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import from_log, percent
from nbcore.insight.terms import Term, Word, term
from nbcore.messages import Refusal, counted, names, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.posterior import normalize
from nbcore.model.predictions import Predictions
from nbcore.tables.column import Column

# A factor this close to 1 is not worth a word.
_LEAST_SHIFT = 0.01


@dataclass(frozen=True)
class Step:
    """One bar of the waterfall: it moves the winner's log-odds against the runner-up."""

    label: str
    start: float
    shift: float

    @property
    def end(self) -> float:
        return self.start + self.shift

    @property
    def factor(self) -> str:
        """Such as `× 3.2` or `÷ 1.5`."""
        if math.isinf(self.shift):
            return "rules one out"
        return f"{'×' if self.shift >= 0 else '÷'} {from_log(abs(self.shift), 3)}"


@dataclass(frozen=True, eq=False)
class Explanation:
    model: NaiveBayes
    terms: list[Term]
    table: BayesTable
    winner: int
    runner_up: int

    def shift(self, evidence: Term | Word) -> float:
        """How far a cell or a word moves the log-odds towards the winner."""
        logs = evidence.log_likelihoods if isinstance(evidence, Term) else evidence.logs
        if logs is None or logs[self.winner] == logs[self.runner_up]:
            return 0.0
        return float(logs[self.winner] - logs[self.runner_up])

    @cached_property
    def labelled_table(self) -> BayesTable:
        """`table`, with each cell's value beside its column's name."""
        seen = [(each.heading, each.log_likelihoods.tolist()) for each in self.terms]
        table = BayesTable.from_logs(self.model.classes, self.model.priors.tolist(), seen)
        return with_weightings(table, [each.weighting for each in self.terms])

    def waterfall(self, most: int = 12) -> list[Step]:
        """The priors, then the evidence from the strongest down, the weakest lumped together."""
        moves = self._moves
        if len(moves) > most:
            rest = moves[most - 1 :]
            label = f"{len(rest):,} weaker ones together"
            moves = [*moves[: most - 1], (label, sum(shift for _, shift in rest))]
        with np.errstate(divide="ignore"):
            winner, runner_up = np.log(self.model.priors[[self.winner, self.runner_up]])
        steps = [Step("priors", 0.0, float(winner - runner_up))]
        for label, shift in moves:
            steps.append(Step(label, steps[-1].end, shift))
        return steps

    @property
    def verdict(self) -> str:
        winner, runner_up = (
            f"{quoted(self.model.classes[at])} at {percent(float(self.table.posteriors[at]))}"
            for at in (self.winner, self.runner_up)
        )
        threshold, leaders = self.model.recipe.threshold, self.table.map
        chosen = self.model.classes[self.winner]
        has_evidence = not all(each.silence for each in self.terms)
        priors = "With no evidence, these are the priors:"
        if len(leaders) > 1 and threshold == 0.5:
            each = percent(float(self.table.posteriors[self.winner]))
            tie = f"{names(leaders, 3)} tie at {each} each"
            if not has_evidence:
                return f"{priors} {tie}."
            return f"No winner: {tie}. {quoted(chosen)} is predicted only because it comes first."
        if leaders == (chosen,):
            return f"{'Predicted' if has_evidence else priors} {winner}, ahead of {runner_up}."
        positive = quoted(self.model.recipe.positive or "")
        rule = f"the threshold for {positive} is {percent(threshold)}"
        start = "Predicted" if has_evidence else "From the priors alone, predicted"
        return f"{start} {winner}, over {runner_up}, because {rule}."

    @property
    def reasons(self) -> str:
        """The strongest evidence for and against, and the cells that said nothing."""
        if self.table.log_normalizer == -math.inf:
            return "The cells rule out every class, so the priors stand. Smoothing prevents this."
        if not any(each.value for each in self.terms):
            return "No column has a value, so nothing moves the posterior away from the priors."
        moves = [Step(label, 0, shift) for label, shift in self._moves]
        sentences = []
        for side, sign in (("for", 1), ("against", -1)):
            best = next((move for move in moves if sign * move.shift > _LEAST_SHIFT), None)
            if best is None:
                sentences.append(f"Nothing speaks {side} it.")
            else:
                effect = best.factor if math.isinf(best.shift) else f"odds {best.factor}"
                sentences.append(f"Strongest evidence {side}: {best.label} ({effect}).")
        silent = [each for each in self.terms if each.silence]
        if len(silent) == 1:
            sentences.append(f"{quoted(silent[0].name)} says nothing, because {silent[0].silence}.")
        elif silent:
            sentences.append(f"{names((each.name for each in silent), 4)} say nothing.")
        return " ".join(sentences)

    @cached_property
    def _moves(self) -> list[tuple[str, float]]:
        """Each cell's shift, and in a text each different word's, the strongest first."""
        moves: list[tuple[str, float]] = []
        for each in self.terms:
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


def explain(predictions: Predictions, row: int) -> BayesTable:
    """The working behind one row's posteriors. `row` is its position, from 0."""
    return explain_prediction(predictions, row).table


def explain_prediction(predictions: Predictions, row: int) -> Explanation:
    if not 0 <= row < len(predictions.table):
        size = counted(len(predictions.table), "row")
        raise Refusal(
            f"There is no such row to explain: {quoted(predictions.table.name)} has {size}."
        )
    return explain_row(predictions.model, predictions.matched.columns, row)


def explain_tested(result: Evaluation, entry: int) -> tuple[str, Explanation]:
    """A caption, and the explanation by the very model that predicted a tested row."""
    row, true = int(result.rows[entry]), result.tested.truth[entry]
    model = result.model_for(entry)
    outcome = "right" if true == result.chosen[entry] else "wrong"
    caption = (
        f"Row {row + 1:,} is truly {quoted(result.classes[true])}, so this is {outcome}. The model "
        f"that predicted it learned from {counted(model.rows_trained, 'other row')}."
    )
    return caption, explain_row(model, result.tested.columns, row)


def explain_row(model: NaiveBayes, columns: Mapping[str, Column], row: int) -> Explanation:
    terms = [term(model, name, columns.get(name), row) for name in model.likelihoods]
    total = np.sum([each.log_likelihoods for each in terms], axis=0)
    posteriors, _ = normalize(model.priors[:, None], total[:, None])
    observations = [(each.name, each.log_likelihoods.tolist()) for each in terms]
    table = BayesTable.from_logs(model.classes, model.priors.tolist(), observations)
    winner = int(model.decision.choose(posteriors.T)[0])
    rivals = [at for at in range(len(model.classes)) if at != winner]
    runner_up = max(rivals, key=lambda at: (table.log_joints[at], table.posteriors[at]))
    return Explanation(model, terms, table, winner, runner_up)
