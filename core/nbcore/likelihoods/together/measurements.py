"""The measurements together: for each class, one bell over all number columns.

The bell is Student's t, whose heavy tails keep one odd cell from ruling a class out. With p cells
present, at a squared distance d² = (z − μ)ᵀ Σ⁻¹ (z − μ) from the class's centre,

    p(z | class) = Γ((ν + p) / 2) / (Γ(ν / 2) √((νπ)ᵖ det Σ)) × (1 + d² / ν)^(−(ν + p) / 2).

Leaving a cell out leaves a bell of the same sort, with that row and column of Σ struck out.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbcore.arrays import Floats, Ints, Mask
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.domains.joint import JointDomain

FREEDOM = 8
# In standard deviations.
CLIP = 5.0
# So many rows with the same cells present are worth an inverse of their own.
_SHARING_ROWS = 50
_FLOATS_AT_ONCE = 500_000
_PAIRS_LISTED = 20


@dataclass(frozen=True, eq=False)
class Ruler:
    """Turns values into z = (y − centre) / deviation, within ±5. The arrays go by column.

    y is ln(x + shift), or x itself where the shift is NaN.
    """

    shifts: Floats
    centres: Floats
    deviations: Floats

    def __call__(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            scaled = (logged(values, self.shifts) - self.centres) / self.deviations
        return np.clip(scaled, -CLIP, CLIP)

    def value_at(self, z: Floats, column: int) -> Floats:
        y, shift = z * self.deviations[column] + self.centres[column], self.shifts[column]
        values: Floats = y if np.isnan(shift) else np.exp(np.minimum(y, 700)) - shift
        return values


def logged(values: Floats, shifts: Floats) -> Floats:
    """A value that is too low to have a logarithm gets the lowest there is."""
    result, picks = values.copy(), np.flatnonzero(~np.isnan(shifts))
    result[:, picks] = np.log(np.maximum(values[:, picks] + shifts[picks], np.finfo(float).tiny))
    return result


@dataclass(frozen=True, eq=False)
class Bells:
    """`means` has the shape (bells, columns), and `covariances` (bells, columns, columns)."""

    means: Floats
    covariances: Floats

    def log_densities(self, z: Floats) -> Floats:
        """Of shape (bells, rows); 0 for a row with fewer than two cells."""
        return log_t(*self.distances(z), np.count_nonzero(~np.isnan(z), axis=1))

    def distances(self, z: Floats) -> tuple[Floats, Floats]:
        """Each row's d² and ln det Σ, over its present cells. Both are of shape (bells, rows)."""
        squares, log_sizes = np.zeros((2, len(self.means), len(z)))
        for rows, columns in _alike(~np.isnan(z)):
            measure = self._shared if columns.ndim == 1 else self._each_its_own
            squares[:, rows], log_sizes[:, rows] = measure(z[rows], columns)
        return squares, log_sizes

    def _shared(self, z: Floats, columns: Ints) -> tuple[Floats, Floats]:
        roots = np.linalg.cholesky(self.covariances.take(columns, axis=1).take(columns, axis=2))
        whitening = np.linalg.inv(roots)
        centres, cells = whitening @ self.means[:, columns, None], z[:, columns].T
        squares = np.empty((len(roots), len(z)))
        for part in _parts(len(roots), cells.size):
            offsets = whitening[part] @ cells - centres[part]
            squares[part] = np.einsum("bcr,bcr->br", offsets, offsets)
        return squares, 2 * np.log(roots.diagonal(0, 1, 2)).sum(axis=1, keepdims=True)

    def _each_its_own(self, z: Floats, columns: Ints) -> tuple[Floats, Floats]:
        count, (rows, size), width = len(self.means), columns.shape, z.shape[1]
        squares, log_sizes = np.empty((2, count, rows))
        for part in _parts(rows, count * (min(size, width - size) ** 2 + width)):
            offsets = np.nan_to_num(z[part] - self.means[:, None])
            if size <= width - size:
                squares[:, part], log_sizes[:, part] = _within(
                    self.covariances, offsets, columns[part]
                )
                continue
            # Few are missing, so it is quicker to take those out of the whole (Schur, 1917).
            precisions, whole = self._inverses
            pulled = offsets @ precisions
            missing = np.nonzero(np.isnan(z[part]))[1].reshape(offsets.shape[1], -1)
            less, more = _within(precisions, pulled, missing)
            squares[:, part] = np.maximum(np.einsum("brc,brc->br", offsets, pulled) - less, 0)
            log_sizes[:, part] = whole + more
        return squares, log_sizes

    @cached_property
    def _inverses(self) -> tuple[Floats, Floats]:
        """Σ⁻¹, and ln det Σ."""
        precisions = np.asarray(np.linalg.inv(self.covariances), float)
        return precisions, np.linalg.slogdet(self.covariances)[1][:, None]


