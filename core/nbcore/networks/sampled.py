"""Sampled rows, as a table to classify or as a CSV file."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nbcore.arrays import Ints
from nbcore.files import atomic_writer
from nbcore.messages import Refusal
from nbcore.networks import limits
from nbcore.networks.network import Network
from nbcore.progress import Progress, unwatched
from nbcore.storage.export import inert, spreadsheet_text, write_header
from nbcore.tables.label_table import spelled_rows, table_of_labels
from nbcore.tables.labels import Coded, label_key
from nbcore.tables.table import Table


@dataclass(frozen=True, eq=False)
class SampledRows:
    """`states` is what `sample_rows` gave for `network`."""

    network: Network
    states: Ints

    @classmethod
    def of(cls, network: Network, rows: Sequence[Mapping[str, str]]) -> "SampledRows":
        places = [[node.states.index(row[node.name]) for row in rows] for node in network]
        return cls(network, np.array(places))

    def __len__(self) -> int:
        return int(self.states.shape[1])

    def cell(self, node: int, row: int) -> str:
        return self.network.nodes[node].states[int(self.states[node, row])]

    def as_table(self, progress: Progress = unwatched) -> Table:
        """Every state stays a label of its own, even `NA`, `1`, or `Aa` beside `aa`."""
        network = self.network
        if self.states.size > limits.SENT_CELLS:
            raise Refusal(
                f"Rows × nodes may be at most {limits.SENT_CELLS:,} in a table to classify. "
                f"Draw at most {limits.SENT_CELLS // len(network):,} rows, or save these."
            )
        keep_case = any(len(set(map(label_key, n.states))) < len(n.states) for n in network)
        columns = {}
        for node, codes in zip(network, self.states, strict=True):
            progress(0)
            occurs = np.bincount(codes) > 0
            texts = [node.states[code] for code in np.flatnonzero(occurs)]
            columns[node.name] = Coded((occurs.cumsum(dtype=np.int32) - 1)[codes], texts)
        return table_of_labels(f"Rows sampled from {network.name}", columns, keep_case, progress)

    def save(
        self, path: Path, protect: Iterable[Path | None] = (), progress: Progress = unwatched
    ) -> None:
        texts = [[inert(state) for state in node.states] for node in self.network]
        header = self.network.names
        is_ascii = all(text.isascii() for each in (header, *texts) for text in each)
        with (
            atomic_writer(path, protect) as stream,
            spreadsheet_text(stream, is_ascii=is_ascii) as text,
        ):
            write_header(text, header)
            columns = [Coded(*each) for each in zip(self.states, texts, strict=True)]
            csv.writer(text).writerows(spelled_rows(columns, progress))
