"""The model that scored each split of a test."""

from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.likelihoods.rows import Split
from nbcore.model.dataset import Dataset
from nbcore.model.fitters import fitter_for
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.progress import unwatched


@dataclass(frozen=True, eq=False)
class SplitModels:
    """Slow models are `kept`, and the others worked out when they are asked for.

    With neither those nor `splits`, each row was left out in turn, with its copies.
    """

    dataset: Dataset
    splits: Sequence[Split] = ()
    kept: Sequence[NaiveBayes] = ()

    def __call__(self, at: int) -> NaiveBayes:
        if self.kept:
            return self.kept[at]
        fitter, rows = fitter_for(self.dataset), self.dataset.rows
        if self.splits:
            return next(fitter.fit_each([self.splits[at]], unwatched))
        return fitter.fit((rows.without_copies()[0] if rows.are_copies else rows).without_one(at))
