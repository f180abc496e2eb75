"""Tells numbers that name something, such as postal and product codes, from measurements."""

import re
from collections.abc import Mapping

import numpy as np

from nbcore.arrays import Floats
from nbcore.tables.labels import name_words

FLOAT_DIGITS = 15
"""A float keeps any number of so many digits apart from its neighbours."""

# As a name's last word these make a code, whatever the numbers; the postal ones do so anywhere.
_CODE_WORDS = {"code", "codes", "id", "sku", "isbn", "ean", "upc", "gtin", "naics", "sic", "icd"}
_POSTAL_WORDS = {"zip", "zipcode", "postcode", "postal", "postalcode", "pincode", "barcode"}
_POSTAL_WORDS |= {"plz", "postleitzahl", "cep", "fips"}
# Things that have a number of several digits for a name.
_NUMBERED_WORDS = {
    *("product", "item", "article", "part", "model", "store", "shop", "branch", "account"),
    *("department", "dept", "district", "region", "county", "station", "supplier", "vendor"),
    *("school", "clinic", "hospital", "site", "batch", "lot", "route", "flight", "room"),
}
_NUMBER_WORDS = {"no", "nr", "num", "number", "key"}
_QUANTITY_WORDS = {
    *("year", "yr", "month", "week", "day", "days", "hour", "hours", "minute", "minutes", "second"),
    *("seconds", "time", "age", "price", "cost", "fee", "amount", "total", "sum", "value", "rent"),
    *("salary", "wage", "pay", "income", "revenue", "sales", "balance", "budget", "limit", "count"),
    *("population", "pop", "size", "area", "weight", "mass", "height", "length", "distance"),
    *("elevation", "altitude", "pressure", "speed", "capacity", "volume", "displacement", "score"),
    *("rating", "points", "percent", "rate", "dose", "quantity", "qty", "jahr", "monat", "tag"),
    *("of", "per", "in", "by"),
}
_UNIT_IN_NAME = re.compile(r"[(\[].*[)\]]|[%$€£]")
# Of the cells of whole numbers: so many have one width, or so many start with a 0.
_ONE_WIDTH, _WITH_ZEROS = 0.9, 0.2
# Without a telling name, codes have at least so many digits, and each comes so often on average.
_LEAST_DIGITS, _LEAST_DIGITS_IF_NAMED, _LEAST_REPEATS = 4, 3, 3
# Two of these must hold too: they are few; they have more digits; they lie so far apart, whereas a
# measurement that repeats so often fills its range.
_FEW_CODES, _LEAST_GAP = 15, 10
_MOST_SEEN_ONCE = 0.1
_LONG = 10
_YEARS = (1500, 2200)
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


def are_padded(spellings: Mapping[str, float]) -> bool:
    """Whether whole numbers, each counted so often, are written with leading zeros by design."""
    if not spellings or not all(map(str.isdigit, spellings)):
        return False
    counts = np.array(list(spellings.values()))
    widths = np.array(list(map(len, spellings)))
    has_zero = np.array([text[0] == "0" for text in spellings]) & (widths > 1)
    # A lone 007 among ages is a slip.
    at_one_width = np.bincount(widths, counts)[widths[has_zero]].max(initial=0)
    shares = np.array([at_one_width, counts[has_zero].sum()]) / counts.sum()
    return bool(shares[0] >= _ONE_WIDTH or shares[1] >= _WITH_ZEROS)


def is_named_as_code(name: str) -> bool:
    words = [word for word in name_words(name) if not word.isdigit()]
    is_postal = bool(_POSTAL_WORDS & set(words)) and not is_named_as_quantity(name)
    return is_postal or (bool(_CODE_WORDS & set(words[-1:])) and words[-2:-1] != ["of"])


def may_be_codes(values: Floats) -> bool:
    """Under a code's name. A diagnosis such as 401.9 repeats; a share by postal code does not."""
    values = values[~np.isnan(values)]
    if not np.any(values % 1):
        return True
    distinct = np.unique(values)
    is_short = np.array_equal(distinct, distinct.round(2))
    return is_short and len(values) >= _LEAST_REPEATS * len(distinct)


def is_named_as_quantity(name: str) -> bool:
    return bool(_QUANTITY_WORDS & set(name_words(name)) or _UNIT_IN_NAME.search(name))


def repeat_as_codes(name: str, values: Floats) -> bool:
    """Whether these are a few long whole numbers of one width that come again and again."""
    words = set(name_words(name))
    is_named = bool(words & _NUMBERED_WORDS) and words <= _NUMBERED_WORDS | _NUMBER_WORDS
    digits = _LEAST_DIGITS_IF_NAMED if is_named else _LEAST_DIGITS
    low, high = values.min(), values.max()
    if low < 10 ** (digits - 1) or np.any(values % 1) or is_named_as_quantity(name):
        return False
    distinct, counts = np.unique(values, return_counts=True)
    width = len(f"{low:.0f}")
    if width != len(f"{high:.0f}") or len(values) < _LEAST_REPEATS * len(distinct):
        return False
    if is_named or len(distinct) < 3:
        return is_named
    are_years = _YEARS[0] <= low and high <= _YEARS[1]
    are_rounded = np.isin(distinct % 10, (0, 5, 9)).mean() >= _ROUNDED
    are_apart = np.median(np.diff(distinct)) >= _LEAST_GAP
    are_few, are_long = len(distinct) <= _FEW_CODES, width > _LEAST_DIGITS
    signs = int(are_few) + int(are_long) + int(are_apart)
    all_repeat = np.count_nonzero(counts == 1) <= _MOST_SEEN_ONCE * len(values)
    return bool(all_repeat and signs > 1 and not (are_years or are_rounded))