def _within(matrices: Floats, vectors: Floats, columns: Ints) -> tuple[Floats, Floats]:
    """vᵀ M⁻¹ v and ln det M, over each row's own `columns`. `vectors` is (bells, rows, columns).

    With v as a last row and column of M, one Cholesky root holds both figures.
    """
    count, size = len(matrices), columns.shape[1]
    bordered = np.zeros((count, len(columns), size + 1, size + 1))
    places = columns[:, :, None] * matrices.shape[1] + columns[:, None]
    bordered[..., :-1, :-1] = matrices.reshape(count, -1).take(places, axis=1)
    bordered[..., -1, :-1] = np.take_along_axis(vectors, columns[None], axis=2)
    bordered[..., -1, -1] = np.finfo(float).max
    roots = np.linalg.cholesky(bordered)  # It reads only the lower half.
    log_sizes = 2 * np.log(roots.diagonal(0, 2, 3)[..., :-1]).sum(axis=-1)
    return np.square(roots[..., -1, :-1]).sum(axis=-1), log_sizes


def log_t(squares: Floats, log_sizes: Floats, cells: Ints) -> Floats:
    levels = np.array([log_level(p) for p in range(cells.max(initial=0) + 1)])[cells]
    logs = levels - log_sizes / 2 - (FREEDOM + cells) / 2 * np.log1p(squares / FREEDOM)
    return np.where(cells < 2, 0, logs)


def log_level(cells: int) -> float:
    """The log of the bell's height at its centre, where det Σ is 1."""
    gammas = math.lgamma((FREEDOM + cells) / 2) - math.lgamma(FREEDOM / 2)
    return gammas - cells / 2 * math.log(FREEDOM * math.pi)


def _alike(present: Mask) -> Iterator[tuple[Ints, Ints]]:
    """Rows with two cells or more, and their columns: one list for all, or as long a one each."""
    if present.all():
        yield np.arange(len(present)), np.arange(present.shape[1])
        return
    packed, counts = np.ascontiguousarray(np.packbits(present, axis=1)), present.sum(axis=1)
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, patterns, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    is_shared = sizes[patterns] >= _SHARING_ROWS
    for pattern in np.unique(patterns[is_shared & (counts > 1)]):
        rows = np.flatnonzero(patterns == pattern)
        yield rows, np.flatnonzero(present[rows[0]])
    for count in np.unique(counts[~is_shared & (counts > 1)]):
        rows = np.flatnonzero(~is_shared & (counts == count))
        yield rows, np.nonzero(present[rows])[1].reshape(-1, count)


def _parts(count: int, floats_each: int) -> Iterator[slice]:
    step = _FLOATS_AT_ONCE // (floats_each + 1) + 1
    return (slice(start, start + step) for start in range(0, count, step))


class Measurements(Likelihood):
    """It has a bell for each class, on the `ruler`'s scale."""

    is_density = True

    def __init__(self, domain: JointDomain, ruler: Ruler, bells: Bells, support: Floats) -> None:
        self.domain, self.ruler, self.bells, self.support = domain, ruler, bells, support
        is_cut = math.comb(len(domain.names), 2) > _PAIRS_LISTED
        which = f"The {_PAIRS_LISTED} most telling correlations" if is_cut else "Correlations"
        self.parameters_title = f"{which} within each class, from −1 to 1"

    def score(self, data: Floats) -> Floats:
        return self.bells.log_densities(self.ruler(data))

    def telling_pairs(self) -> list[tuple[int, int]]:
        """All pairs of columns, from the one that tells most beyond what its two tell apart.

        For Gaussians that is ½ ln(1 − r²) over all rows, less its mean within the classes.
        """
        shares, covariances = self.support / self.support.sum(), self.bells.covariances
        offsets = self.bells.means - shares @ self.bells.means
        overall = np.tensordot(shares, covariances, 1) + (offsets.T * shares) @ offsets
        firsts, seconds = np.triu_indices(len(overall), 1)
        between, within = (_correlations(x)[..., firsts, seconds] for x in (overall, covariances))
        gains = np.log1p(-(between**2)) - shares @ np.log1p(-(within**2))
        order = np.argsort(-gains, kind="stable")
        return list(zip(firsts[order].tolist(), seconds[order].tolist(), strict=True))

    def tallies(self) -> Mapping[str, Floats]:
        return {}

    def parameters(self) -> Mapping[str, Floats]:
        names, correlations = self.domain.names, _correlations(self.bells.covariances)
        return {
            f"{names[i]} and {names[j]}": correlations[:, i, j]
            for i, j in self.telling_pairs()[:_PAIRS_LISTED]
        }


def _correlations(covariances: Floats) -> Floats:
    deviations = np.sqrt(covariances.diagonal(0, -2, -1))
    found: Floats = covariances / deviations[..., :, None] / deviations[..., None, :]
    return found
