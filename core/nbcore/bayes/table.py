"""The table that all of Bayes' rule fits in: hypotheses down the side, the working across."""

import math
from collections import Counter
from collections.abc import Collection, Sequence, Sized
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nbcore.bayes.probability import as_probability, check_priors, log_of
from nbcore.messages import Refusal, counted, names, quoted

Number = Fraction | float
"""A Fraction in an exact table, a float in one made from logs."""

Typed = Fraction | float | str
"""A probability as a number, or as text such as `1%` or `1 in 100`."""


@dataclass(frozen=True)
class Observation:
    """One thing that was seen, and P(it | hypothesis) for each hypothesis.

    A density is a curve's height: it counts no cases, and may be above 1.
    """

    name: str
    likelihoods: tuple[Number, ...]
    log_likelihoods: tuple[float, ...]
    is_density: bool = False

    @property
    def says_nothing(self) -> bool:
        """Whether it is a factor of 1 for every hypothesis, as a missing cell is."""
        return not any(self.log_likelihoods) and all(each == 1 for each in self.likelihoods)


@dataclass(frozen=True)
class _Figures:
    hypotheses: tuple[str, ...]
    priors: tuple[Number, ...]
    observations: tuple[Observation, ...]
    likelihoods: tuple[Number, ...]
    joints: tuple[Number, ...]
    normalizer: Number
    posteriors: tuple[Number, ...]
    log_likelihoods: tuple[float, ...]
    log_joints: tuple[float, ...]
    log_normalizer: float


class BayesTable(_Figures):
    """Bayes' rule, P(H | E) = P(H) × P(E | H) / P(E), with every part of the working kept.

    Takes the names of the `hypotheses`, a prior for each, and `observations`: pairs of a name and a
    likelihood for each hypothesis. A probability is a number, or text such as `1%` or `1 in 100`.
    The observations are taken to be independent given the hypothesis.

    `priors`, `likelihoods` (the product over the observations), `joints`, `log_joints` and
    `posteriors` are tuples in the order of `hypotheses`; `normalizer` is the sum of the joints.
    The constructor works in exact fractions, and `from_logs` in floats.

    >>> table = BayesTable(["sick", "well"], ["1%", "99%"], [("positive", [0.9, 0.1])])
    >>> table.normalizer, table.posteriors[0], table.map, table.ml
    (Fraction(27, 250), Fraction(1, 12), ('well',), ('sick',))
    """

    def __init__(
        self,
        hypotheses: Sequence[str],
        priors: Sequence[Typed],
        observations: Sequence[tuple[str, Sequence[Typed]]] = (),
    ) -> None:
        _check_shape(hypotheses, priors, observations)
        exact_priors = _checked_priors(hypotheses, priors)
        seen = tuple(_exact_observation(name, hypotheses, typed) for name, typed in observations)
        likelihoods = tuple(
            math.prod((each.likelihoods[row] for each in seen), start=Fraction(1))
            for row in range(len(hypotheses))
        )
        joints = tuple(prior * each for prior, each in zip(exact_priors, likelihoods, strict=True))
        normalizer = sum(joints)
        if not normalizer:
            raise impossible_evidence([each.name for each in seen if 0 in each.likelihoods])
        super().__init__(
            hypotheses=tuple(hypotheses),
            priors=exact_priors,
            observations=seen,
            likelihoods=likelihoods,
            joints=joints,
            normalizer=normalizer,
            posteriors=tuple(joint / normalizer for joint in joints),
            log_likelihoods=tuple(map(log_of, likelihoods)),
            log_joints=tuple(map(log_of, joints)),
            log_normalizer=log_of(normalizer),
        )

    @classmethod
    def from_logs(
        cls,
        hypotheses: Sequence[str],
        priors: Sequence[Number],
        observations: Sequence[tuple[str, Sequence[float]]],
        densities: Collection[int] = (),
    ) -> Self:
        """A table from natural-log likelihoods, which may be -inf, or above 0 for a density.

        `densities` are the places of the observations that are densities even if they are small.
        The `log_` fields are always right; the plain ones may underflow to 0 or overflow to inf.
        Where every hypothesis is ruled out, `log_normalizer` is -inf and the priors stand.

        >>> table = BayesTable.from_logs("ab", [0.5, 0.5], [("a long text", [-2000, -2001])])
        >>> table.joints, round(table.posteriors[0], 3)
        ((0.0, 0.0), 0.731)
        """
        _check_shape(hypotheses, priors, observations)
        exact_priors = _checked_priors(hypotheses, priors)
        seen = tuple(
            log_observation(name, logs, at in densities)
            for at, (name, logs) in enumerate(observations)
        )
        logs = tuple(map(log_of, exact_priors))
        return cls.in_floats(hypotheses, tuple(map(float, exact_priors)), logs, seen)

    @classmethod
    def in_floats(
        cls,
        hypotheses: Sequence[str],
        float_priors: tuple[float, ...],
        log_priors: Sequence[float],
        seen: tuple[Observation, ...],
    ) -> Self:
        """Like `from_logs`, unchecked. A prior too small for a float still counts by its log."""
        log_likelihoods = tuple(
            sum((each.log_likelihoods[row] for each in seen), 0.0) for row in range(len(hypotheses))
        )
        log_joints = tuple(
            prior + each for prior, each in zip(log_priors, log_likelihoods, strict=True)
        )
        posteriors, log_normalizer = normalized(log_joints)
        table = cls.__new__(cls)
        _Figures.__init__(
            table,
            hypotheses=tuple(hypotheses),
            priors=float_priors,
            observations=seen,
            likelihoods=tuple(map(_exp, log_likelihoods)),
            joints=tuple(map(_exp, log_joints)),
            normalizer=_exp(log_normalizer),
            posteriors=float_priors if log_normalizer == -math.inf else posteriors,
            log_likelihoods=log_likelihoods,
            log_joints=log_joints,
            log_normalizer=log_normalizer,
        )
        return table

    @property
    def is_exact(self) -> bool:
        return isinstance(self.normalizer, Fraction)

    @property
    def ruled_out(self) -> bool:
        """Whether every hypothesis rules out the evidence, so that the priors stand."""
        return self.log_normalizer == -math.inf

    @property
    def map(self) -> tuple[str, ...]:
        """The maximum a posteriori hypothesis: the most probable one. Several, if they tie."""
        if self.is_exact or self.ruled_out:
            return self._best(self.posteriors)
        return self._best(self.log_joints)

    @property
    def ml(self) -> tuple[str, ...]:
        """The maximum likelihood hypothesis, whatever the priors. Several, if they tie."""
        return self._best(self.likelihoods if self.is_exact else self.log_likelihoods)

    def then(self, observations: Sequence[tuple[str, Sequence[Typed]]] = ()) -> "BayesTable":
        """The exact table for further observations, with these posteriors as its priors.

        >>> positive = ("positive", [0.9, 0.1])
        >>> BayesTable(["sick", "well"], ["1%", "99%"], [positive]).then([positive]).posteriors[0]
        Fraction(9, 20)
        """
        return BayesTable(self.hypotheses, self.posteriors, observations)

    def _best(self, scores: Sequence[Number]) -> tuple[str, ...]:
        top = max(scores)
        # Equal products can have log sums that differ in the last bits.
        least = top if self.is_exact else top - 1e-12
        return tuple(
            name for name, score in zip(self.hypotheses, scores, strict=True) if score >= least
        )


