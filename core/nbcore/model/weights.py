"""The columns that say how much each row counts, and which rows belong together."""

from dataclasses import replace

import numpy as np
import pandas as pd

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.formatting import count_text
from nbcore.likelihoods.rows import TrainingRows
from nbcore.messages import Cure, Notice, Refusal, quoted
from nbcore.tables.column import Column
from nbcore.tables.labels import name_words
from nbcore.tables.table import Table

_ROUNDING = 1e-12
_COUNT_WORDS = {
    *("freq", "frequency", "frequencies", "count", "counts", "cnt", "n", "number", "num", "cases"),
    *("tally", "anzahl", "häufigkeit", "effectif", "frecuencia", "frequenza", "aantal"),
    "ncases",
}
_ROW_WORDS = {
    *("of", "total", "no", "row", "rows", "records", "obs", "observations", "observed", "people"),
    *("persons", "individuals", "subjects", "patients", "respondents", "passengers", "students"),
}
# Rows may all differ by luck, unless they fill this share of all combinations, or so many pairs of
# them would be alike by chance.
_FULL, _PAIRS_BY_CHANCE = 1 / 3, 4
# A factor's levels repeat: it has at most this share of the rows; or this, if they are numbers.
_MOST_LEVELS, _MOST_NUMBERS = 0.7, 0.5
_NAMING_WORDS = {"id", "index", "idx", "row", "rownames", "no", "nr", "obs", "key", "0"}
_SHARE_WORDS = {"percent", "percentage", "pct", "share", "prop", "proportion", "cumulative", "cum"}
_IN_PROPORTION = 0.995


def find_weights(table: Table) -> str | None:
    """The column that the file declares as weights, or the counts in a table of counts."""
    if table.source is not table:
        # A new column or a filter would hide that it is one, and a correction may show it.
        own = replace(table, columns=table.columns[: len(table.source.columns)])
        return _weights_in(table.source) or _weights_in(own)
    return _weights_in(table)


def _weights_in(table: Table) -> str | None:
    for column in table.columns:
        if column.declared.role == "weights":
            return column.name
    numbers = (column for column in table.columns if column.type == "number")
    named = [x for x in numbers if _is_named_as_counts(x.name) or _is_named_as_counts(x.heading)]
    return named[0].name if len(named) == 1 and _counts_combinations(table, named[0]) else None


def counted_rows(weights: Floats) -> Ints:
    """Each row as often as it counts. The columns are judged on those."""
    rows = TrainingRows(np.arange(len(weights)), np.zeros(len(weights), np.intp), 1, weights)
    return rows.within(np.flatnonzero(weights)).cases.positions


def weights_notice(column: Column) -> Notice:
    """For weights that were found, and not asked for."""
    total = count_text(float(np.nansum(column.numbers().values)))
    why = (
        "The file gives its rows weights"
        if column.declared.role == "weights"
        else "This is a table of counts, with each combination of labels once"
    )
    message = f"{why}: a row counts as many times as {quoted(column.name)} says, {total} in all."
    return Notice(message, Cure.NO_WEIGHTS, (column.name,))


def why_no_factor(table: Table, column: Column, counts: Floats | Ints) -> str:
    """Why a column is none of those whose combinations are counted; else nothing.

    Once the rows are repeated, nothing else would show it.
    """
    is_index = column is table.columns[0] and table.reading.has_header and not column.is_named
    may_name = is_index or bool(_NAMING_WORDS & set(name_words(column.heading)[-1:]))
    is_measured = column.type == "number" and np.any(np.nan_to_num(column.numbers().values) % 1)
    if may_name and not is_measured and len(column.labels().texts) == len(table) > 2:
        return "only names the rows"
    if column.type == "number" and (
        _SHARE_WORDS & set(name_words(column.heading)) or "%" in column.heading
    ):
        values = np.nan_to_num(column.numbers().values)
        for each in (np.nan_to_num(counts), np.nancumsum(counts)):
            if np.ptp(values) and np.ptp(each) and np.corrcoef(values, each)[0, 1] > _IN_PROPORTION:
                return "follows from the counts"
    return ""


def _is_named_as_counts(name: str) -> bool:
    """`Freq` and `Number of cases` count rows; `cell count` and `weight` are measurements."""
    words = set(name_words(name))
    is_named = words & _COUNT_WORDS and words <= _COUNT_WORDS | _ROW_WORDS
    return bool(is_named or name.lower().startswith("count of "))


def _counts_combinations(table: Table, counts: Column) -> bool:
    """Whether the other columns are all labels, and no two rows have the same ones."""
    numbers = counts.numbers()
    low, high, _ = numbers.span
    if low < 0 or high < 2 or low == high or numbers.unit or np.any(numbers.values % 1 > 0):
        return False
    keys, cells, factors = np.zeros(len(table), np.int64), 1, 0
    most_cells = max(len(table) / _FULL, len(table) ** 2 / 2 / _PAIRS_BY_CHANCE)
    for column in table.columns:
        if column is counts or why_no_factor(table, column, numbers.values):
            continue
        values = column.numbers().values if column.is_numeric else column.labels().codes
        codes, levels = pd.factorize(values, use_na_sentinel=False)
        cells, factors = cells * len(levels), factors + (len(levels) > 1)
        most_levels = (_MOST_NUMBERS if column.is_numeric else _MOST_LEVELS) * len(table)
        if len(levels) > most_levels or cells > most_cells:
            return False
        keys = keys * len(levels) + codes
    return factors > 1 and len(pd.unique(keys)) == len(table)


def read_weights(column: Column) -> Floats:
    weights = column.numbers().values
    if len(wrong := np.flatnonzero(~(weights >= 0))):
        cell = column.cells().text(wrong[0]).strip()
        raise Refusal(
            f"Row {column.row_number(wrong[0]):,} has {quoted(cell) if cell else 'no value'} in "
            f"{quoted(column.name)}, which holds the weights. Give each row a number, 0 or more.",
            Cure.NO_WEIGHTS,
        )
    if not 0 < weights.sum() <= limits.TOTAL_WEIGHT:
        raise Refusal(
            f"The weights in {quoted(column.name)} add up to {weights.sum():g}, but the sum "
            f"must be above 0 and at most {limits.TOTAL_WEIGHT:g}. Mend them, or choose another."
        )
    # Counts that were worked out in floats, as share × total, are counts still.
    whole = weights.round()
    return whole if np.allclose(weights, whole, rtol=_ROUNDING, atol=0) else weights


def split_notices(weights: str | None, rows: TrainingRows) -> list[Notice]:
    """Counts and survey weights look alike, and each must be split in its own way."""
    if weights is None or rows.groups is not None:
        return []
    if rows.has_counts:
        message = (
            "are whole, so a row is taken for that many cases, which a random split may part. If "
            "a row is one individual, as in a survey, the score is too high: keep groups "
            "together by its ID."
        )
    else:
        message = (
            "are not all whole, so a split takes each row whole. If they are shares in a table "
            "of counts, the score is too low: use the counts."
        )
    return [Notice(f"The weights in {quoted(weights)} {message}")]


def read_groups(column: Column) -> Ints:
    """A code for each row. A row with no value is a group of its own."""
    codes = column.labels().codes
    return np.where(codes >= 0, codes, -1 - np.arange(len(codes)))
