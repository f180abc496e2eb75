"""Reads a whole column as numbers: their values, and which cells are limits or strays."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import TypeVar

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints, Span, blocks
from nbcore.messages import Cure, Notice, counted, listed, quoted, which_rows
from nbcore.tables.codes import FLOAT_DIGITS, are_too_long, padded_width
from nbcore.tables.column import Numbers
from nbcore.tables.decimal_mark import MARK_NAMES, OTHER_MARK, DecimalRule, decimal_of
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import (
    LIMIT,
    Number,
    read_number,
    shared_unit,
    without_limit,
)
from nbcore.tables.shapes import Shapes, count_digits

_Item = TypeVar("_Item")
_FEW_NUMBERS = 10
# With fewer bands than this for each limit, the bands are slips.
_LEAST_BANDS = 0.2
_BAND = re.compile(r"\d\W{0,2}(?:[-–—]|to|bis)[^\w.,]{0,3}\d")
# An exponent, or a digit of another script.
_AWKWARD = re.compile(r"[eE][-+−]?\d|[^\D0-9]")


def read_numbers(
    cells: Coded, missing: MissingWords, rule: DecimalRule, check: Callable[[], None]
) -> Numbers:
    """`check` is called now and then, so that a long column can be cancelled."""
    texts = cells.texts
    if any(map(count_digits, missing.own or ())):  # Such a word shares its shape with numbers.
        texts = ["" if missing.among_numbers(text) else text for text in texts]
    sample = texts[:: len(texts) // 200 + 1]
    unit = shared_unit([text for text in sample if not missing.among_numbers(text)])

    def bare(text: str) -> str:
        text = "" if missing.among_numbers(text) else text.strip()
        return without_limit(text).removesuffix(unit).strip() or text

    shapes = Shapes(texts, keep_zeros=True)
    check()
    examples, sizes = list(map(bare, shapes.examples)), np.bincount(shapes.codes).tolist()
    step = len(examples) // 20_000 + 1
    mark, remarks = decimal_of(dict(zip(examples[::step], sizes[::step], strict=True)), rule)

    def read(text: str) -> Number | None:
        number = read_number(text, mark) if text else Number(np.nan)
        return number or (None if rule.forced else read_number(text, OTHER_MARK[mark]))

    found = list(map(read, _checked(examples, check)))
    remarks += _reading_remarks(examples, found, mark, unit)
    by_shape = Coded(cells.recoded(shapes.codes), examples)
    counts = by_shape.counts().tolist()
    is_limit = _limits(shapes.examples, found, counts)
    found = [None if limit is None else n for n, limit in zip(found, is_limit, strict=True)]
    values, one_by_one = _in_bulk(shapes, examples, found)
    for at in _checked(one_by_one.tolist(), check):
        values[at] = (read(bare(texts[at])) or Number(np.nan)).value
    sign, unit_remarks = _settle_signs(values, shapes.codes, found)
    uses_mark = any("." in text or "," in text for text in examples)
    numbers = finished(
        np.append(values, np.nan)[cells.codes],
        _rows_where(by_shape, [number is None for number in found]),
        cells.text,
        missing,
        mark if uses_mark else None,
        remarks + unit_remarks,
    )
    spellings: Counter[str] = Counter()
    for text, number, count in zip(examples, found, counts, strict=True):
        if text and number:
            spellings[text] += count
    return replace(
        numbers,
        unit=unit or sign,
        limits=_rows_where(by_shape, list(map(bool, is_limit))),
        padded_width=padded_width(spellings),
        are_too_long=are_too_long(spellings),
    )


def finished(
    values: Floats,
    strays: Ints,
    text_at: Callable[[int], str],
    missing: MissingWords,
    decimal: str | None,
    remarks: Sequence[Notice] = (),
    *,
    span: Span | None = None,
    noun: str = "number",
) -> Numbers:
    """Blanks the infinite cells and the user's missing codes, and says what it did."""
    remarks, span = list(remarks), span or Span.of(values)
    remarks += stray_remarks(strays, text_at, noun)
    if span.size > limits.MAGNITUDE:
        is_infinite, span = np.abs(values) > limits.MAGNITUDE, None
        values = np.where(is_infinite, np.nan, values)
        message = f"infinite cells, and those past ±{limits.MAGNITUDE:g}, count as missing"
        remarks.append(Notice(f"{message}: {which_rows(np.flatnonzero(is_infinite))}."))
    for word in missing.own or ():
        if code := read_number(word, decimal or ".") or read_number(word, "."):
            values, span = np.where(values == code.value, np.nan, values), None
    return Numbers(values, strays, tuple(remarks), decimal, known_span=span)


def stray_remarks(
    strays: Ints, text_at: Callable[[int], str], noun: str = "number"
) -> tuple[Notice, ...]:
    cells = [f"{quoted(text_at(row).strip(), 24)} in row {row + 1:,}" for row in strays[:5]]
    verb = f"is not a {noun}, and counts" if len(strays) == 1 else f"are not {noun}s, and count"
    message = f"{counted(len(strays), 'cell')} {verb} as missing"
    return (Notice(f"{message}: {listed(cells, total=len(strays))}."),) if cells else ()


