"""Some rows as the fit of the weights sees them: every column's scores, and its points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.adjustment import placed
from nbcore.likelihoods.base import Candidate, Labelled
from nbcore.progress import Watch
from nbcore.tuning.bases import Basis

# A score this far below a row's best rules the class out. Any lower would only upset the search.
_DEEPEST_SCORE = -200


@dataclass(frozen=True, eq=False)
class Evidence:
    truth: Ints
    # Of shape (classes, 1): counted on the rows that taught the columns.
    log_priors: Floats
    # Log-likelihoods, of shape (columns, classes, rows), less their mean over the classes.
    scores: Floats
    # Of shape (rows, points): how much of each point of each column a row takes.
    places: sparse.csr_array
    # Of shape (points, patterns).
    patterns: sparse.csr_array


@dataclass(frozen=True, eq=False)
class Columns:
    """Each column's chosen shape, and the basis of its correction."""

    labelled: Labelled
    shapes: Sequence[Candidate]
    bases: Sequence[Basis]

    @cached_property
    def patterns(self) -> sparse.csr_array:
        return sparse.block_diag([basis.patterns for basis in self.bases], "csr")

    def left_out(self, rows: Ints, watch: Watch) -> Evidence:
        """Each row is scored by a fit on the others, as a new row would be."""
        scores = (shape.within(rows).score_left_out() for shape in self.shapes)
        return self._evidence(rows, rows, scores, watch)

    def held_out(self, rows: Ints, taught_by: Ints, watch: Watch) -> Evidence:
        scores = (shape.fit(taught_by).score(shape.data[rows]) for shape in self.shapes)
        return self._evidence(rows, taught_by, scores, watch)

    def _evidence(
        self, rows: Ints, taught_by: Ints, by_column: Iterable[Floats], watch: Watch
    ) -> Evidence:
        scores = np.empty((len(self.shapes), self.labelled.class_count, len(rows)))
        entries, first = [], 0
        for at, own in enumerate(by_column):
            watch()
            scores[at] = np.maximum(own - own.max(axis=0), _DEEPEST_SCORE)
            scores[at] -= scores[at].mean(axis=0)
            points = self.bases[at].points
            found = placed(points, self.shapes[at].data[rows])
            entries.append((found.times, found.rows, found.codes + first))
            first += len(points)
        times, *cells = map(np.concatenate, zip(*entries, strict=True))
        places = sparse.csr_array((times, tuple(cells)), shape=(len(rows), first))
        log_priors = self.labelled.log_priors(taught_by)
        return Evidence(self.labelled.truth[rows], log_priors, scores, places, self.patterns)
