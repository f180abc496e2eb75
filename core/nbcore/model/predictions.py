"""A model's verdicts on the rows of a table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from nbcore.arrays import Floats, Ints, Mask, frozen
from nbcore.messages import Notice, quoted
from nbcore.model.matching import Matched, expected_table, match
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.notices import missing_notices, scoring_notices
from nbcore.progress import Progress, unwatched
from nbcore.reading.reader import Data, as_table
from nbcore.tables.column import Column, PythonType
from nbcore.tables.table import Table

_AS_TYPE: Mapping[PythonType, Callable[[str], object]] = {
    "str": str,
    "int": int,
    "float": float,
    "bool": lambda label: label.lower() == "true",
}


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """What `predict` gives.

    `posteriors` has a row for each row of the data, and a column for each of `classes`. `predicted`
    lists each row's class, `far` marks the rows that lie far outside training, and `notices` says
    what there is to know about them.

    >>> import nbcore
    >>> predictions = nbcore.predict(nbcore.train("penguins.csv", "species"), "penguins.csv")
    >>> predictions.posteriors.shape, list(predictions.to_frame())
    ((344, 3), ['predicted', 'P(Adelie)', 'P(Chinstrap)', 'P(Gentoo)'])
    """

    model: NaiveBayes
    table: Table
    matched: Matched
    posteriors: Floats
    notices: tuple[Notice, ...]
    # Whether any cell says anything.
    has_evidence: bool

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

    @property
    def far(self) -> Mask:
        """For each row, whether one of its values lies far outside training."""
        nowhere = np.zeros(len(self.table), bool)
        return frozen(reduce(np.logical_or, self.matched.far.values(), nowhere))

    @property
    def made_columns(self) -> list[Column]:
        """The new ones that the model's formulas made of the table's."""
        new = self.model.roots.keys() - {*self.model.trained_on.columns, *self.table.names}
        return [column for name, column in self.matched.columns.items() if name in new]

    def to_frame(self) -> pd.DataFrame:
        """The columns `predicted`, in the target's own type, and `P(class)` for each class.

        A DataFrame's index is kept.
        """
        typed = typed_classes(self.model)
        predicted = [typed[at] for at in self.chosen.tolist()]
        chances = {f"P({name})": self.posteriors[:, at] for at, name in enumerate(self.classes)}
        return pd.DataFrame({"predicted": predicted, **chances}, index=self.table.index)


def typed_classes(model: NaiveBayes) -> list[object]:
    """In the target's own type."""
    return list(map(_AS_TYPE[model.trained_on.class_type], model.classes))


def predict(model: NaiveBayes, data: Data) -> Predictions:
    """Classifies each row of `data`: a DataFrame, a `Table` or a file's path.

    Columns are matched to the model's by name, in any order, and an absent one says nothing. A file
    is read as the training table was. Gives `Predictions`, or raises `Refusal`.

    >>> import nbcore, pandas
    >>> model = nbcore.train("penguins.csv", "species")
    >>> predict(model, pandas.DataFrame({"flipper_length_mm": [180, 220]})).predicted
    ['Adelie', 'Gentoo']
    """
    return classify(model, as_table(data, model.trained_on.reading, expected_table(model)))


def classify(model: NaiveBayes, table: Table, progress: Progress = unwatched) -> Predictions:
    matched = match(model, table, progress)
    posteriors, ruled_out = model.score(matched.data, len(table), progress)
    unseen = count_unseen(model, matched.data)
    has_evidence = any(model.columns[n].speaks(x).any() for n, x in matched.data.items())
    notices = (
        *([] if has_evidence or table.is_typed else [_unusable_notice(model, table)]),
        *matched.notices,
        *table.notices,
        *missing_notices(matched.columns.values()),
        *scoring_notices(model, unseen, np.arange(len(table)), posteriors, ruled_out),
    )
    return Predictions(model, table, matched, frozen(posteriors), notices, has_evidence)


def _unusable_notice(model: NaiveBayes, table: Table) -> Notice:
    message = (
        f"No cell of {quoted(table.name)} is one that the model can use, so every row gets only "
        f"the priors. Check that it has the columns and values of {quoted(model.trained_on.name)}."
    )
    return Notice(message, is_warning=True)


def count_unseen(model: NaiveBayes, data: Mapping[str, Any]) -> dict[str, int]:
    """For each column, the cells that training gave no likelihood for."""
    terms = (term for name, term in model.columns.items() if name in data)
    return {t.name: int(np.count_nonzero(t.likelihood.unseen(data[t.name]))) for t in terms}
