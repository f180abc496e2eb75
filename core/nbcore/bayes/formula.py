"""A formula as data, so that one source is painted on screen and copied as text or LaTeX."""

import re
from dataclasses import dataclass

from nbcore.bayes.styles import Shown


@dataclass(frozen=True)
class Words:
    """Upright text, such as a user's name for a hypothesis. It is never read as notation."""

    text: str


@dataclass(frozen=True)
class Ratio:
    """One formula over another."""

    top: "Formula"
    bottom: "Formula"


Piece = str | Words | Ratio
"""A `str` is our own notation, in Unicode: `P(H) × 0.9`."""

Formula = tuple[Piece, ...]

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscripted(letter: str, number: int) -> str:
    return letter + str(number).translate(_LOWERED)


def number(shown: Shown) -> Piece:
    """A number inside a formula. A fraction is stacked."""
    top, slash, bottom = shown.text.partition("/")
    return Ratio((top,), (bottom,)) if slash else shown.text


def result(shown: Shown, exact_so_far: bool = True) -> Formula:
    """The end of an equation. It has ≈ if it, or any number before it, is rounded."""
    sign, text = Shown(shown.text, shown.exact and exact_so_far).equals.split(" ", 1)
    return (f" {sign} ", number(Shown(text)))


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def as_text(formula: Formula) -> str:
    return "".join(map(_piece_as_text, formula))


def _piece_as_text(piece: Piece) -> str:
    if isinstance(piece, Ratio):
        sides = [as_text(piece.top), as_text(piece.bottom)]
        slash = "/" if all(side.isdigit() for side in sides) else " / "
        return slash.join(f"({side})" if re.search(" [×+−] |/", side) else side for side in sides)
    return one_line(piece.text) if isinstance(piece, Words) else piece
