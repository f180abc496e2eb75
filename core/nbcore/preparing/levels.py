"""The functions that cut numbers into bands, and that rename, pool and blank levels."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nbcore import limits
from nbcore.formatting import exact
from nbcore.formulas.arithmetic import snapped
from nbcore.messages import names
from nbcore.preparing.made import blanked, number_column, text_column
from nbcore.preparing.values import Argument, Operations
from nbcore.tables.column import Column
from nbcore.tables.labels import Coded, label_key
from nbcore.tables.numbers import PLAIN


def band_names(cuts: Sequence[float]) -> list[str]:
    """They follow from the cuts alone, so that they are the same in every table.

    >>> band_names([18, 65])
    ['under 18', '18 to under 65', '65 or more']
    """
    texts = list(map(exact, cuts))
    between = (f"{low} to under {high}" for low, high in pairwise(texts))
    return [f"under {texts[0]}", *between, f"{texts[-1]} or more"]


def _bands(inner: Argument, *given: Argument) -> Column:
    cuts = [each.number() for each in given]
    for cut, (low, high) in zip(given[1:], pairwise(cuts), strict=True):
        if high <= low:
            raise cut.fault(f"is not above {exact(low)}. Give the cuts in rising order.")
    # A band can show a code for “no answer” only where it starts at that code.
    named = [x for x in cuts if inner.value.input and x in inner.value.input.codes and x]
    values = inner.beside(np.array(named)).numbers()
    codes = np.searchsorted(cuts, values, side="right")
    if inner.column.is_computed:
        above = np.append(cuts, np.inf)[codes]
        codes += snapped(values, above) == above
    codes[np.isnan(values)] = -1
    return text_column(codes, band_names(cuts), True)


def _relabel(inner: Argument, *pairs: Argument) -> Column:
    new = [each.text() for each in pairs[1::2]]
    labels, places = _looked_up(inner, pairs[::2])
    if _goes_by_value(inner.column) and all(_is_number(x.strip() or "0") for x in new):
        # Mending “7 hours” to 7 leaves a column of numbers.
        at_row = labels.recoded(places)
        given = np.array([float(text.strip() or "nan") for text in new])
        values = np.where(at_row >= 0, given[at_row], inner.numbers())
        return number_column(values, inner.column.unit)
    # The new names come first, so that theirs is the spelling where one joins an old level.
    codes = [at if at >= 0 else len(new) + own for own, at in enumerate(places)]
    return text_column(labels.recoded(codes), [*new, *labels.texts], inner.scope.keep_case)


def _pool(inner: Argument, rest: Argument, *kept: Argument) -> Column:
    labels, places = _looked_up(inner, kept, may_lack=True)
    codes = labels.recoded([at + 1 for at in places])
    texts = [each.text() for each in (rest, *kept)]
    return text_column(codes, texts, inner.scope.keep_case)


def _blank(inner: Argument, *given: Argument) -> Column:
    if inner.column.is_numeric and all(each.part.sort == "number" for each in given):
        rows = np.isin(inner.value.literal.numbers().values, [each.number() for each in given])
        _tell_of_absent(inner, [] if rows.any() else given)
        return blanked(inner.column, rows)
    labels, places = _looked_up(inner, given)
    return blanked(inner.column, labels.recoded(places) >= 0)


def _is_number(text: str) -> bool:
    return bool(PLAIN["."].fullmatch(text)) and abs(float(text)) <= limits.MAGNITUDE


def _goes_by_value(column: Column) -> bool:
    return column.type == "number" and not column.numbers().is_spelled


def _looked_up(
    inner: Argument, given: Sequence[Argument], *, may_lack: bool = False
) -> tuple[Coded, list[int]]:
    """The levels, and the place of each among those `given`, or else -1."""

    def key(text: str) -> str | float:
        is_value = by_value and PLAIN["."].fullmatch(text.strip())
        return float(text) if is_value else label_key(text, inner.scope.keep_case)

    by_value = _goes_by_value(inner.column)
    places: dict[str | float, int] = {}
    for at, each in enumerate(given):
        if places.setdefault(key(each.text()), at) != at:
            raise each.fault("is given twice. Keep one.")
    named = np.array([each for each in places if isinstance(each, float)])
    codes = inner.value.input.codes if inner.value.input else ()
    labels = inner.beside(named[np.isin(named, codes)]).texts()
    found = [places.get(key(text), -1) for text in labels.texts]
    seen = set(found)
    _tell_of_absent(inner, [x for at, x in enumerate(given) if at not in seen and not may_lack])
    return labels, found


def _tell_of_absent(inner: Argument, absent: Sequence[Argument]) -> None:
    if absent and not inner.scope.is_new:
        texts = names((each.text() for each in absent), 4)
        inner.scope.remark(f"No row has {texts} in {inner.spelling}.")


LEVELS: Operations = {"bands": _bands, "relabel": _relabel, "pool": _pool, "blank": _blank}
