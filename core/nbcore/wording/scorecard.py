"""A model's test result, for someone who has only the model."""

from nbcore.formatting import count_text, loss, percent
from nbcore.messages import counted, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.scorecard import Scorecard
from nbcore.wording.decisions import rows

UNTESTED = "This model carries no test result, so how often it is right is not known."
_ACCURACY = {"better": "better than", "unclear": "not clearly better than", "worse": "worse than"}


def in_brief(card: Scorecard | None) -> str:
    if card is None:
        return UNTESTED
    if top := card.top:
        return (
            f"Tested on {counted(card.rows_tested, 'row')}. Its top {count_text(top.rows)} found "
            f"{rows(top.found)}, against {rows(top.at_random)} at random."
        )
    return _by_its_answers(card)


def _by_its_answers(card: Scorecard) -> str:
    if card.cost is not None:  # It gives up accuracy on purpose.
        each, tested = count_text(card.cost / card.rows_tested), counted(card.rows_tested, "row")
        return f"Tested on {tested}. It decides by costs, and its mistakes cost {each} a row."
    return (
        f"Tested: right on {percent(card.accuracy)} of {counted(card.rows_tested, 'row')}, "
        f"{_ACCURACY[card.verdict.accuracy]} guessing ({percent(card.baseline)})."
    )


def details(model: NaiveBayes, card: Scorecard) -> list[tuple[str, str]]:
    """Names and figures."""
    low, high = map(percent, card.interval)
    ranking = f"{_ACCURACY[card.verdict.ranking]} a random order"
    lines = [
        ("Test", card.testing),
        ("Accuracy", f"{percent(card.accuracy)} (95% interval {low} to {high})"),
        ("Baseline", percent(card.baseline)),
        ("AUC", "undefined" if card.auc is None else f"{card.auc:.3f}, {ranking}"),
        ("Log-loss", "infinite" if card.log_loss is None else loss(card.log_loss)),
    ]
    if card.cost is not None:
        each = count_text(card.cost / card.rows_tested)
        lines.append(("Cost of mistakes", f"{count_text(card.cost)}, or {each} a row"))
    if top := card.top:
        found = f"{rows(top.found)} {quoted(model.recipe.positive or '', 28)}"
        blind = rows(top.at_random)
        lines.append((f"Top {count_text(top.rows)}", f"{found}, against {blind} at random"))
    return lines


def caveats(card: Scorecard) -> str:
    tuned = "The threshold was chosen on the test rows, so this is a little optimistic."
    warned = f"The test came with {counted(card.warnings, 'warning')}."
    return " ".join([tuned] * card.is_rule_tuned + [warned] * bool(card.warnings))


def in_full(model: NaiveBayes, card: Scorecard) -> str:
    figures = (f"{name}: {text}." for name, text in details(model, card))
    return " ".join([_by_its_answers(card), *figures, caveats(card)]).strip()
