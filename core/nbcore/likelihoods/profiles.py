"""The shapes in which a likelihood can be plotted, as figures that are ready to draw."""

from dataclasses import dataclass

from nbcore.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Curves:
    """`fitted` and `observed` have a row for each class, over `x` and the bins between `edges`."""

    x: Floats
    fitted: Floats
    # The height that shows the curves well, though a very narrow one may pass it.
    ceiling: float
    is_density: bool
    edges: Floats | None = None
    observed: Floats | None = None
    mark: float | None = None
    # Each class's height at the mark.
    marked: Floats | None = None
    # That of the values, which may be times.
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Bars:
    """Shares of each class, a row for each, over the `labels`. `hidden` more labels are rarer."""

    labels: list[str]
    fitted: Floats
    observed: Floats | None
    hidden: int = 0
    mark: int | None = None


@dataclass(frozen=True)
class TellingWords:
    """For each class, words and how many times likelier each is there than elsewhere."""

    by_class: list[list[tuple[str, float]]]


@dataclass(frozen=True, eq=False)
class FactorTable:
    """Two columns' log-factors, of shape (classes, first's `headings`, second's)."""

    names: tuple[str, str]
    headings: tuple[list[str], list[str]]
    logs: Floats
    mark: tuple[int, int] | None


@dataclass(frozen=True, eq=False)
class Rings:
    """Each class's bell over two of `column_count` columns, as a line around a `share` of it."""

    names: tuple[str, str]
    units: tuple[str, str]
    # Of shapes (classes, 2) and (classes, 2, points).
    centres: Floats
    outlines: Floats
    share: float
    column_count: int
    # Some training rows, of shape (rows, 2), and their classes.
    points: Floats | None
    truth: Ints | None
    mark: Floats | None


Profile = Curves | Bars | TellingWords | FactorTable | Rings
