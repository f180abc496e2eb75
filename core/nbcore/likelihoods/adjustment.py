"""How the tuned mode turns a likelihood into evidence: weight × ln P(cell | class) + correction.

The correction is a small table with a figure for each class at each of a column's points: its
labels, its commonest words, or some of its values, between which it runs in straight lines.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.likelihoods.base import Encoded, Likelihood, Stored
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.counts import Entries
from nbcore.likelihoods.tokens import Bags
from nbcore.likelihoods.words import Words

Points = Floats | Ints


def placed(points: Points, data: Any) -> Entries:
    """How much of each of the sorted points each cell takes. A silent cell takes none."""
    if isinstance(data, Bags):
        entries = data.entries()
    elif data.dtype.kind == "i":
        entries = Entries(np.arange(len(data)), data, np.ones(len(data)))
    else:
        return _between(points, data)
    at = np.searchsorted(points, entries.codes)
    listed = np.append(points, np.iinfo(np.int64).max)[at] == entries.codes
    return Entries(entries.rows[listed], at[listed], entries.times[listed])


def _between(points: Points, values: Floats) -> Entries:
    rows = np.flatnonzero(~np.isnan(values) if len(points) else [])
    held = np.clip(values[rows], points[:1], points[-1:]) if len(points) else values[rows]
    upper = np.maximum(np.searchsorted(points, held), 1)
    share = (held - points[upper - 1]) / (points[upper] - points[upper - 1])
    return Entries(np.tile(rows, 2), np.append(upper - 1, upper), np.append(1 - share, share))


@dataclass(frozen=True, eq=False)
class Adjustment:
    weight: float
    points: Points
    # Natural logs, of shape (classes, points).
    corrections: Floats

    def correction(self, data: Encoded) -> Floats:
        entries = placed(self.points, data)
        parts = (each[entries.codes] * entries.times for each in self.corrections)
        return np.array([np.bincount(entries.rows, each, len(data)) for each in parts], float)

    def applied(self, scores: Floats, data: Encoded) -> Floats:
        return self.weight * scores + self.correction(data)

    def to_json(self, likelihood: Likelihood) -> dict[str, Any]:
        points, texts = self.points.tolist(), _texts(likelihood)
        return {
            "weight": self.weight,
            "points": points if texts is None else [texts[code] for code in points],
            "corrections": self.corrections.tolist(),
        }

    @classmethod
    def from_json(cls, stored: Stored, likelihood: Likelihood) -> "Adjustment":
        texts = _texts(likelihood)
        points: Points
        if texts is None:
            points = stored.ascending("points") if stored.fields["points"] != [] else np.empty(0)
            sound = len(points) != 1
        else:
            codes = {text: code for code, text in enumerate(texts)}
            points = np.array([codes.get(text, -1) for text in stored.texts("points")], np.intp)
            sound = bool(np.all(np.diff(points, prepend=-1) > 0))
        weight = stored.number("weight")
        corrections = stored.numbers("corrections", len(points), signed=True)
        if not sound or not 0 <= weight < 1e6 or np.any(np.abs(corrections) > 1e6):
            raise ValueError("its weight, points or corrections are unsound")
        return cls(weight, points, corrections)


def _texts(likelihood: Likelihood) -> list[str] | None:
    """What each code stands for; None for a column of numbers."""
    if isinstance(likelihood, Categorical):
        return list(likelihood.levels.texts)
    return list(likelihood.vocabulary) if isinstance(likelihood, Words) else None
