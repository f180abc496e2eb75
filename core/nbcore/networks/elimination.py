"""Chooses the order in which variables are summed out, which decides the cost of inference."""

import heapq
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from nbcore.progress import Progress, unwatched

_Graph = dict[str, set[str]]
_Cost = Callable[[_Graph, Mapping[str, int], str], int]
# With more neighbours than this a clique is past any limit, so its cost need not be known.
_HOPELESS_NEIGHBOURS = 30
# Below this many cells, the search for a better order takes longer than it saves.
_WORTH_ANOTHER_TRY = 1_000_000


@dataclass(frozen=True)
class Plan:
    """Each clique is the variable that is summed out, then those that it is joined to by then.

    Those follow in the order in which they go, so the first of them owns the parent clique.
    """

    cliques: tuple[tuple[str, ...], ...]
    cells: int


def plan_elimination(
    scopes: Sequence[Sequence[str]],
    sizes: Mapping[str, int],
    most_cells: int,
    last: str | None = None,
    progress: Progress = unwatched,
) -> Plan | None:
    """A greedy order for the factors over `scopes`, or None if it needs too many cells."""
    best = None
    for cost in (_new_links, _weight_of_new_links, _clique_cells):
        plan = _greedy(_graph(scopes), sizes, cost, most_cells, last, progress)
        if plan:
            best, most_cells = plan, plan.cells - 1
        if most_cells < _WORTH_ANOTHER_TRY:
            break
    return best


def _graph(scopes: Iterable[Sequence[str]]) -> _Graph:
    """The moral graph: two variables are linked if some factor holds both."""
    graph: _Graph = {}
    for scope in scopes:
        for name in scope:
            graph.setdefault(name, set()).update(scope)
    for name, linked in graph.items():
        linked.remove(name)
    return graph


def _greedy(
    graph: _Graph,
    sizes: Mapping[str, int],
    cost: _Cost,
    most_cells: int,
    last: str | None,
    progress: Progress,
) -> Plan | None:
    places = {name: place for place, name in enumerate(graph)}

    def entry(name: str) -> tuple[bool, float, int, int, str]:
        linked = len(graph[name])
        price = math.inf if linked > _HOPELESS_NEIGHBOURS else cost(graph, sizes, name)
        return name == last, price, linked, places[name], name

    current = {name: entry(name) for name in graph}
    heap = sorted(current.values())
    gone: dict[str, set[str]] = {}
    cells = 0
    while graph:
        cheapest = heapq.heappop(heap)
        name = cheapest[-1]
        if name not in graph or current[name] != cheapest:
            continue
        progress(len(gone) / len(places))
        cells += _clique_cells(graph, sizes, name)
        if cells > most_cells:
            return None
        gone[name] = graph[name]
        for other in _remove(graph, name):
            current[other] = entry(other)
            heapq.heappush(heap, current[other])
    turn = {name: place for place, name in enumerate(gone)}
    return Plan(tuple((name, *sorted(gone[name], key=turn.__getitem__)) for name in gone), cells)


def _remove(graph: _Graph, name: str) -> set[str]:
    """Link the variable's neighbours to each other. Gives those whose cost may have changed."""
    linked = graph.pop(name)
    changed = set(linked)
    for other in linked:
        graph[other].remove(name)
    for other in linked:
        for stranger in linked - graph[other] - {other}:
            changed |= graph[other] & graph[stranger]
            graph[other].add(stranger)
    return changed


def _new_links(graph: _Graph, sizes: Mapping[str, int], name: str) -> int:
    linked = graph[name]
    return sum([len(linked - graph[other]) for other in linked]) - len(linked)


def _weight_of_new_links(graph: _Graph, sizes: Mapping[str, int], name: str) -> int:
    linked = graph[name]
    return sum(sizes[a] * sizes[b] for a in linked for b in linked - graph[a] if a != b)


def _clique_cells(graph: _Graph, sizes: Mapping[str, int], name: str) -> int:
    return math.prod(map(sizes.__getitem__, graph[name]), start=sizes[name])
