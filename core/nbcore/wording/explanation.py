"""One row's explanation, in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nbcore.bayes.styles import Shown
from nbcore.evaluation.result import Evaluation
from nbcore.formatting import figure, from_log, percent
from nbcore.insight.evidence import Evidence
from nbcore.insight.explanation import Explanation
from nbcore.insight.reasons import LEAST_SHIFT
from nbcore.insight.waterfall import FEW_BARS
from nbcore.likelihoods.adjustment import Adjustment
from nbcore.likelihoods.base import Formula
from nbcore.messages import counted, listed, names, quoted
from nbcore.model.far import far_cells, far_columns
from nbcore.model.predictions import Predictions
from nbcore.tables.times import TIME_UNITS
from nbcore.wording.results import overruling
from nbcore.wording.steps import in_words

WEIGHT_MEANING = (
    "A weight below 1 discounts evidence that is noisy, or that other columns repeat. The "
    "correction makes up for what the weight alone cannot."
)
_JOINT_WEIGHT = "The weight allows for what the columns have already said one by one."
_LEAST_WEIGHT_CHANGE = 0.01
_ALL_RULED_OUT = "The cells rule out every class, so the priors stand. Smoothing prevents this."
_NO_VALUES = "No column has a value, so nothing moves the posterior away from the priors."
_CLASS_LETTERS = 28
# A move is not worth naming if it is under this, and under this share of the strongest.
_SLIGHT_SHIFT, _SLIGHT_SHARE = math.log(1.1), 0.1
# Under this weight, with no correction past this, a column's likelihoods mislead by themselves.
_SLIGHT_WEIGHT, _SLIGHT_CORRECTION = 0.1, 0.25


@dataclass(frozen=True)
class Caption:
    """What is said of an explained row: a verdict, where it comes from, and any cause for doubt."""

    # Such as “Row 5”.
    subject: str
    sentence: str
    remark: str
    doubt: str = ""


def verdict(explanation: Explanation) -> str:
    """With the runner-up, for where there is no picture of it."""
    model, table = explanation.model, explanation.table
    winner, runner_up = (
        f"{quoted(model.classes[at])} at {percent(float(table.posteriors[at]))}"
        for at in (explanation.winner, explanation.runner_up)
    )
    chosen = model.classes[explanation.winner]
    has_evidence = not all(each.silence for each in explanation.evidence)
    priors = "With no evidence, these are the priors:"
    if _is_tie(explanation):
        share = percent(float(table.posteriors[explanation.winner]))
        tie = f"{names(table.map, 3)} tie at {share} each"
        if not has_evidence:
            return f"{priors} {tie}."
        return f"No winner: {tie}. {quoted(chosen)} is predicted only because it comes first."
    if table.map == (chosen,):
        return f"{'Predicted' if has_evidence else priors} {winner}, ahead of {runner_up}."
    start = "Predicted" if has_evidence else "From the priors alone, predicted"
    return f"{start} {winner}, over {runner_up}, because {overruling(model)}."


def reasons(explanation: Explanation) -> str:
    """The strongest evidence for and against, and the cells that said nothing."""
    if explanation.table.ruled_out:
        return _ALL_RULED_OUT
    if not any(each.value for each in explanation.evidence):
        return _NO_VALUES
    sentences = []
    for side, sign in (("for", 1), ("against", -1)):
        best = next((m for m in explanation.moves if sign * m.shift > LEAST_SHIFT), None)
        if best is None:
            sentences.append(f"Nothing speaks {side} it.")
        else:
            effect = f"{'' if math.isinf(best.shift) else 'odds '}{factor(best.shift)}"
            sentences.append(f"Strongest evidence {side}: {best.label} ({effect}).")
    if any(explanation.shared.values()):
        sentences.append("A number's factor includes its share of the measurements together.")
    silent = [each for each in explanation.evidence if each.silence and each.term.is_naive]
    if len(silent) == 1:
        sentences.append(
            f"{quoted(silent[0].term.name)} says nothing, because {silent[0].silence}."
        )
    elif silent:
        sentences.append(f"{names((each.term.name for each in silent), 4)} say nothing.")
    return " ".join(sentences)


def headline(explanation: Explanation, subject: str, ending: str = "") -> str:
    """The verdict in a line, about a `subject` such as “Row 5”."""
    table = explanation.table
    share = _winners_share(explanation)
    if _is_tie(explanation):
        return f"{subject} has no winner: {names(table.map, 3)} tie at {share} each."
    return f"{subject} is predicted {_winner(explanation)} at {share}{ending}."


def while_stepping(subject: str) -> tuple[str, str]:
    """In place of the headline and its gist."""
    return f"{subject}, step by step.", "The answer comes at the last step, or with “Show all”."


def gist(explanation: Explanation) -> str:
    """What goes under the headline: any rule that decided, and the strongest evidence."""
    model, table = explanation.model, explanation.table
    if table.ruled_out:
        return _ALL_RULED_OUT
    sentences, subject = [], "it"
    if _is_tie(explanation):
        sentences.append(f"{_winner(explanation)} is predicted only because it comes first.")
    elif explanation.is_ranked:
        subject = _winner(explanation)
    elif model.classes[explanation.winner] not in table.map:
        likelier = quoted(model.classes[explanation.runner_up], _CLASS_LETTERS)
        subject = _winner(explanation)
        sentences.append(f"{likelier} is likelier, but {overruling(model, _CLASS_LETTERS)}.")
    if not any(each.value for each in explanation.evidence):
        return " ".join([*sentences, _NO_VALUES])
    moves = explanation.moves
    with_bars = moves if len(moves) <= FEW_BARS else moves[: FEW_BARS - 1]
    least = max(min(_SLIGHT_SHIFT, _SLIGHT_SHARE * abs(moves[0].shift)), LEAST_SHIFT)
    for side, sign, most in (("for", 1, 2), ("against", -1, 1)):
        if best := [each.label for each in with_bars if sign * each.shift > least][:most]:
            sentences.append(f"Most {side} {subject}: {listed(best)}.")
        else:
            has_any = any(sign * each.shift > LEAST_SHIFT for each in moves)
            sentences.append(f"{'Little' if has_any else 'Nothing'} speaks {side} {subject}.")
    return " ".join(sentences)


def discount(explanation: Explanation, cell: Evidence) -> str:
    """Where Tuned mode leaves little of what the column's likelihoods show; else nothing."""
    tuning, (weight, share) = cell.term.adjustment, cell.exponents
    if tuning is None or not cell.term.is_naive or weight >= _SLIGHT_WEIGHT:
        return ""
    if explanation.shared.get(cell.term.name):  # It counts among the measurements together.
        return ""
    if share * abs(tuning.corrections).max(initial=0) > _SLIGHT_CORRECTION:
        return ""
    how = "next to no weight" if weight < _LEAST_WEIGHT_CHANGE else f"a weight of only {weight:.2f}"
    return f"Tuned gives this column {how}: it is noisy, or others repeat it."


