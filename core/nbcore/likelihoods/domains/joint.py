"""Several columns at once, encoded as floats of shape (rows, columns), with NaN for no value."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Mask
from nbcore.likelihoods.domains.base import Domain
from nbcore.tables.column import Column


@dataclass(frozen=True, eq=False)
class JointDomain(Domain):
    # The columns' names, and their own domains: those of numbers or of labels.
    names: tuple[str, ...] = ()
    parts: tuple[Domain, ...] = ()

    def encode(self, *columns: Column) -> Floats:
        return stacked([own.encode(x) for own, x in zip(self.parts, columns, strict=True)])

    def missing(self, data: Floats) -> Mask:
        """One cell has nothing to go together with."""
        is_alone: Mask = np.count_nonzero(~np.isnan(data), axis=1) < 2
        return is_alone

    @property
    def why_unseen(self) -> str:
        return "its table has no cell for one of these values"


def stacked(columns: Sequence[Any]) -> Floats:
    """Encoded columns as one array. None stands for a column that the table lacks."""
    size = next(len(each) for each in columns if each is not None)
    cells = np.full((len(columns), size), np.nan)
    for line, data in zip(cells, columns, strict=True):
        if data is not None:
            line[:] = data if data.dtype.kind == "f" else np.where(data == -1, np.nan, data)
    return cells.T
