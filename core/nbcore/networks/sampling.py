"""Forward sampling: each node is drawn from its table's row, after its parents."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from nbcore.arrays import Floats, Ints, logs_of
from nbcore.formatting import figure
from nbcore.messages import Refusal, quoted
from nbcore.networks import limits
from nbcore.networks.network import Network
from nbcore.networks.notation import assignments, probability_of
from nbcore.progress import Progress, unwatched

# Rows are drawn this many at a time, so that the work stays in the processor's cache.
BLOCK_ROWS = 1 << 13
# Up to this many states, counting the bounds that are passed is faster than a binary search.
_FEW_STATES = 16


class Sampler:
    """Draws many rows at once. Nodes in `fixed` keep their states, and weigh the row instead."""

    def __init__(self, network: Network, fixed: Mapping[str, int]) -> None:
        self._network, self._fixed = network, fixed
        self._bounds = {node.name: upper_bounds(node.rows) for node in network}
        self.dtype = np.int8 if all(len(node.states) < 128 for node in network) else np.int16

    def draw(self, count: int, random: np.random.Generator) -> tuple[Ints, Floats]:
        """States of shape (nodes, rows), and each row's ln P(fixed states | their parents)."""
        network = self._network
        states = np.empty((len(network), count), self.dtype)
        log_weights = np.zeros(count)
        for name in network.order:
            node = network[name]
            rows = np.zeros(count, np.intp)
            for parent, size in zip(node.parents, node.table.shape, strict=False):
                rows *= size
                rows += states[network.places[parent]]
            if name in self._fixed:
                states[network.places[name]] = self._fixed[name]
                log_weights += logs_of(node.rows[rows, self._fixed[name]])
            else:
                states[network.places[name]] = _pick(self._bounds[name], rows, random.random(count))
        return states, log_weights


def upper_bounds(rows: Floats) -> Floats:
    """Where each state's stretch of 0 to 1 ends. The last is exactly 1, whatever the rounding."""
    bounds = rows.cumsum(axis=-1)
    scaled: Floats = bounds / bounds[..., -1:]
    return scaled


def _pick(bounds: Floats, rows: Ints, chance: Floats) -> Ints:
    """The first state whose bound is above the random number."""
    low = np.zeros(len(rows), np.intp)
    if bounds.shape[1] <= _FEW_STATES:
        for column in bounds.T[:-1]:
            low += chance >= column[rows]
        return low
    high = low + bounds.shape[1] - 1
    while (low < high).any():
        middle = (low + high) // 2
        passed = chance >= bounds[rows, middle]
        low, high = np.where(passed, middle + 1, low), np.where(passed, high, middle)
    return low


def check_request(network: Network, count: int, seed: int) -> None:
    if not network:
        raise Refusal("The network has no nodes to sample. Add a node first.")
    if not 1 <= count <= limits.SAMPLES:
        raise Refusal(f"The number of samples is {count:,}. Choose from 1 to {limits.SAMPLES:,}.")
    if seed < 0:
        raise Refusal(f"The seed is {seed}. Choose a whole number from 0 up.")


def sample_rows(network: Network, count: int, seed: int, progress: Progress = unwatched) -> Ints:
    """Each node's state in each row, of shape (nodes, rows). No evidence is taken into account."""
    check_request(network, count, seed)
    if count * len(network) > limits.SAMPLED_CELLS:
        raise Refusal(
            f"Rows × nodes may be at most {limits.SAMPLED_CELLS:,}. "
            f"Draw at most {limits.SAMPLED_CELLS // len(network):,} rows of this network."
        )
    sampler, random = Sampler(network, {}), np.random.default_rng(seed)
    states = np.empty((len(network), count), sampler.dtype)
    for start in range(0, count, BLOCK_ROWS):
        progress(start / count)
        size = min(BLOCK_ROWS, count - start)
        states[:, start : start + size] = sampler.draw(size, random)[0]
    return states


@dataclass(frozen=True)
class Draw:
    """One node's turn. `row` holds the states drawn so far, this one included."""

    node: str
    row: Mapping[str, str]
    is_last: bool
    story: str


def draws(network: Network, seed: int) -> Iterator[Draw]:
    """Forward sampling one node at a time, row after row without end."""
    check_request(network, 1, seed)
    random = np.random.default_rng(seed)
    while True:
        row: dict[str, str] = {}
        for name in network.order:
            node = network[name]
            parents = {parent: row[parent] for parent in node.parents}
            chances = node.table[tuple(network.state_places(parents).values())]
            bounds, chance = [0.0, *upper_bounds(chances)], random.random()
            place = int(np.searchsorted(bounds, chance, "right")) - 1
            row[name] = node.states[place]
            story = (
                f"{probability_of(f'{name} = {row[name]}', assignments(parents))} = "
                f"{figure(chances[place])}, so {quoted(row[name])} has the stretch from "
                f"{figure(bounds[place])} to {figure(bounds[place + 1])}. "
                f"The random number, {figure(chance)}, fell there."
            )
            yield Draw(name, dict(row), len(row) == len(network), story)
