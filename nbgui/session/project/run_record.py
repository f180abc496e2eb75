"""An earlier run, as a project stores it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from nbcore.likelihoods.families import FAMILIES
from nbcore.messages import Refusal
from nbcore.schema import Checked, Items, Keyed
from nbcore.storage.project.outcomes import OutcomeRecord
from nbcore.storage.project.packing import Number, Packer, Unpacker
from nbcore.storage.project.results import Size
from nbcore.storage.project.run_scores import RunScoresRecord
from nbcore.tables.table import Table
from nbcore.tables.typed_text import Nameplate, plate_of
from nbgui.session.project.form_record import choices_from, choices_record
from nbgui.session.run import Run, ScoredRun


@dataclass(frozen=True)
class _TestRecord:
    scores: Annotated[Items[str], Checked(min_length=4, max_length=4)]
    outcome: OutcomeRecord
    card: RunScoresRecord

    @classmethod
    def of(cls, run: ScoredRun, packer: Packer) -> Self:
        outcome = OutcomeRecord.of(run.outcome, packer)
        return cls(list(run.scores), outcome, RunScoresRecord.of(run.card, packer))

    def restore(self, run: Run, unpacker: Unpacker) -> ScoredRun:
        outcome = self.outcome.restore(unpacker)
        card = self.card.restore(len(outcome.subject.classes), unpacker)
        return ScoredRun(**vars(run), outcome=outcome, scores=tuple(self.scores), card=card)


@dataclass(frozen=True)
class RunRecord:
    """Its table is named by the `source` of its file, or is `pasted` text or a stored `table`."""

    number: Number
    last_number: Number
    name: str
    note: str
    source: str | None
    pasted: str | None
    typed: Nameplate | None
    table: Number | None
    choices: dict[str, Any]
    table_name: str
    test: str
    settings: Items[str]
    rows: Size
    columns: Keyed[str]
    has_rivals: bool
    tested: _TestRecord | None

    def __post_init__(self) -> None:
        if not set(self.columns.values()) <= FAMILIES.keys():
            raise Refusal("a run has a column of no known kind.")

    @classmethod
    def of(cls, run: Run, packer: Packer) -> Self:
        origin = run.origin
        return cls(
            run.number,
            run.last_number,
            run.name,
            run.note,
            packer.place(origin) if isinstance(origin, Path) else None,
            packer.text(origin, run.table_name) if isinstance(origin, str) else None,
            plate_of(origin),
            packer.table(origin) if isinstance(origin, Table) else None,
            choices_record(run.choices, packer),
            run.table_name,
            run.test,
            list(run.settings),
            float(run.rows),
            dict(run.columns),
            run.has_rivals,
            _TestRecord.of(run, packer) if isinstance(run, ScoredRun) else None,
        )

    def restore(self, unpacker: Unpacker) -> Run:
        run = Run(
            self._origin(unpacker),
            choices_from(self.choices, unpacker),
            self.table_name,
            self.test,
            tuple(self.settings),
            self.rows,
            dict(self.columns),
            self.number,
            self.last_number,
            self.name,
            self.note,
            self.has_rivals,
        )
        return self.tested.restore(run, unpacker) if self.tested else run

    def _origin(self, unpacker: Unpacker) -> Path | str | Table:
        if self.source is not None:
            return unpacker.places.path_at(self.source)
        if self.pasted is not None:
            return unpacker.text(self.pasted, self.typed)
        if self.table is None:
            raise Refusal("a run has no table.")
        return unpacker.table(self.table)
