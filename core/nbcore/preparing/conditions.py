"""Comparisons, logic and choosing. A missing cell gives a missing result where it matters."""

from dataclasses import replace
from functools import partial

import numpy as np

from nbcore.arrays import Floats
from nbcore.formulas.arithmetic import COMPARISONS, snapped
from nbcore.formulas.tree import FormulaFault
from nbcore.messages import names, quoted
from nbcore.preparing.made import number_column, text_column, truth_column
from nbcore.preparing.values import Argument, Operations, where_known
from nbcore.tables.column import Column, ColumnType
from nbcore.tables.dates import is_date
from nbcore.tables.days import SECONDS
from nbcore.tables.labels import label_key
from nbcore.tables.numbers import PLAIN
from nbcore.tables.time_column import as_times
from nbcore.tables.times import TIME_UNITS, are_times


def _compare(sign: str, left: Argument, right: Argument) -> Column:
    for side in (left, right):
        if side.value.is_blank:
            message = "An empty text is a missing cell, which equals nothing. Ask with missing(…)."
            raise FormulaFault(message, side.part.start, side.part.end)
    left, right = _facing(left, right), _facing(right, left)
    is_equality, types = sign in ("=", "!="), {left.column.type, right.column.type}
    gaps = left.column.missing() | right.column.missing()
    if "date" in types:
        first, second = _moments(left, right), _moments(right, left)
        gaps = np.isnan(first) | np.isnan(second)
    elif is_equality and _are_labels(left, right):
        first, second = _codes(left, right)
        gaps = (first < 0) | (second < 0)
    else:
        first, second = _amounts(left, right, is_equality)
        gaps = gaps if is_equality else np.isnan(first) | np.isnan(second)
    return truth_column(where_known(COMPARISONS[sign](first, second), gaps))


def _amounts(left: Argument, right: Argument, is_equality: bool) -> tuple[Floats, Floats]:
    first, second = _numbers(left, right, is_equality), _numbers(right, left, is_equality)
    if any(each.column.is_computed and not each.part.is_literal for each in (left, right)):
        first = snapped(first, second)
    is_asked = is_equality and right.part.sort == "number" and not left.value.is_constant
    if is_asked and not left.scope.is_new and second[0] not in first:
        left.scope.remark(f"No row has {right.spelling} in {left.spelling}.", is_warning=False)
    return first, second


def _moments(side: Argument, other: Argument) -> Floats:
    """Beside a day with no time, such as "2024-01-31", only the day counts."""
    if other.value.is_constant and ":" not in other.column.shown(0):
        return side.days().local // SECONDS * SECONDS
    return side.days().universal


def _facing(side: Argument, other: Argument) -> Argument:
    if side.value.input and side.value.input.codes and other.value.is_constant:
        return side.beside(other.numbers(strict=False))
    return side


def _are_labels(left: Argument, right: Argument) -> bool:
    """Not so where a number, a time or a yes is compared by its value."""
    sides = left, right
    if any(each.value.is_truth and each.part.sort == "name" for each in sides):
        return False
    texts = [each for each in sides if each.column.type == "text"]
    if len(texts) != 1 or any(each.column.type == "time" for each in sides):
        return len(texts) == 2
    # A word among numbers, or a code with its zeros.
    (text,), (numbers,) = texts, [each.column.numbers() for each in sides if each not in texts]
    return text.value.is_constant and (
        numbers.is_spelled or bool(np.isnan(text.numbers(strict=False)[0]))
    )


def _numbers(side: Argument, other: Argument, is_equality: bool) -> Floats:
    if side.value.is_constant and side.column.type == "text" and other.column.unit in TIME_UNITS:
        time = as_times(side.column, other.column.unit)[0].numbers().values
        if np.isnan(time[0]):
            raise side.fault('is no time. Write one such as "9:30".')
        return time
    return side.numbers(strict=not is_equality)


def _codes(left: Argument, right: Argument) -> tuple[Floats, Floats]:
    """Equal where the labels are; below 0 where one is missing."""
    places: dict[str, int] = {}
    coded = []
    for side in (left, right):
        labels, keep_case = side.texts(), side.scope.keep_case
        keys = (label_key(text, keep_case) for text in labels.texts)
        coded.append(labels.recoded([places.setdefault(key, len(places)) for key in keys]))
    for (side, codes), (other, own) in (
        zip((left, right), coded, strict=True),
        zip((right, left), coded[::-1], strict=True),
    ):
        is_asked = side.value.is_constant and not other.value.is_constant
        if is_asked and not side.scope.is_new and codes[0] not in own:
            held = names(other.texts().texts[:100], 4) or "nothing"
            text = quoted(side.texts().text(0))
            side.scope.remark(f"No row has {text} in {other.spelling}, which holds {held}.")
    return coded[0].astype(float), coded[1].astype(float)


def _and(left: Argument, right: Argument) -> Column:
    first, second = left.truths(), right.truths()
    return truth_column(np.where((first == 0) | (second == 0), 0.0, first * second))


def _or(left: Argument, right: Argument) -> Column:
    first, second = left.truths(), right.truths()
    return truth_column(np.where((first == 1) | (second == 1), 1.0, first + second))


def _missing(inner: Argument) -> Column:
    gaps, found = inner.column.missing(), inner.value.input
    if found and found.tick:  # It is blank where it says no.
        return truth_column(1 - inner.truths())
    return truth_column(where_known(gaps, gaps & inner.value.is_unknown))


def _fill(inner: Argument, filler: Argument) -> Column:
    return _chosen(_missing(inner).numbers().values, filler, inner)


def _chosen(truths: Floats, then: Argument, otherwise: Argument) -> Column:
    sides = [each for each in (then, otherwise) if not each.value.is_blank]
    columns = [each.column for each in sides if not each.value.is_constant]
    kind = columns[0].type if columns else "text"
    kind = kind if all(_type_beside(kind, each) == kind for each in sides) else "text"
    if kind == "number" or (kind == "text" and sides and all(x.column.is_numeric for x in sides)):
        first, second = then.numbers(), otherwise.numbers()
        units = {each.column.unit for each in sides if not each.value.is_constant}
        unit = units.pop() if len(units) == 1 and units.isdisjoint(TIME_UNITS) else ""
        values = np.where(truths == 1, first, np.where(truths == 0, second, np.nan))
        return number_column(values, unit)
    yes, no = then.texts(), otherwise.texts()
    later = np.where(no.codes < 0, -1, no.codes + len(yes.texts))
    codes = np.where(truths == 1, yes.codes, np.where(truths == 0, later, -1))
    column = text_column(codes, [*yes.texts, *no.texts], then.scope.keep_case)
    return as_times(column, columns[0].unit)[0] if kind == "time" else replace(column, type=kind)


def _type_beside(kind: ColumnType, side: Argument) -> ColumnType:
    """A text in quotes may spell a number, a time or a date."""
    if not side.value.is_constant or side.column.type != "text":
        return side.column.type
    text = side.column.shown(0)
    spells = {
        "number": PLAIN["."].fullmatch(text),
        "time": are_times([text]),
        "date": is_date(text),
    }
    return kind if spells.get(kind) else "text"


CONDITIONS: Operations = {
    **{sign: partial(_compare, sign) for sign in COMPARISONS},
    "and": _and,
    "or": _or,
    "missing": _missing,
    "not": lambda inner: truth_column(1 - inner.truths()),
}
CHOICES: Operations = {
    "if": lambda condition, then, otherwise: _chosen(condition.truths(), then, otherwise),
    "fill": _fill,
}
