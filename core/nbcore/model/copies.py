"""Rows that are copies of one another, and not just alike as rows of a few labels must be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nbcore.arrays import Ints
from nbcore.likelihoods.domains.base import Domain

Hashes = NDArray[np.uint64]

# Copies matter from so many, and this share of the rows, past those that chance would give.
_LEAST_COPIES, _LEAST_SHARE = 4, 0.05
# Copies have one class. Rows that only have the same labels often do not.
_ONE_CLASS = 0.9
_FEWEST_ORIGINALS, _FEWEST_UNLESS_PASTED = 10, 20
# Rows that differ only in a column of so few values show that their pattern is a common one.
_FEW_VALUES = 10
# Rows that repeat by nature have more such neighbours than the others, by this factor.
_CROWDED = 1.2
# By chance, the number of rows that come k times, squared, is at most 1.5 times the product of the
# numbers for k − 1 and k + 1. Those two are raised by what luck may have taken from them.
_STANDS_OUT, _BY_LUCK = 5, 3
_FEWEST_COLUMNS = 4
# Where a column has so many values that it is seldom alike, one in so many is enough to look at.
_GLANCE_ROWS, _GLANCE_SHARE = 50_000, 64


@dataclass(frozen=True, eq=False)
class Evidence:
    """Some rows as a model sees them: the domain and the encoded cells of each column."""

    domains: Sequence[Domain]
    data: Sequence[Any]

    def within(self, picks: Ints) -> "Evidence":
        return Evidence(self.domains, [each[picks] for each in self.data])

    def column(self, place: int) -> Hashes:
        """Equal for equal cells, and unrelated to any other column's."""
        domain, data = self.domains[place], self.data[place]
        if domain.is_numeric:
            bits = np.where(np.isnan(data), np.inf, data + 0.0).view(np.uint64)
        elif domain.is_label:
            bits = data.astype(np.uint64)
        else:
            entries, bits = domain.entries(data), np.zeros(len(data), np.uint64)
            np.add.at(
                bits, entries.rows, _mixed(entries.codes, 1) * entries.times.astype(np.uint64)
            )
        return _mixed(bits, place + 2)

    @cached_property
    def rows(self) -> Hashes:
        """Equal for equal rows."""
        total = self.column(0)
        for place in range(1, len(self.data)):
            total += self.column(place)
        return total

    @cached_property
    def shuffled(self) -> Hashes:
        """The rows that unrelated columns would give. Chance never writes one text twice."""
        random, total = np.random.default_rng(0), np.zeros(len(self.rows), np.uint64)
        for place, domain in enumerate(self.domains):
            cells = self.column(place)
            if domain.is_text:
                fresh = random.integers(2**63, size=len(cells), dtype=np.uint64)
                cells = np.where(domain.missing(self.data[place]), cells, fresh)
            total += random.permutation(cells)
        return total


def find_copies(evidence: Evidence, truth: Ints) -> Ints | None:
    """A code for each row, shared by its copies; or None, if they are natural or too few."""
    if _seldom_repeats(evidence):
        return None
    codes, originals = pd.factorize(evidence.rows)
    extra, least = len(codes) - len(originals), _least(len(codes))
    if extra < least:
        return None
    if _are_pasted(codes, truth) and _vary(evidence):
        return codes
    if len(originals) < _FEWEST_UNLESS_PASTED:
        return None
    firsts = np.unique(codes, return_index=True)[1]
    if np.count_nonzero(truth != truth[firsts][codes]) > (1 - _ONE_CLASS) * extra:
        return None
    excess = len(pd.unique(evidence.shuffled)) - len(originals)
    repeats = np.bincount(codes) - 1
    is_natural = excess < least or _have_neighbours(evidence, firsts, repeats, excess)
    return None if is_natural else codes


