"""Where the bars of the count tree go. One scale holds for all, and each label has room."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from nbcore.bayes.figures import Share, heights
from nbcore.bayes.working import Stage

_HALVINGS = 14


@dataclass(frozen=True)
class Branch:
    """A ribbon of one share's cases: its top at each end, and the middle of its label."""

    share: int
    thickness: float
    start: float
    end: float
    label: float
    is_hit: bool = True


@dataclass(frozen=True)
class TreeLayout:
    """`trunks` lead from the crowd to each share, and `leaves` from there to what is seen.

    The leaves that show the evidence lie together. Where the others are `pooled`, those lie
    together too, and have one label between them.
    """

    trunks: tuple[Branch, ...]
    leaves: tuple[Branch, ...]
    pooled: bool


def lay_out(parts: Sequence[Share], top: float, height: float, line: float) -> TreeLayout:
    """What is held back is split evenly, so that its size tells nothing."""
    priors, count = heights(parts), len(parts)
    hits = [
        prior / 2 if Stage.JOINT in part.unknown else min(float(part.joint), prior)
        for part, prior in zip(parts, priors, strict=True)
    ]
    misses = [prior - hit for prior, hit in zip(priors, hits, strict=True)]
    pooled, gap = count != 2, min(line * 0.6, height / (12 * count))
    ends = [*hits, sum(misses)] if pooled else [misses[0], *hits, misses[1]]

    def trunk_room(size: float) -> float:
        return size if size >= line else size + line  # A thin one's label lies beside it.

    def needed(scale: float) -> float:
        trunks = sum(trunk_room(each * scale) + gap for each in priors)
        return max(trunks, sum(max(each * scale, line) + gap for each in ends)) - gap

    scale, step = 0.0, height
    for _ in range(_HALVINGS):
        step /= 2
        scale += step * (needed(scale + step) <= height)
    scale = max(scale, line / 2)  # Even where the labels alone fill the height.

    middle, trunks = top + height / 2, []
    start = middle - scale / 2
    rooms = [trunk_room(each * scale) for each in priors]
    for at, slot in enumerate(_slots(rooms, middle, gap)):
        size = priors[at] * scale
        end, label = slot, slot + size / 2
        if size < line:  # On the outer side of the ribbon's bend.
            is_upper = slot + rooms[at] / 2 < middle
            end, label = (
                (slot + line, slot + line / 2) if is_upper else (slot, slot + size + line / 2)
            )
        trunks.append(Branch(at, size, start, end, label))
        start += size

    rooms = [max(each * scale, line) for each in ends]
    labels = [slot + room / 2 for slot, room in zip(_slots(rooms, middle, gap), rooms, strict=True)]
    leaves, pile = [], labels[-1] - sum(misses) * scale / 2
    for at, trunk in enumerate(trunks):
        hit, miss = hits[at] * scale, misses[at] * scale
        is_flipped = not pooled and at == 0
        label = labels[at + (not pooled)]
        leaves.append(Branch(at, hit, trunk.end + miss * is_flipped, label - hit / 2, label))
        label = labels[0 if is_flipped else -1]
        start, end = trunk.end + hit * (not is_flipped), pile if pooled else label - miss / 2
        leaves.append(Branch(at, miss, start, end, label, is_hit=False))
        pile += miss
    return TreeLayout(tuple(trunks), tuple(leaves), pooled)


def _slots(rooms: Sequence[float], middle: float, gap: float) -> list[float]:
    """The top of each, in a stack around `middle`."""
    first = middle - (sum(rooms) + gap * (len(rooms) - 1)) / 2
    return list(accumulate((room + gap for room in rooms[:-1]), initial=first))
