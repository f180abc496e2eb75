"""Shares out the factor of the measurements together among their columns, so that it adds up.

For one class, a row's d² and ln det Σ are both sums over its cells. With R the correlations,

    d² = Σⱼ wⱼ², where w = R^(−1/2) (z − μ) / σ        ln det Σ = Σⱼ (ln σⱼ² + (ln R)ⱼⱼ).

Between two classes, the bell's log-ratio is −slope × (d₁² − d₂²) − ½ (ln det Σ₁ − ln det Σ₂), where
the slope is that of (ν + p) / 2 × ln(1 + d² / ν) from one d² to the other. A cell takes its own
part of both differences. So the columns' order plays no part, and a column gets nothing if it is
alike in both classes and goes with no other.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.term import Term
from nbcore.likelihoods.together.measurements import FREEDOM, Bells, Measurements


def shared_shifts(
    terms: Iterable[Term], data: Mapping[str, Any], known: Floats | None, own: Ints, rivals: Ints
) -> dict[str, Floats]:
    """For each of their columns, its part of what they do to each row's log-odds.

    The odds are those of the row's `own` class against its rival. Empty if there is no such term.
    """
    for term in terms:
        if isinstance(bell := term.likelihood, Measurements) and term.is_in(data):
            weight = term.adjustment.exponents(known)[0] if term.adjustment else 1
            shifts = _shifts(bell.bells, bell.ruler(term.cells(data)), own, rivals)
            return dict(zip(term.columns, weight * shifts.T, strict=True))
    return {}


def _shifts(bells: Bells, z: Floats, own: Ints, rivals: Ints) -> Floats:
    ours, theirs = _by_cell(bells, z, own), _by_cell(bells, z, rivals)
    squares, log_sizes = ours - theirs
    base = FREEDOM + theirs[0].sum(axis=1)
    growth = squares.sum(axis=1) / base
    bend = np.divide(np.log1p(growth), growth, out=np.ones(len(z)), where=growth != 0)
    slopes = (FREEDOM + np.count_nonzero(~np.isnan(z), axis=1)) / 2 * bend / base
    shifts: Floats = -slopes[:, None] * squares - log_sizes / 2
    return shifts


def _by_cell(bells: Bells, z: Floats, classes: Ints) -> Floats:
    """Each cell's part of d², and of ln det Σ, in its row's class: (2, rows, columns)."""
    parts, present = np.zeros((2, *z.shape)), ~np.isnan(z)
    keys = np.column_stack([np.packbits(present, axis=1), classes])
    order = np.lexsort(keys.T)
    # Rows of one class with the same cells present have the same R.
    for rows in np.split(order, np.flatnonzero(np.diff(keys[order], axis=0).any(axis=1)) + 1):
        own, columns = classes[rows[0]], np.flatnonzero(present[rows[0]])
        if len(columns) < 2:
            continue
        covariances = bells.covariances[own][columns[:, None], columns]
        deviations, cells = np.sqrt(covariances.diagonal()), (rows[:, None], columns)
        sizes, axes = np.linalg.eigh(covariances / deviations / deviations[:, None])
        sizes = np.maximum(sizes, np.finfo(float).eps)
        offsets = (z[cells] - bells.means[own, columns]) / deviations
        parts[0][cells] = np.square(offsets @ axes / np.sqrt(sizes) @ axes.T)
        parts[1][cells] = 2 * np.log(deviations) + np.square(axes) @ np.log(sizes)
    return parts
