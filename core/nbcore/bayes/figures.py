"""The numbers behind the pictures: the unit square, the count tree and the bars."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from nbcore.bayes.styles import show
from nbcore.bayes.table import Number
from nbcore.bayes.working import Working

_LARGEST_POPULATION = 10**12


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
    """Each share is a band as tall as its prior, shaded for `widths` of the way across."""

    widths: tuple[float, ...]
    magnified: int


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
    table = working.table
    rows = range(len(table.hypotheses))
    if len(rows) <= most:
        return tuple(_share(working, row) for row in rows)
    ranked = sorted(rows, key=lambda row: -table.log_joints[row])
    kept, rest = sorted(ranked[: most - 1]), ranked[most - 1 :]
    prior, joint, posterior = (
        sum(column[row] for row in rest)
        for column in (table.priors, table.joints, table.posteriors)
    )
    texts = (show(value, working.style).text for value in (prior, joint, posterior))
    pool = Share(f"{len(rest)} others", None, prior, joint, posterior, *texts)
    return (*(_share(working, row) for row in kept), pool)


def unit_square(parts: Sequence[Share]) -> UnitSquare | None:
    """Thin shading is widened by a power of ten. None where no readable power would do."""
    widths = [float(part.joint / part.prior) if part.prior else 0.0 for part in parts]
    widest = max(widths)
    if widest < 1 / _LARGEST_POPULATION:
        return None
    magnified = 1 if widest >= 0.05 else 10 ** math.floor(-math.log10(widest))
    return UnitSquare(tuple(width * magnified for width in widths), magnified)


def count_tree(parts: Sequence[Share]) -> CountTree | None:
    """Bayes' rule in whole numbers. None where the evidence is too rare to count."""
    joints = [Fraction(part.joint) for part in parts]
    misses = [max(Fraction(p.prior) - Fraction(p.joint), Fraction(0)) for p in parts]
    population = _population(joints, misses)
    if population is None:
        return None
    leaves = [leaf * population for leaf in joints + misses]
    whole = _apportioned(leaves, population)
    matching, others = whole[: len(parts)], whole[len(parts) :]
    counts = tuple(m + o for m, o in zip(matching, others, strict=True))
    return CountTree(population, counts, tuple(matching), is_rounded=whole != leaves)


def _share(working: Working, row: int) -> Share:
    table = working.table
    return Share(
        table.hypotheses[row],
        row,
        table.priors[row],
        table.joints[row],
        table.posteriors[row],
        working.prior(row).text,
        working.joint(row).text,
        working.posterior(row).text,
    )


def _population(joints: Sequence[Fraction], misses: Sequence[Fraction]) -> int | None:
    """1,000 if it will do; 1,200 if that makes thirds whole; else enough to round fairly."""
    denominator = math.lcm(*(leaf.denominator for leaf in (*joints, *misses)))
    if denominator % 3 == 0 and 1200 % denominator == 0:
        return 1200
    total = sum(joints)
    rarest = min((joint for joint in joints if joint * 1000 >= total), default=0)
    population = 1000
    while population % denominator and (total * population < 50 or rarest * population < 1):
        population *= 10
        if population > _LARGEST_POPULATION:
            return None
    return population if total else None


def _apportioned(leaves: Sequence[Fraction], population: int) -> list[int]:
    """Whole numbers that still add up: the largest remainders are rounded up."""
    whole = [math.floor(leaf) for leaf in leaves]
    by_remainder = sorted(range(len(leaves)), key=lambda at: whole[at] - leaves[at])
    for at in by_remainder[: max(0, population - sum(whole))]:
        whole[at] += 1
    return whole
