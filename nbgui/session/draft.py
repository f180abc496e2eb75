"""A table that is in the editor, and not yet in use."""

import os
from dataclasses import dataclass, field, replace
from typing import Self

from nbcore.tables.options import ReadOptions
from nbcore.tables.typed_text import Nameplate
from nbgui.session.sheet import Sheet

USUAL_NAME = "Typed table"


def new_plate(name: str = USUAL_NAME, copied_from: str = "") -> Nameplate:
    return Nameplate(name, os.urandom(8).hex(), copied_from)


@dataclass(frozen=True)
class Draft:
    sheet: Sheet = field(default_factory=Sheet)
    plate: Nameplate = field(default_factory=new_plate)
    # How its text is written, and then read.
    options: ReadOptions = field(default_factory=lambda: ReadOptions(separator=",", plain=True))
    # Whether it is of the open table, whose choices then stay.
    is_edit: bool = False
    is_changed: bool = False

    def with_sheet(self, sheet: Sheet) -> Self:
        return replace(self, sheet=sheet, is_changed=True)

    def with_name(self, name: str) -> Self:
        return replace(self, plate=replace(self.plate, name=name), is_changed=True)
