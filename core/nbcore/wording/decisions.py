"""A rule of decision and what comes of it, in plain words."""

import math
from typing import NamedTuple

from nbcore.evaluation.gain_curves import Curve, Kind
from nbcore.evaluation.gains import Cut
from nbcore.evaluation.payoff import Payoff
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import amount, fine_percent, percent
from nbcore.messages import listed, quoted
from nbcore.model.costs import Stakes
from nbcore.model.rule import Rule
from nbcore.wording.results import NEEDS_BOTH, entry_noun

CURVE_NAMES: dict[Kind, str] = {
    "gain": "Gain",
    "lift": "Lift",
    "cost": "Cost",
    "precision": "Precision",
}
RATE_HEADINGS = ("Sensitivity", "Specificity", "Precision")
AT_RANDOM = "In random order"
TABLE_WORKING = (
    "For each row, the average cost of an answer is the sum, over the classes, of the class’s "
    "probability × that answer’s cost for it. The cheapest answer is given."
)
_LETTERS, _SMALL_SHARE = 24, 0.1
# Past this, a share of a row is of no interest.
_WHOLE_ROWS = 10


class Figure(NamedTuple):
    name: str
    value: str


def outcome(result: Evaluation, rule: Rule | None = None) -> tuple[str, str]:
    """One sentence, and what goes beside it."""
    return verdict(Payoff.of(result, rule))


def verdict(payoff: Payoff) -> tuple[str, str]:
    if payoff.rule.way == "table":
        return _table_verdict(payoff)
    cut, wanted = payoff.cut, _wanted(payoff)
    if not payoff.can_be_judged:
        return f"Nothing can be said of finding {wanted}.", NEEDS_BOTH
    positives = f"the {rows(cut.positives)} {wanted} {_noun(cut.positives)}"
    if not cut.rows:
        return f"No row is likely enough to act on, so you miss {positives}.", _saving(payoff)
    is_top = payoff.rule.way == "top"
    which = f"the top {rows(cut.rows)} {_noun(cut.rows)}"
    if not is_top:
        least = fine_percent(payoff.result.model.decision.threshold or 0.5)
        which = f"the {rows(cut.rows)} {_noun(cut.rows)} at {least} or more"
    about = "about " if is_top and payoff.gains.tied_at(cut.rows) else ""
    beside = (
        f"That is {_share(cut.recall)} of them for {_share(cut.effort)} of the effort. "
        f"Picking at random would reach {rows(cut.at_random)}.",
        _saving(payoff),
        "For leave-one-out, the counts are from folds." if payoff.result.has_stand_in else "",
    )
    sentence = f"Act on {which}, and you reach {about}{rows(cut.found)} of {positives}."
    return sentence, " ".join(filter(None, beside))


def rows(count: float) -> str:
    """An average of many is rounded to whole rows."""
    return amount(round(count) if count >= _WHOLE_ROWS else round(count, 1) or count)


def counts(payoff: Payoff) -> list[Figure]:
    """The rows that are reached, acted on in vain, and missed."""
    cut, wanted = payoff.cut, _wanted(payoff, 14)
    return [
        Figure(f"{wanted}, reached", rows(cut.found)),
        Figure("False alarms", rows(cut.in_vain)),
        Figure(f"{wanted}, missed", rows(cut.missed)),
    ]


def costs(payoff: Payoff) -> list[Figure]:
    """The total, and then what to hold it against; nothing, if mistakes have no price."""
    if payoff.cost is None:
        return []
    total, cut = Figure("Total cost", amount(payoff.cost)), payoff.cut
    if stakes := payoff.stakes:
        others = {"If you do nothing": cut.of_none, "If you act on all": cut.of_all}
        return [total, *(Figure(name, amount(x.cost(stakes))) for name, x in others.items())]
    answer, cost = payoff.result.cheapest_guess
    always = f"Always {quoted(payoff.result.classes[answer], 14)}"
    plain = Figure("By the likeliest class", amount(payoff.plain_cost))
    return [total, plain, Figure(always, amount(cost))]


def figures(payoff: Payoff) -> list[Figure]:
    return counts(payoff) + costs(payoff)


def rates(payoff: Payoff) -> list[tuple[str, str]]:
    """For each of `RATE_HEADINGS`, its figure and what that means."""
    cut, wanted = payoff.cut, _wanted(payoff)
    return [
        (percent(cut.recall), f"The share of the {wanted} rows that are found: the recall."),
        (percent(cut.specificity), "The share of the other rows that raise no false alarm."),
        (percent(cut.precision), f"The share of the rows acted on that really are {wanted}."),
    ]


def working(payoff: Payoff) -> list[str]:
    """Bayes' decision rule, line by line; nothing, if the rule does not follow from costs."""
    if payoff.rule.way == "table":
        return [TABLE_WORKING]
    if payoff.rule.way != "cost" or (stakes := payoff.stakes) is None:
        return []
    miss, alarm = amount(stakes.miss), amount(stakes.false_alarm)
    return [
        f"Say a row is {_wanted(payoff)} with probability p.",
        f"Leaving it costs p × {miss}, on average.",
        f"Acting costs (1 − p) × {alarm}.",
        "So acting is the cheaper from",
        f"p = {alarm} / ({miss} + {alarm}) = {fine_percent(stakes.threshold)}.",
    ]


def equivalent(payoff: Payoff) -> str:
    """What a top list comes to as a threshold."""
    gains, count = payoff.gains, payoff.cut.rows
    if tied := gains.tied_at(count):
        return f"The list ends among {rows(tied)} equally likely rows, so their average is counted."
    return f"The same as a threshold of {fine_percent(gains.threshold_at(count))}."


