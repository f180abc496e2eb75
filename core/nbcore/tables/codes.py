"""Tells numbers that name something, such as postal and product codes, from measurements."""

import re
from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from nbcore.arrays import Floats
from nbcore.tables.labels import name_words

FLOAT_DIGITS = 15
"""A float keeps any number of so many digits apart from its neighbours."""

# As the last word of a name's head these make a code, whatever the numbers.
_CODE_WORDS = {"code", "codes", "id", "sku", "isbn", "ean", "upc", "gtin", "naics", "sic", "icd"}
_POSTAL_WORDS = {
    *("zip", "zipcode", "postcode", "postal", "postalcode", "pincode", "plz", "postleitzahl"),
    *("postnummer", "cep", "fips"),
}
# Things that have a number of several digits for a name.
_NUMBERED_WORDS = {
    *("product", "item", "article", "part", "model", "store", "shop", "branch", "account"),
    *("department", "dept", "district", "region", "county", "station", "supplier", "vendor"),
    *("school", "clinic", "hospital", "site", "batch", "lot", "route", "flight", "room", "plant"),
    *("center", "centre", "customer", "machine", "warehouse", "artikel", "filiale"),
}
_NUMBER_WORDS = {"no", "nr", "num", "number", "key"}
# A name's head ends before these: `lines of code` are lines.
_LINKS = {"of", "per", "in", "by", "at", "for"}
_QUANTITY_WORDS = {
    *("year", "yr", "month", "week", "day", "days", "hour", "hours", "minute", "minutes", "second"),
    *("seconds", "time", "age", "price", "cost", "fee", "amount", "total", "sum", "value", "rent"),
    *("salary", "wage", "pay", "income", "revenue", "sales", "balance", "budget", "limit", "count"),
    *("population", "pop", "size", "area", "weight", "mass", "height", "length", "distance"),
    *("elevation", "altitude", "pressure", "speed", "capacity", "volume", "displacement", "score"),
    *("rating", "points", "percent", "rate", "dose", "quantity", "qty", "jahr", "monat", "tag"),
    *("wind", "direction", "bearing", "angle", "temp", "departure", "arrival", "preis", "betrag"),
}
_UNIT_IN_NAME = re.compile(r"[(\[].*[)\]]|[%$€£]")
# Of the cells of whole numbers: so many have one width, or so many start with a 0.
_ONE_WIDTH, _WITH_ZEROS = 0.9, 0.2
# Without a telling name, codes have at least so many digits, and each comes so often on average.
_LEAST_DIGITS, _LEAST_DIGITS_IF_NAMED, _LEAST_REPEATS = 5, 3, 3
# They must be few, or lie so far apart: a measurement that repeats so often fills its range.
_FEW_CODES, _LEAST_GAP = 15, 10
_MOST_SEEN_ONCE = 0.1
_LONG = 10
# Prices, wages and sizes are rounded: at least this share of them end in 0, 5 or 9.
_ROUNDED = 0.75


def is_too_long(text: str) -> bool:
    """Whether these digits would lose their last ones in a float."""
    return text.isdigit() and len(text.strip("0")) > FLOAT_DIGITS


def are_too_long(spellings: Mapping[str, float]) -> bool:
    """Likewise for whole numbers, each counted so often. One long cell among short ones is wild."""
    long = sum(count for text, count in spellings.items() if len(text) >= _LONG)
    is_usual = 2 * long >= sum(spellings.values()) and all(map(str.isdigit, spellings))
    return is_usual and any(map(is_too_long, spellings))


def padded_width(spellings: Mapping[str, float]) -> int:
    """The most digits of whole numbers that are written with leading zeros by design; else 0."""
    if not spellings or not all(map(str.isdigit, spellings)):
        return 0
    counts = np.array(list(spellings.values()))
    widths = np.array(list(map(len, spellings)))
    has_zero = np.array([text[0] == "0" for text in spellings]) & (widths > 1)
    # A lone 007 among ages is a slip.
    at_one_width = np.bincount(widths, counts)[widths[has_zero]].max(initial=0)
    shares = np.array([at_one_width, counts[has_zero].sum()]) / counts.sum()
    is_padded = shares[0] >= _ONE_WIDTH or shares[1] >= _WITH_ZEROS
    return int(widths[has_zero].max()) if is_padded else 0


def is_named_as_code(name: str) -> bool:
    last = "".join(_head(name)[-1:])
    is_joined = last.endswith("code") or last.removesuffix("id") in _NUMBERED_WORDS - {last}
    return last in _CODE_WORDS or is_joined or is_named_as_place(name)


def is_named_as_place(name: str) -> bool:
    """`Zip code of residence` and `postal area`, but not `zip density`."""
    words = [word for word in _head(name) if word not in ("code", "area", "district", "sector")]
    return bool(_POSTAL_WORDS & set(words[-1:]))


def are_named_codes(name: str, values: Floats) -> bool:
    """A diagnosis such as 401.9 repeats. Other fractions are no codes, whatever their name."""
    if not is_named_as_code(name):
        return False
    if not np.any(values % 1):
        return True
    distinct = np.unique(values)
    is_short = np.array_equal(distinct, distinct.round(2))
    return is_short and len(values) >= _LEAST_REPEATS * len(distinct)


def are_padded_codes(name: str, values: Floats, digits: int) -> bool:
    """With leading zeros. A month, a bearing such as 016 and a time such as 0545 are padded too."""
    different = len(np.unique(values))
    repeat = len(values) >= _LEAST_REPEATS * different
    if _is_named_as_quantity(name):
        return repeat and digits >= _LEAST_DIGITS
    if digits >= _LEAST_DIGITS or _is_numbered(name) or different <= _FEW_CODES:
        return True
    return repeat and digits >= _LEAST_DIGITS_IF_NAMED


def repeat_as_codes(name: str, values: Floats) -> bool:
    """Whether these are a few long whole numbers of one width that come again and again."""
    is_named, (low, high) = _is_numbered(name), (values.min(), values.max())
    if low < 10 ** ((_LEAST_DIGITS_IF_NAMED if is_named else _LEAST_DIGITS) - 1):
        return False
    if len(f"{low:.0f}") != len(f"{high:.0f}") or np.any(values % 1):
        return False
    distinct, counts = np.unique(values, return_counts=True)
    repeat = len(values) >= _LEAST_REPEATS * len(distinct)
    if is_named or not repeat or len(distinct) < 3 or _is_named_as_quantity(name):
        return is_named and repeat
    are_rounded = np.isin(distinct % 10, (0, 5, 9)).mean() >= _ROUNDED
    are_apart = len(distinct) <= _FEW_CODES or np.median(np.diff(distinct)) >= _LEAST_GAP
    all_repeat = np.count_nonzero(counts == 1) <= _MOST_SEEN_ONCE * len(values)
    return bool(all_repeat and are_apart and not are_rounded)


def _head(name: str) -> list[str]:
    words = (word for word in name_words(re.split(r"(?<=.)[(\[]", name)[0]) if not word.isdigit())
    return list(takewhile(lambda word: word not in _LINKS, words))


def _is_numbered(name: str) -> bool:
    """`store` and `Cost center no`, but not `sales per store`."""
    words = [word for word in _head(name) if word not in _NUMBER_WORDS]
    return bool(_NUMBERED_WORDS & set(words[-1:]))


def _is_named_as_quantity(name: str) -> bool:
    return bool((_QUANTITY_WORDS | _LINKS) & set(name_words(name)) or _UNIT_IN_NAME.search(name))
