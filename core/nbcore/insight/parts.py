"""Deals a column's rows into a few parts: its levels, or ranges of its values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.insight.ranges import even_cuts, range_names, round_cuts
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import counted
from nbcore.tables.labels import Coded, listing_order, reading_order

Sort = Literal["label", "range", "word", "others", "missing"]

FEW_VALUES = 10
"""So many different numbers or dates are each a level."""
MOST_LEVELS = 30
_FEWEST_RANGES, _MOST_RANGES = 3, 7


@dataclass(frozen=True)
class Part:
    name: str
    sort: Sort


MISSING = Part("missing", "missing")


@dataclass(frozen=True, eq=False)
class Parting:
    """`codes` has the place in `parts` of each row that was dealt. Some parts are empty."""

    parts: Sequence[Part]
    codes: Ints


def into_ranges(values: Floats, unit: str, rows: TrainingRows, *, evenly: bool = False) -> Parting:
    """Of about equally many rows; or, `evenly`, equally wide. `values` are those of `rows`."""
    is_missing = np.isnan(values)
    known = values[~is_missing]
    distinct, counts = np.unique(known, return_counts=True)
    # A few numbers that hardly repeat would each have a rate of 0% or 100%.
    are_lone = rows.weights is None and _FEWEST_RANGES * 2 <= len(distinct) > len(known) / 2
    if len(distinct) <= FEW_VALUES and (evenly or not are_lone):
        cuts = distinct[1:]
    elif evenly:
        cuts = even_cuts(distinct, _MOST_RANGES, unit)
    else:
        weights = counts.astype(float)
        if rows.weights is not None:
            weights = np.bincount(np.searchsorted(distinct, known), rows.weights[~is_missing])
        cases = weights.sum() if rows.has_counts else len(known)
        count = min(max(math.isqrt(int(cases)) // 2, _FEWEST_RANGES), _MOST_RANGES)
        cuts = round_cuts(distinct, weights, count, unit)
    names = range_names(distinct, cuts, unit) if len(distinct) else []
    codes = np.where(is_missing, len(names), np.searchsorted(cuts, values, side="right"))
    return Parting([*(Part(name, "range") for name in names), MISSING], codes)


def into_levels(labels: Coded, rows: TrainingRows, most: int = MOST_LEVELS) -> Parting:
    """The `most` commonest, as people would list them, and the rest. `labels` are of `rows`."""
    weights = np.bincount(np.maximum(labels.codes, -1) + 1, rows.weights, len(labels.texts) + 1)[1:]
    seen = int(np.count_nonzero(weights))
    # The rest is never a single value.
    most = seen if seen <= most + 1 else most
    kept = np.argsort(-weights, kind="stable")[:most]
    kept = kept[listing_order([labels.texts[at] for at in kept])]
    places = np.full(len(labels.texts) + 1, most)
    places[kept], places[-1] = np.arange(most), most + 1
    rest = Part(counted(seen - most, "rarer value"), "others")
    parts = [*(Part(labels.texts[at], "label") for at in kept), rest, MISSING]
    return Parting(parts, places[np.maximum(labels.codes, -1)])


def have_turns(texts: Sequence[str]) -> bool:
    """Whether listed labels, as bands do, have an order of their own and not the alphabet's."""
    return reading_order(texts[::-1]) == list(range(len(texts)))[::-1]
