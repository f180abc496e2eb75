"""A problem of the calculator in words: what is given, what is asked, and what it comes to."""

from dataclasses import replace

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import Posed
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.outcomes import Outcomes
from nbcore.bayes.solution import Solution
from nbcore.bayes.styles import show_signed
from nbcore.bayes.unknown import Unknown
from nbcore.bayes.working import Working
from nbcore.bayes.worksheet import Worksheet
from nbcore.messages import names, quoted
from nbcore.wording import asides, diagnosis, estimates
from nbcore.wording.asides import Aside
from nbcore.wording.documents import Extras
from nbcore.wording.steps import OPEN_QUESTION, conclusion, for_a_sentence

Rows = list[list[str]]
_MOST_CURVES_WORKED = 12
_MEANINGS = {
    "measurement": "A measurement follows a bell curve with the row's mean and sd.",
    "count": "A count follows a Poisson distribution with the row's rate.",
    "successes": "Each try succeeds with the row's chance, whatever the others do.",
    "density": "A height is that of the row's density curve, at the value that was seen.",
}


def question(posed: Posed, solution: Solution) -> str:
    if isinstance(posed, Diagnosis):
        is_solving = posed.is_solving
        return (
            diagnosis.solving_question(posed) if is_solving else diagnosis.question(solution.table)
        )
    if solution.estimate:
        return (
            f"What are the posterior's mean and 95% interval for {quoted(solution.estimate.name)}?"
        )
    return OPEN_QUESTION


def verdict(posed: Posed, solution: Solution, working: Working) -> tuple[str, str]:
    """A sentence, and perhaps a lesser one."""
    spoken = for_a_sentence(working)
    if isinstance(posed, Diagnosis):
        if posed.is_solving:
            answer = diagnosis.solved(posed, spoken.style)
            return diagnosis.verdict(spoken), f"{diagnosis.solving_question(posed)} {answer}"
        return diagnosis.verdict(spoken), diagnosis.predictive_line(posed, spoken.style)
    if estimate := solution.estimate:
        return estimates.estimate_verdict(estimate), estimates.estimate_detail(estimate, working)
    return conclusion(spoken), ""


def curves_in(posed: Posed) -> list[int]:
    """The places of the observations that are read off a curve."""
    seen = posed.observations if isinstance(posed, Worksheet) else ()
    return [at for at, each in enumerate(seen) if each.sort.formula]


def further_working(posed: Posed, solution: Solution, working: Working) -> list[Aside]:
    """All that stands beside the five steps."""
    if isinstance(posed, Diagnosis):
        found = diagnosis.odds_form(working) + diagnosis.predictive_arithmetic(posed, working)
        return (diagnosis.solving_arithmetic(posed, working) if posed.is_solving else []) + found
    if isinstance(posed, Outcomes):
        return asides.next_outcome(posed, working)
    if isinstance(posed, Worksheet):
        curves = (posed.observations[at] for at in curves_in(posed)[:_MOST_CURVES_WORKED])
        return [
            replace(aside, title=f"{seen.title}: {aside.title.lower()}")
            for seen in curves
            for aside in asides.curve_arithmetic(seen, working)
        ]
    return estimates.estimate_arithmetic(solution.estimate, working) if solution.estimate else []


def extras(posed: Posed, solution: Solution, working: Working) -> Extras:
    """For a copy of the working, or a key."""
    sentences = list(verdict(posed, solution, working))
    found = further_working(posed, solution, working)
    if isinstance(posed, Diagnosis) and posed.is_solving:
        return Extras(" ".join(reversed(sentences)), found[1:], found[:1])
    if curves_in(posed):
        return Extras(sentences[0], before=found)
    if solution.estimate and solution.estimate.closed:
        return Extras(" ".join(sentences), found[1:], found[:1])
    return Extras(" ".join(filter(None, sentences)), found)


def givens(posed: Posed) -> tuple[Rows, list[str]]:
    """A table with its headings, and sentences. They are as typed, and hold nothing worked out."""
    if isinstance(posed, Diagnosis):
        return _given_tests(posed)
    if isinstance(posed, Unknown):
        return [], _given_unknown(posed)
    columns = [
        [f"{seen.name}: {each.name}" if seen.sort_name != "probability" else seen.name, *cells]
        for seen in posed.observations
        for each, cells in zip(seen.sort.parameters, seen.columns, strict=True)
    ]
    columns = [["Hypothesis", *posed.hypotheses], ["Prior", *posed.priors], *columns]
    if isinstance(posed, Outcomes):
        seen = [posed.outcomes[at] for at in posed.picks()]
    else:
        seen = [each.title for each in posed.observations]
    first = {each.sort_name: each for each in reversed(posed.observations)}
    notes = [_meaning(each, posed) for each in posed.observations if each is first[each.sort_name]]
    if seen:
        notes.append(f"What was seen: {names(seen, len(seen))}.")
    if len(seen) > 1:
        notes.append("Take these as independent, once the hypothesis is known.")
    return [list(row) for row in zip(*columns, strict=True)], notes


def _meaning(seen: TypedObservation, posed: Worksheet) -> str:
    """How to read the columns of this observation's sort."""
    return _MEANINGS.get(seen.sort_name) or (
        f"To read the table: if {quoted(posed.hypotheses[0])} is true, the probability of "
        f"{quoted(seen.name)} is {seen.columns[0][0].strip()}."
    )


def _given_tests(posed: Diagnosis) -> tuple[Rows, list[str]]:
    is_solving = posed.is_solving
    texts = ["?" if is_solving and at == posed.sought else x for at, x in enumerate(posed.inputs)]
    rows = [
        [str(at), texts[2 * at - 1], texts[2 * at], each.outcome]
        for at, each in enumerate(posed.trials, 1)
    ]
    notes = [f"The prevalence of {quoted(posed.condition)}: {texts[0]}"]
    if posed.further:
        notes.append("Take the tests as independent, once the condition is known.")
    return [["Test", "Sensitivity", "Specificity", "Result"], *rows], notes


def _given_unknown(posed: Unknown) -> list[str]:
    grid = posed.grid()
    seen = {
        "share": f"Successes: {posed.successes} in {posed.tries} tries.",
        "mean": f"Measurements: {posed.measurements}, with an average of {posed.average}. Each "
        f"follows a bell curve about the mean, with an sd of {posed.sd}.",
        "formula": f"The likelihood: {posed.likelihood}",
    }[posed.sort]
    prior = {
        "even": "even",
        "beta": f"Beta({posed.a}, {posed.b})"
        + ", stretched over the range" * (posed.sort == "mean"),
        "bell": f"a bell curve with a mean of {posed.prior_mean} and an sd of {posed.prior_sd}",
    }[posed.prior]
    if posed.sort == "formula":
        prior = f"in proportion to {grid.prior}" if grid.prior != "1" else "even"
    ends = (show_signed(each).text for each in (grid.low, grid.high))
    values = f"{grid.count:,} evenly spaced values, from {' to '.join(ends)}"
    # A range that was chosen to fit would give the answer away.
    own = [f"The hypotheses for {quoted(grid.name)}: {values}."] * posed.has_own_grid
    return [seen, *own, f"The prior is {prior}."]
