"""One column's fitted distributions, beside what was observed, as figures ready to draw."""

from dataclasses import dataclass, replace

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.formatting import exact
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.bell import Bell
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.poisson import Poisson
from nbcore.likelihoods.words import Words

_BINS = 30
_MOST_BARS = 24
_TELLING_WORDS = 12


@dataclass(frozen=True, eq=False)
class Curves:
    """`fitted` and `observed` have a row for each class, over `x` and the bins between `edges`."""

    x: Floats
    fitted: Floats
    # The height that shows the curves well, though a very narrow one may pass it.
    ceiling: float
    is_density: bool
    edges: Floats | None = None
    observed: Floats | None = None
    mark: float | None = None
    # Each class's height at the mark.
    marked: Floats | None = None


@dataclass(frozen=True, eq=False)
class Ranges:
    """A histogram on the scale of ranks, where neither a spike nor a long tail hides the rest.

    Each range is as wide as its share of all rows. Its height for a class says how many times that
    share the class has there.
    """

    cuts: Floats
    # From 0 to 1: two more than there are cuts.
    edges: Floats
    fitted: Floats
    observed: Floats
    # A row's value, and the middle of its range.
    mark: tuple[float, float] | None


@dataclass(frozen=True, eq=False)
class Bars:
    """Shares of each class, a row for each, over the `labels`. `hidden` more labels are rarer."""

    labels: list[str]
    fitted: Floats
    observed: Floats | None
    hidden: int = 0
    mark: int | None = None


@dataclass(frozen=True)
class TellingWords:
    """For each class, words and how many times likelier each is there than elsewhere."""

    by_class: list[list[tuple[str, float]]]


Profile = Curves | Ranges | Bars | TellingWords


def profile(
    likelihood: Likelihood, seen: tuple[Floats, Ints] | None = None, mark: float | None = None
) -> Profile | None:
    """`seen` holds a number column's values and their classes; `mark` is a value, or a code.

    None where the column has nothing to show.
    """
    if likelihood.says_nothing:
        return None
    if isinstance(likelihood, Categorical):
        return _level_bars(likelihood, None if mark is None else int(mark))
    if isinstance(likelihood, Words):
        owners = range(len(likelihood.borrowed))
        return TellingWords([likelihood.telling(owner, _TELLING_WORDS) for owner in owners])
    if isinstance(likelihood, Histogram):
        return _ranges(likelihood, mark)
    if seen is not None:
        present = ~np.isnan(seen[0])
        seen = seen[0][present], seen[1][present]
    if isinstance(likelihood, Poisson):
        return _counts(likelihood, seen, mark)
    if isinstance(likelihood, Bell):
        return _tuned_bells(likelihood, seen, mark)
    return _bells(likelihood, seen, mark) if isinstance(likelihood, Gaussian) else None


def _bells(gaussian: Gaussian, seen: tuple[Floats, Ints] | None, mark: float | None) -> Curves:
    deviation = np.sqrt(gaussian.variance)
    # Points around each mean, so that a narrow bell is drawn as truly as a wide one.
    around = (gaussian.mean + deviation * np.linspace(-3.5, 3.5, 71)).ravel()
    return _curves(gaussian, around, seen, mark, is_density=True)


def _tuned_bells(bell: Bell, seen: tuple[Floats, Ints] | None, mark: float | None) -> Curves:
    scale = bell.scale
    around = (bell.mean + np.sqrt(bell.variance) * np.linspace(-3.5, 3.5, 71)).ravel()
    if scale.shift is not None:
        around = np.exp(np.minimum(around, 700)) - scale.shift
    curves = _curves(bell, scale.held(around), seen, mark, is_density=True)
    within = curves.x == scale.held(curves.x)
    return replace(curves, x=curves.x[within], fitted=curves.fitted[:, within])


def _ranges(histogram: Histogram, mark: float | None) -> Ranges:
    cuts, counts = histogram.cuts, histogram.counts
    widths = np.maximum(counts.sum(axis=0), 1)
    widths /= widths.sum()
    edges = np.append(0, np.cumsum(widths))
    observed = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    middles = edges[1:] - widths / 2
    place = None if mark is None else (mark, float(middles[np.searchsorted(cuts, mark)]))
    return Ranges(cuts, edges, histogram.shares / widths, observed / widths, place)


