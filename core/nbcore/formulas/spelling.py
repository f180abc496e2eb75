"""Writes names, texts and numbers so that a formula reads them back as they are."""

import re

from nbcore.formatting import exact

NAME = r"[^\W\d][\w.]*"
KEYWORDS = ("and", "or", "not")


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
