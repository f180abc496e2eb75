"""The work in Predict and Networks, as a project stores it."""

from dataclasses import dataclass, replace
from typing import Self

from nbcore.files import stamp_of
from nbcore.messages import Refusal
from nbcore.networks.formats.record import network_document, network_from
from nbcore.networks.layout import placed
from nbcore.networks.network import Network
from nbcore.progress import stage
from nbcore.schema import Keyed
from nbcore.storage.project.packing import Number, Packer, Unpacker
from nbcore.tables.options import ReadOptions
from nbgui.session.network_file import NetworkFile
from nbgui.session.predicting import Batch, OpenedModel, Predicting, Request


@dataclass(frozen=True)
class _BatchRecord:
    table: Number
    model: Number
    reading: ReadOptions | None
    match_labels: bool
    is_exported: bool

    @classmethod
    def of(cls, batch: Batch, packer: Packer) -> Self:
        table, model = packer.table(batch.predictions.table), packer.model(batch.predictions.model)
        request = batch.request
        return cls(table, model, request.options, request.match_labels, batch.is_exported)

    def restore(self, unpacker: Unpacker) -> Batch:
        model = unpacker.model(self.model)
        table = unpacker.table(self.table, model)
        if (source := table.reading.source) is None:
            raise Refusal("the table to classify has no file.")
        request = Request(source, self.reading, self.match_labels)
        batch = Batch.of_table(model, request, table, stage(unpacker.progress, 0.9, 1))
        return replace(batch, is_exported=self.is_exported)


@dataclass(frozen=True)
class PredictingRecord:
    # The name of a model's file, and that model.
    opened: tuple[str, Number] | None
    picked: Number | None
    case: Keyed[str]
    batch: _BatchRecord | None

    @classmethod
    def of(cls, predicting: Predicting, packer: Packer) -> Self:
        opened, picked, batch = predicting.opened, predicting.picked, predicting.batch
        return cls(
            (opened.file_name, packer.model(opened.model)) if opened else None,
            packer.model(picked) if picked else None,
            dict(predicting.case),
            _BatchRecord.of(batch, packer) if batch else None,
        )

    def restore(self, unpacker: Unpacker) -> Predicting:
        return Predicting(
            OpenedModel(self.opened[0], unpacker.model(self.opened[1])) if self.opened else None,
            None if self.picked is None else unpacker.model(self.picked),
            self.case,
            self.batch.restore(unpacker) if self.batch else None,
        )


@dataclass(frozen=True)
class NetworkRecord:
    part: str
    evidence: Keyed[str]
    # Its own file: the place, the time and size that it had, and whether there are edits since.
    source: str | None
    stamp: tuple[int, int] | None
    is_edited: bool

    @classmethod
    def of(cls, file: NetworkFile, packer: Packer) -> Self:
        part = packer.parts.json("network", file.network, lambda: network_document(file.network))
        stamp = file.stamp[:2] if file.stamp else None
        return cls(part, dict(file.evidence), packer.place(file.path), stamp, file.is_unsaved)

    def restore(self, unpacker: Unpacker) -> NetworkFile:
        network = placed(network_from(unpacker.parts.json(self.part)))
        for name, state in self.evidence.items():
            if name not in network or state not in network[name].states:
                raise Refusal("its evidence does not fit its network.")
        saved, path = Network() if self.is_edited else network, unpacker.path(self.source)
        stamp = stamp_of(path) if path else None
        is_unchanged = stamp and stamp[:2] == self.stamp
        return NetworkFile(network, saved, path, stamp if is_unchanged else None, self.evidence)
