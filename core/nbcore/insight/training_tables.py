"""What a textbook model counted, as one page of tables; and the rows behind each number."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.formatting import count_text
from nbcore.insight.exact import exact_priors
from nbcore.likelihoods.tabulation import Entry, Line, Ratio, Tabulation
from nbcore.likelihoods.term import Term
from nbcore.messages import counted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.trained import Trained
from nbcore.progress import Progress, unwatched, watched

# In place of a line's number: a table's heading, and the line that stands for those folded away.
HEAD, MORE = -1, -2
# A table of more labels or words than the first shows only so many of the commonest.
_MOST_UNFOLDED, _SHORTLIST = 12, 8
# Fractional weights that are summed in two orders may differ by this share.
_ROUNDING = 1e-9


class Spot(NamedTuple):
    """Where a number stands. `owner` is its class's place."""

    table: int
    line: int
    owner: int


class Light(IntEnum):
    """What a row is to a number: nothing, a part of the whole that it is a share of, or counted."""

    OFF = 0
    AMONG = 1
    COUNTED = 2


@dataclass(frozen=True, eq=False)
class Behind:
    """Each array has a figure for each training row."""

    lights: Ints
    # What the rows add to the number, by heading. NaN where they add nothing.
    parts: Mapping[str, Floats]

    def order(self, in_view: int) -> Ints:
        """The file's, if the first so many rows then hold all that are lit. Else the lit first."""
        if self.lights[in_view:].any():
            return np.argsort(-self.lights, kind="stable")
        return np.arange(len(self.lights))


@dataclass(frozen=True, eq=False)
class TrainingTable:
    """One column's. With no `term`, it is the target's, and holds the priors."""

    name: str
    head: Line
    body: Tabulation
    term: Term | None = None

    def line(self, at: int) -> Line:
        return self.head if at == HEAD else self.body.line(at)

    @cached_property
    def shortlist(self) -> Ints:
        counts = self.body.counts
        if counts is None or len(counts) <= _MOST_UNFOLDED:
            return np.arange(len(self.body.titles))
        return np.argsort(-counts, kind="stable")[:_SHORTLIST]

    @property
    def folded(self) -> int:
        return len(self.body.titles) - len(self.shortlist)

    def lines(self, wanted: str, is_unfolded: bool) -> Ints:
        """Those to show under its heading. `wanted` is in folded case."""
        if wanted not in self.name.casefold():
            titles = self.body.titles if self.body.counts is not None else ()
            found = [at for at, title in enumerate(titles) if wanted in title.casefold()]
            return np.array(sorted(found, key=lambda at: titles[at].casefold() != wanted), np.intp)
        if is_unfolded or not self.folded:
            return np.arange(len(self.body.titles))
        return np.append(self.shortlist, MORE)


