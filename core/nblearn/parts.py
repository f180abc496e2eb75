"""What a panel puts on screen, as data: the controls and the figures.

A control says which inputs it would change. It never changes anything itself.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from nbcore.bayes.working import Highlight, Stage, Working

Input = str | tuple["Input", ...]
"""An input as it is typed: a text, a list of texts, or rows of texts."""


@dataclass(frozen=True)
class Place:
    """An input, or with `at`, one item or cell of it."""

    key: str
    at: tuple[int, ...] = ()


Changes = Mapping[Place, Input]
Point = tuple[float, float]
Tint = int | None
"""A class's colour by its index, or None for grey."""
BARS_WIDTH = 0.7
"""What the bars at one place take up together, in the units of their axis."""


class Part:
    """Anything that a step can show. Each subclass has a view in the Learn tab."""


@dataclass(frozen=True)
class Entry(Part):
    """A text field, with a slider beside it if there are `stops`."""

    label: str
    place: Place
    text: str
    stops: tuple[str, ...] = ()
    stop: int = 0


@dataclass(frozen=True)
class Option:
    """A button. If it would change nothing it is off, and `obstacle` says why."""

    label: str
    changes: Changes
    obstacle: str = "This would change nothing."
    icon: str = ""


@dataclass(frozen=True)
class Options(Part):
    label: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Choice(Options):
    """Options of which one is in force: the one at `chosen`, or none if that is -1."""

    chosen: int = -1


@dataclass(frozen=True)
class Remark(Part):
    text: str


@dataclass(frozen=True)
class Covered(Part):
    """Stands in for a figure that would give an open question away."""


@dataclass(frozen=True)
class Cell:
    """Typing goes to `place`, a click makes the changes `on_click`, and arriving `on_visit`."""

    text: str = ""
    highlight: Highlight = Highlight.PLAIN
    place: Place | None = None
    on_click: Changes | None = None
    on_visit: Changes | None = None
    tint: Tint = None


@dataclass(frozen=True)
class Grid(Part):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class WorkedTable(Part):
    """A Bayes table, worked out as far as `stage`; None shows it all."""

    working: Working
    stage: Stage | None


@dataclass(frozen=True)
class Diagram(Part):
    """One of the calculator's pictures."""

    kind: Literal["bars", "tree", "square"]
    working: Working
    cases: str = "cases"


@dataclass(frozen=True)
class Group:
    label: str
    tint: Tint
    look: Literal["solid", "hollow", "faint"]


@dataclass(frozen=True)
class Crowd(Part):
    """An icon array. `runs` gives, in reading order, a group's index and how many follow."""

    title: str
    groups: tuple[Group, ...]
    runs: tuple[tuple[int, int], ...]
    are_people: bool


@dataclass(frozen=True)
class Tile:
    text: str
    tint: Tint
    is_lit: bool


@dataclass(frozen=True)
class Tiles(Part):
    """Things to count, in named rows. `headings` stand over the columns, if there are any."""

    title: str
    caption: str
    names: tuple[str, ...]
    rows: tuple[tuple[Tile, ...], ...]
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Flower:
    """`petal` and `stem` are shares of the longest."""

    label: str
    tint: Tint
    petal: float
    stem: float


@dataclass(frozen=True)
class Garden(Part):
    title: str
    flowers: tuple[Flower, ...]


@dataclass(frozen=True)
class Axis:
    """Without `names` to put at 0, 1, 2 and so on, it is marked at round numbers."""

    label: str
    low: float
    high: float
    names: tuple[str, ...] = ()
    is_whole: bool = False
    is_share: bool = False
    # Its values are powers of ten.
    is_power: bool = False
    # Without its numbers, a height that a question asks for cannot be read off.
    is_numbered: bool = True


@dataclass(frozen=True)
class Series:
    """For `bars`, each point is the top of one; for `squares`, pairs of points are a side.

    For `spans` they are the ends of a measured stretch. An `area` is the outline of a shape.
    """

    kind: Literal["line", "dashed", "dots", "rings", "bars", "squares", "spans", "area"]
    points: tuple[Point, ...]
    tint: Tint = None
    label: str = ""


@dataclass(frozen=True)
class Block:
    """A filled rectangle between two corners, with words inside."""

    corners: tuple[Point, Point]
    tint: Tint
    label: str = ""
    is_lit: bool = False


@dataclass(frozen=True)
class Note:
    """Words just above a point."""

    at: Point
    text: str


@dataclass(frozen=True)
class Handle:
    """A point to drag. `moved` gives the changes for a new position."""

    at: Point
    moved: Callable[[float, float], Changes]


@dataclass(frozen=True)
class Chart(Part):
    title: str
    caption: str
    x: Axis
    y: Axis
    series: tuple[Series, ...] = ()
    blocks: tuple[Block, ...] = ()
    handles: tuple[Handle, ...] = ()
    notes: tuple[Note, ...] = ()
