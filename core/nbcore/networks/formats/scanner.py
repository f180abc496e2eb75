"""Splits the text of a BIF or NET file into words, strings and signs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nbcore.messages import Refusal, quoted
from nbcore.networks import limits
from nbcore.networks.formats.statements import fault
from nbcore.progress import Progress

_STRING = r'"(?P<string>(?:[^"\\]|\\.)*+)"'
_ESCAPE = re.compile(r'\\(["\\])')
_TOKENS_BETWEEN_REPORTS = 4096
# One match counts them many times faster than reading them would.
_TOO_MANY_WORDS = re.compile(rf"(?:,?+\s*+(?:[\w.+-]++|\S)){{{limits.FILE_WORDS + 1}}}+")


class Token(NamedTuple):
    """`kind` is word, string, sign or end. `spaced` says that it does not touch the one before."""

    kind: str
    text: str
    line: int
    spaced: bool


def grammar(comment: str, sign: str, word: str) -> re.Pattern[str]:
    """One token, with the space and comments before it."""
    kinds = rf"{_STRING}|(?P<sign>{sign})|(?P<word>{word})|(?P<end>\Z)|(?P<stray>.)"
    return re.compile(rf"(?:\s+|{comment})*+(?:{kinds})", re.DOTALL)


class Scanner:
    """`next` is the token that `take` will give. The text's lines end in a line feed."""

    def __init__(self, text: str, pattern: re.Pattern[str], progress: Progress) -> None:
        check_length(text)
        self._tokens = _tokens(text, pattern, progress)
        self.next = next(self._tokens)

    @property
    def at_end(self) -> bool:
        return self.next.kind == "end"

    def take(self) -> Token:
        token = self.next
        if token.kind == "end":
            raise fault(token.line, "the file ends in the middle of a block. Get a complete copy.")
        self.next = next(self._tokens)
        return token

    def skip(self, sign: str) -> bool:
        """Take the sign if it comes next."""
        found = self.next.text == sign and self.next.kind == "sign"
        if found:
            self.take()
        return found

    def expect(self, sign: str) -> None:
        if not self.skip(sign):
            raise unexpected(self.take(), quoted(sign))

    def name(self, what: str) -> Token:
        token = self.take()
        if token.kind == "sign":
            raise unexpected(token, what)
        return token

    def until(self, sign: str, allowed: str = "") -> list[Token]:
        """The tokens before `sign`, which is taken too. Of other signs, only the `allowed`."""
        tokens = []
        while not self.skip(sign):
            token = self.take()
            if token.kind == "sign" and token.text not in allowed:
                raise unexpected(token, quoted(sign))
            tokens.append(token)
        return tokens


def check_length(text: str) -> None:
    if _TOO_MANY_WORDS.match(text):
        raise Refusal(
            f"A BIF or NET file may hold at most {limits.FILE_WORDS:,} words, numbers and "
            "brackets. Use XMLBIF, which needs fewer, or a smaller network."
        )


def unexpected(token: Token, wanted: str) -> Refusal:
    return fault(token.line, f"found {quoted(token.text)} where {wanted} belongs. Mend the line.")


def _tokens(text: str, pattern: re.Pattern[str], progress: Progress) -> Iterator[Token]:
    line, counted_to = 1, 0
    for number, match in enumerate(pattern.finditer(text)):
        kind = str(match.lastgroup)
        start = match.start(kind)
        line, counted_to = line + text.count("\n", counted_to, start), start
        if not number % _TOKENS_BETWEEN_REPORTS:
            progress(start / max(len(text), 1))
        if kind == "stray":
            raise fault(line, "a quotation mark or a comment is never closed. Close it.")
        text_read = _ESCAPE.sub(r"\1", match[kind]).strip() if kind == "string" else match[kind]
        yield Token(kind, text_read, line, start > match.start())
