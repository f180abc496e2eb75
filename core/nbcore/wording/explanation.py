"""One row's explanation, in words."""

import math
from dataclasses import replace

from nbcore.evaluation.result import Evaluation
from nbcore.formatting import figure, from_log, percent
from nbcore.insight.evidence import Evidence
from nbcore.insight.explanation import Explanation
from nbcore.likelihoods.base import Formula
from nbcore.messages import counted, names, quoted
from nbcore.tables.times import TIME_UNITS

WEIGHT_MEANING = (
    "A weight below 1 discounts evidence that is noisy, or that other columns repeat. The "
    "correction makes up for what the weight alone cannot."
)
# A factor this close to 1 is not worth a word.
_LEAST_SHIFT = 0.01


def verdict(explanation: Explanation) -> str:
    model, table = explanation.model, explanation.table
    winner, runner_up = (
        f"{quoted(model.classes[at])} at {percent(float(table.posteriors[at]))}"
        for at in (explanation.winner, explanation.runner_up)
    )
    chosen = model.classes[explanation.winner]
    has_evidence = not all(each.silence for each in explanation.evidence)
    priors = "With no evidence, these are the priors:"
    if len(table.map) > 1 and model.decision.threshold is None:
        share = percent(float(table.posteriors[explanation.winner]))
        tie = f"{names(table.map, 3)} tie at {share} each"
        if not has_evidence:
            return f"{priors} {tie}."
        return f"No winner: {tie}. {quoted(chosen)} is predicted only because it comes first."
    if table.map == (chosen,):
        return f"{'Predicted' if has_evidence else priors} {winner}, ahead of {runner_up}."
    rule = f"{quoted(model.recipe.positive or '')} is {percent(model.recipe.threshold)}"
    start = "Predicted" if has_evidence else "From the priors alone, predicted"
    return f"{start} {winner}, over {runner_up}, because the threshold for {rule}."


def reasons(explanation: Explanation) -> str:
    """The strongest evidence for and against, and the cells that said nothing."""
    if explanation.table.log_normalizer == -math.inf:
        return "The cells rule out every class, so the priors stand. Smoothing prevents this."
    if not any(each.value for each in explanation.evidence):
        return "No column has a value, so nothing moves the posterior away from the priors."
    sentences = []
    for side, sign in (("for", 1), ("against", -1)):
        best = next((m for m in explanation.moves if sign * m[1] > _LEAST_SHIFT), None)
        if best is None:
            sentences.append(f"Nothing speaks {side} it.")
        else:
            effect = f"{'' if math.isinf(best[1]) else 'odds '}{factor(best[1])}"
            sentences.append(f"Strongest evidence {side}: {best[0]} ({effect}).")
    silent = [each for each in explanation.evidence if each.silence]
    if len(silent) == 1:
        sentences.append(
            f"{quoted(silent[0].term.name)} says nothing, because {silent[0].silence}."
        )
    elif silent:
        sentences.append(f"{names((each.term.name for each in silent), 4)} say nothing.")
    return " ".join(sentences)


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
    logs = term.likelihood.score(cell)[:, 0], term.adjustment.correction(term.domain, cell)[:, 0]
    lines = [
        f"{line}, so the factor is {from_log(plain)}^{figure(term.adjustment.weight, 3)} × "
        f"{from_log(correction)} = {from_log(total)}"
        for line, plain, correction, total in zip(own.worked, *logs, evidence.logs, strict=True)
    ]
    general = f"{own.general}\nfactor = likelihood^weight × correction"
    return Formula(general, lines, f"{own.remark} {WEIGHT_MEANING}", own.mark)


def tested_row(result: Evaluation, entry: int, explanation: Explanation) -> str:
    true = result.held_out.truth[entry]
    return (
        f"Row {result.rows[entry] + 1:,} is truly {quoted(result.classes[true])}, so this is "
        f"{'right' if true == result.chosen[entry] else 'wrong'}. The model that predicted it "
        f"learned from {counted(explanation.model.rows_trained, 'other row')}."
    )
