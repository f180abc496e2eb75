"""The plots of the terms of several columns. `mark` is one row's cells."""

from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.profiles import FactorTable, Rings
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.together.measurements import FREEDOM, Measurements
from nbcore.likelihoods.together.pair import Pair

_RING_SHARE = 0.8
_RING_POINTS = 90


@dataclass(frozen=True, eq=False)
class Seen:
    """Some training rows, and their cells."""

    rows: TrainingRows
    data: Floats


def factor_table(pair: Pair, seen: Seen | None, mark: Floats | None) -> FactorTable:
    slots = None if mark is None else pair.slots(mark[None])
    marked = None if slots is None else (int(slots[0][0]), int(slots[1][0]))
    first, second = pair.domain.names
    return FactorTable((first, second), (pair.headings(0), pair.headings(1)), pair.logs, marked)


def rings(bell: Measurements, seen: Seen | None, mark: Floats | None) -> Rings:
    """Of the two columns that gain most by being together; of those that the marked row has."""
    pairs = (list(each) for each in bell.telling_pairs())
    two = next(each for each in pairs if mark is None or not np.isnan(mark[each]).any())
    # In two columns, a share q of Student's t lies within d² = ν((1 − q)^(−2/ν) − 1).
    radius = np.sqrt(FREEDOM * ((1 - _RING_SHARE) ** (-2 / FREEDOM) - 1))
    angles = np.linspace(0, 2 * np.pi, _RING_POINTS)
    roots = np.linalg.cholesky(bell.bells.covariances[:, two][:, :, two])
    centres = bell.bells.means[:, two]
    outlines = centres[..., None] + radius * roots @ [np.cos(angles), np.sin(angles)]

    def as_values(z: Floats) -> Floats:
        return np.stack([bell.ruler.value_at(z[:, at], two[at]) for at in range(2)], axis=1)

    names, parts = bell.domain.names, bell.domain.parts
    return Rings(
        (names[two[0]], names[two[1]]),
        (parts[two[0]].unit, parts[two[1]].unit),
        as_values(centres),
        as_values(outlines),
        _RING_SHARE,
        len(names),
        None if seen is None else seen.data[:, two],
        None if seen is None else seen.rows.truth,
        None if mark is None else mark[two],
    )
