"""What a family of likelihoods is made of.

Scores are natural logs, in arrays of shape (classes, rows). A cell that says nothing scores 0
for every class, which is a factor of 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.domains.base import ColumnDomain, Domain
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.likelihoods.profiles import Profile
from nbcore.likelihoods.rows import Folds, Split, TrainingRows
from nbcore.likelihoods.tabulation import Entry, Line, Tabulation
from nbcore.messages import Refusal, counted
from nbcore.progress import Progress

Mark = float | Floats | None
"""One row's place in a plot: its value, its label's code, or its cells in several columns."""


class Likelihood(ABC):
    """P(value | class), fitted. It sees values only as its domain has encoded them."""

    # How many values each class had. One with none borrows the column's overall distribution.
    support: Floats
    # Whether the column was constant or empty in training.
    says_nothing = False
    # What was added to each count, in a family that counts.
    smoothing: float | None = None
    # What the `parameters` are, where their names do not say it.
    parameters_title = ""
    # Whether its scores are a curve's heights. None: they are if its domain is of measurements.
    is_density: bool | None = None

    @abstractmethod
    def score(self, data: Any) -> Floats:
        """ln P(value | class)."""

    @abstractmethod
    def parameters(self) -> Mapping[str, Floats]:
        """The fitted figures for people to read: for each name, one a class."""

    def tallies(self) -> Mapping[str, Floats]:
        """Likewise, the counts that they rest on."""
        return {"rows": self.support}

    def unseen(self, data: Any) -> Mask:
        """The rows that hold a value, but none that training saw."""
        return np.zeros(len(data), bool)

    def floored(self) -> Mask:
        """The classes that vary by less than the column's values are rounded to."""
        return np.zeros(len(self.support), bool)

    def spreads(self) -> tuple[Floats, Floats] | None:
        """For numbers: each class's mean, and the variance by which to judge what is far off."""
        return None


@dataclass(frozen=True, eq=False)
class Learner(ABC):
    """Fits one column's likelihood on any of its rows.

    Only `fit` must be written. A family overrides the other methods where it knows a quicker way.
    """

    name: str
    family: "Family"
    domain: Any
    # Encoded, for every row of the table.
    column: Any
    rows: TrainingRows
    smoothing: float

    @cached_property
    def data(self) -> Any:
        """The column at `rows`."""
        return self.rows.of(self.column)

    def on(self, rows: TrainingRows) -> Self:
        """The same learner, knowing only these rows."""
        return self if rows is self.rows else replace(self, rows=rows)

    @abstractmethod
    def fit(self) -> Likelihood: ...

    def fit_without_each(self, folds: Folds) -> Iterator[Likelihood]:
        """For each fold, the fit on all the other rows."""
        return (self.on(self.rows.training(Split(test))).fit() for test in folds.tests)

    def score_left_out(self, first: int | None = None) -> Floats:
        """Each row's scores, or the `first` rows', by a fit that lacks one case of that row."""
        fits = (self.on(self.rows.without_one(row)).fit() for row in range(first or len(self.rows)))
        return np.hstack([fit.score(self.data[row : row + 1]) for row, fit in enumerate(fits)])

    def codes_learned(self) -> Ints:
        """Where the data are codes: those that a fit knows, each once for each row that has it."""
        codes: Ints = self.domain.entries(self.data).codes
        return codes

    def count_unseen_left_out(self) -> int:
        """How many rows hold a value, but none that another case has."""
        return 0


@dataclass(frozen=True)
class RecordContext:
    """What the rest of a model file says about one of its terms."""

    family: "Family"
    class_count: int
    smoothing: float
    keep_case: bool
    unit: str
    words: WordOptions

    def by_class(self, key: str, numbers: Sequence[Any], *length: int) -> Floats:
        """As an array, if there is one number for each class, or one list of that `length`."""
        return shaped(key, numbers, self.class_count, *length)


def shaped(key: str, numbers: Sequence[Any], *shape: int) -> Floats:
    """The nested lists under a `key` of a model file, as an array, if they have that shape."""
    found = np.array(numbers, object)
    if found.shape != shape:
        raise Refusal(f"“{key}” must hold {' × '.join(map(str, shape))} numbers.")
    return found.astype(float)


class Record(Protocol):
    """A dataclass whose fields are a likelihood's keys in a model file, and say what is sound."""

    @classmethod
    def of(cls, likelihood: Any) -> Self: ...

    def restore(self, context: RecordContext) -> tuple[Domain, Likelihood]: ...


@dataclass(frozen=True)
class Formula:
    """How a likelihood of one cell is worked out."""

    general: str = ""
    # For each class, the formula with its numbers in it.
    worked: Sequence[str] = ()
    remark: str = ""
    # Where the cell lies in the family's plot.
    mark: Mark = None


class Candidates(NamedTuple):
    """Learners for Tuned mode to choose from, which were quicker to score together."""

    learners: Sequence[Learner]
    # In total log-loss.
    handicaps: Sequence[float]
    # Their `score_left_out`, of shape (learners, classes, rows).
    scores: Floats


def only_itself(learner: Learner, first: int) -> Iterable[Candidates]:
    return [Candidates([learner], [0], learner.score_left_out(first)[None])]


def bare_parameters(fit: Likelihood) -> Tabulation:
    """The table of a family that does not show how its parameters were found."""

    def line(title: str, figures: Floats) -> Line:
        return Line(title, lambda owner: Entry.of(figures[owner]), meaning)

    def meaning(owner: int, row: str) -> str:
        return f"Fitted to {counted(fit.support[owner] or fit.support.sum(), row)}."

    return Tabulation.of(*(line(*each) for each in fit.parameters().items()))


@dataclass(frozen=True, eq=False)
class Form:
    """How a term is named, drawn and worked out, be it of one column or of several."""

    # Its name in a recipe and in a model file.
    kind: str
    title: str
    purpose: str = ""
    _: KW_ONLY
    # Takes the likelihood; the training `rows` with their `data`, if at hand; and a `Mark`.
    plot: Callable[[Any, Any, Any], Profile]
    # Takes the likelihood, one encoded cell, and that cell's text.
    formula: Callable[[Any, Any, str], Formula]
    # Takes the likelihood, and shows how training found it.
    tabulate: Callable[[Any], Tabulation] = bare_parameters
    # Adds many columns' scores to a total at once, where that is quicker than one by one.
    add_scores: Callable[[Floats, Sequence[Any], Sequence[Any], Progress], None] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Family(Form):
    """All that the program knows about one kind of likelihood for a column."""

    domain: type[ColumnDomain]
    likelihood: Callable[..., Likelihood]
    learner: Callable[..., Learner]
    record: type[Record]
    # Takes the learner, and how many of its rows to score.
    candidates: Callable[[Learner, int], Iterable[Candidates]] = only_itself
    # The families that Tuned mode may use in its place, by the `shape` that each is stored as.
    shapes: Mapping[str, "Family"] = field(default_factory=dict)
    shape: str = ""
