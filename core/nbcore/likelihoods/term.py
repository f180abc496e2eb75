"""A term is one factor of the joint: what one column, or several together, say of each class."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints, Mask, blocks
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Form, Learner, Likelihood, Mark
from nbcore.likelihoods.domains.base import Domain
from nbcore.likelihoods.domains.joint import stacked
from nbcore.likelihoods.families import MEASUREMENTS
from nbcore.likelihoods.profiles import Curves, Profile
from nbcore.likelihoods.together.plots import Seen
from nbcore.progress import Progress, nth_of


@dataclass(frozen=True, eq=False)
class Term:
    # That of its column, if it has just one. No two terms of a model have the same.
    name: str
    columns: tuple[str, ...]
    family: Form
    domain: Domain
    likelihood: Likelihood
    # Only in a tuned model.
    adjustment: Adjustment | None = None

    @classmethod
    def of(cls, learner: Learner, fit: Likelihood, adjustment: Adjustment | None = None) -> "Term":
        return cls(learner.name, (learner.name,), learner.family, learner.domain, fit, adjustment)

    @property
    def is_naive(self) -> bool:
        return len(self.columns) == 1

    @property
    def lists_cells(self) -> bool:
        """Whether it is spoken of by its cells, and not by its name."""
        return self.family is not MEASUREMENTS

    @property
    def is_density(self) -> bool:
        """Whether its likelihood is a curve's height, and no share of any rows."""
        own = self.likelihood.is_density
        return self.domain.is_measurement if own is None else own

    def is_in(self, data: Mapping[str, Any]) -> bool:
        """Whether a table with these encoded columns has enough of its own."""
        return sum(name in data for name in self.columns) >= min(len(self.columns), 2)

    def cells(self, data: Mapping[str, Any], rows: slice | None = None) -> Any:
        """Its data, from the encoded columns of a table that it `is_in`."""
        own = [data.get(name) for name in self.columns]
        if rows is not None:
            own = [None if each is None else each[rows] for each in own]
        return own[0] if self.is_naive else stacked(own)

    def speaks(self, cells: Any) -> Mask:
        """The rows of which it says something."""
        is_silent = self.domain.missing(cells) | self.likelihood.unseen(cells)
        return ~(is_silent | self.likelihood.says_nothing)

    def log_factor(self, cells: Any, known: Floats | None = None) -> Floats:
        """What the cells add to each class's log-joint, in the shape (classes, rows).

        `known` is the model's measure of how much of each row is known.
        """
        scores, tuning = self.likelihood.score(cells), self.adjustment
        if tuning is None:
            return scores
        weight, share = tuning.exponents(known)
        logs: Floats = weight * scores + share * tuning.correction(self.domain, cells)
        return logs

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

    def plot(self, seen: Learner | Seen | None = None, mark: Mark = None) -> Profile | None:
        """None where there is nothing to show."""
        if self.likelihood.says_nothing:
            return None
        profile = self.family.plot(self.likelihood, seen, mark)
        if isinstance(profile, Curves):
            return replace(profile, unit=self.domain.unit)
        return profile


def add_log_factors(
    total: Floats,
    terms: Sequence[Term],
    data: Mapping[str, Any],
    known: Floats | None,
    progress: Progress,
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
            counts = None if known is None else known[block]
            for term in batch:
                part(block.start / total.shape[1])
                total[:, block] += term.log_factor(term.cells(data, block), counts)
