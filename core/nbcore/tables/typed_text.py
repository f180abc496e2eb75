"""The text of a table that was typed in the window. It is read, and kept, as pasted text is."""

from dataclasses import dataclass
from typing import Self

from nbcore.files import as_file_name


@dataclass(frozen=True)
class Nameplate:
    name: str
    # The same through every edit, so it tells this table from another of its name.
    key: str
    # The name of the file that the table began as a copy of, if any.
    copied_from: str = ""

    @property
    def file_stem(self) -> str:
        return as_file_name(self.name) or "table"


class TypedText(str):
    """CSV, exactly as it is saved in a file."""

    plate: Nameplate

    def __new__(cls, text: str, plate: Nameplate) -> Self:
        made = super().__new__(cls, text)
        made.plate = plate
        return made


def plate_of(origin: object) -> Nameplate | None:
    """None, unless the table of this origin was typed."""
    return origin.plate if isinstance(origin, TypedText) else None
