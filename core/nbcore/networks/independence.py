"""d-separation: whether the graph makes two nodes independent given others, and why."""

import heapq
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from nbcore.messages import Refusal, names, quoted
from nbcore.networks.network import Arrow, Network

_MOST_PATHS = 12
# A large graph has astronomically many paths, so the search for ones to show is cut off.
_MOST_TRIES = 5_000


@dataclass(frozen=True)
class Trail:
    """A way between two nodes, along or against the arrows."""

    nodes: tuple[str, ...]
    arrows: tuple[Arrow, ...]
    blockers: tuple[str, ...]
    reason: str

    @property
    def is_open(self) -> bool:
        return not self.blockers

    @property
    def status(self) -> str:
        return "open" if self.is_open else "blocked"

    @property
    def text(self) -> str:
        """`Burglary → Alarm ← Earthquake`."""
        steps = zip(self.nodes[1:], self.arrows, strict=True)
        return self.nodes[0] + "".join(
            f" {'→' if name == child else '←'} {name}" for name, (_, child) in steps
        )


@dataclass(frozen=True)
class Independence:
    """`paths` are the shortest ones, the open first. The verdict rests on all, listed or not."""

    x: str
    y: str
    given: tuple[str, ...]
    paths: tuple[Trail, ...]
    lists_every_path: bool

    @property
    def independent(self) -> bool:
        return not any(path.is_open for path in self.paths)

    @property
    def verdict(self) -> str:
        return f"{'Yes' if self.independent else 'No'}: {self.statement}"

    @property
    def statement(self) -> str:
        pair = f"{quoted(self.x)} and {quoted(self.y)}"
        given = f"given {names(self.given)}" if self.given else "when nothing is given"
        if self.independent:
            return f"{pair} are independent {given}."
        return f"{pair} can depend on each other {given}."

    @property
    def reason(self) -> str:
        if not self.paths:
            return "No path joins them, so neither tells anything about the other."
        if self.independent:
            why = "Every path between them is blocked, whatever the numbers in the tables."
        else:
            why = "A path between them is open, so news of one can change belief in the other."
        return why if self.lists_every_path else f"{why} Only the shortest paths are listed."


def independence(network: Network, x: str, y: str, given: Collection[str] = ()) -> Independence:
    if x == y:
        raise Refusal(f"Both nodes of the question are {quoted(x)}. Choose two different nodes.")
    for name in (x, y):
        if name in given:
            raise Refusal(
                f"{quoted(name)} is both asked about and given. Take it out of the given nodes."
            )
    question = _Question(network, x, y, tuple(dict.fromkeys(given)))
    routes, is_complete = question.shortest_routes()
    if (witness := question.open_route()) and witness not in routes:
        routes.append(witness)
    paths = sorted(map(question.judge, routes), key=lambda path: not path.is_open)
    return Independence(x, y, question.given, tuple(paths), is_complete)


class _Question:
    def __init__(self, network: Network, x: str, y: str, given: tuple[str, ...]) -> None:
        self._network, self._x, self._y, self.given = network, x, y, given
        self._opened_colliders = network.with_ancestors(given)

    def open_route(self) -> tuple[str, ...] | None:
        """A shortest open path, by a search over each node and the way it was entered."""
        seen = {(self._x, True), (self._x, False)}
        routes: deque[tuple[str, ...]] = deque((self._x, n) for n in self._neighbours(self._x))
        while routes:
            route = routes.popleft()
            before, here = route[-2:]
            if here == self._y:
                return route
            entry = (here, before in self._network[here].parents)
            if entry not in seen:
                seen.add(entry)
                onward = (n for n in self._neighbours(here) if self._passes(before, here, n))
                routes.extend((*route, name) for name in onward)
        return None

    def shortest_routes(self) -> tuple[list[tuple[str, ...]], bool]:
        """Some paths, open or not, and whether there are no others."""
        distance = self._distances()
        found: list[tuple[str, ...]] = []
        ticket = count()
        heap: list[tuple[int, int, tuple[str, ...]]] = [(0, 0, (self._x,))]
        while heap and self._x in distance:
            _, age, route = heapq.heappop(heap)
            if route[-1] == self._y:
                found.append(route)
                if len(found) > _MOST_PATHS:
                    return found[:-1], False
            elif found and -age > _MOST_TRIES:
                return found, False
            else:
                for name in self._onward(route):
                    # Among equals the newest goes first, which reaches the far end soonest.
                    heapq.heappush(
                        heap, (len(route) + distance[name], -next(ticket), (*route, name))
                    )
        return found, True

    def judge(self, route: tuple[str, ...]) -> Trail:
        arrows = tuple(
            (a, b) if a in self._network[b].parents else (b, a) for a, b in pairwise(route)
        )
        triples = list(zip(route, route[1:], route[2:], strict=False))
        blocking = [triple for triple in triples if not self._passes(*triple)]
        if blocking:
            reason = " ".join(self._reason(*triple) for triple in blocking[:2])
        else:
            reason = self._why_open(triples)
        return Trail(route, arrows, tuple(triple[1] for triple in blocking), reason)

    def _why_open(self, triples: Sequence[tuple[str, str, str]]) -> str:
        if len(triples) <= 3:
            reasons = " ".join(self._reason(*triple) for triple in triples)
            return reasons or "An arrow joins them directly, and nothing can block it."
        effects = [self._reason(*triple) for triple in triples if self._arrows_in(*triple) == 2]
        return " ".join([*effects[:3], "None of its chain links and common causes is given."])

    def _neighbours(self, name: str) -> Sequence[str]:
        return (*self._network[name].parents, *self._network.children[name])

    def _onward(self, route: tuple[str, ...]) -> Iterator[str]:
        return (name for name in self._neighbours(route[-1]) if name not in route)

    def _distances(self) -> dict[str, int]:
        distance = {self._y: 0}
        waiting = deque(distance)
        while waiting:
            here = waiting.popleft()
            for name in self._neighbours(here):
                if name not in distance:
                    distance[name] = distance[here] + 1
                    waiting.append(name)
        return distance

    def _arrows_in(self, before: str, here: str, after: str) -> int:
        parents = self._network[here].parents
        return (before in parents) + (after in parents)

    def _passes(self, before: str, here: str, after: str) -> bool:
        if self._arrows_in(before, here, after) == 2:
            return here in self._opened_colliders
        return here not in self.given

    def _reason(self, before: str, here: str, after: str) -> str:
        arrows_in = self._arrows_in(before, here, after)
        role = ("a common cause", "a link in a chain", "a common effect")[arrows_in]
        subject = f"{quoted(here)} is {role}"
        if arrows_in < 2:
            if here in self.given:
                return f"{subject} and is given, which blocks the path."
            return f"{subject} and is not given, so news passes through it."
        if here in self.given:
            return (
                f"{subject} and is given, which opens the path: its causes compete to explain it."
            )
        for name in self.given:
            if here in self._network.with_ancestors([name]):
                return (
                    f"{subject} and its descendant {quoted(name)} is given, which opens the path."
                )
        return f"{subject}, and neither it nor a descendant is given, which blocks the path."
