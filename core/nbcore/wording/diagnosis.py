"""What a test says about a condition, in sentences, in odds and as predictive values."""

from collections import Counter
from fractions import Fraction

from nbcore.bayes.cells import read_probability
from nbcore.bayes.diagnosis import Diagnosis, predictive_values, running_odds
from nbcore.bayes.formula import Ratio, Words, number, result
from nbcore.bayes.styles import Shown, Style, show
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Stage, Working
from nbcore.messages import quoted
from nbcore.wording.asides import Aside
from nbcore.wording.gloss import Gloss, worked_gloss
from nbcore.wording.steps import in_words

_NAMES = ("PPV", "NPV")


def question(table: BayesTable) -> str:
    return f"After {_results(table)}, how probable is {quoted(table.hypotheses[0])}?"


def diagnosis_gloss(working: Working) -> Gloss:
    """The five steps in a test's own words, with the field that each number was typed in."""
    if len(working.table.observations) > 1:
        return worked_gloss(working)
    outcome = working.table.observations[0].name
    lines = (
        "Before the test",
        f"How often each tests {outcome}",
        "Both at once: prior × likelihood",
        f"Every way to test {outcome}",
        "Each joint's share of that total",
    )
    likelihoods = ("sensitivity", "1 − specificity")
    if outcome == "negative":
        likelihoods = ("1 − sensitivity", "specificity")
    sources = {Stage.PRIOR: ("prevalence", "1 − prevalence"), Stage.LIKELIHOOD: likelihoods}
    notes = {(row, stage): pair[row] for stage, pair in sources.items() for row in (0, 1)}
    return Gloss(lines, {**worked_gloss(working).notes, **notes})


def verdict(working: Working) -> str:
    """The outcome of a diagnosis's table, in one sentence."""
    table = working.table
    prior, posterior = table.priors[0], table.posteriors[0]
    start = f"After {_results(table)}, the probability of {quoted(table.hypotheses[0])}"
    before, after = in_words(working.prior(0)), in_words(working.posterior(0))
    if posterior == prior:
        return f"{start} stays at {after}."
    return f"{start} {'rises' if posterior > prior else 'falls'} from {before} to {after}."


def predictive_line(diagnosis: Diagnosis, style: Style) -> str:
    """Of the first test alone."""
    values = predictive_values(*diagnosis.shares()[:3])
    clauses = [
        f"{in_words(show(value, style))} of {outcome} results are right ({name})"
        for value, outcome, name in zip(values, ("positive", "negative"), _NAMES, strict=True)
        if value is not None
    ]
    return f"{'The first test alone: ' * bool(diagnosis.further)}{', and '.join(clauses)}."


def odds_form(working: Working) -> list[Aside]:
    table = working.table
    odds, ratios, moves = running_odds(table), [], []
    for at, seen in enumerate(table.observations):
        name = Words(f"Test {at + 1}, {seen.name}: " if len(odds) > 2 else f"{seen.name}: ")
        top, bottom = (show(each, Style.DECIMALS) for each in seen.likelihoods)
        having, lacking = seen.likelihoods
        ratio = show(having / lacking, _plain(working)) if lacking else Shown("∞")
        end = result(ratio, top.exact and bottom.exact)
        ratios.append((name, Ratio((top.text,), (bottom.text,)), *end))
        before, after = _odds(*odds[at]), _odds(*odds[at + 1])
        sign = " = " if before.exact and ratio.exact and after.exact else " ≈ "
        moves.append((name, f"({before.text}) × ", number(ratio), sign, after.text))
    return [
        Aside(
            "Likelihood ratio",
            "How many times as often this result comes with the condition as without it.",
            ("LR = ", Ratio(("P(e | H)",), ("P(e | ", Words("not"), " H)"))),
            tuple(ratios),
        ),
        Aside(
            "Odds",
            "Odds set those who have it against those who do not. Each result multiplies them "
            "by its ratio.",
            (Words("odds before"), " × LR = ", Words("odds after")),
            tuple(moves),
        ),
        _back_to_probability(working, odds[-1]),
    ]


