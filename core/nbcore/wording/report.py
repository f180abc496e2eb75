"""The sentences of a report's first page, for a reader who has seen nothing else."""

from nbcore.evaluation.payoff import Payoff
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import are_few, count_text, percent
from nbcore.insight.rates import Band, Rates
from nbcore.messages import Cure, Notice, counted, listed, names, quoted, shortened
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.recipe import IGNORE
from nbcore.preparing.prepared import applied_steps
from nbcore.preparing.steps import DropCopies, Where
from nbcore.wording import decisions
from nbcore.wording.results import MODES
from nbcore.wording.verdict import how_right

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
# In letters. A survey's question is often a column's name.
_NAME = 90


def usual_title(result: Evaluation) -> str:
    model = result.model
    if len(model.classes) == 2 and not result.dataset.table.reading.has_header:
        return "Can we tell {} from {}?".format(*_both(model))
    target = quoted(model.recipe.target, _NAME)
    return f"Predicting {target}" if target.endswith("?”") else f"Can we predict {target}?"


def _both(model: NaiveBayes) -> list[str]:
    """Of two classes, the one that is looked for comes first."""
    wanted = model.class_of_interest
    return [quoted(model.classes[at], 24) for at in (wanted, 1 - wanted)]


def subject(result: Evaluation) -> str:
    return f"{quoted(result.model.recipe.target, 40)} in {quoted(result.dataset.table.name, 40)}"


def question(result: Evaluation) -> str:
    """What is predicted from what, and how that was put to the test."""
    model, table = result.model, result.dataset.table
    target, columns = quoted(model.recipe.target, _NAME), counted(len(model.columns), "column")
    answer = f"which of {len(model.classes):,} classes {target} is"
    if len(model.classes) == 2:
        answer = f"whether {target} is {' or '.join(_both(model))}"
    steps = " as prepared" if model.recipe.steps else ""
    source = f"{counted(model.rows_trained, 'row')} of {quoted(table.name, _NAME)}{steps}"
    return (
        f"Can {columns} tell {answer}? A Naive Bayes model ({MODES[model.recipe.tuned]}) was made "
        f"from {source}, and tested {_test(result)}."
    )


def omissions(result: Evaluation) -> str:
    """The columns and the rows that the user chose to do without; or nothing."""
    recipe, table = result.model.recipe, result.dataset.table
    ignored = [name for name, kind in recipe.kinds.items() if kind == IGNORE]
    sentences = [f"Left out by choice: {names(ignored, 4)}."] if ignored else []
    steps = applied_steps(table)
    filters = [shortened(x.formula, _NAME) for x in steps if isinstance(x, Where)]
    how = [f"keeping those where {listed(filters, 3)}"] if filters else []
    how += ["dropping copies"] * any(isinstance(x, DropCopies) for x in steps)
    if (left := len(table)) < (whole := len(table.source)):
        sentences.append(f"After {', and '.join(how)}, {left:,} of {whole:,} rows remain.")
    return " ".join(sentences)


def list_verdict(payoff: Payoff) -> tuple[str, str]:
    """A top list is judged by its own rows, and not by accuracy."""
    result, cut = payoff.result, payoff.cut
    low, high = payoff.precision_interval
    grade = "clearly better" if low > cut.prevalence else "not clearly better"
    grade = "worse" if high < cut.prevalence else grade
    return f"The list is {grade} than picking at random.", (
        f"Of the rows on it, {percent(cut.precision)} are {quoted(payoff.rule.positive, 24)} "
        f"(95% interval: {percent(low)} to {percent(high)}), against {percent(cut.prevalence)} of "
        f"all the tested rows. Asked for every row's class instead, the model is "
        f"{how_right(result)}."
    )


def unrepeated(payoff: Payoff) -> str:
    """What the command that repeats the result has no flag for; or nothing."""
    if payoff.stakes is None or payoff.result.model.recipe.stakes:
        return ""
    return (
        f"It leaves out your costs, {decisions.prices(payoff.stakes)}: they change no prediction."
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


def rate(rates: Rates, band: Band, index: int, as_count: bool = False) -> str:
    if as_count or are_few(band.rows):
        return f"{count_text(band.counts[index])} of {count_text(band.rows)}"
    return percent(band.rate(index), _decimals(rates, index))


def rates_key(result: Evaluation, rates: Rates, index: int) -> str:
    outcome = f"{quoted(result.model.recipe.target, _NAME)} is {quoted(result.classes[index], 30)}"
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


def doubts(payoff: Payoff, is_decided: bool) -> tuple[list[str], int]:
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
        *((decisions.too_sure(payoff), decisions.assumption(payoff)) if is_decided else ()),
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
