"""The numbers behind the pictures: the unit square, the count tree and the bars."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from nbcore.bayes.probability import log_of
from nbcore.bayes.styles import DIGITS, Shown, Style, show, show_from_log
from nbcore.bayes.table import Number, normalized
from nbcore.bayes.working import LARGEST_FLOAT_LOG, UNKNOWN, Stage, Working
from nbcore.formatting import from_log

_LARGEST_POPULATION = 10**12
_MOST_DOTS = 1200
_THINNEST_WIDTH = 0.02
_NEGLIGIBLE_POSTERIOR = Fraction(1, 100_000)


@dataclass(frozen=True)
class Share:
    """One hypothesis in a picture, or, with `row` None, all those there is no room for.

    `unknown` has the stages whose numbers are held back, which a picture must not give away.
    """

    name: str
    row: int | None
    prior: Number
    joint: Number
    posterior: Number
    prior_text: str
    joint_text: str
    posterior_text: str
    log_joint: float
    is_countable: bool
    unknown: frozenset[Stage]


@dataclass(frozen=True)
class UnitSquare:
    """Each share is a band as tall as its prior, shaded for `widths` of the way across.

    Those are the likelihoods. Where they are densities, or too thin to see, they are stretched in
    proportion until the largest is 1. One that is held back is None.
    """

    widths: tuple[float | None, ...]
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


@dataclass(frozen=True)
class Dots:
    """Groups as `runs` of dots, which stand for `each` cases apiece.

    `specks` are the groups too small for a dot, which get one all the same, to be drawn smaller.
    """

    each: int
    runs: tuple[int, ...]
    specks: frozenset[int]


def shares(working: Working, most: int) -> tuple[Share, ...]:
    """At most `most` shares, in the table's order, with the least probable pooled."""
    ranking = working.ranking
    if len(ranking) <= most:
        return tuple(_share(working, row) for row in range(len(ranking)))
    kept = (_share(working, row) for row in sorted(ranking[: most - 1]))
    return (*kept, _pool(working, ranking[most - 1 :]))


def unit_square(parts: Sequence[Share]) -> UnitSquare:
    logs = [None if Stage.LIKELIHOOD in part.unknown else _log_likelihood(part) for part in parts]
    top = max((log for log in logs if log is not None and log > -math.inf), default=0.0)
    is_stretched = not parts[0].is_countable or top < math.log(_THINNEST_WIDTH)
    widths = (None if log is None else math.exp(log - top * is_stretched) for log in logs)
    return UnitSquare(tuple(widths), is_stretched)


def heights(parts: Sequence[Share]) -> list[float]:
    """The priors to draw. Those that are held back share what the others leave, evenly."""
    asked = [float(part.prior) for part in parts if Stage.PRIOR in part.unknown]
    return [
        sum(asked) / len(asked) if Stage.PRIOR in part.unknown else float(part.prior)
        for part in parts
    ]


def count_tree(parts: Sequence[Share]) -> CountTree | None:
    """Bayes' rule in whole numbers. None for densities, and for evidence too rare to count."""
    if not all(part.is_countable for part in parts):
        return None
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


def dots(counts: Sequence[int]) -> Dots:
    """Few enough to draw, with no group lost.

    >>> dots([3, 0, 99_997])
    Dots(each=100, runs=(1, 0, 999), specks=frozenset({0}))
    """
    total, each = sum(counts), 1
    while total > each * _MOST_DOTS:
        each *= 10
    runs = apportioned([Fraction(count, each) for count in counts], round(Fraction(total, each)))
    specks = frozenset(at for at, count in enumerate(counts) if 0 < count < each)
    for at in specks:
        if not runs[at]:
            runs[at] = 1
            runs[runs.index(max(runs))] -= 1
    return Dots(each, tuple(runs), specks)


def _joint_from_log(log: float) -> Shown:
    """Never a percentage, since it may come from densities; those can overflow a float too."""
    if log > LARGEST_FLOAT_LOG:
        return Shown(from_log(log, 3), exact=False)
    return show_from_log(log, Style.DECIMALS)


def _log_likelihood(part: Share) -> float:
    return part.log_joint - log_of(part.prior) if part.prior else -math.inf


def _pool(working: Working, rows: Sequence[int]) -> Share:
    table, style, unknown = working.table, working.style, _unknown(working, rows)
    prior, joint, posterior = (
        sum(column[row] for row in rows)
        for column in (table.priors, table.joints, table.posteriors)
    )
    if table.is_exact or working.ruled_out:
        log, after = log_of(joint), (show(joint, style), show(posterior, style))
    else:
        _, log = normalized([table.log_joints[row] for row in rows])
        after = _joint_from_log(log), show_from_log(log - table.log_normalizer, style)
    stages = zip(
        (Stage.PRIOR, Stage.JOINT, Stage.POSTERIOR), (show(prior, style), *after), strict=True
    )
    prior_text, joint_text, posterior_text = (
        (UNKNOWN if stage in unknown else shown).text for stage, shown in stages
    )
    return Share(
        f"{len(rows)} others",
        None,
        prior,
        joint,
        posterior,
        prior_text,
        joint_text,
        posterior_text,
        log,
        working.is_countable,
        unknown,
    )


def _share(working: Working, row: int) -> Share:
    table, joint = working.table, working.joint(row)
    if working.in_logs and joint != UNKNOWN:
        joint = _joint_from_log(table.log_joints[row])
    return Share(
        table.hypotheses[row],
        row,
        table.priors[row],
        table.joints[row],
        table.posteriors[row],
        working.prior(row, DIGITS).text,
        joint.text,
        working.posterior(row).text,
        table.log_joints[row],
        working.is_countable,
        _unknown(working, (row,)),
    )


def _unknown(working: Working, rows: Sequence[int]) -> frozenset[Stage]:
    held = working.unknown
    by_stage = {
        Stage.PRIOR: held.priors,
        Stage.LIKELIHOOD: held.likelihoods,
        Stage.JOINT: held.joints,
        Stage.NORMALIZER: frozenset(rows if held.normalizer else ()),
        Stage.POSTERIOR: held.posteriors,
    }
    return frozenset(stage for stage, asked in by_stage.items() if not asked.isdisjoint(rows))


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


def evenly(low: float, high: float, count: int) -> list[float]:
    """So many places to draw a curve through, with both ends.

    >>> evenly(1, 2, 3)
    [1.0, 1.5, 2.0]
    """
    return [low + (high - low) * at / (count - 1) for at in range(count)]
