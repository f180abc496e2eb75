"""A model beside the rows that it learned from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from nbcore.likelihoods.profiles import Profile
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.together.plots import Seen
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.recipe import Recipe
from nbcore.model.training import fitted
from nbcore.progress import Progress, stage
from nbcore.tables.table import Table

_MOST_MARKS = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class Trained:
    """All that can be shown of a model with no test."""

    dataset: Dataset
    model: NaiveBayes

    def plot(self, name: str) -> Profile | None:
        """The term in the model of all the labelled rows, beside those rows."""
        term = self.model.by_name[name]
        if term.is_naive:
            return term.plot(self.dataset.learners[name])
        rows = self.dataset.rows.sample(_MOST_MARKS)
        return term.plot(Seen(rows, term.cells(self.data_of(rows, term.columns))))

    def data_of(self, rows: TrainingRows, names: Iterable[str] = ()) -> dict[str, Any]:
        """Some of the labelled rows as the model takes them: in these columns, or in all."""
        data = {}
        for name in names or self.model.columns:
            domain, learner = self.model.columns[name].domain, self.dataset.learners[name]
            if domain.is_numeric or domain is learner.domain:
                data[name] = rows.of(learner.column)
            else:  # A stored model lists only the labels and words that it knows.
                data[name] = domain.encode(self.dataset.columns[name].take(rows.positions))
        return data


def train_untested(table: Table, recipe: Recipe, progress: Progress) -> Trained:
    dataset = prepare(table, recipe, None, stage(progress, 0, 0.2))
    return Trained(dataset, fitted(dataset, stage(progress, 0.2, 1)))
