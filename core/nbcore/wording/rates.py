"""A class's rate along a column, with the class always named in full."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.formatting import are_few, count_text, percent
from nbcore.insight.parts import Part
from nbcore.insight.rates import Band, Rates
from nbcore.likelihoods.domains.word_options import is_pair
from nbcore.messages import counted, quoted, shortened

_CLASSES_LISTED = 12
_LONGEST_NAME = 50


@dataclass(frozen=True)
class RateWording:
    """Of the class at `index`, among the `classes` of the column `target`."""

    rates: Rates
    target: str
    classes: Sequence[str]
    index: int

    @property
    def outcome(self) -> str:
        """Such as `Churn = Yes`."""
        return self._outcome(self.index)

    @property
    def lead(self) -> str:
        """What stands before each rate."""
        return f"{self.outcome}:"

    @property
    def question(self) -> str:
        return f"How often {_plain(self.target)} is {self._label}"

    @property
    def title(self) -> str:
        return f"{self.question}, by {_plain(self.rates.column)}"

    @property
    def bands(self) -> list[Band]:
        return self.rates.listed(self.index)

    @property
    def overall(self) -> str:
        return f"all rows: {percent(self.rates.overall[self.index])}"

    @property
    def finding(self) -> str:
        """Where the class is commonest."""
        band = self.rates.peak(self.index)
        if band is None:
            return f"{_plain(self.rates.column)} has no values that count."
        noun = "pair" if is_pair(band.name) else "word"
        verb = f"has the {noun}" if band.sort == "word" else "is"
        value = band.name if band.sort == "range" else quoted(band.name, _LONGEST_NAME)
        where = "Where " + (band.condition or f"{_plain(self.rates.column)} {verb} {value}")
        share = f"{percent(band.rate(self.index))} of rows"
        if are_few(band.rows):
            share = f"{count_text(band.counts[self.index])} of {band_size(band)}"
        return f"{where}, {_plain(self.target)} is {self._label} in {share}."

    @property
    def comparison(self) -> str:
        return f"Over all rows, that is {percent(self.rates.overall[self.index])}."

    def share(self, band: Band) -> float:
        """The length of its bar."""
        return band.rate(self.index)

    def class_of(self, band: Band) -> int | None:
        """Whose colour its bar has."""
        return self.index

    def is_rough(self, band: Band) -> bool:
        return band.rows < self.rates.enough

    def line(self, band: Band) -> str:
        """Such as `Two year, 1,695 rows. Churn = Yes: 2.8%`."""
        rate = percent(band.rate(self.index))
        return f"{band_name(band)}, {band_size(band)}. {self.outcome}: {rate}"

    def breakdown(self, band: Band) -> str:
        """A line for each of the band's commonest classes."""
        order = np.argsort(-band.counts, kind="stable")[:_CLASSES_LISTED].tolist()
        lines = [
            f"{self._outcome(at)}: {percent(band.rate(at))} ({count_text(band.counts[at])})"
            for at in order
            if band.counts[at]
        ]
        rough = ["So few rows give only a rough rate."] if self.is_rough(band) else []
        return "\n".join([f"{band_name(band)}: {band_size(band)}", *lines, *rough])

    @property
    def _label(self) -> str:
        return quoted(self.classes[self.index], _LONGEST_NAME)

    def _outcome(self, index: int) -> str:
        return f"{_plain(self.target)} = {_plain(self.classes[index])}"


def rate_texts(bands: Sequence[Band], index: int, decimals: int = 0) -> list[str]:
    """For one table: all are counts, such as `4 of 5`, if any band has too few rows for a share."""
    if any(are_few(band.rows) for band in bands):
        return [f"{count_text(x.counts[index])} of {count_text(x.rows)}" for x in bands]
    return [percent(band.rate(index), decimals) for band in bands]


def left_aside(columns: Sequence[Rates], index: int, sides: Sequence[int] = (1,)) -> str:
    """What “commonest” does not look at, where that could make a difference."""
    if any(band.sort == "others" for rates in columns for band in rates.bands):
        return "Rare values are left aside."
    if any(rates.passes_over(index, side) for rates in columns for side in sides):
        return f"Values with under {counted(columns[0].least, 'row')} are left aside."
    return ""


def band_name(band: Band | Part, *, quotes: bool = False) -> str:
    """A label is in `quotes` where it could be taken for the program's own words."""
    name = " ".join(band.name.split())
    if band.sort == "word":
        return f"with {quoted(name)}"
    if band.sort == "label":
        return quoted(name) if quotes else name
    return name if band.sort == "range" else f"({name})"


def brief_name(band: Band | Part) -> str:
    """For where a range's name has no room."""
    return band.name.replace(" to under ", "–") if band.sort == "range" else band_name(band)


def band_size(band: Band) -> str:
    return counted(band.rows, "row")


def _plain(name: str) -> str:
    return shortened(" ".join(name.split()), _LONGEST_NAME)
