"""Counts of words, kept sparsely."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.domains.base import Entries


@dataclass(frozen=True, eq=False)
class Bags:
    """Row `i` holds the words `codes[starts[i]:starts[i + 1]]`, each so many `times`."""

    starts: Ints
    codes: Ints
    times: Floats

    @classmethod
    def of(cls, texts: Iterable[Iterable[int]]) -> "Bags":
        """From the codes of each text's words."""
        flat, ends = array("q"), array("q", [0])
        for text in texts:
            flat.extend(text)
            ends.append(len(flat))
        codes = np.array(flat, np.int64)
        rows = np.repeat(np.arange(len(ends) - 1), np.diff(ends))
        span = int(codes.max(initial=0)) + 1
        pairs, times = np.unique(rows * span + codes, return_counts=True)
        starts = np.searchsorted(pairs // span, np.arange(len(ends)))
        return cls(starts, pairs % span, times.astype(float))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: Ints | slice) -> "Bags":
        firsts = self.starts[:-1][rows]
        lengths = self.starts[1:][rows] - firsts
        starts = np.append(0, np.cumsum(lengths))
        picks = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths)
        return Bags(starts, self.codes[picks], self.times[picks])

    def entries(self) -> Entries:
        return Entries(
            np.repeat(np.arange(len(self)), np.diff(self.starts)), self.codes, self.times
        )
