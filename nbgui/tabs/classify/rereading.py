"""Opens the table again, changed in some way, with the user's choices carried over."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from nbcore.file_copy import File
from nbcore.messages import Cure, Refusal, counted, quoted
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table
from nbgui.session.choices import Choices
from nbgui.store import Store
from nbgui.tabs.classify.preparing.steps_list import StepsList
from nbgui.widgets.banner import Offer
from nbgui.widgets.reading_cures import reading_offer


class Opener(Protocol):
    def __call__(
        self,
        origin: File | str | Table,
        choices: Choices | None = None,
        step_name: str = "",
        then: Callable[[], object] | None = None,
    ) -> None: ...


class Rereader(QObject):
    # Carries the Refusal of a field that is unsound, whose edit would otherwise be lost.
    refused = Signal(object)

    def __init__(self, store: Store, view: StepsList, opener: Opener) -> None:
        super().__init__(view)
        self._store, self._view, self._open = store, view, opener
        view.reload_asked.connect(self.reload)
        view.change_asked.connect(self._change_reading)
        view.sheet_chosen.connect(self._read_sheet)

    @property
    def _table(self) -> Table:
        return self._store.analysis.table.source

    def reload(self) -> None:
        """Only this goes back to the file. Any other reading is of the copy that was taken."""
        reading = self._table.reading
        self._read_from(reading.origin, reading.options, f"reload {quoted(self._table.name)}")

    def rename(self, new_names: Mapping[str, str]) -> None:
        if self._store.session.analysis is None:
            return  # It was queued, and the table has gone since.
        try:
            prepared, own = self._store.analysis.table, self._table.names
            pairs = zip(prepared.names, prepared.renamed(new_names).names, strict=True)
            if changed := {old: new for old, new in pairs if old != new}:
                # A column that a step makes is renamed in that step.
                in_file = {old: new for old, new in changed.items() if old in own}
                table = self._table.renamed(in_file) if in_file else self._table
                first, *others = changed
                what = counted(len(changed), "column") if others else quoted(first, 30)
                choices = self._store.form.carried_over(table.reading.options).renamed(changed)
                self._open(table, choices, f"rename {what}")
        except Refusal as refusal:
            self.refused.emit(refusal)

    def offer(self, cure: Cure | None) -> Offer | None:
        """The button for a cure that lies in how the file is read."""
        if (source := self._table.reading.source) is None:
            return None
        return reading_offer(
            self._view, cure, source, self._table.reading.options, self._read_again
        )

    def _change_reading(self) -> None:
        if offer := self.offer(Cure.CHANGE_READING):
            offer[1]()

    def _read_sheet(self, sheet: str) -> None:
        self._view.show_reading(self._table)  # Until the other sheet has been read.
        options = replace(self._table.reading.options, sheet=sheet)
        self._read_from(self._table.reading.source, options, f"read the sheet {quoted(sheet)}")

    def _read_again(self, options: ReadOptions) -> None:
        self._read_from(self._table.reading.source, options, "change how the table is read")

    def _read_from(self, source: File | str | None, options: ReadOptions, step_name: str) -> None:
        try:
            if source is not None:
                self._open(source, self._store.form.carried_over(options), step_name)
        except Refusal as refusal:
            self.refused.emit(refusal)
