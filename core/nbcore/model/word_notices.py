"""Options for words that had no effect, or left nothing to learn from."""

from collections.abc import Iterable

from nbcore.formatting import how_often
from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.domains.tokens import NEWEST, SPLITTINGS
from nbcore.likelihoods.domains.word_options import WordOptions, is_pair
from nbcore.messages import Notice, names


def word_notices(words: WordOptions, learners: Iterable[Learner]) -> list[Notice]:
    if words == WordOptions():
        return []
    if not (texts := [each for each in learners if each.domain.is_text]):
        return [Notice("No column is modelled as words, so the options for words were not used.")]
    messages, split = [], SPLITTINGS[NEWEST].words
    if odd := names(x for x in words.ignored if x.isascii() and split(x) != x.split()):
        messages.append(
            f"Ignoring {odd} changes nothing, because texts are split at such signs. Give each "
            "word by itself."
        )
    if not words.pairs and (pairs := names(filter(is_pair, words.ignored))):
        messages.append(f"Ignoring {pairs} changes nothing, because pairs are not counted.")
    if words.unwanted and (bare := names(each.name for each in texts if not each.domain.texts)):
        messages.append(f"Every word of {bare} is ignored. Ignore fewer.")
    emptied = (x.name for x in texts if x.domain.texts and not len(x.codes_learned()))
    if words.least_count > 1 and (bare := names(emptied)):
        messages.append(
            f"No word of {bare} is counted {how_often(words.least_count)}, so all are left out. "
            "Lower the least count."
        )
    return list(map(Notice, messages))
