"""What is said of a column before any training."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from nbcore.formatting import percent
from nbcore.insight.looking import Look, Nature
from nbcore.insight.profile import Profile, Spread
from nbcore.insight.ranges import number_name
from nbcore.insight.rates import Band
from nbcore.insight.sketch import Mark, Sketch
from nbcore.messages import counted, quoted
from nbcore.tables.times import TIME_UNITS
from nbcore.wording.rates import RateWording, band_name, band_size

_NATURES: dict[Nature, str] = {
    "target": "The target",
    "number": "Numbers",
    "time": "Times",
    "date": "Dates",
    "label": "Labels",
    "yes/no": "Two values",
    "words": "Free text",
    "identifier": "Identifiers",
}
_MARKS = {
    "zeros_missing": "0 is missing",
    "wild_missing": "wild cells are missing",
    "as_is": "taken as they are",
}
MARK_TIPS = {
    Mark.VOID: "This value counts as missing.",
    Mark.WILD: "A wild cell: it lies far from all the others, and may be a slip.",
    Mark.UNTICKED: "This column is taken for a tick box, so a blank cell means “no”.",
}
# Figures show so many digits of the distance between the quartiles, unless they are short.
_DIGITS, _SHORT = 4, 7


class Fact(NamedTuple):
    title: str
    text: str
    tip: str = ""


@dataclass(frozen=True)
class BriefRates(RateWording):
    """For under the column's own name."""

    @property
    def title(self) -> str:
        return self.question

    @property
    def lead(self) -> str:
        return ""


@dataclass(frozen=True)
class Shares(BriefRates):
    """The bars are of rows, and not of a class. `classes` colour the target's own."""

    @property
    def title(self) -> str:
        if any(band.sort == "word" for band in self.rates.bands):
            return "The commonest words"
        return (
            f"Rows in each {'class' if self.classes else 'range' if self._are_ranges else 'level'}"
        )

    @property
    def overall(self) -> str:
        return ""

    @property
    def bands(self) -> list[Band]:
        return self.rates.by_size()

    def share(self, band: Band) -> float:
        return band.rows / self.rates.total

    def class_of(self, band: Band) -> int | None:
        is_class = band.sort == "label" and band.name in self.classes
        return self.classes.index(band.name) if is_class else None

    def is_rough(self, band: Band) -> bool:
        return False

    def line(self, band: Band) -> str:
        return f"{band_name(band)}, {band_size(band)}: {percent(self.share(band))}"

    def breakdown(self, band: Band) -> str:
        return self.line(band)

    @property
    def _are_ranges(self) -> bool:
        return any(band.sort == "range" for band in self.rates.bands)


def nature(look: Look) -> str:
    """Such as `Numbers, −999 is missing`."""
    treatment = look.treatment
    notes = [treatment.meaning.note] if treatment.meaning else []
    notes += [note for option, note in _MARKS.items() if option in treatment.marks]
    return ", ".join([_NATURES[treatment.nature], *notes])


def subtitle(look: Look, found: Profile) -> str:
    is_listed = look.treatment.nature in ("label", "date") and found.spread is None
    counts = [counted(found.different, "level")] * is_listed
    if look.is_target and look.counting.classes:
        counts = [counted(len(look.counting.classes), "class", "classes")]
    return ", ".join([nature(look), *counts, *["none missing"] * (not found.missing)])


def facts(look: Look, found: Profile) -> list[Fact]:
    if found.spread:
        return _of_spread(found.spread, look.unit)
    if look.treatment.nature not in ("words", "identifier"):
        return []
    tip = "How many of the different values are in more than one row."
    told = [Fact("Different", f"{found.different:,}"), Fact("Repeated", f"{found.repeated:,}", tip)]
    if found.words_per_text is not None:
        told.append(Fact("Words per text", f"{found.words_per_text:.1f}", "On average."))
    return told


def missing_cells(count: int, rows: int) -> str:
    return f"{counted(count, 'cell')} ({percent(count / rows)})"


def missing_in_brief(count: int, rows: int) -> tuple[str, str]:
    """For a heading: in full, and for where that has no room."""
    return f"{count:,} missing", f"{percent(count / max(rows, 1), 0)} missing"


def heading_tip(look: Look, found: Sketch | None) -> str:
    facts = [nature(look)]
    if found:
        facts += [counted(found.levels, "different value")] if found.levels else []
        facts.append(f"{found.missing:,} missing")
    return f"{look.name}\n{', '.join(facts)}.\nClick for its profile, or click the arrows to sort."


def stray_tip(cell: str) -> str:
    return f"The file has {quoted(cell)}, which counts as missing."


def remarks(look: Look, found: Profile) -> str:
    """On what the bars count, and on what they lack."""
    counting, told = look.counting, []
    if counting.truth is None:
        told.append(
            "Choose a target to see its rate along this column."
            if counting.target is None
            else "The target's values cannot be classes, so no rates are shown."
        )
    if found.drawn:
        told.append(f"Words are counted in a random {found.drawn:,} of the rows.")
    return " ".join([*told, *counting_remarks(look, found.classless)])


def counting_remarks(look: Look, classless: int) -> list[str]:
    told, counting = [], look.counting
    if counting.weights and counting.row_weights is not None:
        told.append(f"Each row counts as many times as {quoted(counting.weights.name)} says.")
    if classless:
        verb = "is" if classless == 1 else "are"
        told.append(f"{counted(classless, 'row')} with no class {verb} left out.")
    return told


def spelled(value: float, spread: Spread, unit: str) -> str:
    """With the digits that matter in a column of that spread."""
    width = spread.upper - spread.lower or spread.greatest - spread.least
    if width and unit not in TIME_UNITS and len(f"{value:.12g}") > _SHORT:
        value = round(value, max(_DIGITS - 1 - math.floor(math.log10(width)), 0))
    return number_name(value, unit)


def _of_spread(spread: Spread, unit: str) -> list[Fact]:
    def between(low: float, high: float) -> str:
        return f"{spelled(low, spread, unit)} to {spelled(high, spread, unit)}"

    return [
        Fact("Range", between(spread.least, spread.greatest), "From the least to the most."),
        Fact(
            "Quartiles",
            between(spread.lower, spread.upper),
            "A quarter of the rows lie below the first, and a quarter above the second.",
        ),
        Fact("Median", spelled(spread.median, spread, unit), "Half of the rows lie below it."),
        Fact("Mean", spelled(spread.mean, spread, unit), "The average."),
    ]
