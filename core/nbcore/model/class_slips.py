"""A rare class that is probably another one, mistyped."""

from difflib import SequenceMatcher

from nbcore.messages import Notice, counted, listed, quoted
from nbcore.tables.labels import Coded, label_key
from nbcore.tables.yes_no import truth_of

# A slip has at most this share of the rows of the class that was meant.
_RARE = 0.25
# In a shorter word, as in “class A”, one letter is the whole difference.
_SHORTEST_WORD = 3


def slip_notices(classes: Coded, target: str) -> list[Notice]:
    by_size = sorted(zip(classes.counts().tolist(), classes.texts, strict=True), reverse=True)
    slips = []
    for count, text in by_size:
        larger = (other for size, other in by_size if count <= _RARE * size)
        if meant := next((other for other in larger if _is_slip(text, other)), None):
            slips.append(f"{quoted(text)} ({counted(count, 'row')}) for {quoted(meant)}")
    message = (
        f"In the target {quoted(target)}, a class may be a slip for another: {listed(slips, 3)}. "
        "If so, correct it, or merge the two."
    )
    return [Notice(message, is_warning=True)] if slips else []


def _is_slip(text: str, meant: str) -> bool:
    """A shorter yes or no; or one letter wrong, but not the first, as it is in “atypical”.

    >>> _is_slip("Yse", "Yes"), _is_slip("Y", "yes"), _is_slip("grade A", "grade B")
    (True, True, False)
    """
    words, others = label_key(text).split(), label_key(meant).split()
    differing = [(a, b) for a, b in zip(words, others, strict=False) if a != b]
    if len(words) != len(others) or len(differing) != 1:
        return False
    ((word, other),) = differing
    if word[0] != other[0] or not (word + other).isalpha():
        return False
    if truth_of(text) is not None:
        return truth_of(text) == truth_of(meant)
    if meant.isupper():  # Codes differ by a letter on purpose.
        return False
    shared = sum(block.size for block in SequenceMatcher(None, word, other).get_matching_blocks())
    shorter, longer = sorted((len(word), len(other)))
    return shorter >= _SHORTEST_WORD and longer - shared <= 1
