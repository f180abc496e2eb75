"""Exports from Python."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from nbcore.arrays import as_counts
from nbcore.evaluation.result import Evaluation
from nbcore.exporting.listing import Listing
from nbcore.exporting.options import PREDICTED, ExportOptions
from nbcore.insight.judged import Classified, Tested
from nbcore.messages import Notice
from nbcore.model.predictions import Predictions, typed_classes


def export(
    rows: Predictions | Evaluation,
    path: str | os.PathLike[str],
    options: ExportOptions | None = None,
) -> list[Notice]:
    """Writes classified or tested `rows` with their predictions, as .csv, .tsv or .xlsx.

    The input's cells go out as they were typed. Gives any notices, such as of a changed heading.

    >>> import nbcore
    >>> result = nbcore.evaluate("penguins.csv", "species")
    >>> export(result, "list.csv", nbcore.ExportOptions(top=10, positive="Gentoo", reasons=2))
    []
    """
    listing = _listing(rows, options)
    listing.write(Path(path))
    return listing.notices


def export_frame(
    rows: Predictions | Evaluation, options: ExportOptions | None = None
) -> pd.DataFrame:
    """What `export` would write, with numbers as numbers and missing cells as missing.

    The index is that of the DataFrame that the rows came from, or else their positions.

    >>> import nbcore
    >>> predictions = nbcore.predict(nbcore.train("penguins.csv", "species"), "penguins.csv")
    >>> options = nbcore.ExportOptions(keep=["island"], probabilities=False, top=3, reasons=1)
    >>> list(export_frame(predictions, options))
    ['island', 'predicted', 'reason 1']
    """
    listing = _listing(rows, options)
    sheet, table = listing.sheet(), listing.judged.table
    own: list[object] = []
    for column in (table.columns[at] for at in sheet.places):
        numbers = column.numbers() if column.type == "number" else None
        if numbers and not numbers.is_spelled:
            values = numbers.values[sheet.rows]
            own.append(as_counts(values) if numbers.span.size < 2**53 else values)
        else:
            cells = column.cells()
            texts = np.array([*cells.texts, None], object)[cells.codes[sheet.rows]]
            own.append(np.where(column.missing()[sheet.rows], np.array(None), texts))
    before, after = ([x.values(slice(None)) for x in each] for each in (sheet.before, sheet.after))
    columns = dict(zip(sheet.header, [*before, *own, *after], strict=True))
    typed, chosen = typed_classes(listing.judged.model), listing.judged.chosen[listing.entries]
    if listing.options.predicted:
        columns[listing.headings[PREDICTED]] = [typed[at] for at in chosen.tolist()]
    positions, index = table.source_rows(sheet.rows), table.source.index
    return pd.DataFrame(columns, index=positions if index is None else index[positions])


def _listing(rows: Predictions | Evaluation, options: ExportOptions | None) -> Listing:
    if not isinstance(rows, Predictions | Evaluation):
        raise TypeError(f"rows must be what predict or evaluate gave, not {rows!r}")
    judged = Tested(rows) if isinstance(rows, Evaluation) else Classified(rows)
    return Listing.of(judged, options or ExportOptions())