def impossible_evidence(culprits: Sequence[str]) -> Refusal:
    """The refusal of evidence that every hypothesis rules out, through these observations."""
    return Refusal(
        f"Every hypothesis rules out the evidence: each has a prior of 0, or a likelihood of 0 "
        f"for {names(culprits)}. Bayes' rule cannot divide by a normalizer of 0. "
        "Raise one of those zeros."
    )


def likelihood_label(observation: str, hypothesis: str) -> str:
    """How a refusal names one likelihood."""
    return f"the likelihood of {quoted(observation)} under {quoted(hypothesis)}"


def prior_label(hypothesis: str) -> str:
    """How a refusal names one prior."""
    return f"the prior of {quoted(hypothesis)}"


def _check_shape(
    hypotheses: Sequence[str], priors: Sized, observations: Sequence[tuple[str, Sized]]
) -> None:
    if not hypotheses:
        raise Refusal("There is no hypothesis. Give at least one.")
    if repeated := [name for name, count in Counter(hypotheses).items() if count > 1]:
        raise Refusal(
            f"More than one hypothesis is called {quoted(repeated[0])}. Give each its own name."
        )
    columns = [(f"likelihood of {quoted(name)}", values) for name, values in observations]
    for what, values in [("prior", priors), *columns]:
        if len(values) != len(hypotheses):
            raise Refusal(
                f"Each hypothesis needs one {what}, but there are {counted(len(values), 'value')} "
                f"for {counted(len(hypotheses), 'hypothesis', 'hypotheses')}."
            )


def _checked_priors(hypotheses: Sequence[str], priors: Sequence[Typed]) -> tuple[Fraction, ...]:
    pairs = zip(hypotheses, priors, strict=True)
    return check_priors([as_probability(prior, prior_label(name)) for name, prior in pairs])


def _exact_observation(name: str, hypotheses: Sequence[str], typed: Sequence[Typed]) -> Observation:
    likelihoods = tuple(
        as_probability(value, likelihood_label(name, hypothesis))
        for hypothesis, value in zip(hypotheses, typed, strict=True)
    )
    return Observation(name, likelihoods, tuple(map(log_of, likelihoods)))


def log_observation(name: str, logs: Sequence[float], is_density: bool) -> Observation:
    floats = tuple(map(float, logs))
    if not all(each < math.inf for each in floats):
        raise Refusal(f"A log-likelihood of {quoted(name)} is NaN or +inf. Give numbers or -inf.")
    return Observation(name, tuple(map(_exp, floats)), floats, is_density or max(floats) > 0)


def normalized(log_joints: Sequence[float]) -> tuple[tuple[float, ...], float]:
    """The posteriors and the log normalizer."""
    # Late, so that the exact calculator starts without numpy.
    import numpy as np

    from nbcore.bayes.normalize import normalize

    joints = np.array(log_joints)[:, None]
    log_normalizer = float(normalize(joints)[0])
    return tuple(joints[:, 0].tolist()), log_normalizer


def _exp(log: float) -> float:
    try:
        return math.exp(log)
    except OverflowError:
        return math.inf
