"""Options for words that had no effect, or left nothing to learn from."""

from collections.abc import Iterable

from nbcore.likelihoods.base import Learner
from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.messages import Notice


def word_notices(words: WordOptions, learners: Iterable[Learner]) -> list[Notice]:
    texts = [each for each in learners if each.domain.is_text]
    if not texts and words != WordOptions():
        return [Notice("No column is modelled as words, so the options for words were not used.")]
    return []
