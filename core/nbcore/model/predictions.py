"""A model's verdicts on the rows of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from nbcore.arrays import Floats, Ints, frozen
from nbcore.messages import Notice, counted, listed, quoted
from nbcore.model.dataset import missing_notices
from nbcore.model.matching import Matched, match
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.recipe import Recipe
from nbcore.progress import Progress, unwatched
from nbcore.tables.reader import Data, as_table
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """`posteriors` has a row for each row of the table, and a column for each of `classes`."""

    model: NaiveBayes
    table: Table
    matched: Matched
    posteriors: Floats
    notices: tuple[Notice, ...]

    def __repr__(self) -> str:
        return f"Predictions({len(self.table)} rows, {len(self.classes)} classes)"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.model.classes

    @cached_property
    def chosen(self) -> Ints:
        return self.model.decision.choose(self.posteriors)

    @property
    def predicted(self) -> list[str]:
        """Each row's class."""
        return [self.classes[at] for at in self.chosen.tolist()]

    def tally(self) -> str:
        """How many rows went to each class, in a sentence."""
        counts = np.bincount(self.chosen, minlength=len(self.classes))
        parts = [f"{counts[at]:,} as {quoted(self.classes[at])}" for at in np.argsort(-counts)]
        return f"Classified {counted(len(self.table), 'row')}: {listed(parts, 6)}."

    def to_frame(self) -> pd.DataFrame:
        """The columns `predicted` and, for each class, `P(class)`; a DataFrame's index is kept."""
        chances = {f"P({name})": self.posteriors[:, at] for at, name in enumerate(self.classes)}
        return pd.DataFrame({"predicted": self.predicted, **chances}, index=self.table.index)


def predict(model: NaiveBayes, data: Data) -> Predictions:
    """Columns are matched by name, in any order. A file is read as the training table was."""
    return classify(model, as_table(data, model.origin.options, model.guide))


def classify(model: NaiveBayes, table: Table, progress: Progress = unwatched) -> Predictions:
    matched = match(model, table)
    posteriors, ruled_out = model.score(matched.data, len(table), progress)
    unseen = {
        name: int(np.count_nonzero(model.likelihoods[name].unseen(encoded)))
        for name, encoded in matched.data.items()
    }
    notices = (
        *table.notices,
        *matched.notices,
        *missing_notices(list(matched.columns.values()), slice(None)),
        *scoring_notices(unseen, np.flatnonzero(ruled_out)),
        *tie_notices(model.recipe, posteriors, np.arange(len(table))),
    )
    return Predictions(model, table, matched, frozen(posteriors), notices)


def tie_notices(recipe: Recipe, posteriors: Floats, rows: Ints) -> list[Notice]:
    """`posteriors` are those of the table's `rows`."""
    if recipe.threshold != 0.5:
        return []
    leaders = posteriors >= posteriors.max(axis=1, keepdims=True) * (1 - 1e-12)
    tied = np.unique(rows[leaders.sum(axis=1, dtype=np.int16) > 1])
    if not len(tied):
        return []
    first = listed((f"{row + 1:,}" for row in tied[:5]), total=len(tied))
    message = f"The most probable classes tie in {counted(len(tied), 'row')} ({first})"
    return [Notice(f"{message}. The first of them is taken for the most probable.")]


def scoring_notices(unseen: Mapping[str, int], ruled_out: Ints) -> Sequence[Notice]:
    """`unseen` counts, for each column, the cells that training gave no likelihood for."""
    notices = []
    if places := [f"{count:,} in {quoted(name)}" for name, count in unseen.items() if count]:
        notices.append(Notice(f"Values that training never saw say nothing: {listed(places, 8)}."))
    if len(stuck := np.unique(ruled_out)):
        first = listed((f"{row + 1:,}" for row in stuck[:5]), total=len(stuck))
        notices.append(
            Notice(
                f"Every class rules out {counted(len(stuck), 'row')} ({first}), so the priors "
                "stand there. Smoothing above 0 keeps every class possible."
            )
        )
    return notices
