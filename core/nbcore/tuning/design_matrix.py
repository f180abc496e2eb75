"""Some rows as the fit of the weights sees them: every column's scores, and its patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nbcore.arrays import Singles
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.progress import Watch
from nbcore.tuning.bases import Basis

# A column with more patterns than this, such as a text, is kept in a sparse array.
_MOST_DENSE = 24


@dataclass(frozen=True, eq=False)
class DesignMatrix:
    # Log-likelihoods, of shape (columns, classes, rows), less their mean over the classes.
    scores: Singles
    # Dense or sparse, of shape (patterns, rows): how much of each pattern a row takes.
    blocks: Sequence[Any]
    # For each column: its block, and its patterns there.
    places: Sequence[tuple[int, slice]]

    @classmethod
    def of(
        cls,
        shapes: Sequence[Learner],
        scores: Singles,
        bases: Sequence[Basis],
        rows: TrainingRows,
        watch: Watch,
    ) -> "DesignMatrix":
        parts: tuple[list[Any], list[Any]] = [np.empty((0, len(rows)), np.float32)], []
        places, ends = [], [0, 0]
        for shape, basis in zip(shapes, bases, strict=True):
            watch()
            block = int(basis.size > _MOST_DENSE)
            parts[block].append((_sparse if block else _dense)(shape.on(rows), basis))
            places.append((block, slice(ends[block], ends[block] + basis.size)))
            ends[block] += basis.size
        blocks = [np.vstack(parts[0], dtype=np.float32)]
        if parts[1]:
            from scipy import sparse  # Late, since scipy is slow to load.

            blocks.append(sparse.vstack(parts[1], "csr", np.float32))
        return cls(scores, blocks, places)

    def first(self, count: int) -> "DesignMatrix":
        """Of the first rows."""
        if count >= self.scores.shape[2]:
            return self
        blocks = [each[:, :count].copy() for each in self.blocks]
        return DesignMatrix(self.scores[..., :count].copy(), blocks, self.places)

    @property
    def spans(self) -> list[slice]:
        """Each column's patterns, among those of all the blocks."""
        starts = 0, self.blocks[0].shape[0]
        return [slice(starts[at] + own.start, starts[at] + own.stop) for at, own in self.places]

    @property
    def pattern_count(self) -> int:
        return sum(each.shape[0] for each in self.blocks)

    def corrections(self, amounts: Singles) -> Singles:
        """From amounts of shape (lines, patterns) to their sums, of shape (lines, rows)."""
        dense, *others = self.blocks
        sums: Singles = amounts[:, : len(dense)] @ dense
        for each in others:
            sums += amounts[:, len(dense) :] @ each
        return sums

    def slopes(self, errors: Singles) -> Singles:
        """The way back: from (lines, rows) to (lines, patterns)."""
        return np.hstack([errors @ each for each in self._turned])

    @cached_property
    def _turned(self) -> list[Any]:
        """Copies, since a product with a turned view takes twice as long."""
        return [each.T.copy() for each in self.blocks]

    def squares(self) -> Singles:
        """Each pattern's sum of squares."""
        return np.concatenate([(each * each).sum(axis=1) for each in self.blocks])


def _dense(shape: Learner, basis: Basis) -> Any:
    if not basis.size:
        return np.empty((0, len(shape.rows)))
    patterns = np.eye(basis.size) if basis.patterns is None else basis.patterns
    return shape.domain.looked_up(basis.points, patterns, shape.data)


def _sparse(shape: Learner, basis: Basis) -> Any:
    from scipy import sparse

    found = shape.domain.placed(basis.points, shape.data)
    size = basis.size, len(shape.rows)
    return sparse.csr_array((found.times, (found.codes, found.rows)), shape=size)