def too_sure(payoff: Payoff) -> str:
    """Why the rule for costs does not work here, or a list's probabilities mislead; or nothing."""
    if (claimed := payoff.overstated_precision) is not None:
        return (
            f"The probabilities are too sure: these rows get {percent(claimed)} on average, but "
            f"{percent(payoff.cut.precision)} are {_wanted(payoff)}. Go by their order alone."
        )
    if (promised := payoff.broken_promise) is None:
        return ""
    sentence = (
        "The probabilities are too sure for this rule. If they were honest, it would cost "
        f"{rows(promised)}, but it costs {amount(payoff.cost or 0)}."
    )
    if (stakes := payoff.stakes) is None:
        return sentence
    best = payoff.gains.cheapest(stakes)
    return f"{sentence} With hindsight, the top {rows(best.rows)} cost {amount(best.cost(stakes))}."


def assumption(payoff: Payoff) -> str:
    """What the costs take for granted; or nothing."""
    if payoff.stakes is None:
        return ""
    return (
        f"The costs count only mistakes: they take it that acting on a {_wanted(payoff)} row works."
    )


def table_in_words(payoff: Payoff) -> str:
    """The costs that are not 1; or nothing, if the rule is no table."""
    if payoff.rule.way != "table":
        return ""
    each = [
        f"{amount(cost)} for taking {quoted(true, 14)} for {quoted(answer, 14)}"
        for true, answer, cost in sorted(payoff.rule.table, key=lambda each: -each[2])
    ]
    return f"A mistake costs 1{', but ' * bool(each)}{listed(each, 6)}."


def untested_rows(payoff: Payoff) -> str:
    """Why the counts are not those of the whole table; or nothing."""
    if not payoff.has_untested_rows:
        return ""
    own, whole = rows(payoff.cut.all_rows), rows(payoff.result.model.rows_trained)
    if payoff.rule.way != "table" and payoff.result.held_out.has_repeats:
        return f"These counts take each row as it was first tested: {own} of all {whole}."
    return f"These counts are of the {own} {entry_noun(payoff.result)}s, not of all {whole}."


def caveat(payoff: Payoff) -> str:
    """Whether the outcome can be expected of new rows."""
    if payoff.rule.way == "top":
        return "A top list changes no row’s predicted class. Its size is kept with the model."
    if payoff.rule.way == "threshold":
        return (
            "A threshold that is chosen on the test rows makes their score a little optimistic. "
            "It is kept with the model."
        )
    return "The rule follows from your costs, not from the test rows. It is kept with the model."


def axis_titles(curve: Curve, positive: str) -> tuple[str, str]:
    """Across, and up."""
    wanted = quoted(positive, _LETTERS)
    if curve.kind == "precision":
        return (
            "Recall: the share that is reached",
            "Precision: the share right",
        )
    return "Rows acted on, likeliest first", {
        "gain": f"{wanted} rows reached",
        "lift": "Times as many as at random",
        "cost": "Total cost of the mistakes",
    }[curve.kind]


def marks(curve: Curve, cut: Cut) -> tuple[str, str, str]:
    """At the cut: the curve's height, what it is had with, and a random order's height."""
    across, up = curve.point(cut)
    if math.isnan(up):
        return "", "", ""
    blind, using = curve.blind_at(across), f"with {rows(cut.rows)} {_noun(cut.rows)}"
    if curve.kind == "precision":
        return f"{percent(up)} are right", using, f"{percent(blind)} at random"
    if curve.kind == "lift":
        return f"{up:.1f} times as many", using, ""
    if curve.kind == "cost":
        return f"Costs {amount(up)}", using, f"{rows(blind)} at random"
    return f"{rows(up)} reached", using, f"{rows(blind)} at random"


def _share(share: float) -> str:
    return percent(share, int(share < _SMALL_SHARE))


def prices(stakes: Stakes) -> str:
    return f"a miss at {amount(stakes.miss)} and a false alarm at {amount(stakes.false_alarm)}"


def _saving(payoff: Payoff) -> str:
    """Against the cheaper way to do without a model. Who needs a top list cannot act on all."""
    if (stakes := payoff.stakes) is None:
        return ""
    cut = payoff.cut
    plain, how = cut.of_none.cost(stakes), "doing nothing"
    if payoff.rule.way != "top":
        plain, how = min((plain, how), (cut.of_all.cost(stakes), "acting on all"))
    return f"With {prices(stakes)}, the cost is {_against(cut.cost(stakes), plain)} {how}."


def _table_verdict(payoff: Payoff) -> tuple[str, str]:
    result, cost = payoff.result, payoff.cost or 0
    answer, least = result.cheapest_guess
    always = quoted(result.classes[answer], _LETTERS)
    return (
        f"Its mistakes cost {_against(cost, payoff.plain_cost)} taking the likeliest class.",
        f"That is on {rows(result.rows_tested)} test rows, of which {percent(result.accuracy)} "
        f"are right. Always answering {always} would cost {amount(least)}.",
    )


def _against(cost: float, other: float) -> str:
    if math.isclose(cost, other):
        return f"{amount(cost)}, the same as"
    side = "less" if cost < other else "more"
    return f"{amount(cost)}, which is {amount(abs(cost - other))} {side} than"


def _wanted(payoff: Payoff, letters: int = _LETTERS) -> str:
    return quoted(payoff.rule.positive, letters)


def _noun(count: float) -> str:
    return "row" if count == 1 else "rows"
