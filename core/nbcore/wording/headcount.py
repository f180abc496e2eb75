"""The words and counts that the count tree and the crowd of dots are labelled with."""

from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.bayes.figures import CountTree, Share
from nbcore.bayes.styles import Style, show
from nbcore.bayes.working import UNKNOWN, Stage, Working
from nbcore.messages import quoted
from nbcore.wording.steps import for_a_sentence

# From here on, all the digits of a count are too wide for a label.
_LONG_COUNT = 10**8
# A longer name of an event would crowd the tree.
_LONGEST_NAME = 20
_OTHER_RESULT = {"positive": "negative", "negative": "positive"}


@dataclass(frozen=True)
class EvidenceWords:
    """What is said of those who show the evidence, and of those who do not."""

    heading: str = "What is seen"
    hit: str = "match"
    miss: str = "no match"
    verb: str = "match the evidence"


@dataclass(frozen=True)
class Headcount:
    """A `CountTree` as text, with ? for what is held back. Each tuple follows the shares."""

    population: str
    names: tuple[str, ...]
    counts: tuple[str, ...]
    matching: tuple[str, ...]
    others: tuple[str, ...]
    total_matching: str
    total_others: str


def outcomes(working: Working) -> EvidenceWords:
    seen = " ".join(each.name for each in working.table.observations)
    if seen in _OTHER_RESULT:
        return EvidenceWords("Test result", seen, _OTHER_RESULT[seen], f"test {seen}")
    if seen and set(seen.split()) <= set(_OTHER_RESULT):
        return EvidenceWords("Test results", verb="get these results")
    if len(working.table.observations) == 1 and len(seen) <= _LONGEST_NAME:
        name = quoted(seen)
        return EvidenceWords(hit=name, miss=f"not {name}", verb=f"show {name}")
    return EvidenceWords()


def headcount(tree: CountTree, parts: Sequence[Share], *, in_full: bool = False) -> Headcount:
    """Unless it is `in_full`, a very large count has a power of ten."""

    def text(count: int, is_unknown: bool = False) -> str:
        if is_unknown:
            return UNKNOWN.text
        return f"{count:,}" if in_full or count < _LONG_COUNT else show(count, Style.DECIMALS).text

    def each(counts: Sequence[int], stage: Stage) -> tuple[str, ...]:
        return tuple(text(n, stage in part.unknown) for n, part in zip(counts, parts, strict=True))

    is_sum_unknown = Stage.NORMALIZER in parts[0].unknown
    return Headcount(
        text(tree.population),
        tuple(map(_after_a_count, parts)),
        each(tree.counts, Stage.PRIOR),
        each(tree.matching, Stage.JOINT),
        each(tree.others, Stage.JOINT),
        text(tree.total_matching, is_sum_unknown),
        text(sum(tree.others), is_sum_unknown),
    )


def summary(tree: CountTree, parts: Sequence[Share], cases: str, words: EvidenceWords) -> str:
    """Of two hypotheses, the first is the one asked about; of more, it names the likeliest."""
    said = headcount(tree, parts, in_full=True)
    if Stage.NORMALIZER in parts[0].unknown:
        return f"Of {said.population} {cases}, how many {words.verb}?"
    about = "about " if tree.is_rounded else ""
    start = f"Of {said.population} {cases}, {about}{said.total_matching} {words.verb}"
    if any(Stage.POSTERIOR in part.unknown for part in parts):
        return f"{start}."
    at = 0 if len(parts) == 2 else tree.matching.index(max(tree.matching))
    verb = "is" if tree.matching[at] == 1 else "are"
    return f"{start}; {said.matching[at]} of those {verb} {quoted(parts[at].name, 32)}."


def quotients(working: Working, tree: CountTree, parts: Sequence[Share]) -> list[str]:
    """Each share of those who show the evidence, such as `9 / 108 ≈ 8.33%`."""
    said, style, lines = headcount(tree, parts), for_a_sentence(working).style, []
    for part, matching in zip(parts, said.matching, strict=True):
        if Stage.POSTERIOR in part.unknown:
            end = UNKNOWN
        else:
            end = (
                for_a_sentence(working).posterior(part.row)
                if part.row is not None
                else show(part.posterior, style)
            )
        sum_ = f"{matching} / {said.total_matching} {end.equals}"
        if tree.is_rounded:  # The rounded counts' own quotient is not the posterior.
            sum_ = f"about {matching} in {said.total_matching}: {end.text}"
        lines.append(UNKNOWN.text if Stage.JOINT in part.unknown else sum_)
    return lines


def why_uncounted(working: Working) -> tuple[str, str]:
    """For a table that has no count tree: in a few words, and in a sentence."""
    if working.is_tuned:
        return "Tuned factors cannot be counted", "A weighted factor is no share of the cases."
    if working.has_density:
        return (
            "A density cannot be counted",
            "It is a curve's height, not a share: next to no one has exactly the value measured.",
        )
    if working.ruled_out:
        return "There is nothing to count", "No case at all would match this evidence."
    return "Too rare to count", "Even a trillion cases would hold too few that match this evidence."


def _after_a_count(part: Share) -> str:
    """The name, set off where it starts with a digit: “240 4 sides” would read as one number."""
    if part.row is None:
        return f"in {part.name}"
    return quoted(part.name) if part.name[:1].isdigit() else part.name