def find_stacked(evidence: Evidence, truth: Ints) -> tuple[int, Ints] | None:
    """Copies that differ in one label, such as the file that each came from: its place, and codes.

    The other columns must hold a measurement, for labels alone repeat so in a designed experiment.
    """
    is_measured = any(each.is_measurement for each in evidence.domains)
    if not is_measured or len(evidence.data) < _FEWEST_COLUMNS or len(truth) > _GLANCE_ROWS:
        return None
    for place, data in enumerate(evidence.data):
        if evidence.domains[place].is_text or len(pd.unique(data[:200])) > _FEW_VALUES:
            continue
        codes, originals = pd.factorize(evidence.rows - evidence.column(place))
        if len(codes) < 2 * len(originals):
            continue
        has_one_class = len(pd.unique(codes * (truth.max() + 1) + truth)) == len(originals)
        if has_one_class and _are_pasted(codes, truth):
            others = [at for at in range(len(evidence.data)) if at != place]
            rest = Evidence(
                [evidence.domains[at] for at in others], [evidence.data[at] for at in others]
            )
            if _vary(rest):
                return place, codes
    return None


def _least(rows: int) -> float:
    return max(_LEAST_COPIES, _LEAST_SHARE * rows)


def _are_pasted(codes: Ints, truth: Ints) -> bool:
    """Chance does not give many rows just five times, and hardly any four or six times."""
    times = np.bincount(pd.factorize(codes * (truth.max() + 1) + truth)[0])
    rows = np.append(np.bincount(times, minlength=2), 0).astype(float)
    fewer, these, more = rows[1:-2], rows[2:-1], rows[3:]
    stand_out = these**2 > _STANDS_OUT * (fewer + _BY_LUCK) * (more + _BY_LUCK)
    matter = these * np.arange(1, len(these) + 1) >= _least(len(codes))
    return bool(np.any(stand_out & matter & (these >= _FEWEST_ORIGINALS)))


def _seldom_repeats(evidence: Evidence) -> bool:
    """Whether one column of a long table shows that. Copies have the same last bits there."""
    numbers = [
        x for each, x in zip(evidence.domains, evidence.data, strict=True) if each.is_numeric
    ]
    if not numbers or len(numbers[0]) < _GLANCE_ROWS:
        return False
    values = max(numbers[:20], key=lambda each: len(pd.unique(each[:200])))
    bits = values.view(np.uint64)
    picks = np.flatnonzero((bits ^ bits >> np.uint64(37)) % _GLANCE_SHARE == 0)
    if not len(values) / 2 < len(picks) * _GLANCE_SHARE < 2 * len(values):
        return False
    return len(pd.unique(evidence.within(picks).rows)) > (1 - _LEAST_SHARE / 2) * len(picks)


def _vary(evidence: Evidence) -> bool:
    """Whether there is more to the rows than a few labels, as in a designed experiment."""
    patterns = len(pd.unique(evidence.rows))
    return len(pd.unique(evidence.shuffled)) >= patterns + _least(patterns)


def _have_neighbours(evidence: Evidence, firsts: Ints, repeats: Ints, excess: int) -> bool:
    """Related columns repeat by nature too, but then many rows differ in only one of them."""
    if any(domain.is_text for domain in evidence.domains):
        return False
    rows, neighbours, crowds = evidence.rows[firsts], 0, np.zeros(len(firsts))
    are_labels = all(domain.is_label for domain in evidence.domains)
    for place in range(len(evidence.data)):
        cells = evidence.column(place)[firsts]
        rest, values = pd.Index(rows - cells), len(pd.unique(cells))
        neighbours += len(rows) - rest.nunique()
        if values <= _FEW_VALUES:
            crowds += rest.duplicated(keep=False)
        # As with a town and its county, one label may settle all the others.
        if neighbours >= excess or (are_labels and values == len(rows)):
            return True
    are_beside_most = np.average(crowds > 0, weights=repeats) > 1 / 2
    return bool(are_beside_most and np.average(crowds, weights=repeats) > _CROWDED * crowds.mean())


def _mixed(values: NDArray[Any], salt: int) -> Hashes:
    offset = np.uint64(salt * 0x9E3779B97F4A7C15 % 2**64)
    return pd.util.hash_array(values.astype(np.uint64, copy=False) + offset)
