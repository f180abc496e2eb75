"""Each family's plot: its fitted distributions, beside what was observed.

`seen` holds the training rows, where they are at hand. `mark` is one row's value, or its code.
"""

from dataclasses import replace

import numpy as np

from nbcore.arrays import Floats, divided
from nbcore.formatting import exact
from nbcore.likelihoods.base import Learner, Likelihood
from nbcore.likelihoods.bell import Bell
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.poisson import Poisson
from nbcore.likelihoods.profiles import Bars, Curves, TellingWords
from nbcore.likelihoods.words import Words
from nbcore.tables.labels import reading_order

_BINS, _POOLS = 30, 24
_UNEQUAL = 1.5
_MOST_BARS = 24
_TELLING_WORDS = 12


def telling_words(words: Words, seen: Learner | None, mark: float | None) -> TellingWords:
    return TellingWords([words.telling(at, _TELLING_WORDS) for at in range(len(words.support))])


def bells(gaussian: Gaussian, seen: Learner | None, mark: float | None) -> Curves:
    return curves(gaussian, _around(gaussian.mean, gaussian.variance), seen, mark)


def tuned_bells(bell: Bell, seen: Learner | None, mark: float | None) -> Curves:
    scale = bell.scale
    around = _around(bell.mean, bell.variance)
    if scale.shift is not None:
        around = np.exp(np.minimum(around, 700)) - scale.shift
    found = curves(bell, scale.held(around), seen, mark)
    within = found.x == scale.held(found.x)
    return replace(found, x=found.x[within], fitted=found.fitted[:, within])


def ranges(histogram: Histogram, seen: Learner | None, mark: float | None) -> Curves:
    """As densities, whose ratio between classes is everywhere the model's."""
    bins = None if seen is None else _bin_edges(_values(seen))
    edges = _range_edges(histogram, bins)
    # A range of a few rows is narrow or wide by luck, so the density of all rows is taken over
    # neighbours together. Each class is then as much above or below that as the model has it.
    overall = np.average(histogram.shares, axis=0, weights=histogram.support)
    widths = np.diff(edges)
    stretches = ((np.cumsum(widths) - widths / 2) / widths.sum() * _POOLS).astype(np.intp)
    # Ranges are cut to hold equally many rows. One that does not is a real spike or gap.
    is_break = (np.diff(stretches) > 0) | (np.abs(np.diff(np.log(overall))) > np.log(_UNEQUAL))
    pools = np.append(0, np.cumsum(is_break))
    density = divided(np.bincount(pools, overall), np.bincount(pools, widths))[pools]
    heights = histogram.shares / overall * density
    x, fitted = np.repeat(edges, 2)[1:-1], np.repeat(heights, 2, axis=1)
    ceiling, observed, marked = heights.max(), None, None
    if seen is not None and bins is not None:
        observed = _class_shares(seen, bins) / np.diff(bins)
        ceiling = max(ceiling, observed.max())
    if mark is not None:
        marked = heights[:, np.searchsorted(histogram.cuts, mark)]
        x[0], x[-1] = min(x[0], mark), max(x[-1], mark)
    return Curves(x, fitted, float(ceiling), True, bins, observed, mark, marked)


def _range_edges(histogram: Histogram, bins: Floats | None) -> Floats:
    """The outer ranges are open. They end with the rows, or else are as wide as the next ones."""
    means, variances = histogram.spreads()
    cuts = histogram.cuts if len(histogram.cuts) else means[:1]
    gaps = np.diff(cuts) if len(cuts) > 1 else 2 * np.sqrt(variances)
    low, high = cuts[0] - gaps[0], cuts[-1] + gaps[-1]
    if bins is not None:
        low, high = min(low, bins[0]), max(high, bins[-1])
    return np.concatenate([[low], histogram.cuts, [high]])


def counts(poisson: Poisson, seen: Learner | None, mark: float | None) -> Curves | Bars:
    reach = poisson.rate + 3.5 * np.sqrt(poisson.rate)
    top = max(reach.max(), mark or 0, 1 if seen is None else _values(seen).max())
    if top > _MOST_BARS:
        around = np.maximum(_around(poisson.rate, poisson.rate), 0)
        return curves(poisson, around, seen, mark, is_density=False)
    values = np.arange(int(top) + 1.0)
    edges = np.append(values, top + 1) - 0.5
    observed = None if seen is None else _class_shares(seen, edges)
    marked = None if mark is None else int(mark)
    return Bars(list(map(exact, values)), np.exp(poisson.score(values)), observed, 0, marked)


def curves(
    likelihood: Likelihood,
    around: Floats,
    seen: Learner | None,
    mark: float | None,
    *,
    is_density: bool = True,
) -> Curves:
    """Any likelihood of numbers, drawn over the range of the points `around`."""
    edges = None if seen is None else _bin_edges(_values(seen))
    ends = [around.min(), around.max(), *([] if mark is None else [mark])]
    ends += [] if edges is None else [edges[0], edges[-1]]
    x = np.append(np.linspace(min(ends), max(ends), 300), around[:: len(around) // 1500 + 1])
    x = np.unique(x if is_density else np.maximum(x, 0).round())
    fitted = np.exp(likelihood.score(x))
    peaks = fitted.max(axis=1)
    ceiling = peaks[peaks <= 20 * peaks.min()].max()
    observed = None
    if seen is not None and edges is not None:
        observed = _class_shares(seen, edges) / np.diff(edges)
        ceiling = max(ceiling, observed.max())
    marked = None if mark is None else np.exp(likelihood.score(np.array([mark])))[:, 0]
    return Curves(x, fitted, float(ceiling), is_density, edges, observed, mark, marked)


def _around(mean: Floats, variance: Floats) -> Floats:
    """Points around each mean, so that a narrow curve is drawn as truly as a wide one."""
    return (mean + np.sqrt(variance) * np.linspace(-3.5, 3.5, 71)).ravel()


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


def _values(seen: Learner) -> Floats:
    values: Floats = seen.data[~np.isnan(seen.data)]
    return values


def _class_shares(seen: Learner, edges: Floats) -> Floats:
    bins = np.searchsorted(edges[1:-1], seen.data, side="right")
    counts = seen.rows.tally(np.where(np.isnan(seen.data), -1, bins), len(edges) - 1)
    return divided(counts, counts.sum(axis=1, keepdims=True))


def level_bars(categorical: Categorical, seen: Learner | None, mark: float | None) -> Bars:
    weight = categorical.counts.sum(axis=0)
    if mark is not None:
        weight[int(mark)] = np.inf
    shown = np.sort(np.argsort(-weight, kind="stable")[: min(_MOST_BARS, categorical.seen.sum())])
    shown = shown[reading_order([categorical.labels.texts[code] for code in shown])]
    return Bars(
        [categorical.labels.texts[code] for code in shown],
        np.exp(categorical.logs[:, shown]),
        divided(categorical.counts[:, shown], categorical.support[:, None]),
        int(categorical.seen.sum()) - len(shown),
        None if mark is None else int(np.argmax(shown == mark)),
    )
