"""A fitted Naive Bayes model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np

from nbcore.arrays import Floats, Ints, Mask, frozen
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import BLOCK_ROWS, Encoded, Likelihood
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.gaussian_sums import add_gaussian_scores
from nbcore.messages import Notice, names, quoted
from nbcore.model.posterior import Decision, normalize_in_place
from nbcore.model.priors import fixed_priors, priors_for
from nbcore.model.recipe import Recipe
from nbcore.progress import Progress, stage, unwatched
from nbcore.tables.labels import label_key
from nbcore.tables.numbers import is_number
from nbcore.tables.options import Guide, ReadOptions
from nbcore.tables.table import Table


@dataclass(frozen=True)
class Origin:
    """What a model remembers of its training table, to read the next one in the same way."""

    name: str
    columns: tuple[str, ...]
    has_header: bool
    decimal: str | None
    options: ReadOptions
    # For each column that had one, the sign or unit on its numbers.
    units: Mapping[str, str]
    # These last only until the model is saved: its file may travel, and the path should not.
    path: Path | None = None
    separator: str | None = None

    @classmethod
    def of(cls, table: Table) -> "Origin":
        reading, used = table.reading, table.reading.options
        missing = ("?",) if used.missing is None and reading.form == "ARFF" else used.missing
        options = ReadOptions(missing=missing, keep_case=used.keep_case, renames=used.renames)
        numbers = {each.name: each.numbers() for each in table.columns if each.type == "number"}
        return cls(
            table.name,
            table.names,
            reading.has_header,
            used.decimal or reading.decimal,
            options,
            {name: each.unit for name, each in numbers.items() if each.unit},
            reading.path,
            reading.separator,
        )


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayes:
    """P(class | row) ∝ P(class) · ∏ P(cell | class). It exists only fitted: see `train`."""

    recipe: Recipe
    classes: tuple[str, ...]
    class_counts: Ints
    likelihoods: Mapping[str, Likelihood]
    origin: Origin
    # In a tuned model, one for each column; in a textbook one, none.
    adjustments: Mapping[str, Adjustment] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()

    def __repr__(self) -> str:
        return f"NaiveBayes({self.recipe.target!r}, {len(self.classes)} classes)"

    @cached_property
    def priors(self) -> Floats:
        """In the order of `classes`."""
        fixed = fixed_priors(self.recipe.priors, self.classes)
        return frozen(priors_for(self.class_counts, fixed))

    @property
    def rows_trained(self) -> int:
        return int(self.class_counts.sum())

    @property
    def decision(self) -> Decision:
        positive = self.recipe.positive
        return Decision(
            0 if positive is None else self.classes.index(positive), self.recipe.threshold
        )

    @property
    def class_of_interest(self) -> int:
        """The positive one of two classes, or else the rarest."""
        return self.decision.positive if len(self.classes) == 2 else int(self.class_counts.argmin())

    @property
    def orders(self) -> tuple[tuple[str, ...], ...]:
        """The ways to match by position: every column; all but the target; the used ones."""
        every = self.origin.columns
        return (
            every,
            tuple(name for name in every if name != self.recipe.target),
            tuple(name for name in every if name in self.likelihoods),
        )

    @cached_property
    def guide(self) -> Guide:
        origin, likelihoods = self.origin, self.likelihoods.values()
        levels = (each.levels.texts for each in likelihoods if isinstance(each, Categorical))
        labels = chain(self.classes, *levels)
        return Guide(
            (*origin.columns, *origin.options.renames),
            frozenset(map(len, self.orders)),
            frozenset(label_key(label) for label in labels if not is_number(label)),
            any(each.kind == "text" for each in likelihoods),
            origin.decimal,
            origin.separator,
        )

    def score(
        self, data: Mapping[str, Encoded], row_count: int, progress: Progress = unwatched
    ) -> tuple[Floats, Mask]:
        """Posteriors of shape (rows, classes), and the rows that every class rules out.

        A column that `data` lacks says nothing.
        """
        total = np.zeros((len(self.classes), row_count))
        gaussians = {
            name: each
            for name, each in self.likelihoods.items()
            if isinstance(each, Gaussian) and name in data and name not in self.adjustments
        }
        others = [name for name in data if name not in gaussians]
        share = len(gaussians) / (len(gaussians) + 3 * len(others) or 1)
        columns = [np.asarray(data[name]) for name in gaussians]
        add_gaussian_scores(
            [total], [*gaussians.values()], columns, None, stage(progress, 0, share)
        )
        for start in range(0, row_count, BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            for name in others:
                progress(share + (1 - share) * start / row_count)
                total[:, block] += self.evidence(name, data[name][block])
        return total.T, normalize_in_place(self.priors[:, None], total)

    def evidence(self, name: str, data: Encoded) -> Floats:
        """What a column's cells add to each class's log-joint, in the shape (classes, rows)."""
        scores = self.likelihoods[name].score(data)
        return self.adjustments[name].applied(scores, data) if self.adjustments else scores

    def fitting_notices(self) -> list[Notice]:
        """On the columns that had too little in the training rows."""
        silent = [name for name, each in self.likelihoods.items() if each.says_nothing]
        notices = [
            Notice(
                f"{quoted(name)} has no training value for {names(lacking)}, so the column's "
                "overall distribution stands in."
            )
            for name, each in self.likelihoods.items()
            if name not in silent
            and (
                lacking := [
                    self.classes[at]
                    for at in np.flatnonzero(each.borrowed & (self.class_counts > 0))
                ]
            )
        ]
        if silent:
            message = "Constant or empty in the training rows, and so no evidence for any class"
            notices.append(Notice(f"{message}: {names(silent)}."))
        return notices