def share_remark(explanation: Explanation, cell: Evidence) -> str:
    """How the bars come by the factor of the measurements together; else nothing."""
    if not cell.term.lists_cells and not cell.silence:
        return "In the waterfall, this factor is shared out among the bars of its columns."
    if abs(shared := explanation.shared.get(cell.term.name, 0)) < LEAST_SHIFT / 2:
        return ""
    return (
        f"Its bar has this column's own {factor(explanation.shift(cell))}, and its share of the "
        f"measurements together, {factor(shared)}."
    )


def floors(explanation: Explanation) -> str:
    """On the cells whose likelihood rests on a floor under a variance; else nothing."""
    terms = (each.term for each in explanation.evidence if not each.silence)
    floored = names(term.name for term in terms if term.likelihood.floored().any())
    return floored and (
        f"In {floored}, a class's variance is raised to its floor of step² / 12, where the step "
        "is the smallest gap between the column's values."
    )


def factor(shift: float) -> str:
    """What a shift of the log-odds does to the odds, such as `× 3.2` or `÷ 1.5`."""
    if math.isinf(shift):
        return "rules one out"
    return f"{'×' if shift >= 0 else '÷'} {from_log(abs(shift), 3)}"


def formula(evidence: Evidence) -> Formula:
    """The family's formula for the cell, carried on to the factor where the term is tuned."""
    term, cell = evidence.term, evidence.data
    if evidence.silence:
        silence = f"{quoted(term.name)} says nothing here, because {evidence.silence}."
        return Formula(silence, remark="It is a factor of 1 for every class.")
    own = term.family.formula(term.likelihood, cell, evidence.value)
    if term.domain.unit in TIME_UNITS and term.domain.is_numeric:
        time = f"A time counts as a number: {evidence.value} is {figure(cell[0], 6)}."
        own = replace(own, remark=f"{time} {own.remark}")
    if term.adjustment is None:
        return own
    return _carried_on(own, evidence, term.adjustment)


