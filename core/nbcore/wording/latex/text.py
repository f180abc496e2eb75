"""Any text as LaTeX's text mode, and a bound on how wide it is set."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from nbcore.wording.latex.symbols import ACCENTS, MATH, TEXT

# Widths are in points at a size of 10, and err on the wide side.
_WIDTHS = {
    **dict.fromkeys('abcdeghknopquvxyz0123456789/*$"“”–?', 5.6),
    **dict.fromkeys(" fijlrst.,:;!'‘’()[]-|I", 4.0),
    **dict.fromkeys("mwMW—©", 11.5),
}
_USUAL_WIDTH, _SYMBOL_WIDTH, _SCRIPT_WIDTH = 8.0, 13.5, 7.5
_WIDEST_WORD = 120
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_LIGATURES = ("--", "``", "''", "!`", "?`")


class Set(NamedTuple):
    """Some LaTeX, and at most how wide it comes out."""

    latex: str
    width: float


def text(words: str) -> Set:
    r"""On one line. A character that pdflatex lacks shows as its code point.

    >>> print(text("θ ≥ 0.5 for H₀, café").latex)
    $\theta$ $\ge$ 0.5 for H$_{0}$, caf\'{e}
    """
    return joined(list(_glyphs(_tidied(words))))


def prose(words: str) -> str:
    """For a ragged paragraph, in which a word too long for a line may break anywhere."""

    def word(letters: str) -> str:
        glyphs = list(_glyphs(letters))
        whole = joined(glyphs)
        if whole.width <= _WIDEST_WORD:
            return whole.latex
        # The comment ends the source's line, which TeX could otherwise find too long to read.
        return "\\allowbreak%\n".join(glyph.latex for glyph in glyphs)

    return " ".join(map(word, _tidied(words).split()))


def joined(parts: list[Set]) -> Set:
    latex = ""
    for part in parts:
        latex += "{}" * (latex[-1:] + part.latex[:1] in _LIGATURES) + part.latex
    return Set(latex, sum(part.width for part in parts))


def script_of(sign: str) -> str:
    """`^` for a raised character, `_` for a lowered one, and otherwise nothing."""
    return _SCRIPTS.get(unicodedata.decomposition(sign).partition(" ")[0], "")


def script(signs: str) -> Set:
    """A run of raised or of lowered characters, for math mode."""
    level = "".join(
        f"{MATH[each]} " if each in MATH else each if each.isascii() else "?"
        for each in unicodedata.normalize("NFKC", signs)
    )
    return Set(
        f"{script_of(signs[0])}{{{level.replace('- ', '-').strip()}}}",
        _SCRIPT_WIDTH * len(level.replace(" ", "")),
    )


def _tidied(words: str) -> str:
    """With plain spaces, and none of the characters that steer and show nothing."""
    spaced = re.sub(r"\s+", " ", unicodedata.normalize("NFC", words))
    return "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cf"))


def _glyphs(words: str) -> Iterator[Set]:
    for level, run in groupby(_with_marks(words), lambda each: script_of(each[0])):
        if not level:
            yield from map(_glyph, run)
            continue
        signs = "".join(each[0] for each in run)
        for start in range(0, len(signs), 8):  # So that even a long run can break.
            latex, width = script(signs[start : start + 8])
            yield Set(f"${latex}$", width)


def _with_marks(words: str) -> list[str]:
    """Each character, along with the marks that go on it."""
    clusters: list[str] = []
    for each in words:
        if clusters and unicodedata.category(each).startswith("M"):
            clusters[-1] += each
        else:
            clusters.append(each)
    return clusters


def _glyph(cluster: str) -> Set:
    if cluster in TEXT or cluster.isascii():
        return Set(
            TEXT.get(cluster, cluster),
            _WIDTHS.get(cluster, _SYMBOL_WIDTH if cluster in TEXT else _USUAL_WIDTH),
        )
    parts = cluster if cluster[0] in MATH else unicodedata.normalize("NFD", cluster)
    base, marks = parts[0], parts[1:]
    accents = [ACCENTS[mark] for mark in marks if mark in ACCENTS][:2]
    if "\u0338" in marks and (base in MATH or base in "<>"):  # A stroke reverses the meaning.
        return Set(rf"$\not{MATH.get(base, base)}$", _SYMBOL_WIDTH)
    if base in MATH:
        latex = MATH[base]
        for command in filter(None, (in_math for _, in_math in accents)):
            latex = rf"\{command}{{{latex}}}"
        return Set(f"${latex}$", _SYMBOL_WIDTH)
    if base.isascii() or base in TEXT:
        latex, width = _glyph(base)
        if accents and base.isalpha():  # The text fonts take one accent, so the last is kept.
            latex = rf"\{accents[-1][0]}{{{latex}}}"
        return Set(latex, width)
    if (plain := unicodedata.normalize("NFKC", base)) != base and len(plain) <= 4:
        return joined(list(_glyphs(plain)))
    return _code_point(cluster)


def _code_point(cluster: str) -> Set:
    """XeLaTeX and LuaLaTeX, which read any character, get a letter as it is."""
    label = rf"{{\scriptsize[U+{ord(cluster[0]):04X}]}}"
    if cluster[0].isalpha():
        label = rf"\ifdefined\Umathchar {cluster[:4]}\else{label}\fi{{}}"
    return Set(label, 48)
