"""A table's columns, and a model's posteriors, as columns of a grid."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from PySide6.QtGui import QColor

from nbcore.arrays import Floats, Ints, Mask
from nbcore.formatting import count_text, exact, percent
from nbcore.insight.judged import Judged
from nbcore.messages import listed
from nbcore.model.far import FAR_HEADING, far_columns
from nbcore.tables.column import Column
from nbgui import theme
from nbgui.widgets.grid_model import GridColumn

_TYPES = {"number": "numbers", "time": "times", "text": "text", "date": "dates"}
_WRONG = "✗ wrong"
WHY = GridColumn("", lambda _: "Why?", "Step through this row's prediction.", is_link=True)


def data_columns(columns: Sequence[Column], rows: Ints | None = None) -> list[GridColumn]:
    """`rows` gives each entry's row in the table, where the two differ."""

    def text(column: Column, entry: int) -> str:
        return column.shown(entry if rows is None else int(rows[entry]))

    def keys(column: Column) -> Floats:
        return column.sort_keys() if rows is None else column.sort_keys()[rows]

    return [
        GridColumn(
            column.name,
            partial(text, column),
            f"{column.name}\nHolds {_TYPES[column.type]}. Click to sort.",
            is_number=column.is_numeric,
            keys=partial(keys, column),
        )
        for column in columns
    ]


def class_column(title: str, tip: str, classes: Sequence[str], codes: Ints) -> GridColumn:
    return GridColumn(
        title,
        lambda entry: classes[codes[entry]] if codes[entry] >= 0 else "",
        tip,
        keys=lambda: codes,
        longest=max(classes, key=len),
        swatch=lambda entry: int(codes[entry]) if codes[entry] >= 0 else None,
    )


def verdict_columns(classes: Sequence[str], truth: Ints | None, chosen: Ints) -> list[GridColumn]:
    """The predicted class; where the truth is known, that too and whether they agree."""
    predicted = class_column("Predicted", "The class that the model chose.", classes, chosen)
    if truth is None:
        return [predicted]
    outcome = GridColumn(
        "Result",
        lambda entry: "" if truth[entry] < 0 else "✓" if truth[entry] == chosen[entry] else _WRONG,
        "Whether the prediction was right. Click to sort the wrong ones first.",
        keys=lambda: (truth == chosen).astype(np.int8),
        ink=lambda entry: "muted" if truth[entry] == chosen[entry] else "warning",
        longest=_WRONG,
    )
    return [outcome, class_column("True", "The class in the file.", classes, truth), predicted]


def doubt_columns(far: Mapping[str, Mask], rows: Ints | None = None) -> list[GridColumn]:
    """The marks on rows that lie far outside training, if there are any."""

    def text(entry: int) -> str:
        columns = far_columns(far, entry if rows is None else int(rows[entry]))
        return f"⚠ {listed(columns, 2)}" if columns else ""

    def keys() -> Ints:
        counts: Ints = np.sum(list(far.values()), axis=0)
        return counts if rows is None else counts[rows]

    def fill(entry: int) -> QColor | None:
        return QColor(theme.scheme().warning_tint) if text(entry) else None

    tip = (
        "The columns in which this row lies far outside the training rows, so that its prediction "
        "is in doubt. Click to list such rows first."
    )
    column = GridColumn(FAR_HEADING, text, tip, keys=keys, fill=fill, largest_first=True)
    return [column] if far else []


def rank_column(order: Ints, top: int) -> GridColumn:
    """Numbers the first `top` entries in that `order`."""
    ranks = np.empty_like(order)
    ranks[order] = np.arange(1, len(order) + 1)
    return GridColumn(
        f"Top {top:,}",
        lambda entry: f"{ranks[entry]:,}" if ranks[entry] <= top else "",
        "The row's rank in the top list. It is blank for the other rows.",
        is_number=True,
        keys=lambda: ranks,
        fill=lambda entry: QColor(theme.scheme().tint) if ranks[entry] <= top else None,
    )


def weight_columns(weights: Floats | None) -> list[GridColumn]:
    if weights is None:
        return []
    tip = "How many of the test rows this one stands for. The rest of its count was trained on."
    return [GridColumn("Counts as", lambda at: count_text(weights[at]), tip, True, lambda: weights)]


def posterior_columns(judged: Judged) -> list[GridColumn]:
    def keys(index: int) -> Ints:
        """Posteriors that round to 1 still have an order."""
        return -np.argsort(judged.likeliest_first(index))

    def text(index: int, entry: int) -> str:
        return percent(judged.share(entry, index))

    def copied(index: int, entry: int) -> str:
        return exact(judged.posteriors[entry, index])

    return [
        GridColumn(
            f"P({name})",
            partial(text, index),
            f"The posterior: the probability of {name}, given this row's cells. "
            "Click to list the likeliest rows first.",
            is_number=True,
            keys=partial(keys, index),
            copied=partial(copied, index),
            largest_first=True,
            longest=">99.9%",
        )
        for index, name in enumerate(judged.model.classes)
    ]
