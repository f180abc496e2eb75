"""The spellings of yes and no."""

from collections.abc import Mapping, Sequence

from nbcore.tables.labels import label_key
from nbcore.tables.numbers import any_number

NO, YES = "no", "yes"
_MOST_LABELS, _MOST_SLIPS = 4, 0.15
_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "t", "ja", "wahr", "oui", "vrai", "sí", "si"), True),
    **dict.fromkeys(("verdadero", "vero", "sim", "waar", "да", "истина"), True),
    **dict.fromkeys(("no", "n", "false", "f", "nein", "falsch", "non", "faux"), False),
    **dict.fromkeys(("falso", "não", "nee", "onwaar", "нет", "ложь"), False),
}


def truth_of(label: str) -> bool | None:
    """True for the likes of TRUE, yes and 1; False for their opposites; else None."""
    number = any_number(label)
    return _WORDS.get(label_key(label)) if number is None else {0.0: False, 1.0: True}.get(number)


def yes_no_matches(strangers: Mapping[str, int], known: Sequence[str]) -> dict[str, int]:
    """For each stranger that spells a yes or a no, the place of the known label that does too.

    Each has its count. Beside other numbers, as on a scale, 0 and 1 are no answers of that sort.

    >>> yes_no_matches({"1": 5, "0": 3, "maybe": 1}, ["FALSE", "TRUE"])
    {'1': 1, '0': 0}
    """
    if len(known) > _MOST_LABELS or any(map(_is_other_number, known)):
        return {}
    others = sum(count for text, count in strangers.items() if _is_other_number(text))
    if others > _MOST_SLIPS * sum(strangers.values()):
        return {}
    truths = list(map(truth_of, known))
    if not truths.count(True) == truths.count(False) == 1:
        return {}
    spelled = ((text, truth_of(text)) for text in strangers)
    return {text: truths.index(truth) for text, truth in spelled if truth is not None}


def _is_other_number(label: str) -> bool:
    return any_number(label) not in (None, 0, 1)
