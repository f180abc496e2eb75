"""Tables and models, each stored once and known in the index by its number."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from nbcore import limits
from nbcore.file_copy import FileCopy
from nbcore.messages import Cure, Notice, Refusal, quoted
from nbcore.model.matching import expected_table
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.options import changed
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.prepared import Marks, PreparedTable
from nbcore.preparing.steps import Steps, checked_steps
from nbcore.progress import Progress, nth_of, stage
from nbcore.reading.reader import load
from nbcore.schema import Checked, Items, validated
from nbcore.storage.model_file import model_document, model_from
from nbcore.storage.project.parts import PartReader, PartWriter
from nbcore.storage.project.places import Places
from nbcore.tables.label_table import table_of_labels
from nbcore.tables.labels import Coded
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table
from nbcore.tables.typed_text import Nameplate, TypedText, plate_of

Number = Annotated[int, Checked(strict=True, ge=0)]
Finite = Annotated[float, Checked(allow_inf_nan=False)]
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class NoticeRecord:
    message: str
    cure: str | None
    columns: tuple[str, ...]
    is_warning: bool


@dataclass(frozen=True)
class CopyRecord:
    part: str
    source: str
    code_page: str


@dataclass(frozen=True)
class _LabelsRecord:
    name: str
    texts: Items[str]
    codes: str


@dataclass(frozen=True)
class _StepsRecord:
    table: Number
    steps: Steps
    marks: tuple[Items[str], Items[str], Items[str]]


@dataclass(frozen=True)
class _TableRecord:
    """It was read from a `file` or from `pasted` text; or it was made of `labels`."""

    name: str
    rows: Number
    columns: Items[str]
    reading: ReadOptions
    file: CopyRecord | None = None
    pasted: str | None = None
    labels: tuple[_LabelsRecord, ...] = ()
    typed: Nameplate | None = None
    # Or it is an earlier table after its `steps`.
    prepared: _StepsRecord | None = None


@dataclass(frozen=True)
class _ModelRecord:
    part: str
    notices: Items[NoticeRecord]
    source: str | None
    separator: str | None


@dataclass(frozen=True)
class _Contents:
    tables: Items[_TableRecord]
    models: Items[_ModelRecord]


def notice_records(notices: Iterable[Notice]) -> list[NoticeRecord]:
    return [
        NoticeRecord(each.message, each.cure and each.cure.name, each.columns, each.is_warning)
        for each in notices
    ]


def notices_from(records: Iterable[NoticeRecord]) -> tuple[Notice, ...]:
    cures = Cure.__members__
    return tuple(
        Notice(each.message, cures.get(each.cure or ""), each.columns, each.is_warning)
        for each in records
    )


class Packer:
    def __init__(self, parts: PartWriter, places: Places) -> None:
        self.parts, self.places = parts, places
        # The names of the user's data that have gone in.
        self.data_names: dict[str, None] = {}
        self._data: dict[Path, bytes] = {}
        self._tables: dict[Table, tuple[int, _TableRecord]] = {}
        self._models: dict[NaiveBayes, tuple[int, _ModelRecord]] = {}

    def contents(self) -> dict[str, Any]:
        """Its keys in the index."""
        tables = [asdict(each) | {"reading": changed(each.reading)} for each in _of(self._tables)]
        return {"tables": tables, "models": list(map(asdict, _of(self._models)))}

    def place(self, path: Path | None) -> str | None:
        return self.places.place_of(path) if path else None

    def copy(self, copy: FileCopy) -> CopyRecord:
        self.data_names[copy.name] = None
        # A file that was read again unchanged is stored once.
        data = self._data.setdefault(copy.path, copy.data)
        data = data if data == copy.data else copy.data
        part = self.parts.put(f"data/{copy.name}", data, lambda: data)
        return CopyRecord(part, self.places.place_of(copy.path), copy.code_page)

    def text(self, pasted: str, name: str) -> str:
        self.data_names[name] = None
        return self.parts.put("data/pasted.txt", pasted, lambda: pasted.encode(errors="replace"))

    def table(self, table: Table) -> int:
        if table not in self._tables:
            record = self._table_record(table)
            self._tables[table] = len(self._tables), record
        return self._tables[table][0]

    def model(self, model: NaiveBayes) -> int:
        if model not in self._models:
            part = self.parts.json("models/model", model, lambda: model_document(model))
            schema, notices = model.trained_on, notice_records(model.notices)
            record = _ModelRecord(part, notices, self.place(schema.path), schema.separator)
            self._models[model] = len(self._models), record
        return self._models[model][0]

    def _table_record(self, table: Table) -> _TableRecord:
        reading = table.reading
        record = _TableRecord(table.name, len(table), list(table.names), reading.options)
        if isinstance(table, PreparedTable):
            zeros, wild, as_is = map(sorted, table.marks)
            steps = _StepsRecord(self.table(table.source), table.steps, (zeros, wild, as_is))
            return replace(record, prepared=steps)
        if reading.copy:
            return replace(record, file=self.copy(reading.copy))
        if reading.pasted:
            part = self.text(reading.pasted, table.name)
            return replace(record, pasted=part, typed=plate_of(reading.pasted))
        assert reading.path is None, "A table that is to be stored is read from a copy."
        self.data_names[table.name] = None
        labels = (
            _LabelsRecord(each.heading, [*cells.texts], self.parts.array("labels", cells.codes))
            for each in table.columns
            for cells in [each.cells()]
        )
        return replace(record, labels=tuple(labels))


def _of(numbered: Mapping[Any, tuple[int, _Item]]) -> list[_Item]:
    return [record for _, record in numbered.values()]


class Unpacker:
    """What was one object when it was stored is one again."""

    def __init__(self, index: object, parts: PartReader, places: Places, progress: Progress):
        self.parts, self.places, self.progress = parts, places, progress
        self._contents = validated(_Contents, index)
        self._tables: dict[int, Table] = {}
        self.copy, self.text, self.model = cache(self._copy), cache(self._text), cache(self._model)

    def path(self, place: str | None) -> Path | None:
        return None if place is None else self.places.path_at(place)

    def table(self, number: int, guide: NaiveBayes | None = None) -> Table:
        """`guide` is the model that it was read for, if it was."""
        if number not in self._tables:
            record, count = _nth(self._contents.tables, number), len(self._contents.tables)
            progress = nth_of(stage(self.progress, 0, 0.9), len(self._tables), count)
            if made := record.prepared:
                if _nth(self._contents.tables, made.table).prepared:
                    raise Refusal("its steps start from no table as it was read.")
                marks = Marks(*map(frozenset, made.marks))
                source, steps = self.table(made.table), checked_steps(made.steps)
                self._tables[number] = apply_steps(source, steps, marks, lambda _: progress(1))
            else:
                self._tables[number] = self._read(record, guide, progress)
        return self._tables[number]

    def is_as_stored(self, number: int) -> bool:
        """A later release may find other rows or columns in the same file."""
        table, record = self._tables[number], self._contents.tables[number]
        return (len(table), list(table.names)) == (record.rows, record.columns)

    def _copy(self, record: CopyRecord) -> FileCopy:
        data = self.parts.read(record.part, limits.FILE_BYTES)
        return FileCopy(self.places.path_at(record.source), data, record.code_page, is_stored=True)

    def _text(self, part: str, plate: Nameplate | None) -> str:
        text = self.parts.read(part, limits.UNPACKED_BYTES).decode(errors="replace")
        return TypedText(text, plate) if plate else text

    def _model(self, number: int) -> NaiveBayes:
        record = _nth(self._contents.models, number)
        model = model_from(self.parts.json(record.part), quoted(record.part))
        schema = replace(
            model.trained_on, path=self.path(record.source), separator=record.separator
        )
        return replace(model, trained_on=schema, notices=notices_from(record.notices))

    def _read(self, record: _TableRecord, guide: NaiveBayes | None, progress: Progress) -> Table:
        text = record.pasted and self.text(record.pasted, record.typed)
        if source := self.copy(record.file) if record.file else text:
            expected = expected_table(guide) if guide else None
            return load(source, record.reading, expected=expected, progress=progress)
        columns = {
            each.name: Coded(
                self.parts.array(each.codes, int, record.rows, below=len(each.texts)), each.texts
            )
            for each in record.labels
        }
        if not columns or not record.rows:
            raise Refusal(f"{quoted(record.name)} has no data.")
        made = table_of_labels(record.name, columns, record.reading.keep_case, progress)
        return made.renamed(record.reading.renames)


def _nth(records: Sequence[_Item], number: int) -> _Item:
    if number >= len(records):
        raise Refusal("it refers to a table or a model that it does not hold.")
    return records[number]
