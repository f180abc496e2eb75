"""What can be pointed out on a network, over its bars."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from nbcore.networks.independence import Independence, Trail
from nbcore.networks.network import Arrow, Cycle
from nbcore.networks.sampling import Draw

ArrowMark = Literal["open", "blocked", "cycle"]


@dataclass(frozen=True)
class Marks:
    """`tags` are words beside nodes, and `drawn` are sampled states. `arrows` need not exist."""

    tags: Mapping[str, str] = field(default_factory=dict)
    arrows: Mapping[Arrow, ArrowMark] = field(default_factory=dict)
    drawn: Mapping[str, str] = field(default_factory=dict)


def cycle_marks(cycle: Cycle) -> Marks:
    arrows = zip(cycle.nodes, cycle.nodes[1:], strict=False)
    return Marks(dict.fromkeys(cycle.nodes, "cycle"), dict.fromkeys(arrows, "cycle"))


def path_marks(answer: Independence, only: Trail | None = None) -> Marks:
    paths = [only] if only else answer.paths
    tags = {answer.x: "X", answer.y: "Y", **dict.fromkeys(answer.given, "given")}
    # A node may block one path and pass another, and then a tag would mislead.
    passing = {name for path in paths if path.is_open for name in path.nodes}
    for name in {name for path in paths for name in path.blockers} - passing:
        tags[name] = "given: blocks" if name in answer.given else "blocks"
    # The open paths come first, and win where they share an arrow with a blocked one.
    arrows: dict[Arrow, ArrowMark] = {
        arrow: "open" if path.is_open else "blocked"
        for path in reversed(paths)
        for arrow in path.arrows
    }
    return Marks(tags, arrows)


def draw_marks(draw: Draw) -> Marks:
    return Marks({draw.node: "just drawn"}, drawn=draw.row)
