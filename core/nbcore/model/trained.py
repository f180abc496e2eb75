"""A model beside the rows that it learned from."""

from dataclasses import dataclass

from nbcore.likelihoods.profiles import Profile
from nbcore.model.dataset import Dataset, prepare
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.recipe import Recipe
from nbcore.model.training import fitted
from nbcore.progress import Progress, stage
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Trained:
    """All that can be shown of a model with no test."""

    dataset: Dataset
    model: NaiveBayes

    def plot(self, column: str) -> Profile | None:
        """The column in the model of all the labelled rows, beside those rows."""
        return self.model.columns[column].plot(self.dataset.learners[column])


def train_untested(table: Table, recipe: Recipe, progress: Progress) -> Trained:
    dataset = prepare(table, recipe, None, stage(progress, 0, 0.2))
    return Trained(dataset, fitted(dataset, stage(progress, 0.2, 1)))
