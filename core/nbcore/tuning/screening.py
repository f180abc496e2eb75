"""A very wide table: the columns that differ most between the classes are tuned one by one.

The best of thousands look good by luck alone. So each inner fold screens without its own held-out
rows, and the restraint that the folds choose allows for that luck. The rest may still tell much
between them. They keep their plain shapes and share one weight, or are left out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Mask, Singles
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.in_bulk import VARIANTS, in_bulk
from nbcore.likelihoods.term import Term
from nbcore.progress import Watch
from nbcore.tuning.inner_folds import FOLDS, InnerFolds
from nbcore.tuning.loss import Loss, centred
from nbcore.tuning.mixing import Addition, clear_addition

# A table is screened if it has more columns than this, and more columns than rows.
WIDE = 300
# So many pass at least, and up to one for so many rows if they stand out so far from luck.
_FEWEST_PASSED, _ROWS_A_COLUMN, _STANDS_OUT = 40, 3, 3.0


@dataclass(frozen=True, eq=False)
class Screen:
    learners: Sequence[Learner]
    folds: InnerFolds
    # Of shape (folds + 1, columns): those that pass in each inner fold, and then in all the rows.
    passed: Mask

    @classmethod
    def of(cls, learners: Sequence[Learner], folds: InnerFolds, watch: Watch) -> "Screen":
        rows, merits = folds.rows, np.full((FOLDS + 1, len(learners)), np.inf)
        if len(learners) <= max(WIDE, len(rows)):
            return cls(learners, folds, merits > 0)
        weights = np.vstack([folds.training_weights, rows.weighted(np.ones(len(rows)))])
        for bulk in in_bulk(learners, rows):
            watch()
            merits[:, bulk.places] = [bulk.merits(each) for each in weights]
        most = max(len(rows) // _ROWS_A_COLUMN, _FEWEST_PASSED)
        counts = np.clip((merits > _STANDS_OUT).sum(axis=1), _FEWEST_PASSED, most)
        is_best = (-merits).argsort(kind="stable").argsort() < counts[:, None]
        return cls(learners, folds, is_best | np.isinf(merits))

    @property
    def is_kept(self) -> Mask:
        """The columns that are tuned one by one: those that pass anywhere."""
        return np.asarray(self.passed.any(axis=0))

    def rest(self, scores: Singles, loss: Loss, watch: Watch) -> Addition | None:
        """What the other columns add to the held-out `scores`, which are of the first rows."""
        sums = np.zeros((VARIANTS, *scores.shape))
        of_row = self.folds.of_row[: scores.shape[1]]
        for bulk in in_bulk(self.learners, self.folds.rows):
            watch()
            for fold, weights in enumerate(self.folds.training_weights.astype(float)):
                held, used = np.flatnonzero(of_row == fold), ~self.passed[fold, bulk.places]
                sums[..., held] += bulk.scores(weights, used, held)
        return clear_addition(scores, centred(sums), loss)

    def terms(self, rest: Addition, watch: Watch) -> Iterator[Term]:
        rows = self.folds.rows
        others = [self.learners[at] for at in np.flatnonzero(~self.passed[-1]).tolist()]
        tuning = Adjustment.of_weight(rest.exponent, rows.class_count, None)
        for bulk in in_bulk(others, rows):
            watch()
            fits = bulk.fits(rows.weighted(np.ones(len(rows))), rest.trial)
            for at, (family, fit) in zip(bulk.places, fits, strict=True):
                name, domain = others[at].name, others[at].domain
                yield Term(name, (name,), family, domain, fit, tuning)
