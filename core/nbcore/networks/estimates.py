"""Approximate inference, by rejection, likelihood weighting and Gibbs sampling."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.formatting import percent
from nbcore.messages import Notice, Refusal, counted, names
from nbcore.networks.exact import Beliefs
from nbcore.networks.gibbs import Chains, traps
from nbcore.networks.network import Evidence, Network
from nbcore.networks.sampling import BLOCK_ROWS, Sampler, check_request
from nbcore.progress import Progress, unwatched

Method = Literal["rejection", "weighting", "gibbs"]
TITLES: dict[Method, str] = {
    "rejection": "Rejection",
    "weighting": "Likelihood weighting",
    "gibbs": "Gibbs",
}
IDEAS: dict[Method, str] = {
    "rejection": "Draw whole rows, and throw away those that disagree with the evidence.",
    "weighting": "Fix the evidence, draw the rest, and weigh each row by how well it fits.",
    "gibbs": "Start from a row that fits, and redraw one node at a time given all the others.",
}

_CHECKPOINTS = 80
_FEW_SAMPLES = 100
_FEWEST_CHAINS, _MOST_CHAINS = 20, 500
_BURN_IN_SWEEPS = 100


@dataclass(frozen=True, eq=False)
class Estimate:
    """`history[node]` has a row of estimates for each count of samples in `counts`.

    `useful` is the number of samples accepted, or for the other methods the effective number.
    """

    method: Method
    beliefs: Beliefs
    useful: float
    counts: Ints
    history: Mapping[str, Floats]
    notices: tuple[Notice, ...]

    @property
    def summary(self) -> str:
        total = int(self.counts[-1])
        samples, share = counted(total, "sample"), percent(round(self.useful) / total)
        if self.method == "rejection":
            return f"{self.useful:,.0f} of {samples} agreed with the evidence: {share} accepted."
        return f"The effective sample size is {self.useful:,.0f} of {samples} ({share})."

    def largest_error(self, exact: Beliefs) -> float:
        """Over every state of every node."""
        estimated = self.beliefs.marginals
        return max(float(np.abs(estimated[n] - exact.marginals[n]).max()) for n in estimated)


def estimate(
    network: Network,
    evidence: Evidence,
    method: Method,
    samples: int,
    seed: int,
    progress: Progress = unwatched,
) -> Estimate:
    check_request(network, samples, seed)
    run = _Run(network, network.state_places(evidence), samples, seed, progress)
    log_evidence, useful = _METHODS[method](run)
    history = run.tally.history()
    beliefs = Beliefs({name: rows[-1] for name, rows in history.items()}, log_evidence, False)
    notices = trap_warnings(network, evidence) if method == "gibbs" else []
    if useful < _FEW_SAMPLES:
        message = f"The estimate rests on only about {counted(round(useful), 'sample')}"
        notices.append(Notice(f"{message}, so it is rough. Draw more, or try another method."))
    return Estimate(method, beliefs, useful, np.array(run.tally.counts), history, tuple(notices))


def trap_warnings(network: Network, evidence: Evidence) -> list[Notice]:
    culprits = traps(network, network.state_places(evidence))
    message = (
        f"Zeros in the {'table' if len(culprits) == 1 else 'tables'} of {names(culprits)} can "
        "trap Gibbs sampling: it changes one node at a time, so it may never reach some possible "
        "rows, however long it runs. Likelihood weighting has no such trap."
    )
    return [Notice(message)] if culprits else []


class _Tally:
    """The weight that each state has gathered, in units of the heaviest sample so far."""

    def __init__(self, network: Network) -> None:
        self._network = network
        sizes = [len(node.states) for node in network]
        self.starts = np.cumsum([0, *sizes])
        self._weights = np.zeros(self.starts[-1])
        self._log_unit = -math.inf
        self._total = self._squares = 0.0
        self._seen = 0
        self.counts: list[int] = []
        self._shares: list[Floats] = []

    @property
    def is_empty(self) -> bool:
        return not self._total

    @property
    def log_mean_weight(self) -> float:
        return math.log(self._total / self._seen) + self._log_unit

    @property
    def effective_size(self) -> float:
        """(Σw)² / Σw²: how many samples of equal weight would be as good."""
        return self._total**2 / self._squares

    def add(self, states: Ints, log_weights: Floats) -> None:
        self._seen += len(log_weights)
        log_unit = max(self._log_unit, float(log_weights.max()))
        if log_unit == -math.inf:
            return
        shrink, self._log_unit = math.exp(self._log_unit - log_unit), log_unit
        weights = np.exp(log_weights - log_unit)
        self._total = self._total * shrink + float(weights.sum())
        self._squares = self._squares * shrink**2 + float(np.square(weights).sum())
        self._weights *= shrink
        for codes, gathered in zip(states, self._by_node(self._weights), strict=True):
            gathered += np.bincount(codes, weights, len(gathered))

    def checkpoint(self) -> None:
        if self._total:
            self.counts.append(self._seen)
            self._shares.append(self._weights.copy())

    def history(self) -> dict[str, Floats]:
        parts = zip(self._network.names, self._by_node(np.array(self._shares)), strict=True)
        return {name: part / part.sum(axis=1, keepdims=True) for name, part in parts}

    def _by_node(self, values: Floats) -> list[Floats]:
        return np.split(values, self.starts[1:-1], axis=-1)


class _Run:
    def __init__(
        self, network: Network, fixed: dict[str, int], samples: int, seed: int, progress: Progress
    ) -> None:
        self.network, self.fixed, self.samples = network, fixed, samples
        self.random = np.random.default_rng(seed)
        self.progress = progress
        self.tally = _Tally(network)

    def batches(self, most: int) -> Iterator[int]:
        """Sizes that add up to the samples, with checkpoints evenly spread on a log scale."""
        done = 0
        for goal in np.unique(np.geomspace(1, self.samples, _CHECKPOINTS).round()).tolist():
            while done < goal:
                self.progress(done / self.samples)
                size = min(most, int(goal) - done)
                yield size
                done += size
            self.tally.checkpoint()


def _rejection(run: _Run) -> tuple[float, float]:
    sampler = Sampler(run.network, {})
    observed = [run.network.places[name] for name in run.fixed]
    wanted = np.array(list(run.fixed.values()), int)[:, None]
    for size in run.batches(BLOCK_ROWS):
        states, _ = sampler.draw(size, run.random)
        run.tally.add(states, np.where((states[observed] == wanted).all(axis=0), 0, -math.inf))
    _check_any_fit(run.tally, run.samples, "Draw more samples, or try likelihood weighting.")
    return run.tally.log_mean_weight, run.tally.effective_size


def _weighting(run: _Run) -> tuple[float, float]:
    sampler = Sampler(run.network, run.fixed)
    for size in run.batches(BLOCK_ROWS):
        run.tally.add(*sampler.draw(size, run.random))
    _check_any_fit(run.tally, run.samples, "Draw more samples, or observe fewer nodes.")
    return run.tally.log_mean_weight, run.tally.effective_size


def _gibbs(run: _Run) -> tuple[float, float]:
    count = min(max(math.isqrt(run.samples) // 2, _FEWEST_CHAINS), _MOST_CHAINS)
    starts, log_evidence = _starts(run, count)
    chains = Chains(run.network, run.fixed, starts)
    for _ in range(_BURN_IN_SWEEPS):
        run.progress(0)
        chains.sweep(run.random)
    visits = np.zeros((run.tally.starts[-1], count))
    unused, sweeps = starts[:, :0], 0
    for size in run.batches(BLOCK_ROWS):
        fresh = [unused]
        for _ in range(math.ceil((size - unused.shape[1]) / count)):
            run.progress(sweeps * count / run.samples)
            chains.sweep(run.random)
            sweeps += 1
            fresh.append(chains.states.astype(starts.dtype))
            visits[chains.states + run.tally.starts[:-1, None], np.arange(count)] += 1
        states, unused = np.split(np.hstack(fresh), [size], axis=1)
        run.tally.add(states, np.zeros(size))
    return log_evidence, min(_effective_size(visits / sweeps), run.samples)


def _starts(run: _Run, count: int) -> tuple[Ints, float]:
    """Rows picked by weight from a weighted sample, which also estimates ln P(evidence).

    The chains themselves cannot: they only ever see rows that agree with it.
    """
    states, log_weights = Sampler(run.network, run.fixed).draw(BLOCK_ROWS, run.random)
    pilot = _Tally(run.network)
    pilot.add(states, log_weights)
    _check_any_fit(pilot, BLOCK_ROWS, "Gibbs needs one to start from: observe fewer nodes.")
    weights = np.exp(log_weights - log_weights.max())
    picks = run.random.choice(BLOCK_ROWS, count, p=weights / weights.sum())
    return states[:, picks], pilot.log_mean_weight


def _effective_size(shares: Floats) -> float:
    """p(1 − p) / the variance of its estimate, for the state on which the chains agree least."""
    overall, chains = shares.mean(axis=1), shares.shape[1]
    variance = shares.var(axis=1, ddof=1) / chains
    varies = variance > 0
    sizes = (overall * (1 - overall))[varies] / variance[varies]
    return float(sizes.min(initial=math.inf))


def _check_any_fit(tally: _Tally, tried: int, cure: str) -> None:
    if tally.is_empty:
        raise Refusal(
            f"Of {counted(tried, 'sample')}, none fitted the evidence, which is very rare or "
            f"impossible. {cure}"
        )


_METHODS: dict[Method, Callable[[_Run], tuple[float, float]]] = {
    "rejection": _rejection,
    "weighting": _weighting,
    "gibbs": _gibbs,
}
