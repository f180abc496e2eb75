"""A problem as it is typed, which may be unfinished or wrong, and the edits a form makes to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Self, TypeVar

from nbcore.bayes.cells import is_formula, read_probability, value_of
from nbcore.bayes.observations import SORTS, Parameter, SortName, TypedObservation
from nbcore.bayes.probability import rescaled
from nbcore.bayes.solution import Factors, Solution, Story, table_of
from nbcore.bayes.styles import typed, typed_from_log, typed_shares
from nbcore.bayes.table import BayesTable, prior_label
from nbcore.messages import Notice, Refusal
from nbcore.progress import Progress, unwatched, watched

MOST_HYPOTHESES = 100
MOST_OBSERVATIONS = 1000
# Each is text that has to be read again, so many more would hold the window up.
MOST_LIKELIHOODS = 10_000
# Over the hypotheses' rows, which count from 0; and left of the observations' columns.
NAMES_ROW, VALUES_ROW = -2, -1
NAME_COLUMN, PRIOR_COLUMN, FIRST_OBSERVATION = 0, 1, 2

_Item = TypeVar("_Item")
_QUICK_CELLS, _QUICK_FORMULA_LETTERS = 400, 1_000


@dataclass(frozen=True)
class Worksheet(Story):
    hypotheses: tuple[str, ...]
    priors: tuple[str, ...]
    observations: tuple[TypedObservation, ...] = ()

    def __post_init__(self) -> None:
        columns = (column for each in self.observations for column in each.columns)
        lengths = set(map(len, (self.hypotheses, self.priors, *columns)))
        is_whole = all(len(x.columns) == len(x.sort.parameters) for x in self.observations)
        if len(lengths) > 1 or 0 in lengths or not is_whole:
            raise Refusal("The calculator's grid is not whole.")

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.hypotheses, *(each.name for each in self.observations))

    @property
    def is_quick(self) -> bool:
        """Whether it can be solved between two frames."""
        texts = [text for each in self.observations for column in each.columns for text in column]
        if len(texts) > _QUICK_CELLS:
            return False
        return sum(len(x) for x in (*self.priors, *texts) if is_formula(x)) < _QUICK_FORMULA_LETTERS

    def solve(self, progress: Progress = unwatched) -> Solution:
        priors = self._checked_priors()
        return self._solved(priors, self.factors(progress))

    def factors(self, progress: Progress = unwatched) -> list[Factors]:
        return [each.factors(self.hypotheses) for each in watched(self.observations, progress)]

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        """For each column from `FIRST_OBSERVATION` on: which observation, and which parameter."""
        seen = enumerate(self.observations)
        return tuple((at, part) for at, each in seen for part in range(len(each.columns)))

    def observation_in(self, column: int) -> TypedObservation:
        return self.observations[self.places[column - FIRST_OBSERVATION][0]]

    def parameter_in(self, column: int) -> Parameter:
        at, part = self.places[column - FIRST_OBSERVATION]
        return self.observations[at].sort.parameters[part]

    def has_cell(self, row: int, column: int) -> bool:
        """A name or a value stands in its observation's first column."""
        if row >= 0 or column < FIRST_OBSERVATION:
            return row >= 0
        is_first = not self.places[column - FIRST_OBSERVATION][1]
        return is_first and (row == NAMES_ROW or bool(self.observation_in(column).sort.formula))

    def cell(self, row: int, column: int) -> str:
        if not self.has_cell(row, column):
            return ""
        if column < FIRST_OBSERVATION:
            return (self.hypotheses, self.priors)[column][row]
        seen, part = self.observation_in(column), self.places[column - FIRST_OBSERVATION][1]
        return seen.columns[part][row] if row >= 0 else (seen.name, seen.value)[row]

    def meaning(self, row: int, column: int) -> str:
        """What a cell is for, as in "the prior of “Chris”"."""
        if column < FIRST_OBSERVATION:
            is_name = column == NAME_COLUMN
            return f"the name of hypothesis {row + 1}" if is_name else prior_label(self.names[row])
        at, part = self.places[column - FIRST_OBSERVATION]
        if row >= 0:
            return self.observations[at].label(part, self.hypotheses[row])
        return (f"name {at + 1} of the top row", self.observations[at].value_label)[row]

    def holds_probability(self, row: int, column: int) -> bool:
        if row < 0 or column < FIRST_OBSERVATION:
            return row >= 0 and column == PRIOR_COLUMN
        return self.parameter_in(column).is_probability

    def is_faulty(self, row: int, column: int) -> bool:
        text = self.cell(row, column)
        if column == NAME_COLUMN or row == NAMES_ROW:
            return not text.strip()
        try:
            if row == VALUES_ROW:
                self.observation_in(column).sort.read_value(text, "it")
            elif column == PRIOR_COLUMN:
                read_probability(text, "it")
            else:
                self.parameter_in(column).read(text, "it")
        except Refusal:
            return True
        return False

    def with_cell(self, row: int, column: int, text: str) -> Self:
        return self.with_run(row, column, (text,))

    def with_run(self, row: int, column: int, texts: Sequence[str]) -> Self:
        """Cells down a column of the hypotheses' rows; or one name or value."""
        if column == NAME_COLUMN:
            return replace(self, hypotheses=_with(self.hypotheses, row, *texts))
        if column == PRIOR_COLUMN:
            return replace(self, priors=_with(self.priors, row, *texts))
        (at, part), seen = self.places[column - FIRST_OBSERVATION], self.observation_in(column)
        if row >= 0:
            cells = _with(seen.columns[part], row, *texts)
            seen = replace(seen, columns=_with(seen.columns, part, cells))
        else:
            seen = (
                replace(seen, name=texts[0]) if row == NAMES_ROW else replace(seen, value=texts[0])
            )
        return replace(self, observations=_with(self.observations, at, seen))

    def with_balanced_prior(self, row: int, prior: Fraction) -> Self:
        """One prior set, and the others sharing what is left in their old proportions."""
        others = [value_of(text) for text in _without(self.priors, row)]
        if None in others or not others:
            return self.with_cell(row, PRIOR_COLUMN, typed(prior))
        texts = typed_shares(1 - prior, [each for each in others if each is not None])
        return replace(self, priors=(*texts[:row], typed(prior), *texts[row:]))

    def with_rescaled_priors(self) -> Self:
        return replace(self, priors=tuple(map(typed, rescaled(self._read_priors()))))

    def with_new_hypothesis(self) -> Self:
        """Even priors stay even. Otherwise its own is 0, until it is filled in."""

        def longer(seen: TypedObservation) -> TypedObservation:
            is_neutral = seen.sort.formula or seen.is_blank
            blanks = [each.blank if is_neutral else "0" for each in seen.sort.parameters]
            return seen.with_columns(lambda part, cells: (*cells, blanks[part]))

        return replace(
            self,
            hypotheses=(*self.hypotheses, fresh_name("Hypothesis", self.hypotheses)),
            priors=self._even(1) or (*self.priors, "0"),
            observations=tuple(map(longer, self.observations)),
        )

    def with_new_observation(self, sort: SortName = "probability") -> Self:
        """It is the same for every hypothesis, so that it says nothing until it is filled in.

        One of another sort takes the place of the untouched event that a new problem has.
        """
        untouched = TypedObservation.blank(
            fresh_name(SORTS["probability"].noun, ()), "probability", len(self.hypotheses)
        )
        kept = (
            () if sort != "probability" and self.observations == (untouched,) else self.observations
        )
        name = fresh_name(SORTS[sort].noun, [each.name for each in kept])
        new = TypedObservation.blank(name, sort, len(self.hypotheses))
        return replace(self, observations=(*kept, new))

    def without_hypothesis(self, row: int) -> Self:
        return replace(
            self,
            hypotheses=_without(self.hypotheses, row),
            priors=self._even(-1) or _without(self.priors, row),
            observations=tuple(
                each.with_columns(lambda _, cells: _without(cells, row))
                for each in self.observations
            ),
        )

    def without_observation(self, at: int) -> Self:
        return replace(self, observations=_without(self.observations, at))

    def with_posteriors_as_priors(self, table: BayesTable) -> Self:
        if table.is_exact:
            return replace(self, priors=tuple(map(typed, table.posteriors)))
        logs = (log - table.log_normalizer for log in table.log_joints)
        return replace(self, priors=tuple(map(typed_from_log, logs)))

    def chained(self, table: BayesTable) -> Self:
        """The posteriors as the priors, and a blank observation in place of those now counted."""
        moved = self.with_posteriors_as_priors(table)
        return replace(moved, observations=()).with_new_observation()

    def _even(self, more: int) -> tuple[str, ...]:
        """The priors of so many more hypotheses, if those of these are even."""
        size = len(self.priors)
        if {value_of(each) for each in self.priors} != {Fraction(1, size)}:
            return ()
        return (f"1/{size + more}",) * (size + more)

    def _solved(self, priors: Sequence[Fraction], seen: Sequence[Factors]) -> Solution:
        return Solution(table_of(self.hypotheses, priors, seen), _rounding_notice(priors))

    def _checked_priors(self) -> list[Fraction]:
        """After the size and the names: faults are named in the order in which the grid is read."""
        check_size(len(self.hypotheses), len(self.observations))
        for place, name in enumerate(self.names):
            if not name.strip():
                column = place - len(self.hypotheses)
                which = f"Hypothesis {place + 1}" if column < 0 else f"Column {column + 1}"
                raise Refusal(f"{which} has no name. Give it one.")
        return self._read_priors()

    def _read_priors(self) -> list[Fraction]:
        return [
            value_of(text) or read_probability(text, prior_label(name))
            for name, text in zip(self.hypotheses, self.priors, strict=True)
        ]


