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
from itertools import accumulate, groupby

from nbgui import codes
from nbgui.report import windows_shells

LINE = 100
"""The most characters in a line."""
_ROOM = LINE - 2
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
        octal = "".join(f"\\{byte:03o}" for byte in text.encode(errors="surrogateescape"))
        # What a command prints loses the breaks at its end.
        return f"$'{octal}'" if text.endswith("\n") else f"\"$(printf '{octal}')\""

    return _in_lines([[*map(piece, _pieces(word))] for word in words], "\\")


def for_windows(words: Sequence[str]) -> str:
    """For Command Prompt, where a caret ends each line but the last.

    The caret escapes the next line's first character too, so no line may begin with a quote. A
    word stays beside the flag before it if it can, and is else cut into pieces that begin bare.
    """
    groups: list[list[str]] = []
    for word in words:
        letters = windows_shells.letters(word, is_plain)
        for second_space in re.finditer("(?<= ) ", word):
            letters[second_space.start()] = codes.code_of(" ")
        whole = windows_shells.in_quotes("".join(letters))
        if whole[0] != '"' and len(whole) <= _ROOM:
            groups.append([whole])
        elif len(groups[-1]) == 1 and len(joined := f"{groups[-1][0]} {whole}") <= _ROOM:
            groups[-1] = [joined]
        else:
            groups.append([*_beginning_bare(letters)])
    # A brace that only looks like a code has itself been spelled as one.
    is_coded = any(codes.CODE.search(piece) for group in groups for piece in group)
    return _in_lines([*groups, *[[codes.FLAG]] * is_coded], "^")


def _beginning_bare(letters: Sequence[str]) -> Iterator[str]:
    while letters:
        size = sum(length <= _PLAIN_PIECE for length in accumulate(map(len, letters)))
        (first, *rest), letters = letters[:size], letters[size:]
        if len(first) == 1 and not first.isalnum():
            first = codes.code_of(first)
        if rest[-1:] == ["\\"]:  # It would escape the quote.
            rest[-1] = codes.code_of("\\")
        yield first + (windows_shells.in_quotes("".join(rest)) if rest else "")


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


def _pieces(word: str) -> Iterator[str]:
    """Each is short, is plain or not throughout, and has no two spaces together."""
    if not word:
        yield word
    for plain, letters in groupby(word, key=is_plain):
        for run in re.split(r"(?<= )(?= )", "".join(letters)):
            # A quote is spelled with up to five characters.
            size = _PLAIN_PIECE // 4 if run.count("'") + run.count("\\") > 6 else _PLAIN_PIECE
            size = size if plain else _CODED_PIECE
            yield from (run[at : at + size] for at in range(0, len(run), size))


def _in_lines(words: Iterable[Sequence[str]], mark: str) -> str:
    """Each word comes in pieces, between which a line may end. `mark` carries the command on."""
    lines = [""]
    for pieces in words:
        whole = "".join(pieces)
        for at, piece in enumerate([whole] if len(whole) <= _ROOM else pieces):
            gap = "" if at or lines == [""] else " "
            if len(lines[-1] + gap + piece) > _ROOM:
                lines[-1] += gap + mark
                lines.append(piece)
            else:
                lines[-1] += gap + piece
    return "\n".join(lines)
