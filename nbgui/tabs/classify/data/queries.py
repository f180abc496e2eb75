"""The ways to ask for some of the rows. Each is asked again whenever the table changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from nbcore.arrays import Ints, Mask
from nbcore.insight.finding import column_named, find
from nbcore.insight.pairs import rows_crossed
from nbcore.insight.parts import MISSING, Part
from nbcore.insight.profile import rows_in
from nbcore.progress import Progress
from nbcore.wording import listing as wording
from nbgui.tabs.classify.data.looks import Looks


@dataclass(frozen=True, eq=False)
class Listed:
    # None is all of them.
    rows: Ints | None
    sentence: str
    found: Mapping[str, Mask] = field(default_factory=dict)
    # The column to bring into sight.
    column: str | None = None


Answer = Callable[[Looks, Progress], Listed | None]


@dataclass(frozen=True, eq=False)
class Query:
    """It has no answer once one of its `columns` has gone, or what it asks for in them."""

    columns: Sequence[str]
    answer: Answer
    # The bar of the first column's profile that it is about.
    bar: Part | None = None


def behind_bar(name: str, part: Part) -> Query:
    def answer(looks: Looks, progress: Progress) -> Listed | None:
        rows = rows_in(looks.of(name), part, progress)
        return _listed(looks, rows, [wording.condition(name, part)])

    return Query([name], answer, part)


def missing_in(name: str) -> Query:
    told = [wording.condition(name, MISSING)]
    return Query([name], lambda looks, _: _listed(looks, looks.of(name).missing_rows, told))


def wild_in(name: str) -> Query:
    told = [wording.wild_condition(name)]
    return Query([name], lambda looks, _: _listed(looks, looks.of(name).wild_rows, told))


def behind_cell(names: Sequence[str], parts: Sequence[Part | None]) -> Query:
    told = [wording.condition(name, part) for name, part in zip(names, parts, strict=True) if part]

    def answer(looks: Looks, _: Progress) -> Listed | None:
        return _listed(looks, rows_crossed(list(map(looks.of, names)), parts), told)

    return Query(names, answer)


def holding(text: str, within: str | None) -> Query:
    """In that one column, or in any."""
    return Query([within] if within else [], partial(_found, text, within))


def _found(text: str, within: str | None, looks: Looks, progress: Progress) -> Listed:
    names = [within] if within else looks.names
    found = find([looks.columns[name] for name in names], text, progress)
    if found.cells:
        sentence = wording.rows_found(text, list(found.cells), len(found.rows), len(looks.table))
        return Listed(found.rows, sentence, found.cells, next(iter(found.cells)))
    column = None if within else column_named(names, text)
    sentence = wording.nothing_found(text, within, column)
    return Listed(None if column else found.rows, sentence, column=column)


def _listed(looks: Looks, rows: Ints | None, conditions: Sequence[str]) -> Listed | None:
    if rows is None or not len(rows):
        return None
    weight = looks.counting.weight_of(rows)
    return Listed(rows, wording.rows_where(conditions, len(rows), len(looks.table), weight))
