"""The values of a Bayes table that an open question keeps out of sight."""

from dataclasses import dataclass, replace
from typing import Self

from nbcore.bayes.table import BayesTable


@dataclass(frozen=True)
class HeldBack:
    """Rows count from 0. A factor is a row and an observation; `ml` and `map` are the marks."""

    priors: frozenset[int] = frozenset()
    factors: frozenset[tuple[int, int]] = frozenset()
    likelihoods: frozenset[int] = frozenset()
    joints: frozenset[int] = frozenset()
    normalizer: bool = False
    posteriors: frozenset[int] = frozenset()
    ml: bool = False
    map: bool = False

    def with_consequences(self, table: BayesTable) -> Self:
        """These, all that is worked out from them, and what would give them away at a glance.

        >>> table = BayesTable("ab", [0.5, 0.5], [("x", [0.9, 0.1])])
        >>> held = HeldBack(joints=frozenset({0})).with_consequences(table)
        >>> set(held.joints), held.normalizer, set(held.posteriors), held.map, held.ml
        ({0}, True, {0, 1}, True, False)
        """
        every, seen = frozenset(range(len(table.hypotheses))), len(table.observations)

        def with_complement(rows: frozenset[int]) -> frozenset[int]:
            return every if rows and len(every) == 2 else rows

        priors = with_complement(self.priors)
        likelihoods = self.likelihoods | {row for row, _ in self.factors}
        # A lone observation's likelihoods are given, and a question about ML needs them.
        if self.ml and seen > 1:
            likelihoods = every
        joints = self.joints | priors | likelihoods
        normalizer = self.normalizer or bool(joints)
        posteriors = every if normalizer or self.map else with_complement(self.posteriors)
        return replace(
            self,
            priors=priors,
            factors=frozenset((row, 0) for row in likelihoods) if seen == 1 else self.factors,
            likelihoods=likelihoods,
            joints=joints,
            normalizer=normalizer,
            posteriors=posteriors,
            ml=self.ml or bool(likelihoods),
            map=bool(posteriors),
        )


NOTHING = HeldBack()
