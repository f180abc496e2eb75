"""What else a typed answer may have meant: without its units, unrounded, or with brackets."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from nblearn.panel import usual_reading

_MOST_TRIES = 64
# These change the number before them, so none is a unit.
_MEANINGFUL = (
    "x|e|pi|in|of|out|to|exp|sqrt|ln|log|times|plus|minus|over|divided|squared|cubed|"
    "(?:hundred|thousand|million|billion|tenth)(?:th)?s?"
)
_UNIT = re.compile(rf"(?<=[\d)%])(?:\s*(?!(?:{_MEANINGFUL})\b)[a-z]++(?![\d(]))+\.?", re.IGNORECASE)
_PERCENT = re.compile(r"\s*per ?cent\b", re.IGNORECASE)
_NUMBER = re.compile(r"(\d*[.,]?\d+%?)")


def without_units(text: str) -> str:
    """
    >>> without_units("9 sick / 108 people"), without_units("4g"), without_units("8 per cent")
    ('9 / 108', '4', '8%')
    """
    return _UNIT.sub("", _PERCENT.sub("%", text))


def unrounded(text: str, sources: Callable[[Fraction], Sequence[Fraction]]) -> Iterator[str]:
    """The arithmetic, with its numbers put back to those that they may be roundings of."""
    pieces = [[piece] for piece in _NUMBER.split(text)]
    for spellings in pieces[1::2]:
        if number := usual_reading(spellings[0]):
            spellings[:0] = [f"({float(each):.9g})" for each in sources(number)]
    return map("".join, islice(product(*pieces), _MOST_TRIES))


def bracketed(text: str) -> Iterator[str]:
    """With brackets round what stands before a division, after it, or both.

    >>> list(bracketed("1+2 / 3+4"))
    ['1+2/(3+4)', '(1+2)/3+4', '(1+2)/(3+4)']
    """
    for sign in islice(re.finditer("[/÷]", text), 4):
        top, bottom = text[: sign.start()].strip(), text[sign.end() :].strip()
        yield from (f"{top}/({bottom})", f"({top})/{bottom}", f"({top})/({bottom})")
