"""The shapes in which a likelihood can be plotted, as figures that are ready to draw."""

from dataclasses import dataclass

from nbcore.arrays import Floats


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


Profile = Curves | Bars | TellingWords
