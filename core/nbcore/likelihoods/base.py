"""What every family of likelihood provides.

Scores are natural logs, in arrays of shape (classes, rows). A cell that says nothing scores 0
for every class, which is a factor of 1.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Protocol, Self

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.grouping import Grouping
from nbcore.likelihoods.held_out import HeldOut
from nbcore.messages import Notice
from nbcore.tables.column import Column

Kind = Literal["gaussian", "bernoulli", "poisson", "categorical", "text", "ignore"]

# Rows are scored this many at a time, so that the work stays in the processor's cache.
BLOCK_ROWS = 1 << 14


class Encoded(Protocol):
    """A column in the form that its family computes on."""

    def __len__(self) -> int: ...
    def __getitem__(self, rows: Any, /) -> Any: ...


@dataclass(frozen=True, eq=False)
class Labelled:
    """The rows of a table that have a class, and how to learn from them."""

    rows: Ints | slice
    truth: Ints
    class_count: int
    smoothing: float
    keep_case: bool

    @cached_property
    def by_class(self) -> Grouping:
        return Grouping(self.truth, self.class_count)

    def log_priors(self, positions: Ints) -> Floats:
        """Counted, in the shape (classes, 1). Finite, even for a class with none of these rows."""
        counts = np.bincount(self.truth[positions], minlength=self.class_count) + 0.01
        log_priors: Floats = np.log(counts[:, None] / counts.sum())
        return log_priors

    def within(self, positions: Ints) -> "Labelled":
        rows = positions if isinstance(self.rows, slice) else self.rows[positions]
        return replace(self, rows=rows, truth=self.truth[positions])


class Likelihood(Protocol):
    """P(value | class) for one column, fitted."""

    @property
    def kind(self) -> Kind: ...

    @property
    def says_nothing(self) -> bool:
        """Whether the column was constant or empty in training."""

    @property
    def borrowed(self) -> Mask:
        """The classes that had no value, and use the column's overall distribution."""

    def encode(self, column: Column) -> tuple[Encoded, list[Notice]]:
        """A new column, in this likelihood's terms."""

    def score(self, data: Any) -> Floats: ...

    def unseen(self, data: Any) -> Mask:
        """The rows that hold a value, but none that training saw."""

    def parameters(self) -> Mapping[str, Floats]:
        """The fitted figures for people to read: for each name, one a class."""

    def to_json(self) -> dict[str, Any]: ...


class Candidate(Protocol):
    """Fits one column's likelihood on any share of the labelled rows."""

    @property
    def data(self) -> Encoded:
        """The column at the labelled rows."""

    def within(self, rows: Ints) -> Self:
        """The same, knowing only these rows."""

    def fit(self, rows: Ints | slice) -> Likelihood: ...

    def score_left_out(self) -> Floats:
        """Each row's scores under the fit on all the other rows."""


class Learner(Candidate, Protocol):
    """A family's own candidate, which also has the short cuts for testing a textbook model."""

    @property
    def labelled(self) -> Labelled: ...

    def smoothed(self, smoothing: float) -> Self: ...

    def fit_without_each(self, held_out: HeldOut) -> Iterator[Likelihood]:
        """For each split, the fit on all the other rows. Folds take one pass over the column."""

    def count_unseen_left_out(self) -> int:
        """How many rows hold a value, but none that another row has."""


class Family(Protocol):
    """A likelihood's class: it makes learners, and reads what `to_json` wrote."""

    def learner(self, column: Column, labelled: Labelled) -> Learner: ...

    def from_json(self, stored: "Stored") -> Likelihood: ...


@dataclass(frozen=True)
class Stored:
    """One likelihood's entry in a model file. Its readers raise ValueError where it is unsound."""

    fields: Mapping[str, Any]
    class_count: int
    smoothing: float
    keep_case: bool

    def texts(self, key: str) -> list[str]:
        texts = self.fields[key]
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise ValueError(f"“{key}” must be a list of texts")
        if len(set(texts)) < len(texts):
            raise ValueError(f"“{key}” lists something twice")
        return texts

    def number(self, key: str) -> float:
        value = self.fields[key]
        if type(value) not in (int, float) or not abs(value) <= limits.MAGNITUDE:
            raise ValueError(f"“{key}” must be a number within range")
        return float(value)

    def ascending(self, key: str, length: int | None = None) -> Floats:
        items = self.fields[key]
        if isinstance(items, list) and all(type(item) in (int, float) for item in items):
            values = np.array(items, float)
            sound = np.all(np.abs(values) <= limits.MAGNITUDE) and np.all(np.diff(values) > 0)
            if sound and items and length in (None, len(items)):
                return values
        raise ValueError(f"“{key}” must list numbers in rising order")

    def numbers(self, key: str, *shape: int, signed: bool = False) -> Floats:
        """One number, or one array of `shape`, for each class."""
        try:
            values = np.array(self.fields[key])
        except ValueError:  # Its rows are of different lengths.
            values = np.empty(0)
        if values.shape != (self.class_count, *shape) or values.dtype.kind not in "if":
            size = " × ".join(map(str, (self.class_count, *shape)))
            raise ValueError(f"“{key}” must hold {size} numbers")
        if not np.all(np.abs(values) < 1e300) or not (signed or np.all(values >= 0)):
            raise ValueError(f"“{key}” holds a number that is negative or out of range")
        return values.astype(float)

    def counts(self, key: str, *shape: int) -> Floats:
        values = self.numbers(key, *shape)
        if np.any(values > 1e15) or np.any(values % 1):
            raise ValueError(f"“{key}” must hold whole numbers of a sane size")
        return values

    def tallies(self, key: str) -> list[dict[str, int]]:
        """For each class, a count of each text."""
        tallies = self.fields[key]
        sound = isinstance(tallies, list) and len(tallies) == self.class_count
        if not sound or not all(
            isinstance(each, dict) and all(type(n) is int and 0 <= n <= 1e15 for n in each.values())
            for each in tallies
        ):
            raise ValueError(f"“{key}” must count the words of each class")
        return list(tallies)
