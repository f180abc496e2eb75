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
_LEVELLED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "-01234567890123456789")
_LATEX_SIGNS = str.maketrans(
    {"×": r"\times ", "÷": r"\div ", "≈": r"\approx ", "|": r"\mid ", "Σ": r"\sum "}
    | {"…": r"\dots ", "∞": r"\infty ", "−": "-", "%": r"\%"}
)
_LATEX_TEXT = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "…": r"\dots{}"}
    # After \\, a row that starts with [ or * would be read as an option of the line break.
    | {"[": "{[}", "*": "{*}", "“": "``", "”": "''", "×": r"$\times$"}
)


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


def as_latex(formula: Formula) -> str:
    """For math mode."""
    return re.sub(" {2,}", " ", "".join(map(_piece_as_latex, formula))).strip()


def latex_text(text: str) -> str:
    """Any text, made safe for LaTeX's text mode."""
    escaped = one_line(text).translate(_LATEX_TEXT)
    return re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda run: f"$^{{{run[0].translate(_LEVELLED)}}}$", escaped)


def _piece_as_text(piece: Piece) -> str:
    if isinstance(piece, Ratio):
        sides = [as_text(piece.top), as_text(piece.bottom)]
        slash = "/" if all(side.isdigit() for side in sides) else " / "
        return slash.join(f"({side})" if re.search(" [×+−] |/", side) else side for side in sides)
    return one_line(piece.text) if isinstance(piece, Words) else piece


def _piece_as_latex(piece: Piece) -> str:
    if isinstance(piece, Ratio):
        return rf"\frac{{{as_latex(piece.top)}}}{{{as_latex(piece.bottom)}}}"
    if isinstance(piece, Words):
        return rf"\text{{{latex_text(piece.text)}}}"
    text = re.sub(r"\b(ln|exp)\b", r"\\\1", piece).translate(_LATEX_SIGNS)
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda run: f"^{{{run[0]}}}", text)
    return re.sub("[₀-₉]+", lambda run: f"_{{{run[0]}}}", text).translate(_LEVELLED)
