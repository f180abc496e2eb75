"""The first rows of an export, with no pass over the table's file."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from nbcore.arrays import Ints
from nbcore.exporting.listing import Listing
from nbcore.exporting.options import ExportOptions
from nbcore.insight.judged import Judged, Tested
from nbcore.progress import Progress
from nbcore.storage.export import Added
from nbcore.tables.column import Column

_ROWS = 12


class PreviewColumn(NamedTuple):
    name: str
    cells: list[str]
    is_number: bool


@dataclass(frozen=True)
class Preview:
    summary: str
    columns: list[PreviewColumn]
    size: int

    @classmethod
    def of(cls, judged: Judged, options: ExportOptions, entries: Ints, progress: Progress) -> Self:
        listing = Listing.of(judged, options, entries, progress)
        sheet = listing.head(_ROWS).sheet(progress)
        own = (_own(judged.table.columns[at], sheet.rows) for at in sheet.places)
        parts = [*map(_added, sheet.before), *own, *map(_added, sheet.after)]
        columns = [PreviewColumn(name, *x) for name, x in zip(sheet.header, parts, strict=True)]
        sentences = [f"The file will hold {listing.describe()}."]
        if isinstance(judged, Tested) and len(judged.table) > len(judged.rows):
            sentences.append("They are from the test rows only.")
        if len(entries) < len(judged.rows):
            sentences.append(f"It draws on only {len(entries):,} of the {len(judged.rows):,}.")
        if options.reasons:
            whose = "the predicted" if listing.positive is None else "that"
            sentences.append(f"A reason marked ×2 doubles the odds of {whose} class.")
        sentences += [each.message for each in listing.notices]
        return cls(" ".join(sentences), columns, len(sheet.rows))


def _own(column: Column, rows: Ints) -> tuple[list[str], bool]:
    is_typed = column.cells_at_hand and not column.is_computed
    text = column.cells().text if is_typed else column.shown
    return list(map(text, rows.tolist())), column.is_numeric


def _added(column: Added) -> tuple[list[str], bool]:
    values = column.values(slice(None))
    texts = [f"{each:.6f}" if isinstance(each, float) else str(each) for each in values]
    return texts, column.is_number
