"""What a test says about a condition, in sentences, in odds and as predictive values."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from nbcore.bayes.cells import read_probability
from nbcore.bayes.diagnosis import Diagnosis, predictive_values, running_odds
from nbcore.bayes.digits import agrees, checkable, fewest, read
from nbcore.bayes.formula import Formula, Ratio, Words, number, result
from nbcore.bayes.styles import DIGITS, Shown, Style, show
from nbcore.bayes.table import BayesTable, Number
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
    before, after = in_words(working.prior(0, DIGITS)), in_words(working.posterior(0))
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
        having, lacking = seen.likelihoods
        after, digits = _odds(*odds[at + 1]), DIGITS
        if lacking and not after.exact:
            digits = fewest(partial(_odds_check, odds[at], having / lacking, after))
        before = _odds(*odds[at], digits)
        ratio = show(having / lacking, _plain(working), digits) if lacking else Shown("∞")
        ratios.append((name, *checkable(partial(_division, having, lacking, ratio))))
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

    def line(pairs: Sequence[Sequence[Fraction]], value: Number, digits: int) -> Formula:
        shown = [[show(each, Style.DECIMALS, digits) for each in pair] for pair in pairs]
        right, wrong = (" × ".join(each.text for each in pair) for pair in shown)
        end = result(show(value, working.style), all(x.exact for p in shown for x in p))
        return (Ratio((right,), (f"{right} + {wrong}",)), *end)

    for name, pairs, value in zip(_NAMES, terms, predictive_values(*shares), strict=True):
        if value is not None:
            worked.append((Words(name), " = ", *checkable(partial(line, pairs, value))))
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
    def line(digits: int) -> Formula:
        shown = _odds(*odds, digits)
        one, other = shown.text.split(" : ")
        return (Ratio((one,), (f"{one} + {other}",)), *result(working.posterior(0), shown.exact))

    worked = checkable(line)
    sentence = "Odds of a : b are a out of a + b. This is the posterior again."
    return Aside("Back to a probability", sentence, (Ratio(("a",), ("a + b",)),), (worked,))


def _division(having: Number, lacking: Number, ratio: Shown, digits: int) -> Formula:
    top, bottom = (show(each, Style.DECIMALS, digits) for each in (having, lacking))
    return (Ratio((top.text,), (bottom.text,)), *result(ratio, top.exact and bottom.exact))


def _odds_check(
    before: tuple[Fraction, Fraction], ratio: Number, after: Shown, digits: int
) -> bool:
    """Whether the odds before, times the ratio, give the odds `after`, which are against 1."""
    one, other = (read(Shown(each)) for each in _odds(*before, digits).text.split(" : "))
    odds = one * read(show(ratio, Style.DECIMALS, digits)) / other
    left, right = after.text.split(" : ")
    return agrees(odds, Shown(left)) if right == "1" else agrees(1 / odds, Shown(right))


def _odds(one: Fraction, other: Fraction, digits: int = DIGITS) -> Shown:
    """In whole numbers while those are short, and else against 1. The two add up to 1."""
    if one.denominator < 100_000:
        return Shown(f"{one.numerator} : {one.denominator - one.numerator}")
    shown = show(max(one, other) / min(one, other), Style.DECIMALS, digits)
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
