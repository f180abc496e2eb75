"""Help with a formula that is half typed: the names that could follow, and the function in hand."""

import re
from collections.abc import Sequence

from nbcore.formulas.functions import FUNCTIONS, Function
from nbcore.formulas.spelling import KEYWORDS, NAME, name_text

_MOST_OFFERED = 50
# Unlike the parser's, these take a text or a name that is yet to be closed.
_TOKENS = re.compile(
    rf"""(?P<text>"[^"]*"?|'[^']*'?)|\[(?P<open>[^\]]*)$|\[[^\]]*\]|[0-9.]\w*|(?P<name>{NAME})|\S"""
)


def completions(typed: str, names: Sequence[str]) -> tuple[int, list[str]]:
    """Where the last word of `typed` starts, and what it may stand for.

    >>> completions("1 + ac", ["acid", "fixed acidity", "pH"])
    (4, ['acid', '[fixed acidity]'])
    """
    last = [None, *_TOKENS.finditer(typed)][-1]
    if last is None or last.end() < len(typed) or last.lastgroup not in ("open", "name"):
        return len(typed), []
    word = last[last.lastgroup].casefold()
    is_whole = last["name"] and (word in KEYWORDS or any(word == x.casefold() for x in names))
    if is_whole:
        return last.start(), []
    offers = [name_text(name) for name in names if name.casefold().startswith(word)]
    offers += [f"{name}(" for name in FUNCTIONS if last["name"] and name.startswith(word)]
    offers += [
        name_text(name) for name in names if len(word) > 1 and name.casefold().find(word) > 0
    ]
    return last.start(), offers[:_MOST_OFFERED]


def function_at(typed: str) -> Function | None:
    """The innermost one that is still open at the end.

    >>> function_at('log(between(Name, ")") + (1').name
    'log'
    """
    opened, earlier = [], ""
    for token in (each[0] for each in _TOKENS.finditer(typed)):
        if token == "(":
            opened.append(FUNCTIONS.get(earlier.casefold()))
        elif token == ")":
            del opened[-1:]
        earlier = token
    return next(filter(None, reversed(opened)), None)
