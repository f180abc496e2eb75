"""BIF's lists of states, in which a name such as `(0_40]` or `[0, 40)` needs no quotation marks."""

from collections.abc import Callable, Sequence

from nbcore.networks.formats.scanner import Scanner, Token, unexpected

_BRACKETS = "()[]"
IN_A_LIST = f"{_BRACKETS},;"
"""The signs that may stand among states."""


def states_in(tokens: Sequence[Token], expected: int) -> list[str]:
    """Commas are optional in BIF. Where they divide the list as expected, names may hold spaces."""
    phrases = _split(tokens, _is_comma, heed_brackets=True)
    if len(phrases) == expected:
        return phrases
    # A lone bracket, as in “a), b)”, opens no interval.
    if len(plain := _split(tokens, _is_comma, heed_brackets=False)) == expected:
        return plain
    if len(phrases) == 1:
        phrases = _split(tokens, lambda token: token.spaced or _is_comma(token), heed_brackets=True)
    return phrases


def row_tokens(scanner: Scanner) -> tuple[list[Token], list[Token]]:
    """After a row's opening bracket: its parents' states, and its numbers up to the semicolon.

    A state may hold a bracket too, so the last one closes the list.
    """
    tokens: list[Token] = []
    closed_at = None
    while closed_at is None or not scanner.skip(";"):
        token = scanner.take()
        if token.kind == "sign" and token.text != ",":
            is_next_row = (
                closed_at is not None and tokens[-1].kind == "word" and token.line > tokens[-1].line
            )
            is_early_end = token.text == ";" and scanner.next.line > token.line
            if token.text not in IN_A_LIST or is_early_end or (is_next_row and token.text == "("):
                raise unexpected(token, "“)”" if closed_at is None else "“;”")
            closed_at = len(tokens) if token.text == ")" else None
        tokens.append(token)
    return tokens[:closed_at], tokens[closed_at + 1 :]


def _is_comma(token: Token) -> bool:
    return token.text == "," and token.kind == "sign"


def _split(
    tokens: Sequence[Token], divides: Callable[[Token], bool], *, heed_brackets: bool
) -> list[str]:
    """An interval has two brackets, whichever way they face: `]0, 40]`."""
    phrases, is_open = [""], False
    for token in tokens:
        if not is_open and divides(token):
            phrases.append("")
        if is_open or not _is_comma(token):
            phrases[-1] += f" {token.text}" if token.spaced and phrases[-1] else token.text
        if heed_brackets and token.kind == "sign" and token.text in _BRACKETS:
            is_open = not is_open
    return [phrase for phrase in phrases if phrase]
