"""Splits text into lower-case words, in any script."""

import html
import re
import unicodedata
from bisect import bisect_right
from functools import cache, cached_property
from html.entities import html5
from typing import Final

Span = tuple[int, int, str]
"""Where a word starts and ends in a text, and the word in the form that is counted."""

_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
_LONGEST_UNSPACED_WORD = 4
# Straight, curly, full-width and accent; and the curly one of Windows-1252 read as Latin-1.
_APOSTROPHES = "'\u2019\u2018\u02bc\uff07\u00b4\x92"
_STRAIGHTENED = str.maketrans(dict.fromkeys(_APOSTROPHES, "'"))
# Only with its semicolon, or the “&copy” of a link would be one. It may have been escaped again.
_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")


class Splitting:
    """A word is a run of letters and digits. Models that were trained so are split so for ever.

    >>> Splitting().words("I'm &gt; ÉTÉ")
    ['i', 'm', 'gt', 'été']
    """

    version = 1
    _ascii_word = re.compile(r"\w+")

    def words(self, text: str) -> list[str]:
        """Each in the form that is counted."""
        if text.isascii():
            return self._ascii_word.findall(text.lower())
        return [self.normal(word) for word in self._any_word.findall(text)]

    def spans(self, text: str) -> list[Span]:
        return [(*found.span(), self.normal(found[0])) for found in self._any_word.finditer(text)]

    def normal(self, word: str) -> str:
        return unicodedata.normalize("NFKC", word).lower()

    def _spaced_word(self, run: str) -> str:
        return run

    @cached_property
    def _any_word(self) -> re.Pattern[str]:
        # Chinese and Japanese have no spaces: a short run is a word, a long one goes by character.
        unspaced = f"[{_HAN_AND_KANA}]"
        short_run = f"(?<!{unspaced}){unspaced}{{1,{_LONGEST_UNSPACED_WORD}}}+(?!{unspaced})"
        letter = rf"[^\W{_HAN_AND_KANA}]"
        spaced = self._spaced_word(f"{letter}(?:{letter}|[{_marks()}])*+")
        return re.compile(f"{spaced}|{short_run}|{unspaced}")


class _WholeWords(Splitting):
    """An apostrophe inside a word is part of it, and an HTML entity is the sign that it stands for.

    >>> _WholeWords().words("I’m &gt; 'caf&eacute;'")
    ["i'm", 'café']
    """

    version = 2
    _ascii_word = re.compile(r"\w++(?:'\w++)*+")

    def words(self, text: str) -> list[str]:
        return super().words(_ENTITY.sub(_sign, text) if "&" in text else text)

    def spans(self, text: str) -> list[Span]:
        # From each of `places` in the decoded text on, `text` is ahead of it by that `lead`.
        places, leads = [0], [0]
        for found in _ENTITY.finditer(text):
            leads.append(leads[-1] + len(found[0]) - len(_sign(found)))
            places.append(found.end() - leads[-1])

        def in_text(place: int) -> int:
            return place + leads[bisect_right(places, place) - 1]

        spans = super().spans(_ENTITY.sub(_sign, text))
        return [(in_text(start), in_text(end), word) for start, end, word in spans]

    def normal(self, word: str) -> str:
        # A second pass changes nothing, and no word has a space, which is what marks a pair.
        lower = super().normal(word.translate(_STRAIGHTENED))
        return unicodedata.normalize("NFKC", lower.translate(_STRAIGHTENED).replace(" ", "_"))

    def _spaced_word(self, run: str) -> str:
        return f"{run}(?:[{_APOSTROPHES}]{run})*+"


SPLITTINGS = {each.version: each for each in (Splitting(), _WholeWords())}
NEWEST: Final = 2


@cache
def _marks() -> str:
    """Python's \\w leaves out combining marks, without which Hindi or Thai words fall apart."""
    letters = map(chr, range(0x300, 0xFE00))
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] == "M")


def _sign(entity: re.Match[str]) -> str:
    name = entity[1]
    if name[0] == "#":
        return html.unescape(f"&{name}")
    return html5.get(name) or html5.get(name.lower()) or f"&{name}"
