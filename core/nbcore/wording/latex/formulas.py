"""Formulas as LaTeX's math mode, broken into lines that fit the page."""

import re
from collections.abc import Iterable, Iterator

from nbcore.bayes.formula import Formula, Ratio, Words
from nbcore.wording.latex.symbols import MATH
from nbcore.wording.latex.text import Set, script, script_of, text

PAGE_WIDTH = 340
"""In points: a little less than the text of a plain article."""

_INDENT = 20
_TOKEN = re.compile(
    r"[√^](?:\(|[−-]?(?:\d+(?:\.\d+)?|[A-Za-zα-ω]))|\b(?:ln|exp|log)\b"
    r"| [=≈+−×÷] |[⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]+|[₀-₉]+|.",
    re.DOTALL,
)
_SIGNS = MATH | {"Σ": r"\sum", "|": r"\mid", "%": r"\%", "{": r"\{", "}": r"\}"}
_OPENINGS = {"√": r"\sqrt{", "^": "^{"}
_WIDTHS = {
    **dict.fromkeys("0123456789/?!", 5.0),
    **dict.fromkeys(" .,()", 4.0),
    "…": 16.0,
    "Σ": 18.0,
}
_SIGN_WIDTH, _OPERATOR_WIDTH = 10.0, 14.0


def math(formula: Formula) -> Set:
    r"""On one line.

    >>> print(math(("λ^k ÷ √(2πσ²)",)).latex)
    \lambda ^{k} \div \sqrt{2\pi \sigma ^{2}}
    """
    return _in_a_row(_clauses(formula))


def display(formulas: Iterable[Formula]) -> str:
    """One under another, flush left. A long one goes on, indented, before an operator."""
    lines = []
    for formula in formulas:
        line: list[Set] = []
        for clause in _clauses(formula):
            if line and _in_a_row([*line, clause]).width > PAGE_WIDTH:
                lines.append(_in_a_row(line).latex)
                line = [Set(r"\qquad {}", _INDENT)]
            line.append(clause)
        lines.append(_in_a_row(line).latex)
    body = " \\\\\n".join(f"  &{line}" for line in lines)
    return f"\\begin{{align*}}\n{body}\n\\end{{align*}}"


def _in_a_row(parts: Iterable[Set]) -> Set:
    listed = list(parts)
    latex = re.sub(" {2,}", " ", "".join(part.latex for part in listed))
    return Set(latex, sum(part.width for part in listed))


def _clauses(formula: Formula) -> list[Set]:
    """Cut before each operator that is not under a root or in a power."""
    clauses: list[list[Set]] = [[]]
    closers: list[str] = []
    after = ""
    for token in _tokens(formula):
        if isinstance(token, Set):
            made = token
        elif token in ("(", "√(", "^("):
            made = Set(_OPENINGS.get(token[0], "("), _SIGN_WIDTH if token == "√(" else 4)
            closers.append(")" if token == "(" else "^}" if token == "^(" else "}")
        elif token == ")" and closers:
            after = closers.pop()
            clauses[-1].append(Set(after[-1], 4))
            continue
        else:
            made = _notation(token)
            if len(token) == 3 and token[0] == " " and set(closers) <= {")"}:
                clauses.append([])
        # TeX refuses two superscripts, or two subscripts, on one thing.
        is_script = made.latex.startswith(("^", "_"))
        guard = "{}" * (is_script and made.latex[0] in after)
        clauses[-1].append(Set(guard + made.latex, made.width))
        is_closed = made.latex.endswith("}")
        after = after + made.latex[0] if is_script and is_closed else after * (token == " ")
    clauses[-1].append(Set("}" * sum(each != ")" for each in closers), 0))
    return [_in_a_row(clause) for clause in clauses]


def _tokens(formula: Formula) -> Iterator[str | Set]:
    for piece in formula:
        if isinstance(piece, Ratio):
            top, bottom = math(piece.top), math(piece.bottom)
            yield Set(rf"\frac{{{top.latex}}}{{{bottom.latex}}}", max(top.width, bottom.width) + 3)
        elif isinstance(piece, Words):
            latex, width = text(piece.text)
            yield Set(rf"\text{{{latex}}}", width)
        else:
            # A comma inside a number takes no space after it.
            for found in _TOKEN.finditer(piece):
                is_inner = found[0] == "," and piece[found.end() : found.end() + 1].isdigit()
                yield Set("{,}", 3) if is_inner else found[0]


def _notation(token: str) -> Set:
    if token in ("ln", "exp", "log"):
        return Set(f"\\{token} ", 6 * len(token))
    if script_of(token[0]):
        return script(token)
    if len(token) > 1 and token[0] in _OPENINGS:
        latex, width = math((token[1:],))
        return Set(f"{_OPENINGS[token[0]]}{latex}}}", width + _SIGN_WIDTH * (token[0] == "√"))
    if len(token) > 1:
        return Set(f" {_notation(token.strip()).latex} ", _OPERATOR_WIDTH)
    width = _WIDTHS.get(token, _SIGN_WIDTH)
    if sign := _SIGNS.get(token):
        return Set(sign + " " * sign[-1].isalpha(), width)
    if token.isascii() and token.isprintable() and token not in "#$&_^~\\`'\"":
        return Set(token, width)
    latex, width = text(token)
    return Set(rf"\text{{{latex}}}", width)
