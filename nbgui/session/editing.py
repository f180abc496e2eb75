"""From an open table to a draft of it, and back."""

from nbcore.tables.table import Table
from nbcore.tables.typed_text import plate_of


def is_typed_in(table: Table) -> bool:
    return plate_of(table.reading.pasted) is not None