def is_number_column(numbers: Numbers, text_at: Callable[[int], str]) -> bool:
    """Whether the cells that are no plain numbers are slips or limits, and not such as `3+`."""
    plain, odd = np.delete(numbers.values, numbers.limits), numbers.strays
    if not len(odd) and not len(numbers.limits):
        return numbers.span.low <= numbers.span.high
    plain = plain[~np.isnan(plain)]
    distinct = np.unique(plain[:100_000])
    # Past a few whole numbers, “>4” is one more choice in a list.
    is_varied = len(distinct) > 2 and (np.any(distinct % 1) or len(distinct) == len(plain))
    if not (is_varied or len(distinct) > _FEW_NUMBERS):
        odd = np.append(odd, numbers.limits)
    if not len(odd) or not len(plain):
        return bool(len(plain))
    share = len(odd) / (len(numbers.strays) + len(numbers.limits) + len(plain))
    words = Counter(text_at(row).strip().casefold() for row in odd[:1000])
    if len(distinct) > _FEW_NUMBERS:
        # One word, such as “unknown”, may stand for many of a measurement's cells.
        return share <= 0.15 or (len(words) <= 3 and share <= 0.6)
    slips = max(words.values()) < 3 or share < 0.02
    are_lone = len(odd) == len(words) <= 2 and share <= 0.25 and len(distinct) > 2
    return slips and (share <= 0.1 or are_lone)


def _checked(items: Sequence[_Item], check: Callable[[], None]) -> Iterator[_Item]:
    for block in blocks(len(items)):
        check()
        yield from items[block]


def _rows_where(cells: Coded, flags: Sequence[bool]) -> Ints:
    return np.flatnonzero(cells.recoded(flags) == 1) if any(flags) else np.empty(0, np.intp)


def _reading_remarks(
    texts: Sequence[str], found: Sequence[Number | None], mark: str, unit: str
) -> list[Notice]:
    message = f"the cells were read as numbers, without their {quoted(unit)}."
    remarks = [Notice(message)] if unit else []
    pairs = zip(texts, found, strict=True)
    others = [quoted(t) for t, number in pairs if t and number and not read_number(t, mark)]
    if others:
        other = MARK_NAMES[OTHER_MARK[mark]]
        message = (
            f"most numbers have a decimal {MARK_NAMES[mark]}, but some, such as "
            f"{listed(others[:3])}, could only be read with a decimal {other}."
        )
        remarks.append(Notice(message, Cure.CHANGE_READING))
    return remarks


def _limits(
    texts: Sequence[str], found: Sequence[Number | None], counts: Sequence[int]
) -> list[bool | None]:
    """Whether each is a limit. Beside bands such as 18–65, it is a band too, and so None."""
    pairs = list(zip(texts, found, strict=True))
    are_limits = [bool(number and LIMIT.match(text)) for text, number in pairs]
    bands = [bool(number is None and _BAND.search(text)) for text, number in pairs]
    are_bands = sum(compress(counts, bands)) >= _LEAST_BANDS * sum(compress(counts, are_limits))
    return [None if is_limit and are_bands else is_limit for is_limit in are_limits]


def _in_bulk(
    shapes: Shapes, examples: Sequence[str], found: Sequence[Number | None]
) -> tuple[Floats, Ints]:
    """Each text's value, from that of its shape's example; and the texts that need more."""
    values = np.array([number.value if number else np.nan for number in found])
    # Such digits and their power of ten are exact as floats, so their ratio is rounded rightly.
    is_simple = np.array([_is_simple(text) for text in examples], bool)
    with np.errstate(all="ignore"):
        decimals = np.log10(shapes.digits[shapes.firsts] / np.abs(values))
    scaled = is_simple & np.isfinite(decimals)
    divisors = np.copysign(10.0 ** np.where(scaled, decimals.round(), 0), values)
    codes = shapes.codes
    bulk = np.where(scaled[codes], shapes.digits / divisors[codes], values[codes])
    return bulk, np.flatnonzero((~is_simple & ~np.isnan(values))[codes])


def _is_simple(text: str) -> bool:
    return len(text) <= 64 and count_digits(text) <= FLOAT_DIGITS and not _AWKWARD.search(text)


def _settle_signs(
    values: Floats, shapes: Ints, found: Sequence[Number | None]
) -> tuple[str, list[Notice]]:
    """The one sign on the numbers, if any. It rescales percentages in place.

    `12%` is 0.12, as in a spreadsheet, unless bare numbers beside it show that the sign is decor.
    """
    units = {number.unit for number in found if number} - {""}
    remarks = []
    if len(units) > 1:
        message = f"the numbers carry different signs ({listed(sorted(units))}), and were not"
        remarks.append(Notice(f"{message} converted to one unit."))
    if "%" in units:
        percents = np.array([number is not None and number.unit == "%" for number in found])[shapes]
        bare = np.abs(values[~percents])
        bare = bare[bare > 0]
        keeps_scale = len(bare) > 0 and np.median(bare) > 1
        if keeps_scale:
            units.remove("%")
        else:
            values[percents] /= 100
        if len(bare):
            reading = "12" if keeps_scale else "0.12"
            message = f"only some numbers have a percent sign: 12% is read as {reading}."
            remarks.append(Notice(message))
    return units.pop() if len(units) == 1 else "", remarks
