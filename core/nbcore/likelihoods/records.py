"""Each family's keys in a model file. The manual's page on file formats describes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, as_counts
from nbcore.likelihoods.base import Likelihood, RecordContext
from nbcore.likelihoods.bell import Bell, Scale
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.base import Domain, Points
from nbcore.likelihoods.domains.labels import LabelDomain
from nbcore.likelihoods.domains.text import TextDomain
from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS
from nbcore.likelihoods.gaussian import LEAST_VARIANCE, Gaussian
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.moments import Moments
from nbcore.likelihoods.words import Words
from nbcore.messages import Refusal
from nbcore.schema import Checked, Items, Keyed, validated

Count = Annotated[float, Checked(strict=True, ge=0, le=limits.TOTAL_WEIGHT)]
Value = Annotated[float, Checked(strict=True, ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]
Log = Annotated[float, Checked(strict=True, ge=-1e6, le=1e6)]
_Squares = Annotated[float, Checked(strict=True, ge=0, le=1e300)]


def rising(key: str, values: Sequence[float]) -> Floats:
    if not values or np.any(np.diff(values) <= 0):
        raise Refusal(f"“{key}” must list numbers in rising order.")
    return np.array(values)


def listed_points(domain: Domain, points: Points) -> list[Any]:
    """Values as they are, and codes as their texts."""
    listed: list[Any] = points.tolist()
    return listed if domain.is_numeric else [domain.texts[code] for code in listed]


def restored_points(key: str, domain: Domain, listed: Sequence[object]) -> Points:
    if domain.is_numeric:
        return rising(key, validated(list[Value], listed)) if listed else np.empty(0)
    codes: dict[object, int] = {text: code for code, text in enumerate(domain.texts)}
    points = np.array([codes.get(text, -1) for text in listed], np.intp)
    if not np.all(np.diff(points, prepend=-1) > 0):
        raise Refusal(f"its “{key}” are unsound.")
    return points


@dataclass(frozen=True)
class MomentsRecord:
    count: Items[Count]
    mean: Items[Value]
    sum_of_squares: Items[_Squares]

    @classmethod
    def of(cls, likelihood: Any, *more: Any) -> Self:
        count, mean, squares = (each[:, 0] for each in likelihood.moments.arrays)
        return cls(as_counts(count).tolist(), mean.tolist(), squares.tolist(), *more)

    def restore(self, context: RecordContext) -> tuple[Domain, Likelihood]:
        keys = ("count", "mean", "sum_of_squares")
        moments = Moments(*(context.by_class(key, getattr(self, key))[:, None] for key in keys))
        likelihood = context.family.likelihood(moments, *self.shape(context))
        return context.family.domain(unit=context.unit), likelihood

    def shape(self, context: RecordContext) -> Sequence[object]:
        """What the likelihood takes besides the moments."""
        return ()


@dataclass(frozen=True)
class PoissonRecord(MomentsRecord):
    # A mean that was found by subtracting a fold may fall a hair below 0.
    mean: Items[Annotated[Value, Checked(ge=-1e-9)]]


@dataclass(frozen=True)
class GaussianRecord(MomentsRecord):
    step: Annotated[float, Checked(strict=True, ge=0, le=2 * limits.MAGNITUDE)]

    @classmethod
    def of(cls, gaussian: Gaussian, *more: Any) -> Self:
        return super().of(gaussian, gaussian.step)

    def shape(self, context: RecordContext) -> Sequence[object]:
        return (self.step,)


@dataclass(frozen=True)
class BellRecord(MomentsRecord):
    range: tuple[Value, Value]
    centre: Items[Value]
    variance: Items[Annotated[_Squares, Checked(ge=LEAST_VARIANCE)]]

    @classmethod
    def of(cls, bell: Bell, *more: Any) -> Self:
        figures = bell.mean[:, 0].tolist(), bell.variance[:, 0].tolist()
        return super().of(bell, (bell.scale.low, bell.scale.high), *figures, *more)

    def shape(self, context: RecordContext, shift: float | None = None) -> Sequence[object]:
        low, high = rising("range", self.range).tolist()
        figures = (context.by_class(key, getattr(self, key)) for key in ("centre", "variance"))
        return Scale(low, high, shift), *(each[:, None] for each in figures)


@dataclass(frozen=True)
class LogNormalRecord(BellRecord):
    shift: Value

    @classmethod
    def of(cls, bell: Bell, *more: Any) -> Self:
        return super().of(bell, bell.scale.shift)

    def shape(self, context: RecordContext, shift: float | None = None) -> Sequence[object]:
        if self.range[0] + self.shift <= 0:
            raise Refusal("“shift” must lift the whole range above 0.")
        return super().shape(context, self.shift)


@dataclass(frozen=True)
class HistogramRecord(MomentsRecord):
    cuts: Items[Value]
    counts: Items[Items[Count]]
    shares: Items[Items[Count]]

    @classmethod
    def of(cls, histogram: Histogram, *more: Any) -> Self:
        arrays = histogram.cuts, as_counts(histogram.counts), histogram.shares
        return super().of(histogram, *(each.tolist() for each in arrays))

    def shape(self, context: RecordContext) -> Sequence[object]:
        cuts, size = rising("cuts", self.cuts), len(self.cuts) + 1
        shares = context.by_class("shares", self.shares, size)
        if shares.min() <= 0 or not np.allclose(shares.sum(axis=1), 1):
            raise Refusal("“shares” must be above 0, and sum to 1 in each class.")
        counts = context.by_class("counts", self.counts, size)
        if not np.allclose(counts.sum(axis=1), self.count):
            raise Refusal("“counts” must sum to “count” in each class.")
        return cuts, counts, shares


@dataclass(frozen=True)
class LabelsRecord:
    by_value: bool
    levels: Items[str]
    counts: Items[Items[Count]]

    @classmethod
    def of(cls, categorical: Categorical) -> Self:
        labels, seen = categorical.labels, np.flatnonzero(categorical.seen)
        counts = as_counts(categorical.counts[:, seen]).tolist()
        return cls(labels.by_value, [labels.texts[code] for code in seen.tolist()], counts)

    def restore(self, context: RecordContext) -> tuple[Domain, Likelihood]:
        if len(set(self.levels)) < len(self.levels):
            raise Refusal("“levels” lists something twice.")
        labels = LabelDomain(self.levels, context.unit, self.by_value, context.keep_case)
        counts = context.by_class("counts", self.counts, len(self.levels))
        return labels, Categorical(labels, counts, context.smoothing)


@dataclass(frozen=True)
class WordsRecord:
    splitting: Annotated[int, Checked(strict=True, ge=1, le=NEWEST)]
    counts: Items[Keyed[Count]]

    @classmethod
    def of(cls, words: Words) -> Self:
        def tally(counts: Floats) -> dict[str, float]:
            texts = (words.vocabulary.texts[code] for code in np.flatnonzero(counts).tolist())
            return dict(zip(texts, as_counts(counts[counts > 0]).tolist(), strict=True))

        counts = [tally(words.class_counts(owner)) for owner in range(len(words.support))]
        return cls(words.vocabulary.splitting.version, counts)

    def restore(self, context: RecordContext) -> tuple[Domain, Likelihood]:
        texts, splitting = sorted(set().union(*self.counts)), SPLITTINGS[self.splitting]
        vocabulary = TextDomain(texts, options=context.words, splitting=splitting)
        sizes = context.by_class("counts", list(map(len, self.counts))).astype(np.intp)
        codes = np.array([vocabulary.code(word) for each in self.counts for word in each], np.intp)
        times = np.array([count for each in self.counts for count in each.values()], float)
        bags = Bags(np.append(0, np.cumsum(sizes)), codes, times)
        return vocabulary, Words(vocabulary, bags, context.smoothing)
