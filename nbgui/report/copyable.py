"""A command and Python code, spelled so that they come out of a PDF as they went in.

A PDF holds glyphs in lines. Whoever copies from it gets a break after each line, loses indents and
runs of spaces, and may get a look-alike, or nothing, for an unusual letter.
"""

import io
import re
import shlex
import tokenize
from ast import literal_eval
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

LINE = 100
"""The most characters in a line."""
# Latin and Cyrillic letters, but for Đ, which a font may draw with the glyph of Ð.
_SAFE = re.compile(r"[ -~À-ÖØ-öø-ďđ-ıĴ-ľŁ-ňŊ-žЁА-яё]")
# In letters. With its quotes, a piece of plain ones fits a line.
_PLAIN_PIECE, _CODED_PIECE = 60, 4


def is_plain(text: str) -> bool:
    """Whether it needs no codes."""
    return all(map(_SAFE.match, text))


def for_posix(words: Sequence[str]) -> str:
    """A backslash ends each line but the last. Inside a word, no space stands before it."""

    def piece(text: str) -> str:
        if is_plain(text):
            return shlex.quote(text)
        codes = "".join(f"\\{byte:03o}" for byte in text.encode(errors="surrogateescape"))
        # What a command prints loses the breaks at its end.
        return f"$'{codes}'" if text.endswith("\n") else f"\"$(printf '{codes}')\""

    return _in_lines([[*map(piece, _pieces(word))] for word in words], "", "\\")


def for_powershell(words: Sequence[str]) -> str:
    """A word of several pieces is their sum in brackets, and a backtick ends each line."""

    def piece(text: str) -> str:
        if is_plain(text):
            return "'" + text.replace("'", "''") + "'"
        units = text.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
        return '"' + "".join(f"$([char]0x{unit})" for unit in units) + '"'

    def spelled(word: str) -> list[str]:
        if re.fullmatch(r"[A-Za-z0-9_.=-]{1,60}", word):
            return [word]
        first, *rest = map(piece, _pieces(word, 3))
        if not rest:
            return [first]
        return [f"({first} +", *(f"{each} +" for each in rest[:-1]), f"{rest[-1]})"]

    return _in_lines([*map(spelled, words)], " ", "`")


def for_python(code: str) -> str:
    """Only what is inside brackets is ever long, and there a line may break after any token."""
    lines: list[str] = []
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    for _, row in groupby(tokens, key=lambda token: token.start[0]):
        lines.append("")
        end = 0
        for token in row:
            gap, end = " " * (token.start[1] - end), token.end[1]
            for piece in _of_token(token):
                if len(lines[-1] + gap + piece) > LINE - 4 and piece not in ",)]}":
                    lines.append("")
                    gap = "    "
                lines[-1] += gap + piece
                gap = " "
    return "\n".join(line.rstrip() for line in lines).strip()


def _of_token(token: tokenize.TokenInfo) -> Iterator[str]:
    if token.type != tokenize.STRING:
        yield token.string.strip()
        return
    for text in _pieces(literal_eval(token.string)):
        yield repr(text) if is_plain(text) else ascii(text)


def _pieces(word: str, coded: int = _CODED_PIECE) -> Iterator[str]:
    """Each is short, is plain or not throughout, and has no two spaces together."""
    if not word:
        yield word
    for plain, letters in groupby(word, key=is_plain):
        for run in re.split(r"(?<= )(?= )", "".join(letters)):
            # A quote is spelled with up to five characters.
            size = _PLAIN_PIECE // 4 if run.count("'") + run.count("\\") > 6 else _PLAIN_PIECE
            size = size if plain else coded
            yield from (run[at : at + size] for at in range(0, len(run), size))


def _in_lines(words: Iterable[Sequence[str]], joint: str, mark: str) -> str:
    """`joint` stands between a word's pieces, and `mark` carries the command to the next line."""
    lines, room = [""], LINE - 2
    for pieces in words:
        whole = joint.join(pieces)
        for at, piece in enumerate([whole] if len(whole) <= room else pieces):
            gap = "" if lines == [""] else joint if at else " "
            if len(lines[-1] + gap + piece) > room:
                lines[-1] += gap + mark
                lines.append(piece)
            else:
                lines[-1] += gap + piece
    return "\n".join(lines)