def check_size(hypotheses: int, observations: int) -> None:
    for size, most, plural in (
        (hypotheses, MOST_HYPOTHESES, "hypotheses"),
        (observations, MOST_OBSERVATIONS, "observations"),
        (hypotheses * observations, MOST_LIKELIHOODS, "likelihoods (hypotheses × observations)"),
    ):
        if size > most:
            raise Refusal(
                f"The calculator takes up to {most:,} {plural}, and this problem has {size:,}. "
                "Leave some out."
            )


def fresh_name(noun: str, taken: Sequence[str]) -> str:
    candidates: Iterable[str] = (f"{noun} {number}" for number in count(len(taken) + 1))
    return next(name for name in candidates if name not in taken)


def _rounding_notice(priors: Sequence[Fraction]) -> tuple[Notice, ...]:
    total = float(sum(priors))
    if abs(total - 1) < 1e-6:
        return ()
    return (Notice(f"The priors add up to {total:.10g}. That was taken for 1, with rounding."),)


def _with(items: tuple[_Item, ...], at: int, *new: _Item) -> tuple[_Item, ...]:
    return (*items[:at], *new, *items[at + len(new) :])


def _without(items: tuple[_Item, ...], at: int) -> tuple[_Item, ...]:
    return (*items[:at], *items[at + 1 :])
