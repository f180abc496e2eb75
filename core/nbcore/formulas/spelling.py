"""Writes names, texts and numbers so that a formula reads them back as they are."""

import re

from nbcore.formatting import exact

NAME = r"[^\W\d][\w.]*"
KEYWORDS = ("and", "or", "not")
TEXT = r""""(?:[^"]|"")*+"|'(?:[^']|'')*+'|[“„][^“”]*+[“”]"""
BRACKETED = r"\[(?:[^\]]|\]\])*+\]"


def name_text(name: str) -> str:
    """
    >>> name_text("Age"), name_text("size [cm]")
    ('Age', '[size [cm]]]')
    """
    is_bare = re.fullmatch(NAME, name) and name.casefold().partition(".")[0] not in KEYWORDS
    return name if is_bare else f"[{name.replace(']', ']]')}]"


def literal_text(value: str | float) -> str:
    """
    >>> print(literal_text('6" nail'), literal_text(2.0))
    "6"" nail" 2
    """
    return '"' + value.replace('"', '""') + '"' if isinstance(value, str) else exact(value)


def with_single_quotes(formula: str) -> str:
    """The same formula, with its texts between single quotes.

    >>> print(with_single_quotes('''[a "b"] = "it's" or c = "6"" nail"'''))
    [a "b"] = 'it''s' or c = '6" nail'
    """

    def respelled(found: re.Match[str]) -> str:
        if found[0][0] != '"':
            return found[0]
        return "'" + found[0][1:-1].replace('""', '"').replace("'", "''") + "'"

    return re.sub(f"{TEXT}|{BRACKETED}", respelled, formula)
