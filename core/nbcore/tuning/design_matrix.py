"""Some rows as the fit of the weights sees them: every column's scores, and its points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from nbcore.arrays import Floats
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.rows import TrainingRows
from nbcore.progress import Watch
from nbcore.tuning.bases import Basis
from nbcore.tuning.shapes import counted_log_priors

# A score this far below a row's best rules the class out. Any lower would only upset the search.
_DEEPEST_SCORE = -200


@dataclass(frozen=True, eq=False)
class DesignMatrix:
    rows: TrainingRows
    # Of shape (classes, 1): counted on the rows that taught the columns.
    log_priors: Floats
    # Log-likelihoods, of shape (columns, classes, rows), less their mean over the classes.
    scores: Floats
    # Of shape (rows, points): how much of each point of each column a row takes.
    places: sparse.csr_array
    # Of shape (points, patterns).
    patterns: sparse.csr_array


@dataclass(frozen=True, eq=False)
class ShapedColumns:
    """Each column's chosen shape, and the basis of its correction."""

    shapes: Sequence[Learner]
    bases: Sequence[Basis]

    @cached_property
    def patterns(self) -> sparse.csr_array:
        return sparse.block_diag([basis.patterns for basis in self.bases], "csr")

    def left_out(self, rows: TrainingRows, watch: Watch) -> DesignMatrix:
        """Each row is scored by a fit on the others, as a new row would be."""
        scores = (shape.on(rows).score_left_out() for shape in self.shapes)
        return self._matrix(rows, rows, scores, watch)

    def held_out(self, rows: TrainingRows, training: TrainingRows, watch: Watch) -> DesignMatrix:
        scores = (shape.on(training).fit().score(rows.of(shape.column)) for shape in self.shapes)
        return self._matrix(rows, training, scores, watch)

    def _matrix(
        self, rows: TrainingRows, training: TrainingRows, by_column: Iterable[Floats], watch: Watch
    ) -> DesignMatrix:
        scores = np.empty((len(self.shapes), rows.class_count, len(rows)))
        entries, first = [], 0
        for at, own in enumerate(by_column):
            watch()
            scores[at] = np.maximum(own - own.max(axis=0), _DEEPEST_SCORE)
            scores[at] -= scores[at].mean(axis=0)
            points, shape = self.bases[at].points, self.shapes[at]
            found = shape.domain.placed(points, rows.of(shape.column))
            entries.append((found.times, found.rows, found.codes + first))
            first += len(points)
        times, *cells = map(np.concatenate, zip(*entries, strict=True))
        places = sparse.csr_array((times, tuple(cells)), shape=(len(rows), first))
        return DesignMatrix(rows, counted_log_priors(training), scores, places, self.patterns)
