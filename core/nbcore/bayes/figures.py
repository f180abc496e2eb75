"""The numbers behind the pictures: the unit square, the count tree and the bars."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from nbcore.bayes.styles import show, show_from_log
from nbcore.bayes.table import Number, normalized
from nbcore.bayes.working import Working

_LARGEST_POPULATION = 10**12
_THINNEST_WIDTH = 0.02
_NEGLIGIBLE_POSTERIOR = Fraction(1, 100_000)


@dataclass(frozen=True)
class Share:
    """One hypothesis in a picture, or, with `row` None, all those there is no room for."""

    name: str
    row: int | None
    prior: Number
    joint: Number
    posterior: Number
    prior_text: str
    joint_text: str
    posterior_text: str


@dataclass(frozen=True)
class UnitSquare:
    """Each share is a band as tall as its prior, shaded for `widths` of the way across.

    Those are the likelihoods, or where they are too thin to see, stretched in proportion.
    """

    widths: tuple[float, ...]
    is_stretched: bool


@dataclass(frozen=True)
class CountTree:
    """Of `population` cases, `counts` belong to each share, and `matching` show the evidence."""

    population: int
    counts: tuple[int, ...]
    matching: tuple[int, ...]
    is_rounded: bool

    @property
    def others(self) -> tuple[int, ...]:
        return tuple(n - m for n, m in zip(self.counts, self.matching, strict=True))

    @property
    def total_matching(self) -> int:
        return sum(self.matching)


def shares(working: Working, most: int) -> tuple[Share, ...]:
    """At most `most` shares, in the table's order, with the least probable pooled."""
    ranking = working.ranking
    if len(ranking) <= most:
        return tuple(_share(working, row) for row in range(len(ranking)))
    kept = (_share(working, row) for row in sorted(ranking[: most - 1]))
    return (*kept, _pool(working, ranking[most - 1 :]))


def unit_square(parts: Sequence[Share]) -> UnitSquare:
    likelihoods = [float(part.joint / part.prior) if part.prior else 0.0 for part in parts]
    if max(likelihoods) >= _THINNEST_WIDTH:
        return UnitSquare(tuple(likelihoods), is_stretched=False)
    # Posterior / prior is in proportion to the likelihood, and does not underflow with it.
    ratios = [part.posterior / part.prior if part.prior else 0 for part in parts]
    return UnitSquare(tuple(float(ratio / max(ratios)) for ratio in ratios), is_stretched=True)


def count_tree(parts: Sequence[Share]) -> CountTree | None:
    """Bayes' rule in whole numbers. None where the evidence is too rare to count."""
    joints = [Fraction(part.joint) for part in parts]
    misses = [max(Fraction(p.prior) - Fraction(p.joint), Fraction(0)) for p in parts]
    population = _population(joints, misses)
    if population is None:
        return None
    leaves = [leaf * population for leaf in joints + misses]
    whole = apportioned(leaves, population)
    matching, others = whole[: len(parts)], whole[len(parts) :]
    counts = tuple(m + o for m, o in zip(matching, others, strict=True))
    return CountTree(population, counts, tuple(matching), is_rounded=whole != leaves)


def _pool(working: Working, rows: Sequence[int]) -> Share:
    table, style = working.table, working.style
    prior, joint, posterior = (
        sum(column[row] for row in rows)
        for column in (table.priors, table.joints, table.posteriors)
    )
    if table.is_exact:
        texts = show(joint, style).text, show(posterior, style).text
    else:
        _, log = normalized([table.log_joints[row] for row in rows])
        texts = (
            show_from_log(log, style).text,
            show_from_log(log - table.log_normalizer, style).text,
        )
    name = f"{len(rows)} others"
    return Share(name, None, prior, joint, posterior, show(prior, style).text, *texts)


def _share(working: Working, row: int) -> Share:
    table = working.table
    return Share(
        table.hypotheses[row],
        row,
        table.priors[row],
        table.joints[row],
        table.posteriors[row],
        working.prior(row).text,
        show_from_log(table.log_joints[row], working.style).text
        if working.in_logs
        else working.joint(row).text,
        working.posterior(row).text,
    )


def _population(joints: Sequence[Fraction], misses: Sequence[Fraction]) -> int | None:
    """1,000 if it will do; 1,200 if that makes thirds whole; else enough to round fairly."""
    denominator = math.lcm(*(leaf.denominator for leaf in (*joints, *misses)))
    if denominator % 3 == 0 and 1200 % denominator == 0:
        return 1200
    total = sum(joints)
    rarest = min((joint for joint in joints if joint >= total * _NEGLIGIBLE_POSTERIOR), default=0)
    population = 1000
    while population % denominator and (total * population < 50 or rarest * population < 1):
        population *= 10
        if population > _LARGEST_POPULATION:
            return None
    return population if total else None


def apportioned(leaves: Sequence[Fraction], population: int) -> list[int]:
    """Whole numbers that still add up: the largest remainders are rounded up."""
    whole = [math.floor(leaf) for leaf in leaves]
    by_remainder = sorted(range(len(leaves)), key=lambda at: whole[at] - leaves[at])
    for at in by_remainder[: max(0, population - sum(whole))]:
        whole[at] += 1
    return whole
