"""Naive Bayes: P(class | row) ∝ P(class) · ∏ P(cell | class).

It is naive in taking the columns to be independent once the class is known, which is what lets
their likelihoods be multiplied. In logs the product is a sum, with one term for each column.
Tuned mode may add terms of several columns, which are not naive.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nbcore.arrays import Counts, Floats, Ints, Mask
from nbcore.bayes.normalize import apply_priors
from nbcore.likelihoods.term import Term, add_log_factors
from nbcore.messages import Notice
from nbcore.model.decision import Decision
from nbcore.model.recipe import Recipe
from nbcore.model.rule import Rule
from nbcore.model.scorecard import Scorecard
from nbcore.model.training_schema import TrainingSchema
from nbcore.preparing.steps import Roots, roots_of
from nbcore.progress import Progress, unwatched
from nbcore.tables.column import Column


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayes:
    """A fitted model: priors, and a term for each column. `train` and `load_model` give one.

    `classes` are the target's labels in sorted order, and `priors` their probabilities. `recipe`
    holds the choices that made it, and `notices` what there is to know about its training rows.
    `test_result` is None, unless it is loaded from a file that an `Evaluation` was saved to.

    >>> import nbcore
    >>> model = nbcore.train("penguins.csv", "species")
    >>> model.classes, model.priors.round(2), model.rows_trained
    (('Adelie', 'Chinstrap', 'Gentoo'), array([0.44, 0.2 , 0.36]), 344)
    """

    classes: tuple[str, ...]
    priors: Floats
    terms: tuple[Term, ...]
    class_counts: Counts
    recipe: Recipe
    trained_on: TrainingSchema
    notices: tuple[Notice, ...] = ()
    test_result: Scorecard | None = None

    def score(
        self, data: Mapping[str, Any], row_count: int, progress: Progress = unwatched
    ) -> tuple[Floats, Mask]:
        """Posteriors of shape (rows, classes), and the rows that every class rules out.

        `data` holds each column's encoded cells by its name. One that it lacks says nothing.
        """
        total = self.log_likelihoods(data, row_count, progress)
        ruled_out = apply_priors(self.priors[:, None], total)
        return total.T, ruled_out

    def log_likelihoods(
        self, data: Mapping[str, Any], row_count: int, progress: Progress = unwatched
    ) -> Floats:
        """Of shape (classes, rows)."""
        total = np.zeros((len(self.classes), row_count))
        add_log_factors(total, self.terms_in(data), data, self.known(data, row_count), progress)
        return total

    def encode(self, columns: Mapping[str, Column]) -> dict[str, Any]:
        """The `data` of another table, whose `columns` go by the model's names."""
        own = self.columns.items()
        return {name: term.domain.encode(columns[name]) for name, term in own if name in columns}

    def data_for(
        self, rows: Ints, columns: Mapping[str, Column], data: Mapping[str, Any]
    ) -> dict[str, Any]:
        """That of some rows: taken from the whole table's `data` if there is any, else encoded."""
        if data:
            return {name: cells[rows] for name, cells in data.items()}
        return self.encode({name: column.take(rows) for name, column in columns.items()})

    def terms_in(self, data: Mapping[str, Any]) -> list[Term]:
        return [term for term in self.terms if term.is_in(data)]

    def known(self, data: Mapping[str, Any], row_count: int) -> Floats | None:
        """Each row's sum of the strengths of its columns that speak. None: no weight changes."""
        if not self._full:
            return None
        sums = np.zeros(row_count)
        for name, term in self.columns.items():
            if name in data and term.adjustment and term.adjustment.strength:
                sums += term.adjustment.strength * term.speaks(data[name])
        return sums if np.any(sums < self._full) else None

    @cached_property
    def _full(self) -> float:
        """A row of which less is known is a partial case, and has weights of its own."""
        partials = (term.adjustment and term.adjustment.partial for term in self.terms)
        return max((float(each.known[-1]) for each in partials if each), default=0)

    def __repr__(self) -> str:
        return f"NaiveBayes({self.recipe.target!r}, {len(self.classes)} classes)"

    @cached_property
    def columns(self) -> Mapping[str, Term]:
        """Each column that is used, with its own term. A term of several comes on top of theirs."""
        return {term.name: term for term in self.terms if term.is_naive}

    @cached_property
    def by_name(self) -> Mapping[str, Term]:
        return {term.name: term for term in self.terms}

    @cached_property
    def sources(self) -> Mapping[str, tuple[str, ...]]:
        """For each of `columns`, those of the prepared table that it is made from."""
        return self.trained_on.sources(self.columns)

    @cached_property
    def roots(self) -> Roots:
        """For each column that a formula makes, those of a table as read that it rests on."""
        return roots_of(self.recipe.steps, set(self.trained_on.columns))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The columns that it needs of a table, in the training table's order."""
        sources = (name for each in self.sources.values() for name in each)
        needed = {root for name in sources for root in self.roots.get(name, (name,))}
        return tuple(name for name in self.trained_on.columns if name in needed)

    @property
    def rows_trained(self) -> float:
        """The number of training rows, or the sum of their weights."""
        total: float = self.class_counts.sum().item()
        return total

    @cached_property
    def decision(self) -> Decision:
        return Decision.of(self.recipe, self.classes)

    @property
    def class_of_interest(self) -> int:
        """The positive one, or else the rarest."""
        is_named = self.recipe.positive is not None
        return self.decision.positive if is_named else int(self.class_counts.argmin())

    @property
    def rule(self) -> Rule:
        plain = Rule("likeliest", self.classes[self.class_of_interest])
        return Rule.of(self.recipe) or plain