def predictive_arithmetic(diagnosis: Diagnosis, working: Working) -> list[Aside]:
    shares, worked = diagnosis.shares()[:3], []
    prevalence, sensitivity, specificity = shares
    terms = (
        ((prevalence, sensitivity), (1 - prevalence, 1 - specificity)),
        ((1 - prevalence, specificity), (prevalence, 1 - sensitivity)),
    )
    for name, pairs, value in zip(_NAMES, terms, predictive_values(*shares), strict=True):
        if value is not None:
            shown = [[show(each, Style.DECIMALS) for each in pair] for pair in pairs]
            right, wrong = (" × ".join(each.text for each in pair) for pair in shown)
            end = result(show(value, working.style), all(x.exact for p in shown for x in p))
            worked.append((Words(name), " = ", Ratio((right,), (f"{right} + {wrong}",)), *end))
    title = "Predictive values" + ", of the first test alone" * bool(diagnosis.further)
    sentence = "PPV is the share of positive results that are right, and NPV that of negative ones."
    rule = Ratio((Words("right"),), (Words("right"), " + ", Words("wrong")))
    return [Aside(title, sentence, (rule,), tuple(worked))]


def solving_question(diagnosis: Diagnosis) -> str:
    name = diagnosis.input_name(diagnosis.sought)
    return f"What {name} gives {quoted(diagnosis.condition)} a posterior of {diagnosis.wanted}?"


def solved(diagnosis: Diagnosis, style: Style) -> str:
    """Raises a refusal where no value gives the posterior that is wanted."""
    shown = show(diagnosis.needed(), style)
    name = diagnosis.input_name(diagnosis.sought)
    return f"The {name} would have to be {'' if shown.exact else 'about '}{in_words(shown)}."


def solving_arithmetic(diagnosis: Diagnosis, working: Working) -> list[Aside]:
    having, lacking = map(_straight_line, diagnosis.joint_lines())
    wanted = show(read_probability(diagnosis.wanted, "it"), Style.DECIMALS)
    sentence = (
        f"Call the {diagnosis.input_name(diagnosis.sought)} x, and write both joints with it. "
        "Then multiply out, and solve for x."
    )
    equation = (Ratio((having,), (f"{having} + {lacking}",)), *result(wanted))
    answer = ("x", *result(show(diagnosis.needed(), working.style)))
    return [Aside(solving_question(diagnosis), sentence, equation, (answer,))]


def _straight_line(ends: tuple[Fraction, Fraction]) -> str:
    start, end = (show(each, Style.DECIMALS).text for each in ends)
    if ends[0] == ends[1]:
        return start
    return f"{end} × x" if ends[1] else f"{start} × (1 − x)"


def _back_to_probability(working: Working, odds: tuple[Fraction, Fraction]) -> Aside:
    shown = _odds(*odds)
    one, other = shown.text.split(" : ")
    worked = (Ratio((one,), (f"{one} + {other}",)), *result(working.posterior(0), shown.exact))
    sentence = "Odds of a : b are a out of a + b. This is the posterior again."
    return Aside("Back to a probability", sentence, (Ratio(("a",), ("a + b",)),), (worked,))


def _odds(one: Fraction, other: Fraction) -> Shown:
    """In whole numbers while those are short, and else against 1. The two add up to 1."""
    if one.denominator < 100_000:
        return Shown(f"{one.numerator} : {one.denominator - one.numerator}")
    shown = show(max(one, other) / min(one, other), Style.DECIMALS)
    return Shown(f"{shown.text} : 1" if one > other else f"1 : {shown.text}", shown.exact)


def _plain(working: Working) -> Style:
    """A ratio is no share, so it is never a percentage."""
    return Style.DECIMALS if working.style is Style.PERCENTAGES else working.style


def _results(table: BayesTable) -> str:
    outcomes = [each.name for each in table.observations]
    if len(outcomes) == 1:
        return f"a {outcomes[0]} test"
    counts = (f"{count} {outcome}" for outcome, count in Counter(outcomes).items())
    return f"{' and '.join(counts)} {'test' if outcomes.count(outcomes[-1]) == 1 else 'tests'}"
