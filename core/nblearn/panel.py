"""A panel: typed inputs go in, and named values and parts to show come out."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, Self, cast

from nbcore.bayes.probability import ROUND_PROBABILITIES, parse_probability, readings_of
from nbcore.bayes.styles import Style, typed_percentage
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Highlight
from nbcore.messages import Refusal, capitalized, counted, listed, quoted
from nblearn.parts import Cell, Changes, Choice, Covered, Entry, Input, Option, Part, Place
from nblearn.values import Value, Values

Inputs = Mapping[str, Input]
Samples = Mapping[str, Path]
"""The bundled tables by file name: the only files that a lesson can refer to."""
Makers = dict[str, Callable[[], Part | Sequence[Part]]]

PERCENTAGES = tuple(map(typed_percentage, ROUND_PROBABILITIES))
_LARGEST = 10**6
_FINEST = 10**30


@dataclass(frozen=True)
class RowsToSend:
    """Typed rows, with all that Classify needs to train the same model on them.

    `heading` names every column, the target too, and `kinds` gives each of the others its kind.
    """

    name: str
    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    target: str
    kinds: Mapping[str, str]
    smoothing: float
    # The case that the lesson classifies, as it is typed for each column.
    case: Mapping[str, str] = field(default_factory=dict)


class Panel:
    """A subclass gives `defaults`, `work` and `makers`. Faulty inputs raise a Refusal."""

    defaults: ClassVar[Inputs] = {}
    # Inputs whose change takes more than a frame, so that the tab works them in the background.
    slow_inputs: ClassVar[tuple[str, ...]] = ()

    # What the Calculator, and what Classify, can open. Rows come before a sample.
    table: BayesTable | None = None
    rows_to_send: RowsToSend | None = None
    sample = ""

    def __init__(self, inputs: Inputs, samples: Samples) -> None:
        self.inputs = {**self.defaults, **inputs}
        self.samples = samples
        self.values = Values(self.work())

    def work(self) -> dict[str, Value]:
        return {}

    def makers(self) -> Makers:
        """For each name that a step can show, what makes its parts."""
        return {}

    def offers_table(self, show: Sequence[Sequence[str]]) -> bool:
        """Whether a step that shows these parts offers Open in Calculator."""
        return self.table is not None

    def parts(self, name: str) -> list[Part]:
        made = Covered() if name in self.values.hidden else self.makers()[name]()
        return [made] if isinstance(made, Part) else list(made)

    def rows_of_parts(self, show: Sequence[Sequence[str]]) -> list[list[Part]]:
        """A name that stands alone may make several parts, each of which gets a row."""
        rows = []
        for names in show:
            made = [part for name in names for part in self.parts(name)]
            rows += [[part] for part in made] if len(names) == 1 else [made]
        return rows

    def hiding(self, names: Iterable[str]) -> Self:
        """The same panel, with these values and parts held back."""
        masked = copy(self)
        masked.values = Values(self.values.by_name, frozenset(names))
        return masked

    def changed(self, changes: Changes) -> Inputs:
        inputs = dict(self.inputs)
        for place, new in changes.items():
            inputs[place.key] = _replaced(inputs[place.key], place.at, new)
        return inputs

    def say(self, name: str, style: Style = Style.DECIMALS) -> str:
        return self.values.shown(name, style).text

    def text(self, key: str, *at: int) -> str:
        found = self.inputs[key]
        for index in at:
            found = found[index]
        return cast(str, found)

    def texts(self, key: str, least: int = 0, most: int = 100) -> tuple[str, ...]:
        _check_size(self.inputs[key], quoted(key), "item", least, most)
        return cast(tuple[str, ...], self.inputs[key])

    def names(self, key: str, least: int, most: int) -> tuple[str, ...]:
        given = self.texts(key, least, most)
        if len(set(given)) < len(given) or not all(name.strip() for name in given):
            raise Refusal(f"{quoted(key)} has an empty or a repeated name. Give each its own.")
        return given

    def rows(self, key: str, width: int | None, least: int, most: int) -> list[tuple[str, ...]]:
        _check_size(self.inputs[key], quoted(key), "row", least, most)
        rows = cast(tuple[tuple[str, ...], ...], self.inputs[key])
        for at, row in enumerate(rows if width else (), 1):
            _check_size(row, f"Row {at} of {quoted(key)}", "item", width or 0, width or 0)
        return list(rows)

    def entry(self, label: str, key: str, stops: tuple[str, ...] = (), *at: int) -> Entry:
        """A field for one input, with a slider over `stops`, which must rise."""
        text = self.text(key, *at)
        stop = bisect_left(_stop_values(stops), usual_reading(text) or 0)
        return Entry(label, Place(key, at), text, stops, min(stop, max(len(stops) - 1, 0)))

    def choice(self, label: str, key: str, options: Mapping[str, Input], *at: int) -> Choice:
        """Options that each give one input another value."""
        made = (Option(words, {Place(key, at): value}) for words, value in options.items())
        values, now = list(options.values()), self.text(key, *at)
        return Choice(label, tuple(made), values.index(now) if now in values else -1)

    def typed_cell(self, key: str, *at: int, highlight: Highlight = Highlight.PLAIN) -> Cell:
        return Cell(self.text(key, *at), highlight, Place(key, at))

    def cycling_cell(self, options: Sequence[str], key: str, *at: int) -> Cell:
        """A cell that moves on to the next of `options` when it is clicked."""
        text = self.text(key, *at)
        following = options[(options.index(text) + 1) % len(options)]
        return Cell(text, on_click={Place(key, at): following})


def usual_reading(text: str) -> Fraction | None:
    """Of the two readings of 1.200 the decimal is the usual one, and of 1,200 the thousands."""
    return (max if "," in text else min)(readings_of(text), key=abs, default=None)


def read_number(
    text: str, what: str, low: Fraction | int = -_LARGEST, high: Fraction | int = _LARGEST
) -> Fraction:
    """`what` names the input in a refusal, as in "the slope"."""
    value = usual_reading(text)
    if value is not None and low <= value <= high and value.denominator <= _FINEST:
        return value
    stated = f"{capitalized(what)} is {quoted(text) if text.strip() else 'empty'}"
    if value is None or not low <= value <= high:
        raise Refusal(f"{stated}. Type a number from {_plain(low)} to {_plain(high)}.")
    raise Refusal(f"{stated}, which has too many decimals. Type fewer.")


def read_probability(text: str, what: str) -> Fraction:
    """Exact arithmetic on thousands of decimals could not follow a slider."""
    value = parse_probability(text, what)
    if value.denominator > _FINEST:
        raise Refusal(f"{quoted(text)} has too many decimals for {what}. Type at most 30.")
    return value


def read_whole(text: str, what: str, low: int, high: int) -> int:
    value = read_number(text, what, low, high)
    if value.denominator != 1:
        raise Refusal(f"{capitalized(what)} is {quoted(text)}. Type a whole number.")
    return int(value)


def one_of(text: str, what: str, options: Sequence[str]) -> int:
    """Which of `options` the text is."""
    if text not in options:
        offered = listed(map(quoted, options), 12)
        raise Refusal(f"{quoted(text)} cannot be {what}. Choose from {offered}.")
    return options.index(text)


@lru_cache(maxsize=64)
def stops(low: float, high: float, step: float = 1) -> tuple[str, ...]:
    """A slider's stops from `low` to `high`, as they would be typed."""
    count = round((high - low) / step) + 1
    return tuple(f"{round(low + at * step, 9) + 0:.10g}" for at in range(count))


@lru_cache(maxsize=64)
def _stop_values(texts: tuple[str, ...]) -> list[Fraction]:
    return [usual_reading(text) or Fraction(0) for text in texts]


def _plain(bound: Fraction | int) -> str:
    return f"{float(bound):,.10g}"


def _check_size(items: Sized, what: str, noun: str, least: int, most: int) -> None:
    if not least <= len(items) <= most:
        wanted = f"{least}" if least == most else f"from {least} to {most}"
        raise Refusal(f"{what} has {counted(len(items), noun)}. Give it {wanted}.")


def _replaced(old: Input, at: tuple[int, ...], new: Input) -> Input:
    if not at:
        return new
    return tuple(
        _replaced(item, at[1:], new) if index == at[0] else item for index, item in enumerate(old)
    )
