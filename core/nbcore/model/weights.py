"""The columns that say how much each row counts, and which rows belong together."""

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
}
_ROW_WORDS = {
    *("of", "total", "no", "rows", "records", "obs", "observations", "observed", "people"),
    *("persons", "individuals", "subjects", "patients", "respondents", "passengers", "students"),
}
# Rows may all differ by luck, unless they fill this share of all combinations, or so many pairs of
# them would be alike by chance.
_FULL, _PAIRS_BY_CHANCE = 1 / 3, 4
# A factor's levels repeat: it has at most this share of the rows; or this, if they are numbers.
_MOST_LEVELS, _MOST_NUMBERS = 0.7, 0.5
_FEW_ROWS = 3


def find_weights(table: Table) -> str | None:
    """The column that the file declares as weights, or the counts in a table of counts."""
    for column in table.columns:
        if column.declared.role == "weights":
            return column.name
    named = [column for column in table.columns if _is_named_as_counts(column)]
    return named[0].name if len(named) == 1 and _counts_combinations(table, named[0]) else None


def counted_rows(weights: Floats) -> Ints:
    """Each row as often as it counts. The columns are judged on those."""
    rows = TrainingRows(np.arange(len(weights)), np.zeros(len(weights), np.intp), 1, weights)
    return rows.within(np.flatnonzero(weights)).cases.positions


def weights_notice(column: Column) -> Notice:
    """For weights that were found, and not asked for."""
    total = count_text(float(column.numbers().values.sum()))
    why = (
        "The file gives its rows weights"
        if column.declared.role == "weights"
        else "This is a table of counts, with each combination of labels once"
    )
    message = f"{why}: a row counts as many times as {quoted(column.name)} says, {total} in all."
    return Notice(message, Cure.NO_WEIGHTS, (column.name,))


def _is_named_as_counts(column: Column) -> bool:
    """`Freq` and `Number of cases` count rows; `cell count` and `weight` are measurements."""
    words = set(name_words(column.name))
    is_named = words & _COUNT_WORDS and words <= _COUNT_WORDS | _ROW_WORDS
    return bool(is_named or column.name.lower().startswith("count of ")) and column.type == "number"


def _counts_combinations(table: Table, counts: Column) -> bool:
    """Whether the other columns are all labels, and no two rows have the same ones."""
    numbers = counts.numbers()
    low, high, is_complete = numbers.span
    if (
        not is_complete
        or low < 0
        or high < 2
        or low == high
        or numbers.unit
        or np.any(numbers.values % 1)
    ):
        return False
    keys, cells, factors = np.zeros(len(table), np.int64), 1, 0
    most_cells = max(len(table) / _FULL, len(table) ** 2 / 2 / _PAIRS_BY_CHANCE)
    for at, column in enumerate(each for each in table.columns if each is not counts):
        values = column.numbers().values if column.is_numeric else column.labels().codes
        codes, levels = pd.factorize(values, use_na_sentinel=False)
        # R and pandas write the rows' numbers first.
        is_index = at == 0 and column.is_numeric and np.all(np.diff(values) == 1)
        if len(levels) == 1 or (is_index and len(levels) > _FEW_ROWS):
            continue
        cells, factors = cells * len(levels), factors + 1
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
            f"Row {wrong[0] + 1:,} has {quoted(cell) if cell else 'no value'} in "
            f"{quoted(column.name)}, which holds the weights. Give each row a number, 0 or more."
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
            "a row is one individual, as in a survey, the score is too high: use its ID as groups."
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
