"""Each family's table of training, with the numbers that its fit really uses."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from nbcore.arrays import Floats
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.counts import Counted, Share
from nbcore.likelihoods.gaussian import VARIANCE_FLOOR, Gaussian
from nbcore.likelihoods.moments import Moments
from nbcore.likelihoods.poisson import RATE_FLOOR, Poisson
from nbcore.likelihoods.tabulation import Entry, Line, Ratio, Tabulation, spelled
from nbcore.likelihoods.words import Words
from nbcore.messages import counted, quoted

_DIGITS, _MOST_DIGITS = 4, 12
# A mean that is this small beside its spread is the rounding error of a sum that is 0.
_ROUNDING = 1e-13


def label_shares(fit: Categorical) -> Tabulation:
    def found(share: Share, label: str, row: str) -> str:
        has = "has" if share.found == 1 else "have"
        return f"Of {counted(share.total, row)}, {spelled(share.found)[0]} {has} {quoted(label)}."

    return _shares(fit, fit.labels.texts, fit.counts.sum(axis=0), "value", found)


def word_shares(fit: Words) -> Tabulation:
    def found(share: Share, word: str, row: str) -> str:
        words, times = counted(share.total, "word"), counted(share.found, "time")
        return f"Among the {words} of the {row}s, {quoted(word)} is counted {times}."

    return _shares(fit, fit.vocabulary.texts, fit.overall, "word", found)


def _shares(
    fit: Counted,
    texts: Sequence[str],
    overall: Floats,
    noun: str,
    found: Callable[[Share, str, str], str],
) -> Tabulation:
    def entry(code: int, owner: int) -> Entry:
        share = fit.share(owner, code)
        return Entry.of(share.top / share.bottom, *share.ratios, digits=3)

    def meaning(code: int, owner: int, row: str) -> str:
        share = fit.share(owner, code)
        said = found(share, texts[code], row)
        if share.smoothing:
            added, each = spelled(share.smoothing)[0], counted(share.distinct, f"different {noun}")
            return f"{said} Smoothing adds {added} to the count of each of the {each}."
        return said if share.found else f"{said} With no smoothing, this 0 rules the class out."

    def line(at: int) -> Line:
        code = int(codes[at])
        return Line(texts[code], partial(entry, code), partial(meaning, code), True, code)

    codes = np.flatnonzero(fit.seen)
    return Tabulation([texts[code] for code in codes.tolist()], line, overall[codes])


def bell_sums(fit: Gaussian) -> Tabulation:
    own = fit.moments.filled_from(fit.moments.pooled())
    count, mean, squares = (each[:, 0] for each in own.arrays)
    variance, used, step = own.variance[:, 0], fit.variance[:, 0], spelled(float(fit.step))[0]
    is_stepped = fit.floored()

    def distances(owner: int, values: Floats) -> Mapping[str, Floats]:
        return {"x − μ": values - mean[owner], "(x − μ)²": (values - mean[owner]) ** 2}

    def summed(owner: int) -> Entry:
        return Entry.of(squares[owner], digits=_DIGITS + 2)

    def averaged(owner: int) -> Entry:
        return Entry.of(variance[owner], Ratio(summed(owner).result, spelled(count[owner])[0]))

    def floor(owner: int) -> Entry:
        is_raised = used[owner] > variance[owner] and is_stepped[owner]
        return Entry.of(used[owner], *[Ratio(f"{step}²", "12")] * bool(is_raised))

    def why_floor(owner: int, row: str) -> str:
        if used[owner] == variance[owner]:
            return "This variance is above the floor, so it is used as it is."
        why = f"{VARIANCE_FLOOR:g} of the whole column's variance"
        if is_stepped[owner]:
            why = f"step² / 12, where the column's values come in steps of {step}"
        return f"So narrow a bell would overrule other columns. Its variance is raised to {why}."

    lines = [
        Line(
            "squares Σ(x − μ)²",
            summed,
            lambda owner, row: (
                f"Take the mean from the value of each of {counted(count[owner], row)}, square "
                "what is left, and add up."
            ),
            parts=distances,
        ),
        Line(
            "variance σ²",
            averaged,
            lambda owner, row: (
                f"The sum of squares, divided by the {counted(count[owner], row)}. Some books "
                "divide by one less."
            ),
            parts=distances,
        ),
        *[Line("σ² as used", floor, why_floor)] * bool(np.any(used > variance)),
        Line(
            "standard deviation σ",
            lambda owner: Entry.of(math.sqrt(used[owner])),
            lambda owner, row: f"The square root of the variance, {Entry.of(used[owner])}.",
        ),
    ]
    return Tabulation.of(*_sum_and_mean(own, "mean μ"), *lines)


def count_sums(fit: Poisson) -> Tabulation:
    own, rate = fit.moments.filled_from(fit.moments.pooled()), fit.rate[:, 0]
    floor = Line(
        "λ as used",
        lambda owner: Entry.of(rate[owner]),
        lambda owner, row: f"λ is at least {RATE_FLOOR:g}, so that no count rules a class out.",
    )
    is_raised = bool(np.any(rate > own.mean[:, 0]))
    return Tabulation.of(*_sum_and_mean(own, "mean count λ"), *[floor] * is_raised)


def _sum_and_mean(own: Moments, title: str) -> tuple[Line, Line]:
    count, spread = own.count[:, 0], np.sqrt(own.variance[:, 0])
    mean = np.where(abs(own.mean[:, 0]) < _ROUNDING * spread, 0, own.mean[:, 0])

    def digits(owner: int) -> int:
        """A mean far from 0 needs more, to be of use beside its spread."""
        size = abs(mean[owner]) / spread[owner] if spread[owner] else 1e4
        return min(_DIGITS + int(math.log10(max(size, 1))), _MOST_DIGITS)

    def total(owner: int) -> Entry:
        return Entry.of(mean[owner] * count[owner], digits=digits(owner) + 3)

    def average(owner: int) -> Entry:
        ratio = Ratio(total(owner).result, spelled(count[owner])[0])
        return Entry.of(mean[owner], ratio, digits=digits(owner))

    return (
        Line("sum Σx", total, lambda at, row: f"The values of {counted(count[at], row)}, added."),
        Line(title, average, lambda at, row: f"The sum, divided by the {counted(count[at], row)}."),
    )
