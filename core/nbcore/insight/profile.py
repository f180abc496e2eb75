"""All that is told of one column before any training: its spread or levels, and rates along it."""

from dataclasses import dataclass, replace

import numpy as np

from nbcore.arrays import Floats, Ints, Mask, blocks
from nbcore.insight.looking import Look
from nbcore.insight.parts import MISSING, MOST_LEVELS, Part, Parting
from nbcore.insight.rates import Rates, rates_in, word_rates
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS
from nbcore.likelihoods.rows import TrainingRows
from nbcore.progress import Progress, unwatched

# Words are counted in at most so many rows.
_TEXTS_SPLIT = 20_000
_IDENTIFIERS_LISTED, _WORDS_LISTED = 5, 15
_words = SPLITTINGS[NEWEST].words


@dataclass(frozen=True)
class Spread:
    least: float
    lower: float
    median: float
    upper: float
    greatest: float
    mean: float


@dataclass(frozen=True, eq=False)
class Profile:
    missing: int
    wild: int
    # Of numbers, times and dates.
    spread: Spread | None
    # Of any other column: how many different values it has, and how many of those repeat.
    different: int
    repeated: int
    # Of sentences.
    words_per_text: float | None
    # With no classes, or of the target itself, there is one class: all the rows.
    rates: Rates
    # The rows that the rates leave out for having no class; and how many were drawn, if not all.
    classless: int
    drawn: int | None


def profile(look: Look, progress: Progress = unwatched) -> Profile:
    rows, everyone = rows_counted(look), look.counting.everyone
    classless = len(everyone) - len(rows)
    found, different, repeated, words, drawn = None, 0, 0, None, None
    if (values := look.values) is not None:
        found = spread(everyone.of(values), everyone.weights)
    else:
        counts = look.labels.counts()
        different, repeated = int(np.count_nonzero(counts)), int(np.count_nonzero(counts > 1))
    progress(0.5)
    if look.treatment.nature == "words":
        drawn = _TEXTS_SPLIT if len(rows) > _TEXTS_SPLIT else None
        rates, words = _of_words(look, rows.within(draw(len(rows), _TEXTS_SPLIT)))
    else:
        rates = rates_in(look.name, _parted(look), rows)
    missing, wild = len(look.missing_rows), len(look.wild_rows)
    return Profile(missing, wild, found, different, repeated, words, rates, classless, drawn)


def rows_counted(look: Look) -> TrainingRows:
    """The rows in its profile's bars."""
    return look.counting.everyone if look.is_target else look.counting.rows


def rows_in(look: Look, part: Part, progress: Progress = unwatched) -> Ints | None:
    """The positions of the rows behind a bar of its profile; None if there is no such bar."""
    rows = rows_counted(look)
    if look.treatment.nature == "words":
        if part.sort not in ("word", "missing"):
            return None
        is_in = rows.of(_holding(look, None if part == MISSING else part.name, progress))
    elif part in (parting := _parted(look)).parts:
        is_in = parting.codes == parting.parts.index(part)
    else:
        return None
    positions: Ints = rows.positions[is_in]
    return positions


def spread(values: Floats, weights: Floats | None) -> Spread | None:
    """Quartiles lie between two values, as in a spreadsheet. A whole weight repeats its row."""
    known = ~np.isnan(values)
    if not known.any():
        return None
    values, shares = values[known], np.linspace(0, 1, 5)
    if weights is None:
        least, lower, median, upper, greatest = np.quantile(values, shares).tolist()
        return Spread(least, lower, median, upper, greatest, float(values.mean()))
    weights, order = weights[known], np.argsort(values)
    weights = weights / weights.mean() if np.any(weights % 1) else weights
    ends = np.cumsum(weights[order])
    places = shares[1:-1] * (ends[-1] - 1)
    below, above = (
        values[order[np.searchsorted(ends[:-1], each, side="right")]]
        for each in (np.floor(places), np.ceil(places))
    )
    lower, median, upper = (below + (above - below) * (places % 1)).tolist()
    mean = float(np.average(values, weights=weights))
    return Spread(float(values.min()), lower, median, upper, float(values.max()), mean)


def draw(size: int, most: int) -> Ints:
    """A fixed random choice of at most so many places, in their order."""
    if size <= most:
        return np.arange(size)
    return np.sort(np.random.default_rng(0).choice(size, most, replace=False))


def _parted(look: Look) -> Parting:
    is_identifier = look.treatment.nature == "identifier"
    return look.parted(rows_counted(look), _IDENTIFIERS_LISTED if is_identifier else MOST_LEVELS)


def _of_words(look: Look, rows: TrainingRows) -> tuple[Rates, float]:
    codes: dict[str, int] = {}
    texts = [_words(look.labels.text(row)) for row in rows.positions.tolist()]
    bags = Bags.of([codes.setdefault(word, len(codes)) for word in text] for text in texts)
    rates = word_rates(look.name, list(codes), bags, rows)
    if rows.class_count == 1:
        words = [band for band in rates.bands if band.sort == "word"]
        rates = replace(rates, bands=[*words[:_WORDS_LISTED], *rates.bands[len(words) :]])
    return rates, sum(map(len, texts)) / max(sum(map(bool, texts)), 1)


def _holding(look: Look, word: str | None, progress: Progress) -> Mask:
    """The rows with that word; or, with None, with no word at all."""
    labels = look.labels
    holds = np.full(len(labels.texts) + 1, word is None)
    for block in blocks(len(labels.texts)):
        progress(block.start / len(labels.texts))
        texts = map(_words, labels.texts[block])
        holds[:-1][block] = [word in text if word else not text for text in texts]
    return holds[labels.codes]
