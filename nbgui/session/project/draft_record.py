"""The table in the editor, as a project stores it."""

from dataclasses import dataclass
from typing import Self

from nbcore.schema import Items, validated
from nbcore.storage.project.packing import Packer, Unpacker
from nbcore.tables.options import ReadOptions
from nbcore.tables.typed_text import Nameplate
from nbgui.session.draft import Draft
from nbgui.session.sheet import Sheet


@dataclass(frozen=True)
class _SheetRecord:
    rows: Items[Items[str]]
    old_names: Items[str]


@dataclass(frozen=True)
class DraftRecord:
    part: str
    plate: Nameplate
    reading: ReadOptions
    is_edit: bool
    is_changed: bool

    @classmethod
    def of(cls, draft: Draft, packer: Packer) -> Self:
        packer.data_names[draft.plate.name] = None
        part = packer.parts.json("data/sheet", draft.sheet, lambda: vars(draft.sheet))
        return cls(part, draft.plate, draft.options, draft.is_edit, draft.is_changed)

    def restore(self, unpacker: Unpacker) -> Draft:
        stored = validated(_SheetRecord, unpacker.parts.json(self.part))
        sheet = Sheet.of(stored.rows, stored.old_names)
        return Draft(sheet, self.plate, self.reading, self.is_edit, self.is_changed)
