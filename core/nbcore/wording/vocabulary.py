"""The words and figures of a column's vocabulary."""

import math

import numpy as np

from nbcore.arrays import Ints
from nbcore.formatting import figure
from nbcore.insight.vocabulary import Standing, Vocabulary
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.messages import counted, listed, quoted

REASONS = {
    Standing.USED: "",
    Standing.RARE: "too rare",
    Standing.PARTED: "by its word",
    Standing.COMMON: "common",
    Standing.PICKED: "by you",
}
"""Why a word is left out, in brief; and at length."""
EXPLAINED = {
    Standing.USED: "",
    Standing.RARE: "It falls short of the least count.",
    Standing.PARTED: "One of its two words is ignored.",
    Standing.COMMON: "It is on the list of common English words.",
    Standing.PICKED: "You chose to ignore it.",
}


def count_meaning(options: WordOptions) -> str:
    what = "How many texts have it" if options.presence else "How often it comes"
    return f"{what}, in all the rows that have a class. A test counts only its training rows."


def summary(vocabulary: Vocabulary, options: WordOptions, standings: Ints) -> str:
    """Pairs are left unsaid while they are out of date."""
    occur, are_pairs = vocabulary.counts > 0, vocabulary.are_pairs
    parts = [_used(standings[occur & ~are_pairs], "word")]
    if options.pairs and vocabulary.serves(options):
        parts.append(_used(standings[occur & are_pairs], "pair"))
    return f"In use: {listed(parts)}."


def none_found(sought: str, is_used: bool | None) -> str:
    if is_used is None:
        return f"No word has {quoted(sought)} in it." if sought else "This column has no words."
    subject = f"No word with {quoted(sought)} in it" if sought else "No word"
    return f"{subject} is {'in use' if is_used else 'left out'}."


def _used(standings: Ints, noun: str) -> str:
    used, all_of_them = np.count_nonzero(standings == Standing.USED), counted(len(standings), noun)
    return all_of_them if used == len(standings) else f"{used:,} of {all_of_them}"


def lead_text(times: float) -> str:
    """How many times as often a word comes in one class as in the others."""
    return "only there" if math.isinf(times) else f"× {figure(times, 2)}" if times else ""
