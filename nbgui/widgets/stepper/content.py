"""The texts of a table that decide its layout, so that a slider seldom needs a new one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetrics

from nbcore.bayes.working import Column, Stage
from nbgui.widgets.stepper.model import WorkingModel

_ZEROS = str.maketrans("123456789¹²³⁴⁵⁶⁷⁸⁹", "000000000⁰⁰⁰⁰⁰⁰⁰⁰⁰")
_SHORTEST, _LONG_FACTOR = "0.0000", "0.00×10⁻⁰⁰"
_MOST_MEASURED_FACTORS = 12


@dataclass(frozen=True)
class Step:
    """`figure` is the pattern of its widest number, and `marked` of the widest with a mark."""

    title: str
    symbol: str
    line: str
    figure: str
    marked: str


@dataclass(frozen=True)
class Content:
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    # The lines of each factor's heading. None are listed where they cannot be shown.
    factors: tuple[tuple[str, ...], ...]
    factor_figure: str
    has_notes: bool


def content_of(model: WorkingModel, before: Content | None, *, has_factors: bool) -> Content:
    """No column gets narrower than it was `before`, so that the table holds still."""
    working = model.working
    assert working is not None
    rows = range(model.rowCount() - 1)

    def step(column: Column) -> Step:
        figures = [model.figure(row, column) for row in rows]
        marked = [figures[row] for row in rows if working.mark(row, column)]
        old = before.steps[column.stage] if before else Step("", "", "", _SHORTEST, "")
        return Step(
            column.title,
            column.symbol,
            model.gloss.lines[column.stage],
            _widest([*figures, old.figure]),
            _widest([*marked, _SHORTEST * bool(marked), old.marked]),
        )

    sections = model.factors if has_factors else range(0)
    figures = [_LONG_FACTOR]
    if len(sections) <= _MOST_MEASURED_FACTORS:
        figures = [model.figure(row, model.columns[at - 1]) for at in sections for row in rows]
    return Content(
        tuple(model.cell(row, 0).text for row in rows),
        tuple(step(model.columns[model.section_of(stage) - 1]) for stage in Stage),
        tuple(_factor_lines(*model.heading(at)) for at in sections),
        _widest([*figures, before.factor_figure if before else "0.00"]),
        bool(model.gloss.notes),
    )


def _factor_lines(title: str, symbol: str) -> tuple[str, ...]:
    """`age` over `= 22`, over the symbol."""
    name, equals, value = title.partition(" = ")
    if equals:
        return name, f"= {value}", symbol
    name = title.removesuffix(" (missing)")
    return (title, symbol) if name == title else (name, "(missing)", symbol)


def _widest(figures: Iterable[str]) -> str:
    return max((figure.translate(_ZEROS) for figure in figures), key=_width)


@lru_cache(maxsize=256)
def _width(pattern: str) -> int:
    return QFontMetrics(QFont()).horizontalAdvance(pattern)
