"""What a model remembers of its training table, to read the next one in the same way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from nbcore.preparing.inputs import Input
from nbcore.preparing.prepared import PreparedTable
from nbcore.schema import Checked
from nbcore.tables.column import PythonType
from nbcore.tables.meanings.answers import Answers
from nbcore.tables.meanings.midnight import PastMidnight
from nbcore.tables.meanings.one_hot import OneHot
from nbcore.tables.meanings.outliers import NoAnswer
from nbcore.tables.meanings.tick_box import TickBox
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table

_End = Annotated[float, Checked(strict=True, ge=-1e150, le=1e150)]


@dataclass(frozen=True)
class TrainingSchema:
    name: str
    columns: tuple[str, ...]
    has_header: bool
    decimal: str | None
    # For each column that had one, the sign or unit on its numbers.
    units: Mapping[str, str]
    reading: ReadOptions
    code_page: str | None
    # What its cells meant; and for each column that was modelled as numbers, about where they lay.
    meanings: tuple[NoAnswer | TickBox | Answers | OneHot | PastMidnight, ...]
    ranges: Mapping[str, tuple[_End, _End]]
    class_type: PythonType
    # The columns that the steps' formulas read.
    inputs: tuple[Input, ...]
    # These last only until the model is saved: its file may travel, and the path should not.
    path: Path | None = None
    separator: str | None = None

    def sources(self, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """For each of a model's columns, those of a prepared table that it is made from."""
        made = {name: each.sources for each in self.meanings for name in each.products}
        return {name: made.get(name, (name,)) for name in names}

    @classmethod
    def of(
        cls,
        table: Table,
        units: Mapping[str, str],
        meanings: Iterable[Any],
        ranges: Mapping[str, tuple[float, float]],
        class_type: PythonType,
    ) -> "TrainingSchema":
        """`units` are those of the modelled columns, where even text may be read as numbers."""
        units = {each.name: units.get(each.name, each.unit) for each in table.columns}
        reading, used = table.reading, table.reading.options
        return cls(
            table.name,
            table.source.names,
            reading.has_header,
            used.decimal or reading.decimal,
            {name: unit for name, unit in units.items() if unit},
            ReadOptions(missing=reading.missing, keep_case=reading.keep_case, renames=used.renames),
            reading.code_page,
            tuple(meanings),
            ranges,
            class_type,
            tuple(table.inputs.values()) if isinstance(table, PreparedTable) else (),
            reading.path,
            reading.separator,
        )
