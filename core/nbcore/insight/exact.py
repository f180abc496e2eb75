"""A row's working in exact fractions, for a textbook model that only counts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nbcore.bayes.probability import rescaled
from nbcore.bayes.table import BayesTable
from nbcore.formatting import raised
from nbcore.insight.evidence import Evidence
from nbcore.likelihoods.counts import Counted, Share, as_written
from nbcore.model.naive_bayes import NaiveBayes

# Past these, fractions would be slow to work out, and far too long to read. The digits are those of
# all the classes' denominators together, which is about how long a posterior's can get.
_MOST_DIGITS, _MOST_FACTORS = 3_000, 1_500
# A text of more different words is given as one fraction.
_WORDS_SPELLED = 3

_Powers = list[tuple[Share, int]]
"""One cell's likelihood in one class: the shares to multiply, each with its power."""


def exact_priors(model: NaiveBayes) -> tuple[Fraction, ...]:
    weights = model.class_counts if model.recipe.priors == "counted" else model.priors
    return rescaled([as_written(each) for each in weights.tolist()])


@dataclass(frozen=True, eq=False)
class ExactWorking:
    model: NaiveBayes
    evidence: Sequence[Evidence]
    # For each cell, for each class.
    factors: Sequence[Sequence[_Powers]]

    @classmethod
    def of(cls, model: NaiveBayes, evidence: Sequence[Evidence]) -> Self | None:
        """None, unless every factor is a ratio of whole counts, and all are short enough."""
        owners, digits, factors = range(len(model.classes)), 0.0, []
        is_small = len(evidence) * len(owners) <= _MOST_FACTORS
        if model.recipe.tuned or any(model.class_counts % 1) or not is_small:
            return None
        for cell in evidence:
            if not isinstance(fit := cell.term.likelihood, Counted):
                return None
            factors.append([_Powers() for _ in owners])
            for code, times in _counted_in(cell, fit):
                for owner in owners:
                    share = fit.share(owner, code)
                    digits += times * math.log10(max(share.whole_parts[1], 2))
                    if digits > _MOST_DIGITS or share.found % 1 or share.total % 1:
                        return None
                    factors[-1][owner].append((share, times))
        return cls(model, evidence, factors)

    def table_of(self, name: Callable[[Evidence], str]) -> BayesTable:
        """Some class must be left that the cells do not rule out."""
        pairs = zip(self.evidence, self.factors, strict=True)
        seen = [(name(cell), list(map(_product, each))) for cell, each in pairs]
        return BayesTable(self.model.classes, exact_priors(self.model), seen)

    @property
    def prior_texts(self) -> tuple[str, ...]:
        """As they were counted, if they were."""
        model = self.model
        counts = model.class_counts.tolist() if model.recipe.priors == "counted" else []
        return tuple(f"{each:.0f}/{model.rows_trained:.0f}" for each in counts)

    @property
    def factor_texts(self) -> tuple[tuple[str, ...], ...]:
        """Such as `3/9`, or `(6/14)³ × 1/14`. Empty where there is nothing to spell out."""
        return tuple(tuple(map(_as_counted, each)) for each in self.factors)


def _counted_in(cell: Evidence, fit: Counted) -> list[tuple[int, int]]:
    """The codes that say something, and how often each comes."""
    if cell.silence:
        return []
    entries = cell.term.domain.entries(cell.data)
    found = zip(entries.codes.tolist(), entries.times.tolist(), strict=True)
    return [(code, int(times)) for code, times in found if fit.seen[code]]


def _product(powers: _Powers) -> Fraction:
    parts = (Fraction(*share.whole_parts) ** times for share, times in powers)
    return math.prod(parts, start=Fraction(1))


def _as_counted(powers: _Powers) -> str:
    def spelled(share: Share, times: int) -> str:
        ratio = "{}/{}".format(*share.whole_parts)
        return f"({ratio}){raised(times)}" if times > 1 else ratio

    return " × ".join(spelled(*each) for each in powers) if len(powers) <= _WORDS_SPELLED else ""