class TrainingTables:
    """Of the model that learned from all the labelled rows. It must not be tuned."""

    def __init__(self, trained: Trained, progress: Progress = unwatched) -> None:
        self.trained, self.model = trained, trained.model
        columns = (_column_table(self.model, x) for x in watched(self.model.terms, progress))
        self.tables = [_prior_table(self.model), *columns]

    def listing(self, wanted: str = "", unfolded: Collection[int] = ()) -> Ints:
        """A table's place and a line's for each line of the page: of all, or of those `wanted`."""
        listed, wanted = [np.empty((0, 2), np.intp)], wanted.strip().casefold()
        for at, table in enumerate(self.tables):
            if len(lines := table.lines(wanted, at in unfolded)):
                listed.append(np.c_[np.full(len(lines) + 1, at), np.append(HEAD, lines)])
        return np.concatenate(listed)

    def entry(self, spot: Spot) -> Entry:
        return self.tables[spot.table].line(spot.line).entry(spot.owner)

    def borrows(self, spot: Spot) -> bool:
        """Whether the class had no value in the column, so that all the classes' rows stand in."""
        term = self.tables[spot.table].term
        return term is not None and spot.line != HEAD and not term.likelihood.support[spot.owner]

    def behind(self, spot: Spot) -> Behind:
        table, rows = self.tables[spot.table], self.trained.dataset.rows
        line, own = table.line(spot.line), (rows.truth == spot.owner) | self.borrows(spot)
        lights, parts = np.zeros(len(rows), np.int8), dict[str, Floats]()
        if (term := table.term) is None:
            if spot.line == HEAD or self.model.recipe.priors == "counted":
                lights[:] = Light.AMONG if line.is_share else Light.OFF
                lights[own] = Light.COUNTED
            return Behind(lights, parts)
        data = self.trained.data_of(rows, [term.name])[term.name]
        own &= ~(term.domain.missing(data) | term.likelihood.unseen(data))
        lights[own] = Light.COUNTED
        if line.code is not None:
            entries = term.domain.entries(data)
            has = entries.codes == line.code
            times = np.bincount(entries.rows[has], entries.times[has], len(rows)).astype(float)
            lights[own & (times == 0)] = Light.AMONG
            parts |= {"Times": times} if term.domain.is_text else {}
        if term.domain.is_numeric and term.domain.unit:
            parts["x"] = data
        if line.parts:
            parts |= line.parts(spot.owner, data)
        return Behind(lights, {name: np.where(own, each, np.nan) for name, each in parts.items()})


def _prior_table(model: NaiveBayes) -> TrainingTable:
    counts, total, way = model.class_counts, model.rows_trained, model.recipe.priors

    def among_all(owner: int, row: str) -> str:
        return f"There {'is' if counts[owner] == 1 else 'are'} {counted(counts[owner], row)}"

    def prior(owner: int) -> Entry:
        share = Ratio.of(*priors[owner].as_integer_ratio())
        if way == "counted":
            share = Ratio.of(counts[owner], total)
        return Entry.of(model.priors[owner], share, digits=3)

    def meaning(owner: int, row: str) -> str:
        if way == "counted":
            return (
                f"{among_all(owner, row)} among all {count_text(total)}. Priors get no smoothing."
            )
        return "This prior was set under Options, so no row is behind it."

    priors = exact_priors(model)
    head = Line(
        model.recipe.target,
        lambda owner: Entry(counted(counts[owner], "row")),
        lambda owner, row: f"{among_all(owner, row)}.",
    )
    title = "prior" if way == "counted" else "prior, as set"
    return TrainingTable(head.title, head, Tabulation.of(Line(title, prior, meaning, True)))


def _column_table(model: NaiveBayes, term: Term) -> TrainingTable:
    support, is_text = term.likelihood.support, term.domain.is_text

    def missing(owner: int) -> float:
        rest = float(model.class_counts[owner] - support[owner])
        return 0 if is_text or rest < _ROUNDING * support[owner] else rest

    def size(owner: int) -> Entry:
        if not support[owner]:
            return Entry("none: uses all rows")
        gaps = f", {count_text(missing(owner))} missing" if missing(owner) else ""
        return Entry(counted(support[owner], "word" if is_text else "row") + gaps)

    def meaning(owner: int, row: str) -> str:
        if not support[owner]:
            return f"No {row} has a value here, so the rows of all the classes stand in."
        if is_text:
            return f"The model counted {counted(support[owner], 'word')} in the {row}s."
        gaps = " A missing cell counts for nothing in its column." * bool(missing(owner))
        return f"The model found a value here in {counted(support[owner], row)}.{gaps}"

    body = _NEVER_VARIES if term.likelihood.says_nothing else term.family.tabulate(term.likelihood)
    return TrainingTable(term.name, Line(term.name, size, meaning), body, term)


_NEVER_VARIES = Tabulation.of(
    Line(
        "never varies",
        lambda owner: Entry("1"),
        lambda owner, row: "It says nothing of the class, so it is a factor of 1 for each.",
    )
)
