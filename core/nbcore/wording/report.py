"""The sentences of a report's first page, for a reader who has seen nothing else."""

from nbcore.evaluation.payoff import Payoff
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import are_few, count_text, percent
from nbcore.insight.rates import Band, Rates
from nbcore.messages import Cure, Notice, counted, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.wording import decisions
from nbcore.wording.results import MODES

EXAMPLE = "No rule of decision was set, so this is an example."
NO_RIVALS = (
    "Other kinds of model were not run on this table, so it is not known whether one would do "
    "better."
)
RIVALS_KEY = (
    "Textbook and Tuned are two forms of Naive Bayes; the others are yardsticks. A ranking of 0.5 "
    "is a random order, and 1 is perfect. Log-loss judges the probabilities: lower is better."
)
_ALWAYS_TRUE = (
    "These are patterns in past rows, not causes. They hold only while new rows are like those."
)
# The rates of a rarer class need a decimal.
_RARE = 0.05
_FEW_TEST_ROWS = 100


def usual_title(result: Evaluation) -> str:
    model = result.model
    if len(model.classes) == 2 and not result.dataset.table.reading.has_header:
        return "Can we tell {} from {}?".format(*_both(model))
    return f"Can we predict {quoted(model.recipe.target)}?"


def _both(model: NaiveBayes) -> list[str]:
    """Of two classes, the one that is looked for comes first."""
    wanted = model.class_of_interest
    return [quoted(model.classes[at], 24) for at in (wanted, 1 - wanted)]


def subject(result: Evaluation) -> str:
    return f"{quoted(result.model.recipe.target, 40)} in {quoted(result.dataset.table.name, 40)}"


def question(result: Evaluation) -> str:
    """What is predicted from what, and how that was put to the test."""
    model, table = result.model, result.dataset.table
    target, columns = quoted(model.recipe.target, 40), counted(len(model.columns), "column")
    answer = f"which of {len(model.classes):,} classes {target} is"
    if len(model.classes) == 2:
        answer = f"whether {target} is {' or '.join(_both(model))}"
    steps = " as prepared" if model.recipe.steps else ""
    source = f"{counted(model.rows_trained, 'row')} of {quoted(table.name, 50)}{steps}"
    return (
        f"Can {columns} tell {answer}? A Naive Bayes model ({MODES[model.recipe.tuned]}) was made "
        f"from {source}, and tested {_test(result)}."
    )


def _test(result: Evaluation) -> str:
    count, hidden = count_text(result.rows_tested), "each hidden from it while it learned"
    if result.scheme.file or result.held_out.table is not result.dataset.table:
        name = result.scheme.file.name if result.scheme.file else result.held_out.table.name
        return f"on {counted(result.rows_tested, 'row')} of {quoted(name, 50)}"
    if result.held_out.has_repeats:
        return f"{count} times, on rows that were {hidden}"
    is_all = count == count_text(result.model.rows_trained)
    return f"on {'all' if is_all else count} of them, {hidden}"


def rate(rates: Rates, band: Band, index: int) -> str:
    if are_few(band.rows):
        return f"{count_text(band.counts[index])} of {count_text(band.rows)}"
    return percent(band.rate(index), _decimals(rates, index))


def rates_key(result: Evaluation, rates: Rates, index: int) -> str:
    outcome = f"{quoted(result.model.recipe.target, 30)} is {quoted(result.classes[index], 30)}"
    return (
        f"A rate is how often {outcome} in the rows with that value. Over all rows, it is "
        f"{percent(rates.overall[index], _decimals(rates, index))}."
    )


def lift(payoff: Payoff) -> tuple[str, str] | None:
    """The gain as one figure, and what that means; None where there is no gain."""
    if not payoff.cut.at_random:
        return None
    times = payoff.curve("lift").point(payoff.cut)[1]
    shown = f"{times:,.{int(times < 10)}f} times", "as many reached as at random"
    return shown if round(times, 1) > 1 else None


def doubts(payoff: Payoff) -> tuple[list[str], int]:
    """The gravest first; and the number of notices that are no doubts."""
    result = payoff.result
    grave = [each for each in result.notices if _is_grave(each, result)]
    grave.sort(key=lambda each: not each.is_warning)
    lesser = [
        each
        for each in result.notices
        if each not in grave and (each.cure is Cure.TRY_TUNED or (each.columns and not each.cure))
    ]
    size = round(result.held_out.sample_size)
    found = [
        *(each.message for each in grave),
        decisions.too_sure(payoff),
        decisions.assumption(payoff),
        f"The test rests on only {counted(size, 'distinct row')}, so every figure here is rough."
        if size < _FEW_TEST_ROWS
        else "",
        *(each.message for each in lesser),
        _ALWAYS_TRUE,
    ]
    return [*filter(None, found)], len(result.notices) - len(grave) - len(lesser)


def _decimals(rates: Rates, index: int) -> int:
    return int(rates.overall[index] < _RARE)


def _is_grave(notice: Notice, result: Evaluation) -> bool:
    """A warning; a column that may give the answer away; or a remark on a separate test file."""
    is_of_the_test = result.scheme.file is not None and notice in result.held_out.notices
    return notice.is_warning or notice.cure is Cure.IGNORE_COLUMN or is_of_the_test
