"""A block of cells from a spreadsheet or a page, put into a worksheet, which grows to hold it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from nbcore.bayes.cells import read_number
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.worksheet import (
    FIRST_OBSERVATION,
    NAME_COLUMN,
    NAMES_ROW,
    VALUES_ROW,
    Worksheet,
    check_size,
)
from nbcore.messages import Refusal

Block = Sequence[Sequence[str]]
_Sheet = TypeVar("_Sheet", bound=Worksheet)
_PRIOR = re.compile(r"prior|^p\s*\([^|]*\)$", re.IGNORECASE)
_MEAN = re.compile(r"(.*?)[ _]*(?:\bmean|_mean|μ)", re.IGNORECASE)
_SD = re.compile(r".*(?:\bsd|_sd|\bstd|standard deviation|σ)", re.IGNORECASE)


def with_block(sheet: _Sheet, row: int, column: int, block: Block) -> _Sheet:
    """With its corner at this cell. A table with its own headings and names takes the grid's place.

    A block whose first column holds names goes to the names' column, wherever the cursor is.
    """
    has_names = len(block[0]) > 1 and not any(_is_number(each[0]) for each in block)
    first = block[0]
    has_headings = has_names and not (first[0] and all(map(_is_number, first[1:])))
    if len(block) > 1 and (has_headings or any(map(_PRIOR.search, first[1:]))):
        return _as_whole(sheet, first[1:], block[1:])
    if has_names and (row >= 0 or len(block) > 1):
        row, column = max(row, 0), NAME_COLUMN
    heads = [NAMES_ROW, *[VALUES_ROW] * any(each.sort.formula for each in sheet.observations)]
    heads = [each for each in heads if each >= row]
    top, body = max(row, 0), block[len(heads) :]
    sheet = _grown(sheet, top + len(body), column + len(first) - FIRST_OBSERVATION)
    for at in range(len(first)):
        for head, cells in zip(heads, block, strict=False):
            if sheet.has_cell(head, column + at):
                sheet = sheet.with_cell(head, column + at, cells[at])
        if body:
            sheet = sheet.with_run(top, column + at, [each[at] for each in body])
    return sheet


def _is_number(text: str) -> bool:
    try:
        read_number(text, "it")
    except Refusal:
        return False
    return True


def _grown(sheet: _Sheet, rows: int, columns: int) -> _Sheet:
    more = max(columns - len(sheet.places), 0)
    check_size(max(rows, len(sheet.hypotheses)), len(sheet.observations) + more)
    while len(sheet.hypotheses) < rows:
        sheet = sheet.with_new_hypothesis()
    for _ in range(more):
        sheet = sheet.with_new_observation()
    return sheet


def _as_whole(sheet: _Sheet, headings: Sequence[str], rows: Block) -> _Sheet:
    """With no column of priors, they are even."""
    check_size(len(rows), len(headings) - 1)
    names, *cells = zip(*rows, strict=True)
    columns = list(zip(headings, cells, strict=True))
    at = next((at for at, name in enumerate(headings) if _PRIOR.search(name)), None)
    priors = (f"1/{len(names)}",) * len(names) if at is None else columns.pop(at)[1]
    seen = []
    while columns:
        name, column = columns.pop(0)
        if columns and (mean := _MEAN.fullmatch(name)) and _SD.fullmatch(columns[0][0]):
            pair = (column, columns.pop(0)[1])
            seen.append(TypedObservation(mean[1] or "Measure", pair, "measurement"))
        else:
            seen.append(TypedObservation.of(name, *column))
    return replace(sheet, hypotheses=names, priors=priors, observations=tuple(seen))
