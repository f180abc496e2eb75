"""How a text's words were counted, and the options for that."""

from nbcore.formatting import from_log, how_often
from nbcore.insight.evidence import Evidence, WordCount
from nbcore.insight.explanation import Explanation
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.messages import counted, listed, names, quoted

_LETTERS = 24
_WORDS_LISTED = 20


def word_choices(options: WordOptions, most: int = 3) -> list[str]:
    """Those that are not the default. At `most` so many ignored words are named."""
    parts = {
        "pairs of words": options.pairs,
        "each word once in a text": options.presence,
        f"words seen at least {how_often(options.least_count)}": options.least_count > 1,
        "common words ignored": options.ignores_common,
        f"{names(options.ignored, most)} ignored": options.ignored,
    }
    return [part for part, holds in parts.items() if holds]


def word_with_count(word: WordCount) -> str:
    """A word that comes only once needs no count."""
    if word.comes > word.times:
        return f"{quoted(word.word)} counts once"
    return quoted(word.word) + (f" {how_often(word.times)}" if word.times > 1 else "")


def repeats_note(word: WordCount) -> str:
    """It follows the word's label."""
    is_cut = word.comes > word.times
    return f", which comes {how_often(word.comes)} but counts once" if is_cut else ""


def repeated_words(cell: Evidence) -> str:
    """A sentence on the words that come more than once; or nothing."""
    repeated = sorted((x for x in cell.word_counts if x.comes > 1), key=lambda x: -x.comes)
    if not repeated:
        return ""
    which = listed(f"{quoted(each.word, _LETTERS)} {how_often(each.comes)}" for each in repeated)
    if repeated[0].times == 1:
        return f"The text has {which}, but a word counts only once."
    return f"A word counts each time that it comes: {which}."


def word_rows(explanation: Explanation, cell: Evidence) -> list[list[str]]:
    """Headings, then the strongest words: how often each counted, and its factor for each class."""
    words = sorted(cell.word_counts, key=lambda each: -abs(explanation.shift(each)))
    rows = [
        [quoted(each.word, _LETTERS), how_often(each.times), *map(from_log, each.logs)]
        for each in words[:_WORDS_LISTED]
    ]
    if rest := words[_WORDS_LISTED:]:
        times = how_often(sum(each.times for each in rest))
        logs = sum((each.logs for each in rest[1:]), rest[0].logs)
        rows.append([counted(len(rest), "other"), times, *map(from_log, logs)])
    return [
        [f"In {quoted(cell.term.name, _LETTERS)}", "counted", *explanation.model.classes],
        *rows,
    ]
