"""Fits a model on all the labelled rows of a table."""

from dataclasses import replace

from nbcore.model.dataset import Dataset, prepare
from nbcore.model.fitters import fitter_for
from nbcore.model.hints import quick_hints
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.notices import fitting_notices
from nbcore.model.recipe import Recipe
from nbcore.progress import Progress, stage, unwatched
from nbcore.reading.reader import Data, as_table


def train(data: Data, recipe: Recipe | str) -> NaiveBayes:
    """Learns a model from every row of `data` that has a class. Nothing is held out for a test.

    `data` is a DataFrame, a `Table` or a file's path. `recipe` is a `Recipe`, or just the name of
    the column to predict. Gives a `NaiveBayes`, or raises `Refusal`.

    >>> train("penguins.csv", "species")
    NaiveBayes('species', 3 classes)
    """
    recipe = recipe if isinstance(recipe, Recipe) else Recipe(recipe)
    return fitted(prepare(as_table(data), recipe), unwatched)


def fitted(dataset: Dataset, progress: Progress, *, with_hints: bool = True) -> NaiveBayes:
    """On all its rows, with every notice. The hints may take longer than the fit."""
    model = fitter_for(dataset).fit(progress=stage(progress, 0, 0.9))
    hints = quick_hints(dataset, stage(progress, 0.9, 1)) if with_hints else []
    remarks = fitting_notices(model, len(dataset.learners))
    notices = (*dataset.table.notices, *dataset.notices, *remarks, *hints)
    return replace(model, notices=notices)
