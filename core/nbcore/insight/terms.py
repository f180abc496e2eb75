"""One cell's likelihood for each class, with the working that gives it."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.formatting import exact, figure, from_log
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.bell import Bell
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.poisson import Poisson
from nbcore.likelihoods.tokens import word_spans
from nbcore.likelihoods.words import Words
from nbcore.messages import counted, shortened
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.tables.column import Column

_BELL_FORMULA = "p(x | class) = exp(−(x − μ)² / (2σ²)) / √(2πσ²)"
WEIGHT_MEANING = (
    "A weight below 1 discounts evidence that is noisy, or that other columns repeat. The "
    "correction makes up for what the weight alone cannot."
)


@dataclass(frozen=True, eq=False)
class Word:
    """A word at `text[start:end]`. `logs` is None if training never saw it."""

    start: int
    end: int
    word: str
    logs: Floats | None


@dataclass(frozen=True, eq=False)
class Term:
    name: str
    # The cell, as it is shown; empty if it is missing.
    value: str
    log_likelihoods: Floats
    # Why the cell says nothing, as words that follow “because”; else empty.
    silence: str = ""
    formula: str = ""
    # For each class, the formula with its numbers in it.
    working: list[str] = field(default_factory=list)
    remark: str = ""
    # Where the cell lies in the column's profile.
    mark: float | None = None
    words: list[Word] = field(default_factory=list)
    # In a tuned model, `log_likelihoods` are the shape's own times this, plus a correction.
    weight: float | None = None

    @property
    def label(self) -> str:
        """Such as `age = 22`."""
        value = shortened(" ".join(self.value.split()), 24)
        return f"{self.name} = {value}" if value else f"{self.name} (missing)"

    @property
    def weighting(self) -> str:
        return "" if self.weight is None or self.silence else f"weight {self.weight:.2f}"

    @property
    def heading(self) -> str:
        """The label, with the weight where there is one."""
        return f"{self.label}, {self.weighting}" if self.weighting else self.label


def term(model: NaiveBayes, name: str, column: Column | None, row: int) -> Term:
    likelihood, adjustment = model.likelihoods[name], model.adjustments.get(name)
    if column is None:
        weight = adjustment.weight if adjustment else None
        nothing = np.zeros(len(model.classes))
        return Term(name, "", nothing, "the table has no such column", weight=weight)
    cell = column.only(row)
    data, _ = likelihood.encode(cell)
    found = _described(Term(name, cell.shown(0), likelihood.score(data)[:, 0]), likelihood, data)
    return _adjusted(found, likelihood, adjustment, data) if adjustment else found


def _described(found: Term, likelihood: Likelihood, data: Any) -> Term:
    if isinstance(likelihood, Words):
        found = _with_words(found, likelihood)
    if likelihood.says_nothing:
        return replace(found, silence="the column never varied in training")
    if likelihood.unseen(data)[0]:
        return replace(found, silence="training never saw this value")
    return found if found.words else _with_working(found, likelihood, data)


def _adjusted(found: Term, likelihood: Likelihood, adjustment: Adjustment, data: Any) -> Term:
    weight, plain = adjustment.weight, found.log_likelihoods
    corrections = adjustment.correction(data)[:, 0]
    factors = adjustment.applied(plain[:, None], data)[:, 0]
    words = found.words
    if isinstance(likelihood, Words):
        codes = np.array([likelihood.code(word.word) for word in words], np.intp)
        words = [
            word if word.logs is None else replace(word, logs=weight * word.logs + own)
            for word, own in zip(words, adjustment.correction(codes).T, strict=True)
        ]
    working = [
        f"{line}, so the factor is {from_log(plain[at])}^{figure(weight, 3)} × "
        f"{from_log(corrections[at])} = {from_log(factors[at])}"
        for at, line in enumerate(found.working)
    ]
    return replace(
        found,
        log_likelihoods=factors,
        formula=f"{found.formula}\nfactor = likelihood^weight × correction",
        working=working,
        remark=f"{found.remark} {WEIGHT_MEANING}",
        words=words,
        weight=weight,
    )


def _with_working(found: Term, likelihood: Likelihood, data: Any) -> Term:
    if isinstance(likelihood, Categorical) and data[0] >= 0:
        return _with_shares(found, likelihood, int(data[0]))
    if isinstance(likelihood, Gaussian) and not math.isnan(data[0]):
        return _with_bells(found, likelihood, float(data[0]))
    if isinstance(likelihood, Bell) and not math.isnan(data[0]):
        return _with_tuned_bells(found, likelihood, float(data[0]))
    if isinstance(likelihood, Histogram) and not math.isnan(data[0]):
        return _with_range(found, likelihood, float(data[0]))
    if isinstance(likelihood, Poisson) and not math.isnan(data[0]):
        return _with_rates(found, likelihood, float(data[0]))
    return replace(
        found, silence="its cell holds nothing usable" if found.value else "it is missing"
    )


def _with_bells(found: Term, gaussian: Gaussian, x: float) -> Term:
    remark = "μ and σ² are the class's mean and variance in the training rows."
    return replace(
        found,
        formula=_BELL_FORMULA,
        working=_bell_working(found, gaussian, figure(x, 6), "√"),
        remark=remark + _density_remark(found),
        mark=x,
    )


def _with_tuned_bells(found: Term, bell: Bell, typed: float) -> Term:
    x, shift = min(max(typed, bell.scale.low), bell.scale.high), bell.scale.shift
    formula, working = _BELL_FORMULA, _bell_working(found, bell, figure(x, 6), "√")
    remark = "μ is the class's mean, and σ² its variance, drawn towards the other classes'."
    if shift is not None:
        lifted = figure(x + shift, 6)
        formula = "p(x | class) = exp(−(ln y − μ)² / (2σ²)) / y / √(2πσ²), where y = x"
        formula += f" + {figure(shift)}" if shift else ""
        working = _bell_working(found, bell, f"ln {lifted}", f"{lifted} / √")
        remark += " Both are of the logs."
    if x != typed:
        remark += f" The model follows no value this far out, so it counts as {figure(x, 6)}."
    remark += _density_remark(found)
    return replace(found, formula=formula, working=working, remark=remark, mark=x)


def _bell_working(found: Term, bell: Gaussian | Bell, x: str, root: str) -> list[str]:
    return [
        f"exp(−({x} − {_signed(mean)})² / (2 × {figure(variance)})) / "
        f"{root}(2π × {figure(variance)}) = {from_log(log)}"
        for mean, variance, log in zip(
            bell.mean[:, 0], bell.variance[:, 0], found.log_likelihoods, strict=True
        )
    ]


def _density_remark(found: Term) -> str:
    remark = (
        " A value above 1 is no mistake: this is a density, the height of the curve, "
        "and not a probability."
    )
    return remark if found.log_likelihoods.max() > 0 else ""


def _with_range(found: Term, histogram: Histogram, x: float) -> Term:
    at, cuts = int(np.searchsorted(histogram.cuts, x)), histogram.cuts
    above = [f"above {figure(cut, 6)}" for cut in cuts[max(at - 1, 0) : at]]
    span = " and ".join([*above, *(f"up to {figure(cut, 6)}" for cut in cuts[at : at + 1])])
    working = [
        f"{counts[at]:,.0f} of {counts.sum():,.0f} rows, smoothed to {from_log(log)}"
        for counts, log in zip(histogram.counts, found.log_likelihoods, strict=True)
    ]
    remark = "Smoothing shares each training row with the ranges next to its own."
    formula = f"P(x is {span} | class) = the class's smoothed share of that range"
    return replace(found, formula=formula, working=working, remark=remark, mark=x)


def _with_rates(found: Term, poisson: Poisson, count: float) -> Term:
    k = exact(count)
    working = [
        f"{figure(rate)}^{k} × exp(−{figure(rate)}) / {k}! = {from_log(log)}"
        for rate, log in zip(poisson.rate[:, 0], found.log_likelihoods, strict=True)
    ]
    formula = "P(k | class) = λ^k × exp(−λ) / k!"
    remark = "λ is the class's mean count in the training rows."
    return replace(found, formula=formula, working=working, remark=remark, mark=count)


def _with_shares(found: Term, categorical: Categorical, code: int) -> Term:
    table = categorical.table
    alpha, levels = figure(table.smoothing), int(table.seen.sum())
    working = [
        f"({exact(count)} + {alpha}) / ({exact(total)} + {alpha} × {levels}) = {from_log(log)}"
        for count, total, log in zip(
            table.used[:, code], table.totals[:, 0], found.log_likelihoods, strict=True
        )
    ]
    remark = (
        "Of the class's N training rows with a value here, n have this one. α is the smoothing, "
        "and V the number of different values."
    )
    formula = "P(value | class) = (n + α) / (N + α × V)"
    return replace(found, formula=formula, working=working, remark=remark, mark=code)


def _with_words(found: Term, model: Words) -> Term:
    spans = word_spans(found.value)
    codes = np.array([model.code(word) for _, _, word in spans], np.intp)
    every = np.array(list(model.logs(codes))).T
    words = [
        Word(*span, logs if model.seen[code] else None)
        for span, code, logs in zip(spans, codes, every, strict=True)
    ]
    known = [word.logs for word in words if word.logs is not None]
    working = [
        " × ".join([*(from_log(logs[owner], 3) for logs in known[:4]), *["…"][: len(known) > 4]])
        + f" = {from_log(total)}"
        for owner, total in enumerate(found.log_likelihoods if known else [])
    ]
    others = "; the others say nothing" if len(known) < len(words) else ""
    remark = (
        f"Training knew {len(known)} of its {counted(len(words), 'word')}{others}. "
        "A product is the same in any order, so the order of the words changes nothing."
    )
    formula = "P(text | class) = P(word 1 | class) × P(word 2 | class) × …"
    return replace(found, formula=formula, working=working, remark=remark, words=words)


def _signed(value: float) -> str:
    return f"({figure(value, 5)})" if value < 0 else figure(value, 5)
