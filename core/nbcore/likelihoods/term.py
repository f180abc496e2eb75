"""A term is one factor of the joint: what one column, or several together, say of each class."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints, blocks
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Family, Learner, Likelihood
from nbcore.likelihoods.domains.base import Domain
from nbcore.likelihoods.profiles import Curves, Profile
from nbcore.progress import Progress, nth_of
from nbcore.tables.column import Column


@dataclass(frozen=True, eq=False)
class Term:
    columns: tuple[str, ...]
    family: Family
    domain: Domain
    likelihood: Likelihood
    # Only in a tuned model.
    adjustment: Adjustment | None = None

    @classmethod
    def of(cls, learner: Learner, fit: Likelihood, adjustment: Adjustment | None = None) -> "Term":
        return cls((learner.name,), learner.family, learner.domain, fit, adjustment)

    @property
    def name(self) -> str:
        return " × ".join(self.columns)

    def encode(self, columns: Mapping[str, Column]) -> Any:
        """The term's data in another table, whose `columns` go by the model's names."""
        return self.domain.encode(*(columns[name] for name in self.columns))

    def log_factor(self, data: Any) -> Floats:
        """What the cells add to each class's log-joint, in the shape (classes, rows)."""
        scores = self.likelihood.score(data)
        if self.adjustment is None:
            return scores
        return self.adjustment.weight * scores + self.adjustment.correction(self.domain, data)

    @property
    def levels(self) -> tuple[Ints, list[str]]:
        """The codes and texts of the labels that training saw. Empty, unless it takes labels."""
        texts = self.domain.texts if self.domain.is_label else ()
        codes = np.flatnonzero(~self.likelihood.unseen(np.arange(len(texts))) if texts else [])
        return codes, [texts[code] for code in codes.tolist()]

    @property
    def spreads(self) -> tuple[Floats, Floats] | None:
        """Each class's mean and variance, if it takes numbers and they varied in training."""
        return None if self.likelihood.says_nothing else self.likelihood.spreads()

    def plot(self, seen: Learner | None = None, mark: float | None = None) -> Profile | None:
        """None where there is nothing to show."""
        if self.likelihood.says_nothing:
            return None
        profile = self.family.plot(self.likelihood, seen, mark)
        if isinstance(profile, Curves):
            return replace(profile, unit=self.domain.unit)
        return profile


def add_log_factors(
    total: Floats, terms: Sequence[Term], data: Mapping[str, Any], progress: Progress
) -> None:
    """Adds each term's log-factor to `total`, in one batch where its family can do that."""
    batches = defaultdict(list)
    for term in terms:
        batches[None if term.adjustment else term.family.add_scores].append(term)
    for done, (add_scores, batch) in enumerate(batches.items()):
        part = nth_of(progress, done, len(batches))
        if add_scores:
            add_scores(total, [t.likelihood for t in batch], [data[t.name] for t in batch], part)
            continue
        for block in blocks(total.shape[1]):
            for term in batch:
                part(block.start / total.shape[1])
                total[:, block] += term.log_factor(data[term.name][block])
