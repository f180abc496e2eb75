"""A scheme that the program lacks, written as the guide in docs/architecture.md says."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from nbcore.evaluation.scheme import Scheme
from nbcore.likelihoods.rows import Split
from nbcore.options import Flag


@dataclass(frozen=True)
class LastRows(Scheme):
    """It leaves a gap, so its training rows are not the complement of its test rows."""

    last: Annotated[int, Flag("--last", "N", "test on the last N rows", int, always=True)] = 10
    gap: Annotated[int, Flag("--gap", "N", "leave out the N rows before those", int)] = 0

    method, flag, title = "last-rows", "--last", "On the last rows"

    def splits(self, dataset):
        cases = np.arange(len(dataset.rows.cases))
        return [Split(test=cases[-self.last :], train=cases[: -self.last - self.gap])]

    def describe(self):
        return f"the last {self.last} rows"
