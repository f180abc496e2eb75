"""One cell's likelihood for each class, with the working that gives it."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.formatting import exact, figure, from_log
from nbcore.likelihoods.base import Likelihood
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.poisson import Poisson
from nbcore.likelihoods.tokens import word_spans
from nbcore.likelihoods.words import Words
from nbcore.messages import counted, shortened
from nbcore.tables.column import Column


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

    @property
    def label(self) -> str:
        """Such as `age = 22`."""
        value = shortened(" ".join(self.value.split()), 24)
        return f"{self.name} = {value}" if value else f"{self.name} (missing)"


def term(name: str, likelihood: Likelihood, column: Column | None, row: int) -> Term:
    nothing = np.zeros(len(likelihood.borrowed))
    if column is None:
        return Term(name, "", nothing, "the table has no such column")
    cell = column.only(row)
    data, _ = likelihood.encode(cell)
    found = Term(name, cell.shown(0), likelihood.score(data)[:, 0])
    if isinstance(likelihood, Words):
        found = _with_words(found, likelihood)
    if likelihood.says_nothing:
        return replace(found, silence="the column never varied in training")
    if likelihood.unseen(data)[0]:
        return replace(found, silence="training never saw this value")
    return found if found.words else _with_working(found, likelihood, data)


def _with_working(found: Term, likelihood: Likelihood, data: Any) -> Term:
    if isinstance(likelihood, Categorical) and data[0] >= 0:
        return _with_shares(found, likelihood, int(data[0]))
    if isinstance(likelihood, Gaussian) and not math.isnan(data[0]):
        return _with_bells(found, likelihood, float(data[0]))
    if isinstance(likelihood, Poisson) and not math.isnan(data[0]):
        return _with_rates(found, likelihood, float(data[0]))
    return replace(
        found, silence="its cell holds nothing usable" if found.value else "it is missing"
    )


def _with_bells(found: Term, gaussian: Gaussian, x: float) -> Term:
    working = [
        f"exp(−({figure(x, 6)} − {_signed(mean)})² / (2 × {figure(variance)})) / "
        f"√(2π × {figure(variance)}) = {from_log(log)}"
        for mean, variance, log in zip(
            gaussian.mean[:, 0], gaussian.variance[:, 0], found.log_likelihoods, strict=True
        )
    ]
    remark = "μ and σ² are the class's mean and variance in the training rows."
    if found.log_likelihoods.max() > 0:
        remark += (
            " A value above 1 is no mistake: this is a density, the height of the curve, "
            "and not a probability."
        )
    formula = "p(x | class) = exp(−(x − μ)² / (2σ²)) / √(2πσ²)"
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
    remark = (
        f"Training knew {len(known)} of its {counted(len(words), 'word')}; the others say nothing. "
        "A product is the same in any order, so the order of the words changes nothing."
    )
    formula = "P(text | class) = P(word 1 | class) × P(word 2 | class) × …"
    return replace(found, formula=formula, working=working, remark=remark, words=words)


def _signed(value: float) -> str:
    return f"({figure(value, 5)})" if value < 0 else figure(value, 5)
