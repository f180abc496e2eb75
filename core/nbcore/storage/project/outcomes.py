"""What is stored of an earlier run, so that it can still be compared with others."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from nbcore.evaluation.comparison import Measure, Mistakes, Outcome, Subject
from nbcore.evaluation.tested_rows import TestedRows
from nbcore.messages import Refusal
from nbcore.model.costs import Stakes
from nbcore.model.decision import Decision
from nbcore.schema import Checked, Items
from nbcore.storage.project.packing import Finite, Number, Packer, Unpacker
from nbcore.storage.project.results import Size


@dataclass(frozen=True)
class _MeasureRecord:
    value: Annotated[Finite, Checked(ge=0)]
    parts: str
    luck: Finite

    @classmethod
    def of(cls, measure: Measure, packer: Packer) -> Self:
        return cls(measure.value, packer.parts.array("run-parts", measure.parts), measure.luck)

    def restore(self, size: int, unpacker: Unpacker) -> Measure:
        return Measure(self.value, unpacker.parts.array(self.parts, float, size), self.luck)


@dataclass(frozen=True)
class _RowsRecord:
    rows: str
    truth: str
    shares: str | None
    groups: str | None
    size: Size
    has_counts: bool
    share_training: bool

    @classmethod
    def of(cls, rows: TestedRows, packer: Packer) -> Self:
        parts = packer.parts
        return cls(
            parts.array("run-rows", rows.rows),
            parts.array("run-truth", rows.truth),
            parts.array_if("run-shares", rows.shares),
            parts.array_if("run-groups", rows.groups),
            float(rows.size),
            rows.has_counts,
            rows.share_training,
        )

    def restore(self, class_count: int, unpacker: Unpacker) -> TestedRows:
        parts = unpacker.parts
        rows = parts.array(self.rows, int, None)
        if not (size := len(rows)):
            raise Refusal("a run has no tested rows.")
        return TestedRows(
            rows,
            parts.array(self.truth, int, size, below=class_count),
            parts.array_if(self.shares, float, size),
            parts.array_if(self.groups, int, size, below=size),
            self.size,
            self.has_counts,
            self.share_training,
        )


@dataclass(frozen=True)
class _MistakesRecord:
    places: str
    answers: str
    shares: str

    @classmethod
    def of(cls, mistakes: Mistakes, packer: Packer) -> Self:
        return cls(*(packer.parts.array("run-mistakes", each) for each in mistakes))

    def restore(self, size: int, class_count: int, unpacker: Unpacker) -> Mistakes:
        places = unpacker.parts.array(self.places, int, None, below=size)
        answers = unpacker.parts.array(self.answers, int, len(places), below=class_count)
        return Mistakes(places, answers, unpacker.parts.array(self.shares, float, len(places)))


@dataclass(frozen=True)
class OutcomeRecord:
    # The tested table: by its file's place, or else by its name.
    source: str | None
    name: str
    sheet: str | None
    target: Number
    classes: Annotated[Items[str], Checked(min_length=2)]
    positive: Number
    threshold: Annotated[float, Checked(ge=0, le=1)] | None
    rows: _RowsRecord
    accuracy: _MeasureRecord
    log_loss: _MeasureRecord
    ranking: _MeasureRecord | None
    is_stand_in: bool
    stakes: Stakes | None
    prices: Items[Items[Annotated[Finite, Checked(ge=0)]]] | None
    mistakes: _MistakesRecord | None
    population: Number
    is_weighted: bool

    def __post_init__(self) -> None:
        size = len(self.prices or ())
        is_square = all(len(each) == size for each in self.prices or ())
        if not is_square or max(size, self.positive + 1) > len(self.classes):
            raise Refusal("a run's rule of decision does not fit its classes.")

    @classmethod
    def of(cls, outcome: Outcome, packer: Packer) -> Self:
        table, sheet, target, classes, population, is_weighted = outcome.subject
        return cls(
            packer.place(table) if isinstance(table, Path) else None,
            table.name if isinstance(table, Path) else table,
            sheet,
            target,
            list(classes),
            outcome.decision.positive,
            outcome.decision.threshold,
            _RowsRecord.of(outcome.rows, packer),
            _MeasureRecord.of(outcome.accuracy, packer),
            _MeasureRecord.of(outcome.log_loss, packer),
            _MeasureRecord.of(outcome.ranking, packer) if outcome.ranking else None,
            outcome.is_stand_in,
            outcome.decision.stakes,
            list(map(list, outcome.decision.table)) if outcome.decision.table else None,
            _MistakesRecord.of(outcome.mistakes, packer) if outcome.mistakes else None,
            population,
            is_weighted,
        )

    def restore(self, unpacker: Unpacker) -> Outcome:
        classes, rows = tuple(self.classes), self.rows.restore(len(self.classes), unpacker)
        size, prices = len(rows.rows), tuple(map(tuple, self.prices)) if self.prices else None
        return Outcome(
            Subject(
                unpacker.path(self.source) or self.name,
                self.sheet,
                self.target,
                classes,
                self.population,
                self.is_weighted,
            ),
            Decision(self.positive, self.threshold, self.stakes, prices),
            rows,
            self.accuracy.restore(size, unpacker),
            self.log_loss.restore(size, unpacker),
            self.ranking.restore(size, unpacker) if self.ranking else None,
            self.is_stand_in,
            self.mistakes.restore(size, len(classes), unpacker) if self.mistakes else None,
        )