def _counts(
    poisson: Poisson, seen: tuple[Floats, Ints] | None, mark: float | None
) -> Curves | Bars:
    reach = poisson.rate + 3.5 * np.sqrt(poisson.rate)
    top = max(reach.max(), mark or 0, 1 if seen is None else seen[0].max())
    if top > _MOST_BARS:
        around = poisson.rate + np.sqrt(poisson.rate) * np.linspace(-3.5, 3.5, 71)
        return _curves(poisson, np.maximum(around, 0).ravel(), seen, mark, is_density=False)
    values = np.arange(int(top) + 1.0)
    edges = np.append(values, top + 1) - 0.5
    observed = None if seen is None else _class_shares(seen, edges, len(poisson.rate))
    marked = None if mark is None else int(mark)
    return Bars(list(map(exact, values)), np.exp(poisson.score(values)), observed, 0, marked)


def _curves(
    likelihood: Likelihood,
    around: Floats,
    seen: tuple[Floats, Ints] | None,
    mark: float | None,
    *,
    is_density: bool,
) -> Curves:
    edges = None if seen is None else _bin_edges(seen[0])
    ends = [around.min(), around.max(), *([] if mark is None else [mark])]
    ends += [] if edges is None else [edges[0], edges[-1]]
    x = np.append(np.linspace(min(ends), max(ends), 300), around[:: len(around) // 1500 + 1])
    x = np.unique(x if is_density else np.maximum(x, 0).round())
    fitted = np.exp(likelihood.score(x))
    peaks = fitted.max(axis=1)
    ceiling = peaks[peaks <= 20 * peaks.min()].max()
    observed = None
    if seen is not None and edges is not None:
        observed = _class_shares(seen, edges, len(fitted)) / np.diff(edges)
        ceiling = max(ceiling, observed.max())
    marked = None if mark is None else np.exp(likelihood.score(np.array([mark])))[:, 0]
    return Curves(x, fitted, float(ceiling), is_density, edges, observed, mark, marked)


def _bin_edges(values: Floats) -> Floats:
    low, high = values.min(), values.max()
    distinct = np.unique(values[:5000])
    step = np.diff(distinct).min(initial=np.inf)
    bins = min(_BINS, max(int(2 * np.sqrt(len(values))), 5))
    # Rounded measurements get bins of whole steps, or some bins would hold more steps than others.
    if (high - low) / 1000 < step < np.inf:
        width = step * np.ceil((high - low + step) / bins / step - 1e-9)
        edges: Floats = low - step / 2 + width * np.arange(np.ceil((high - low + step) / width) + 1)
    else:
        edges = np.linspace(low, high, bins + 1)
    edges = np.unique(edges)
    return (
        edges
        if len(edges) > 1
        else np.array([low - abs(low) / 2 - 0.5, high + abs(high) / 2 + 0.5])
    )


def _class_shares(seen: tuple[Floats, Ints], edges: Floats, class_count: int) -> Floats:
    values, truth = seen
    size = len(edges) - 1
    bins = np.searchsorted(edges[1:-1], values, side="right")
    counts = np.bincount(truth * size + bins, minlength=class_count * size).reshape(-1, size)
    shares: Floats = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return shares


def _level_bars(categorical: Categorical, mark: int | None) -> Bars:
    table = categorical.table
    weight = table.counts.sum(axis=0)
    if mark is not None:
        weight[mark] = np.inf
    shown = np.sort(np.argsort(-weight, kind="stable")[: min(_MOST_BARS, table.seen.sum())])
    return Bars(
        [categorical.levels.texts[code] for code in shown],
        np.exp(table.logs[:, shown]),
        table.counts[:, shown] / np.maximum(table.counts.sum(axis=1, keepdims=True), 1),
        int(table.seen.sum()) - len(shown),
        None if mark is None else int(np.searchsorted(shown, mark)),
    )
