"""The words and figures on a waterfall."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from nbcore.formatting import from_log, percent, raised
from nbcore.insight.evidence import Evidence
from nbcore.insight.waterfall import DECADE, Bar, Waterfall, share_at
from nbcore.likelihoods.domains.word_options import is_pair
from nbcore.messages import counted, quoted, shortened
from nbcore.wording.explanation import factor
from nbcore.wording.words import repeats_note, word_with_count

_NAME_LETTERS, _BRIEF_LETTERS = 28, 10
_VALUE_LETTERS = 80
# Past so many decades a percentage is all nines, and past so many a power is too long to write.
_PERCENT_DECADES, _POWER_DECADES = 6, 10**6


@dataclass(frozen=True)
class Line:
    """One line of the waterfall. The prior's and the posterior's have no `bar`."""

    name: str
    value: str
    # Whether the value is the user's own, and not a remark in its place.
    is_cell: bool
    factor: str
    log_odds: float
    # All of it in a sentence, for a tooltip and a screen reader.
    sentence: str
    bar: Bar | None = None

    @property
    def so_far(self) -> str:
        return percent(share_at(self.log_odds))


def title(waterfall: Waterfall, letters: int = 60) -> str:
    """The classes' names are cut to so many `letters`."""
    winner, runner_up = _rivals(waterfall, letters)
    against = f" against {runner_up}" if _has_others(waterfall) else ""
    return f"What moved the odds of {winner}{against}"


def share_heading(waterfall: Waterfall) -> str:
    return "Of the two" if _has_others(waterfall) else "So far"


def footnote(waterfall: Waterfall) -> str:
    """What a reader could not guess; else how to read it."""
    model = waterfall.explanation.model
    if _has_others(waterfall):
        return f"These percentages compare only the two leading classes of {len(model.classes):,}."
    if model.decision.threshold is not None:
        needed = percent(share_at(waterfall.boundary))
        return f"The dashed line is the threshold: {_rivals(waterfall)[0]} needs {needed}."
    return "Each bar multiplies or divides the odds. Click one to see why."


def lines(waterfall: Waterfall) -> list[Line]:
    def end(name: str, when: str, value: float) -> Line:
        return Line(name, when, False, "", value, f"{name}, {when}: {_standing(waterfall, value)}.")

    return [
        end("Prior", "before any evidence", waterfall.prior),
        *(_line(waterfall, bar) for bar in waterfall.bars),
        end("Posterior", "after all of it", waterfall.posterior),
    ]


def tick(value: float) -> str:
    """A mark on the axis: a percentage, or the odds where that would be all nines."""
    if math.isinf(value):
        return percent(share_at(value))
    decades = round(abs(value) / DECADE)
    if decades <= _PERCENT_DECADES:
        return f"{share_at(value):.{max(decades - 2, 0)}%}"
    size = f"10{raised(decades)}" if decades < _POWER_DECADES else from_log(abs(value))
    return f"{size} to 1" if value > 0 else f"1 to {size}"


def _line(waterfall: Waterfall, bar: Bar) -> Line:
    move, winner = bar.moves[0], _rivals(waterfall)[0]
    cell = waterfall.explanation.evidence[move.term]
    name, value, label = cell.term.name, " ".join(cell.value.split()), move.label
    is_cell, silence = bool(value), cell.silence
    if len(bar.moves) > 1:
        cells = [waterfall.explanation.evidence[each.term] for each in bar.moves]
        name, value, is_cell, silence = _others(bar, cells), "combined", False, ""
        label = f"{name} combined"
        if not any(each.value for each in cells):
            name, value = counted(sum(each.term.is_naive for each in cells), "column"), ""
    elif move.word:
        value, label = word_with_count(move.word), label + repeats_note(move.word)
    if silence:
        shown, effect = "says nothing" if is_cell else "", f"says nothing, because {silence}"
    elif math.isinf(bar.shift):
        loser = int(bar.shift > 0)
        shown = f"rules out {_rivals(waterfall, _BRIEF_LETTERS)[loser]}"
        effect = f"rules out {_rivals(waterfall)[loser]}"
    else:
        shown = factor(bar.shift) if bar.shift or is_cell else ""
        verb = "multiplies" if bar.shift >= 0 else "divides"
        effect = f"{verb} the odds of {winner} by {from_log(abs(bar.shift), 3)}"
    sentence = f"{label}: {effect}. So far, {_standing(waterfall, bar.end)}."
    value = shortened(value, _VALUE_LETTERS) or "unknown"
    return Line(name, value, is_cell, shown, bar.end, sentence, bar)


def _others(bar: Bar, cells: Sequence[Evidence]) -> str:
    nouns = {
        ("pair" if is_pair(each.word.word) else "word") if each.word else "column"
        for each in bar.moves
    }
    are_alike = len(nouns) == 1 and all(each.term.is_naive for each in cells)
    return counted(len(bar.moves), f"other {min(nouns)}" if are_alike else "other")


def _standing(waterfall: Waterfall, value: float) -> str:
    winner, runner_up = _rivals(waterfall)
    if math.isinf(value):
        return f"{runner_up if value > 0 else winner} is ruled out"
    size = from_log(abs(value), 3)
    odds = f"{size} to 1" if value >= 0 else f"1 to {size}"
    return f"the odds of {winner} against {runner_up} are {odds}, or {percent(share_at(value))}"


def _rivals(waterfall: Waterfall, letters: int = _NAME_LETTERS) -> tuple[str, str]:
    found = waterfall.explanation
    classes = found.model.classes
    return (
        quoted(classes[found.winner], letters),
        quoted(classes[found.runner_up], letters),
    )


def _has_others(waterfall: Waterfall) -> bool:
    return len(waterfall.explanation.model.classes) > 2
