"""A model that carries its test result."""

import math
from dataclasses import replace

from nbcore.evaluation.result import Evaluation
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.scorecard import Grades, Scorecard, TopList


def scorecard_of(result: Evaluation) -> Scorecard:
    top, (low, high) = result.top, map(_share, result.interval)
    is_set = not result.model.decision.is_plain
    return Scorecard(
        testing=result.scheme.describe(),
        rows_tested=float(result.rows_tested),
        accuracy=_share(result.accuracy),
        interval=(low, high),
        baseline=_share(result.baseline),
        auc=None if math.isnan(result.mean_auc) else _share(result.mean_auc),
        log_loss=max(result.log_loss, 0.0) if math.isfinite(result.log_loss) else None,
        verdict=Grades(result.verdict.accuracy, result.verdict.ranking),
        cost=result.cost,
        top=TopList(top.rows, top.found, top.at_random) if top else None,
        is_rule_tuned=is_set and result.is_threshold_tuned and not result.model.decision.has_costs,
        warnings=sum(each.is_warning for each in result.notices),
    )


def with_scorecard(model: NaiveBayes, result: Evaluation) -> NaiveBayes:
    """`model` is the result's own, or the one that it tested."""
    return replace(model, test_result=scorecard_of(result))


def _share(value: float) -> float:
    """Sums of weights can round to just past 1."""
    return min(max(float(value), 0.0), 1.0)
