"""Fits a model on all the labelled rows of a table."""

from dataclasses import replace

from nbcore.model.dataset import prepare
from nbcore.model.hints import quick_hints
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.recipe import Recipe
from nbcore.tables.reader import Data, as_table


def train(data: Data, recipe: Recipe | str) -> NaiveBayes:
    """`recipe` may be just the target's name."""
    table = as_table(data)
    dataset = prepare(table, recipe if isinstance(recipe, Recipe) else Recipe(recipe))
    model = dataset.fit()
    hints = quick_hints(dataset)
    return replace(
        model, notices=(*table.notices, *dataset.notices, *model.fitting_notices(), *hints)
    )
