"""Likelihoods as words that can be counted: ten for a hypothesis, or its hundred pairs."""

from collections.abc import Sequence
from fractions import Fraction

from nblearn.crowds import typical
from nblearn.parts import Tile, Tiles

_WORDS = 10
_ROUNDED = " Rounded to tenths."


def word_tiles(
    names: Sequence[str],
    outcomes: Sequence[str],
    chances: Sequence[Sequence[Fraction]],
    seen: Sequence[int],
) -> Tiles:
    lit = [outcomes[at] for at in dict.fromkeys(seen)]
    rows = tuple(
        tuple(Tile(word, tint, word in lit) for word in _ten(outcomes, row))
        for tint, row in enumerate(chances)
    )
    caption = f"Filled in: {', '.join(lit) or 'none'}."
    caption += _ROUNDED * any(map(_is_rounded, chances))
    return Tiles(f"{_WORDS} typical words from each", caption, tuple(names), rows)


def pair_tiles(
    name: str, tint: int, outcomes: Sequence[str], chances: Sequence[Fraction], seen: Sequence[int]
) -> Tiles:
    """Any first word with any second. The first two that were seen are lit."""
    words, pair = _ten(outcomes, chances), [outcomes[at] for at in seen[:2]]
    rows = tuple(tuple(Tile("", tint, [one, two] == pair) for two in words) for one in words)
    caption = "First word at the side, second on top." + _ROUNDED * _is_rounded(chances)
    return Tiles(f"{name}: {_WORDS**2} pairs of words", caption, words, rows, words)


def _ten(outcomes: Sequence[str], chances: Sequence[Fraction]) -> tuple[str, ...]:
    """What the outcomes leave over is blank."""
    counts = typical(chances, _WORDS)
    return tuple(word for word, n in zip((*outcomes, ""), counts, strict=True) for _ in range(n))


def _is_rounded(chances: Sequence[Fraction]) -> bool:
    return sum(chances) > 1 or any((_WORDS * each).denominator > 1 for each in chances)