def _carried_on(own: Formula, evidence: Evidence, tuning: Adjustment) -> Formula:
    term, (weight, share) = evidence.term, evidence.exponents
    if not term.is_naive and weight == 1:
        return own
    plain = map(from_log, term.likelihood.score(evidence.data)[:, 0])
    products = [f"{f'({each})' if '×' in each else each}^{figure(weight, 3)}" for each in plain]
    general, remarks = "factor = that^weight", [own.remark, _JOINT_WEIGHT]
    if term.is_naive:
        corrections = share * tuning.correction(term.domain, evidence.data)[:, 0]
        products = [f"{x} × {from_log(y)}" for x, y in zip(products, corrections, strict=True)]
        general, remarks[1] = "factor = likelihood^weight × correction", WEIGHT_MEANING
    if abs(weight - tuning.weight) >= _LEAST_WEIGHT_CHANGE:
        remarks.append(
            f"With other columns unknown, the weight is {weight:.2f} here, and not the "
            f"{tuning.weight:.2f} of a full row."
        )
    lines = [
        f"{line}, so the factor is {product} = {from_log(total)}"
        for line, product, total in zip(own.worked, products, evidence.logs, strict=True)
    ]
    return Formula(f"{own.general}\n{general}", lines, " ".join(remarks), own.mark)


def tested_row(result: Evaluation, entry: int, explanation: Explanation) -> Caption:
    held_out, row = result.held_out, int(result.rows[entry])
    true = quoted(result.classes[held_out.truth[entry]], _CLASS_LETTERS)
    is_right = held_out.truth[entry] == result.chosen[entry]
    ending = ", which is right" if is_right else f", but is truly {true}"
    subject = f"Row {row + 1:,}"
    sentence = headline(explanation, subject, ending)
    if _is_tie(explanation):
        sentence += f" It is truly {true}."
    learned = explanation.model.rows_trained
    remark = f"The model that judged this row learned from {counted(learned, 'training row')}."
    # A test file may repeat the training rows, and a row with a count is dealt out in parts.
    if held_out.model_of and not held_out.has_counts:
        others = counted(learned, "other")
        remark = f"The model that judged this row never saw it: it learned from {others}."
    if explanation.model.by_name.keys() != result.model.by_name.keys():
        remark += " So its terms and numbers are not quite those of the model of all rows."
    elif learned != result.model.rows_trained:
        remark += " So its numbers differ from those of the model of all rows."
    return Caption(
        subject, sentence, remark, _far_doubt(explanation, far_columns(held_out.far, row))
    )


def classified_row(
    predictions: Predictions, row: int, explanation: Explanation, rank: int | None = None
) -> Caption:
    """`rank` counts from 1, in the order of a model's top list."""
    rows, table = counted(explanation.model.rows_trained, "row"), explanation.model.trained_on.name
    remark = f"The model that judged this row learned from {rows} of {quoted(table)}."
    doubt = _far_doubt(explanation, far_columns(predictions.matched.far, row))
    subject, top = f"Row {row + 1:,}", predictions.model.recipe.top
    if rank is None or top is None:
        return Caption(subject, headline(explanation, subject), remark, doubt)
    share = _winners_share(explanation)
    place = f"ranks {rank:,}" if rank <= top else f"is not in the top {top:,}"
    return Caption(
        subject, f"{subject} {place}, with {_winner(explanation)} at {share}.", remark, doubt
    )


def _far_doubt(explanation: Explanation, marked: Sequence[str]) -> str:
    alone = far_cells(explanation.model, explanation.cells, is_one_case=True)
    if not (columns := list(dict.fromkeys([*marked, *alone]))):
        return ""
    return f"This row is far from the training rows in {names(columns, 3)}, so do not rely on it."


def _winners_share(explanation: Explanation) -> str:
    return in_words(Shown(percent(explanation.shares[explanation.winner])))


def _is_tie(explanation: Explanation) -> bool:
    is_plain = explanation.model.decision.is_plain and not explanation.is_ranked
    return is_plain and len(explanation.table.map) > 1


def _winner(explanation: Explanation) -> str:
    return quoted(explanation.model.classes[explanation.winner], _CLASS_LETTERS)
