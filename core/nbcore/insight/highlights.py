"""The few things of a result that a summary has room for, however many columns and classes."""

from dataclasses import dataclass, replace
from itertools import islice, zip_longest

import numpy as np

from nbcore.evaluation.payoff import Payoff
from nbcore.evaluation.result import Evaluation
from nbcore.insight.importance import bar_lengths, importances, rated
from nbcore.insight.rates import Band, Rates, model_rates
from nbcore.model.rule import Rule
from nbcore.progress import Progress, stage, watched


@dataclass(frozen=True, eq=False)
class Leader:
    """A column that matters, with the length of its bar from 0 to 1, not counting luck."""

    rates: Rates
    length: float

    def extremes(self, index: int, words: int = 1) -> list[tuple[Band | None, Band | None]]:
        """Where that class is commonest, and where rarest.

        A text has so many such pairs of `words`, and any other column one.
        """
        count = words if any(band.sort == "word" for band in self.rates.bands) else 1
        highs = self.rates.extremes(index)[:count]
        lows = [band for band in self.rates.extremes(index, -1)[:count] if band not in highs]
        return list(zip_longest(highs, lows)) or [(None, None)]

    def bars(self, index: int) -> list[tuple[Band, float]]:
        """Each band with its rate of that class, as a share of the highest."""
        bands = self.rates.listed(index)
        highest = max((band.rate(index) for band in bands), default=0) or 1
        return [(band, band.rate(index) / highest) for band in bands]


def leaders(result: Evaluation, most: int, progress: Progress) -> list[Leader]:
    ranked = dict(islice(rated(importances(result, stage(progress, 0, 0.7))).items(), most))
    pairs = zip(watched(ranked, stage(progress, 0.7, 1)), bar_lengths(ranked), strict=True)
    return [Leader(model_rates(result, name), float(length)) for name, length in pairs]


def payoff_to_show(result: Evaluation, rule: Rule) -> Payoff:
    """With no rule, that of a round top list, for a class that was tested."""
    model = result.model
    support = result.matrix.support[: len(model.classes)]
    if rule.way == "likeliest" and not support[model.classes.index(rule.positive)]:
        rule = replace(rule, positive=model.classes[int(support.argmax())])
    return Payoff.of(result, rule)


def commonest_mistakes(result: Evaluation, most: int) -> list[tuple[int, int]]:
    """Each as a true class and a predicted one."""
    wrong = np.where(np.eye(len(result.classes)), 0, result.confusion)
    order = np.argsort(-wrong, axis=None, kind="stable")[: min(most, np.count_nonzero(wrong))]
    return [divmod(at, len(wrong)) for at in order.tolist()]


def classes_to_draw(result: Evaluation, followed: int, most: int) -> list[int]:
    """The one that is followed, and the commonest of the others."""
    order = np.argsort(-result.model.class_counts, kind="stable").tolist()
    return sorted(list(dict.fromkeys([followed, *order]))[:most])
