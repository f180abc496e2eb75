"""Makes a model's terms of what tuning has found."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from nbcore.arrays import Floats
from nbcore.likelihoods.adjustment import Adjustment, Partial
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.domains.base import Points
from nbcore.likelihoods.families import MEASUREMENTS, PAIR
from nbcore.likelihoods.rows import TrainingRows
from nbcore.likelihoods.term import Term
from nbcore.tuning.partial_cases import SHARES, Blend
from nbcore.tuning.together import Together

BELL_NAME = "measurements together"
# A partial case takes a share of a column's correction, so that cannot be scaled to nothing.
_LEAST_EXPONENT = 1e-3


@dataclass(frozen=True, eq=False)
class Assembly:
    shapes: Sequence[Learner]
    together: Together
    blend: Blend

    def column_term(
        self, at: int, rows: TrainingRows, weight: float, points: Points, corrections: Floats
    ) -> Term:
        """That of one of the `shapes`, with the weight and corrections that the solver gave."""
        shape, blend, partial = self.shapes[at].on(rows), self.blend, None
        exponent = max(float(self.together.exponents[at]), _LEAST_EXPONENT)
        if blend.others[at]:
            known, tuned = blend.strengths[at] + SHARES * blend.others[at], blend.tuned[:, at]
            partial = Partial(known, tuned * weight + blend.plain[:, at], tuned / exponent)
        strength = int(blend.strengths[at])
        tuning = Adjustment(exponent * weight, points, exponent * corrections, strength, partial)
        return Term.of(shape, shape.fit(), tuning)

    def joint_terms(self, rows: TrainingRows, columns: Collection[str]) -> list[Term]:
        """Their names differ from those of the `columns`."""
        together, blend, taken, terms = self.together, self.blend, set(columns), []

        def adjustment(weight: float, weights: Floats) -> Adjustment:
            partial = Partial(SHARES * blend.usual, weights, 0 * weights) if blend.usual else None
            return Adjustment.of_weight(weight, rows.class_count, partial)

        def unique(name: str) -> str:
            while name in taken:
                name += " (term)"
            taken.add(name)
            return name

        if together.bell:
            bell = together.bell.fitted(self.shapes, rows)
            names, tuning = bell.domain.names, adjustment(together.bell_exponent, blend.bell)
            terms.append(Term(unique(BELL_NAME), names, MEASUREMENTS, bell.domain, bell, tuning))
        for found in together.pairs:
            pair = found.fitted(self.shapes, together.pair_exponent)
            names, tuning = pair.domain.names, adjustment(1, blend.pairs / together.pair_exponent)
            terms.append(Term(unique(" with ".join(names)), names, PAIR, pair.domain, pair, tuning))
        return terms
