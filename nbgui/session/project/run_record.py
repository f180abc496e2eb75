"""An earlier run, as a project stores it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import Refusal
from nbcore.schema import Checked, Items, Keyed
from nbcore.storage.project.outcomes import OutcomeRecord
from nbcore.storage.project.packing import Number, Packer, Unpacker
from nbcore.storage.project.results import Size
from nbcore.storage.project.run_scores import RunScoresRecord, card_from
from nbcore.tables.table import Table
from nbcore.tables.typed_text import Nameplate, plate_of
from nbgui.session.project.form_record import choices_from, choices_record
from nbgui.session.run import Run

_Four = Annotated[Items[str], Checked(min_length=4, max_length=4)]


@dataclass(frozen=True)
class RunRecord:
    """Its table is named by the `source` of its file, or is `pasted` text or a stored `table`."""

    number: Number
    name: str
    note: str
    source: str | None
    pasted: str | None
    table: Number | None
    choices: dict[str, Any]
    scores: _Four
    setting: _Four
    outcome: OutcomeRecord
    typed: Nameplate | None = None
    card: RunScoresRecord | None = None
    rows: Size | None = None
    columns: Keyed[str] = field(default_factory=dict)
    last_number: Number = 0

    def __post_init__(self) -> None:
        if not set(self.columns.values()) <= FAMILIES.keys():
            raise Refusal("a run has a column of no known kind.")

    @classmethod
    def of(cls, run: Run, packer: Packer) -> Self:
        origin = run.origin
        return cls(
            run.number,
            run.name,
            run.note,
            packer.place(origin) if isinstance(origin, Path) else None,
            packer.text(origin, run.setting[-1]) if isinstance(origin, str) else None,
            packer.table(origin) if isinstance(origin, Table) else None,
            choices_record(run.choices, packer),
            list(run.scores),
            list(run.setting),
            OutcomeRecord.of(run.outcome, packer),
            plate_of(origin),
            RunScoresRecord.of(run.card, packer),
            run.rows and float(run.rows),
            dict(run.columns),
            run.last_number,
        )

    def restore(self, unpacker: Unpacker) -> Run:
        outcome = self.outcome.restore(unpacker)
        size = len(outcome.subject.classes)
        return Run(
            self._origin(unpacker),
            choices_from(self.choices, unpacker),
            outcome,
            tuple(self.scores),
            tuple(self.setting),
            self.card.restore(size, unpacker) if self.card else card_from(outcome),
            self.rows,
            dict(self.columns),
            self.number,
            self.last_number,
            self.name,
            self.note,
        )

    def _origin(self, unpacker: Unpacker) -> Path | str | Table:
        if self.source is not None:
            return unpacker.places.path_at(self.source)
        if self.pasted is not None:
            return unpacker.text(self.pasted, self.typed)
        if self.table is None:
            raise Refusal("a run has no table.")
        return unpacker.table(self.table)
