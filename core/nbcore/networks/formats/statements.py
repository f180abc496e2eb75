"""What a file says, whatever its format: nodes, tables and positions, each with its line."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nbcore.formatting import exact
from nbcore.messages import Refusal, quoted
from nbcore.networks import limits
from nbcore.networks.network import Position
from nbcore.networks.rows import UNREMARKABLE_GAP

_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_IS_NUMBER = re.compile(_NUMBER).fullmatch
_POSITION = re.compile(rf"\s*position\s*=?\s*\(\s*({_NUMBER})[\s,]+({_NUMBER})\s*\)\s*")
_FARTHEST = 1e7


def fault(line: int, message: str) -> Refusal:
    return Refusal(f"Line {line:,}: {message}")


def unsupported(line: int, name: str, kind: str) -> Refusal:
    return fault(
        line,
        f"{quoted(name)} is of the type {quoted(kind)}, and only discrete chance nodes with a "
        "table are supported. Convert or remove it in the program that made the file.",
    )


def too_many_numbers(line: int) -> Refusal:
    return fault(
        line,
        f"the tables pass the limit of {limits.TABLE_CELLS:,} probabilities here. "
        "Use fewer parents or fewer states.",
    )


def position_of(x: str, y: str) -> Position | None:
    """A position that makes no sense is no reason to refuse a file: the node gets a new one."""
    if all(_IS_NUMBER(text) and abs(float(text)) < _FARTHEST for text in (x, y)):
        return float(x), float(y)
    return None


def position_in(text: str) -> Position | None:
    """From a property such as `position = (73, 165)`, which BIF and XMLBIF share."""
    match = _POSITION.fullmatch(text)
    return position_of(match[1], match[2]) if match else None


def position_property(position: Position) -> str:
    return f"position = ({exact(position[0])}, {exact(position[1])})"


@dataclass
class Numbers:
    """Probabilities for the node called `owner`, each with its line."""

    owner: str
    values: list[float] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    def add(self, text: str, line: int) -> None:
        value = float(text) if _IS_NUMBER(text) else math.nan
        if not 0 <= value <= 1 + UNREMARKABLE_GAP:
            raise fault(
                line,
                f"the table of {quoted(self.owner)} holds {quoted(text)}. Write a probability "
                "from 0 to 1 there, such as 0.25.",
            )
        if len(self.values) == limits.TABLE_CELLS:
            raise too_many_numbers(line)
        self.values.append(abs(value))
        self.lines.append(line)


@dataclass(frozen=True)
class Labels:
    """What is shown for a node and, by their ids, for its states. An empty label is none."""

    node: str = ""
    states: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Variable:
    name: str
    line: int
    states: Sequence[str]
    position: Position | None = None
    labels: Labels = field(default_factory=Labels)


@dataclass(frozen=True)
class Row:
    """`labels` are the parents' states, or None for the row that stands for all unlisted ones."""

    labels: Sequence[str] | None
    line: int
    numbers: Numbers


@dataclass
class Definition:
    """A node's parents and table: either `numbers` for all of it, or labelled `rows`.

    In `numbers` the last parent varies faster than the first, and the node's own state varies
    fastest, or with `own_state_slowest`, slowest.
    """

    name: str
    line: int
    parents: Sequence[str]
    numbers: Numbers | None = None
    rows: list[Row] = field(default_factory=list)
    own_state_slowest: bool = False
