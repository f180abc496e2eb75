"""The five steps of Bayes' rule, each as a formula, that formula with numbers, and a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from nbcore.bayes.digits import MOST_TERMS, checkable
from nbcore.bayes.formula import Formula, Piece, Ratio, Words, number, result, subscripted
from nbcore.bayes.styles import DIGITS, Shown, Style
from nbcore.bayes.working import MOST_WORKED, Stage, Working
from nbcore.messages import counted, names, quoted

MAP_MEANING = "maximum a posteriori: most probable, given the evidence"
ML_MEANING = "maximum likelihood: fits the evidence best, priors aside"
OPEN_QUESTION = "Given the evidence, how probable is each hypothesis?"

_MOST_NAMED_OBSERVATIONS = 2


@dataclass(frozen=True)
class WorkedStep:
    """The step that works out `stage` from the parts that it `uses`."""

    stage: Stage
    formula: Formula
    worked: tuple[Formula, ...]
    sentence: str
    uses: tuple[Stage, ...] = ()

    @property
    def title(self) -> str:
        return step_title(self.stage)


def step_title(stage: Stage) -> str:
    return f"{stage + 1}. {stage.name.capitalize()}"


def steps(working: Working) -> tuple[WorkedStep, ...]:
    """One step for each `Stage`, in order."""
    return tuple(step_for(working, stage) for stage in Stage)


def step_for(working: Working, stage: Stage) -> WorkedStep:
    return (_prior, _likelihood, _joint, _normalizer, _posterior)[stage](working)


def conclusion(working: Working) -> str:
    """The outcome in one sentence."""
    table, noun = working.table, working.nouns.hypothesis
    if working.unknown.map:
        return f"Given the evidence, how probable is each {noun}?"
    if working.ruled_out:
        return f"Every {noun} rules out this evidence, so the priors are left as they were."
    row = table.hypotheses.index(table.map[0])
    posterior = in_words(working.posterior(row))
    if len(table.map) > 1:
        tied = names(table.map, 3 if len(table.map) == 3 else 2)
        return f"{tied} tie as the most probable, at {posterior} each."
    return (
        f"{quoted(table.map[0])} is the most probable {noun}: {posterior}, "
        f"from a prior of {in_words(working.prior(row, DIGITS))}."
    )


def for_a_sentence(working: Working) -> Working:
    """People say "8.33%" sooner than "0.0833"."""
    return replace(working, style=Style.PERCENTAGES) if working.style is Style.DECIMALS else working


def in_words(shown: Shown) -> str:
    """A number inside a sentence."""
    return shown.text.replace(">", "over ").replace("<", "under ")


def _prior(working: Working) -> WorkedStep:
    noun = working.nouns.hypothesis
    return WorkedStep(
        Stage.PRIOR,
        ("P(H)", Words(", where "), "Σ P(H) = 1"),
        _each(working, lambda row, name: ("P(", name, ")", *result(working.prior(row)))),
        f"The prior is how probable each {noun} H is before any evidence is seen; "
        "their sum (Σ) is 1.",
    )


def _likelihood(working: Working) -> WorkedStep:
    ln, count = _ln(working), len(working.table.observations)
    sign = " + " if working.in_logs else " × "

    def line(row: int, name: Words) -> Formula:
        start = (f"{ln}P(", *_evidence(working), " | ", name, ")")
        if count < 2:
            return (*start, *result(working.likelihood(row)))
        terms, exact = _terms(count, lambda at: working.factor(row, at), sign)
        return (*start, " = ", *terms, *result(working.likelihood(row), exact))

    formula = f"{ln}P(E | H)"
    if count > 1:
        factors = [f"{ln}P({subscripted('e', at)} | H)" for at in (1, 2, count)]
        shown = factors[:count] if count <= 3 else [factors[0], "…", factors[-1]]
        formula += f" = {sign.join(shown)}"
    return WorkedStep(
        Stage.LIKELIHOOD, (formula,), _each(working, line), _likelihood_sentence(working)
    )


def _likelihood_sentence(working: Working) -> str:
    seen, nouns = working.table.observations, working.nouns
    if not seen:
        return "Nothing has been observed, so every likelihood is 1."
    sentence = (
        f"The likelihood is how probable the evidence E is, given (|) each {nouns.hypothesis}"
    )
    if working.has_density:
        sentence = (
            f"The likelihood is how well the evidence E fits, given (|) each {nouns.hypothesis}"
        )
    if len(seen) == 1:
        sentence += f"; here E is {quoted(seen[0].name)}."
    else:
        combine = "add their logs" if working.in_logs else "multiply"
        sentence += (
            f": take the {counted(len(seen), nouns.observation)} as independent once the "
            f"{nouns.hypothesis} is known, and {combine}."
        )
    if measured := [each.name for each in seen if each.is_density and not working.is_tuned]:
        sentence += f" For {names(measured, 2)} it is a curve's height (a density)."
    asked = {at for _, at in working.unknown.factors}
    if silent := [
        each.name for at, each in enumerate(seen) if each.says_nothing and at not in asked
    ]:
        verb = "says" if len(silent) == 1 else "say"
        sentence += f" {names(silent, 2)} {verb} nothing: a factor of 1."
    return sentence


def _joint(working: Working) -> WorkedStep:
    ln, noun = _ln(working), working.nouns.hypothesis
    sign = " + " if working.in_logs else " × "

    def line(row: int, name: Words) -> Formula:
        pair = (working.prior(row), working.likelihood(row))
        terms, exact = _terms(2, pair.__getitem__, sign)
        start = (f"{ln}P(", name, ", ", *_evidence(working), f") = {ln}")
        return (*start, *terms, *result(working.joint(row), exact))

    how = "Add the logs of" if working.in_logs else "Multiply"
    meaning = f"how likely it is that the {noun} is true and this evidence turns up too"
    if working.has_density:
        meaning = f"a height, scaled by how probable the {noun} was to begin with"
    return WorkedStep(
        Stage.JOINT,
        (f"{ln}P(H, E) = {ln}P(H){sign}{ln}P(E | H)",),
        _each(working, line),
        f"{how} prior and likelihood: the joint is {meaning}.",
        uses=(Stage.PRIOR, Stage.LIKELIHOOD),
    )


def _normalizer(working: Working) -> WorkedStep:
    count = len(working.table.hypotheses)
    purpose = (
        f"the normalizer is how likely this evidence is overall, whichever "
        f"{working.nouns.hypothesis} is true."
    )
    if working.has_density:
        purpose = "the normalizer is the total of those scaled heights, and no probability."
    rows = _listed_rows(working)
    if working.in_logs:
        terms, exact = _terms(count, lambda at: _exp(working.joint(rows[at])), " + ")
        formula, sum_ = "ln P(E) = ln Σ exp(ln P(H, E))", ("ln(", *terms, ")")
        sentence = f"Undo each log with exp, add, and take the log again: {purpose}"
    else:
        terms, exact = _terms(count, lambda at: working.joint(rows[at]), " + ")
        formula, sum_ = "P(E) = Σ P(H, E)", terms
        sentence = f"Add up (Σ) the joints: {purpose}"
    start = (f"{_ln(working)}P(", *_evidence(working), ") = ")
    line = (*start, *sum_, *result(working.normalizer(), exact))
    return WorkedStep(Stage.NORMALIZER, (formula,), (line,), sentence, uses=(Stage.JOINT,))


def _posterior(working: Working) -> WorkedStep:
    def division(row: int, digits: int) -> Formula:
        """A posterior with many nines needs more digits than the table has."""
        joint = working.joint(row, max(digits, working.digits.joint))
        normalizer = working.normalizer(max(digits, working.digits.normalizer))
        end = result(working.posterior(row), joint.exact and normalizer.exact)
        return (*_quotient(working, joint, normalizer), *end)

    def line(row: int, name: Words) -> Formula:
        start = ("P(", name, " | ", *_evidence(working), ")")
        if working.ruled_out:
            return (*start, *result(working.posterior(row)))
        return (*start, " = ", *checkable(partial(division, row)))

    if working.ruled_out:
        sentence = f"A normalizer of 0 cannot be divided by. {conclusion(working)}"
        formula: Formula = ("P(H | E) = P(H)",)
    elif working.in_logs:
        sentence = "Subtract the log normalizer from each log joint, and undo the log: "
        formula = ("P(H | E) = exp(ln P(H, E) − ln P(E))",)
    else:
        sentence = "Divide each joint by the normalizer, so that they add up to 1: "
        rule = Ratio(("P(H) × P(E | H)",), ("P(E)",))
        formula = ("P(H | E) = ", Ratio(("P(H, E)",), ("P(E)",)), " = ", rule)
    if not working.ruled_out:
        sentence += f"the posterior is how probable each {working.nouns.hypothesis} is now."
    uses = (Stage.PRIOR,) if working.ruled_out else (Stage.JOINT, Stage.NORMALIZER)
    return WorkedStep(Stage.POSTERIOR, formula, _each(working, line), sentence, uses)


def _quotient(working: Working, joint: Shown, normalizer: Shown) -> Formula:
    if working.in_logs:
        return (f"exp({joint.text} − ", _bracketed(normalizer), ")")
    if working.style is Style.FRACTIONS:  # A fraction of fractions is four lines tall.
        return (number(joint), " ÷ ", number(normalizer))
    return (Ratio((joint.text,), (normalizer.text,)),)


def _each(working: Working, line: Callable[[int, Words], Formula]) -> tuple[Formula, ...]:
    rows, hypotheses = _listed_rows(working)[:MOST_WORKED], working.table.hypotheses
    lines = tuple(line(row, Words(hypotheses[row])) for row in rows)
    rest = len(hypotheses) - len(rows)
    return (*lines, (Words(f"and {rest:,} more"),)) if rest else lines


def _listed_rows(working: Working) -> Sequence[int]:
    """In the table's order; but among many, those that matter come first."""
    count = len(working.table.hypotheses)
    return working.ranking if count > MOST_TERMS else range(count)


def _evidence(working: Working) -> Formula:
    """The observations by name, or E where that would crowd the formula."""
    seen = [each.name for each in working.table.observations]
    if 0 < len(seen) <= _MOST_NAMED_OBSERVATIONS and sum(map(len, seen)) <= 24:
        return (Words(", ".join(seen)),)
    return ("E",)


def _terms(count: int, term: Callable[[int], Shown], sign: str) -> tuple[Formula, bool]:
    """`a × b × c × … × z`, and whether each number in it is exact."""
    places: Sequence[int | None] = range(count)
    if count > MOST_TERMS:
        places = (0, 1, 2, None, count - 1)
    shown = [Shown("…") if place is None else term(place) for place in places]
    pieces = [number(shown[0])]
    for each in shown[1:]:
        pieces += [sign, _bracketed(each)]
    return tuple(pieces), all(each.exact for each in shown)


def _bracketed(shown: Shown) -> Piece:
    return f"({shown.text})" if shown.text[0] in "−<>" else number(shown)


def _exp(shown: Shown) -> Shown:
    return Shown(f"exp({shown.text})", shown.exact)


def _ln(working: Working) -> str:
    return "ln " if working.in_logs else ""
