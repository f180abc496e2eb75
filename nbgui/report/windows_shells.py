"""Words quoted so that Command Prompt and PowerShell both hand them over as they are."""

import re
from collections.abc import Callable, Sequence

from nbgui.codes import CODE, FLAG, code_of

# Between double quotes: Command Prompt expands %, PowerShell $ and `, and it takes curly quotes
# for straight ones. A backslash at the end would escape the closing quote.
_UNQUOTABLE = re.compile(rf'["%$`“”„]|\\\Z|(?={CODE.pattern})\{{')
_BARE = re.compile(r"(?:--)?\w[\w.=:\\~-]*|\.\\[\w.-]+")


def one_line(words: Sequence[str]) -> str:
    """
    >>> print(one_line(["nbgui", "R&D.csv", "--target", "% fat"]))
    nbgui "R&D.csv" --target "{25} fat" --coded
    """
    spelled = ["".join(letters(word)) for word in words]
    return " ".join([*map(in_quotes, spelled), *[FLAG] * (spelled != list(words))])


def letters(word: str, is_safe: Callable[[str], bool] = str.isprintable) -> list[str]:
    """Each as itself, or as its code."""
    harmed = {found.start() for found in _UNQUOTABLE.finditer(word)}
    return [x if is_safe(x) and at not in harmed else code_of(x) for at, x in enumerate(word)]


def is_bare(word: str) -> bool:
    return bool(_BARE.fullmatch(word))


def in_quotes(word: str) -> str:
    """If it needs any."""
    return word if is_bare(word) else f'"{word}"'
