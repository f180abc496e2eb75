"""What the defaults make of a table, before a target or anything else is chosen."""

from contextlib import suppress
from dataclasses import dataclass

from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import Notice, Refusal
from nbcore.model.columns import kind_notices
from nbcore.model.hints import cell_hints
from nbcore.model.kinds import Suggestion, suggest_kinds
from nbcore.model.meanings import limit_notices, understood
from nbcore.model.recipe import IGNORE
from nbcore.model.target import suggest_target
from nbcore.model.weights import counted_rows, find_weights, read_weights, weights_notice
from nbcore.tables.column import Column
from nbcore.tables.meanings.base import Meaning, meaning_notices
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class Overview:
    table: Table
    suggestions: dict[str, Suggestion]
    # The columns that would be taken for the weights, and for the target.
    weights: str | None
    target: str | None

    @classmethod
    def of(cls, table: Table) -> "Overview":
        weights, rows = find_weights(table), None
        with suppress(Refusal):  # Training says what is wrong with the weights.
            rows = None if weights is None else counted_rows(read_weights(table.column(weights)))
        suggestions = suggest_kinds(table, rows)
        return cls(table, suggestions, weights, suggest_target(table, suggestions))

    def columns(self) -> list[Column]:
        """The table's own columns, with their cells as they are meant."""
        in_place = (each for each in self._meanings() if each.products == each.sources)
        return list(understood(self._sources(), in_place).values())

    def notices(self) -> list[Notice]:
        kinds = {name: each.kind for name, each in self.suggestions.items() if name != self.weights}
        used = [each for each in self.columns() if kinds.get(each.name, IGNORE) != IGNORE]
        numeric = [each for each in used if FAMILIES[kinds[each.name]].domain.is_numeric]
        return [
            *([weights_notice(self.table.column(self.weights))] if self.weights else []),
            *kind_notices({name: self.suggestions[name] for name in kinds}),
            *meaning_notices(self._meanings(), self._sources()),
            *limit_notices(numeric),
            *cell_hints(numeric),
        ]

    def _sources(self) -> dict[str, Column]:
        return {column.name: column for column in self.table.columns}

    def _meanings(self) -> list[Meaning]:
        found = (each.meaning for name, each in self.suggestions.items() if name != self.weights)
        return list(dict.fromkeys(filter(None, found)))
