"""The grammar of formulas, for lark's LALR parser, which takes linear time."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from nbcore import limits
from nbcore.formulas.functions import FUNCTIONS
from nbcore.formulas.spelling import BRACKETED, NAME, TEXT
from nbcore.formulas.tree import FormulaFault, Part, fault_at
from nbcore.messages import counted, quoted

_GRAMMAR = rf"""
?either: both | either OR both -> infix
?both: denied | both AND denied -> infix
?denied: compared | NOT denied -> prefix
?compared: sum | sum COMPARISON sum -> infix
?sum: product | sum SIGN product -> infix
?product: signed | product TIMES signed -> infix
?signed: power | SIGN signed -> prefix
?power: atom | atom POWER signed -> infix
?atom: NUMBER -> number
    | TEXT -> text
    | (NAME | BRACKETED) -> name
    | NAME OPEN (either ("," either)*)? CLOSE -> call
    | OPEN either CLOSE -> group

OR.2: /or\b/i
AND.2: /and\b/i
NOT.2: /not\b/i
COMPARISON: /<=|>=|<>|!=|==|[<>=≤≥≠]/
SIGN: /[-+−]/
POWER.2: /\^|\*\*/
TIMES: /[*\/×·÷]/
OPEN: "("
CLOSE: ")"
NUMBER: /(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?%?/
TEXT: /{TEXT}/
NAME: /{NAME}/
BRACKETED: /{BRACKETED}/
%ignore /\s+/
"""
_USUAL_SIGNS = {
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "<>": "!=",
    "==": "=",
    "−": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "**": "^",
}
_FROM_SPREADSHEETS = {
    "sum": "a + b + c",
    **dict.fromkeys(("average", "mean"), "(a + b) / 2"),
    "and": "a > 1 and b > 1",
    "or": "a > 1 or b > 1",
    **dict.fromkeys(("isblank", "isna", "isnull"), "missing(a)"),
    **dict.fromkeys(("iferror", "ifna", "fillna"), "fill(a / b, 0)"),
    **dict.fromkeys(("find", "search"), 'contains(a, "text")'),
    **dict.fromkeys(("c", "comb", "combin", "ncr"), "choose(5, 2)"),
    "fact": "factorial(3)",
    "mid": 'between(a, "(", ")")',
    "len": "length(a)",
    "ln": "log(a)",
    "power": "a^2",
    "int": "floor(a)",
    "value": "number(a)",
}
_CURES = {
    **dict.fromkeys("\"'“„", "starts a text that never ends. Close it with the same mark."),
    "[": "starts a name that never ends. Write it as [unit price], with one bracket on each side.",
    ")": "closes nothing, or comes too early. Take it out, or finish what stands before it.",
    ",": "cannot stand there. Numbers take a decimal point, as in 1.5, and no other mark.",
    ";": "cannot stand there. Put a comma between a function's values.",
    "&": "is not understood. Write “and” between conditions. Texts cannot be joined.",
    "|": "is not understood. Write “or”.",
    "!": "is not understood. Write “not”, “!=” for unequal, or such as factorial(3).",
}
# As a spreadsheet's formulas begin.
_LEADING_SIGN = re.compile(r"^(\s*+)=")
_WORD = re.compile(r"[\w.]+|.", re.DOTALL)


def tree_of(text: str) -> Part:
    try:
        root: Any = _parser().parse(_LEADING_SIGN.sub(r"\1 ", text))
    except UnexpectedInput as error:
        raise _syntax_fault(text, error) from None
    except _Complaint as complaint:
        raise fault_at(text, *complaint.args) from None
    assert isinstance(root, Part)
    return root


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr", transformer=_Builder())


class _Complaint(Exception):
    """Its arguments are a start, an end and the rest of a sentence."""


class _Builder(Transformer[Token, Part]):
    """Called for each rule as it is matched, so that a limit stops the parsing."""

    def number(self, found: Sequence[Token]) -> Part:
        (token,) = found
        number = float(token.removesuffix("%"))
        if number > limits.MAGNITUDE:
            raise _Complaint(*_ends(token), f"is too large. The limit is {limits.MAGNITUDE:g}.")
        return Part("number", *_ends(token), number=number / 100 if "%" in token else number)

    def text(self, found: Sequence[Token]) -> Part:
        (token,) = found
        return Part("text", *_ends(token), token[1:-1].replace(2 * token[0], token[0]))

    def name(self, found: Sequence[Token]) -> Part:
        (token,) = found
        name = token[1:-1].replace("]]", "]").strip() if token[0] == "[" else str(token)
        return Part("name", *_ends(token), name)

    def group(self, found: tuple[Token, Part, Token]) -> Part:
        opening, inner, closing = found
        # A name keeps its own place, which is where it is respelled.
        if inner.sort != "name":
            inner = replace(inner, start=_ends(opening)[0], end=_ends(closing)[1])
        return _within_limits(replace(inner, depth=inner.depth + 1))

    def prefix(self, found: tuple[Token, Part]) -> Part:
        token, inner = found
        word, start = _usual(token), _ends(token)[0]
        if word == "-" and inner.sort == "number" and not inner.depth:
            return replace(inner, start=start, number=-inner.number, depth=1)
        return _call({"-": "negative", "+": "positive"}.get(word, word), start, inner.end, [inner])

    def infix(self, found: tuple[Part, Token, Part]) -> Part:
        left, token, right = found
        # A row of terms, as in a + b + c, is no nesting.
        return _call(
            _usual(token), left.start, right.end, [left, right], max(left.depth, right.depth + 1)
        )

    def call(self, found: Sequence[Any]) -> Part:
        token, _, *arguments, closing = found
        name, start, end = token.casefold(), _ends(token)[0], _ends(closing)[1]
        if name not in FUNCTIONS:
            raise _Complaint(*_ends(token), f"is no function. {_instead_of(name)}")
        if not FUNCTIONS[name].takes(len(arguments)):
            given = counted(len(arguments), "value")
            raise _Complaint(start, end, f"has {given}. Write it as {FUNCTIONS[name].usage}.")
        return _call(name, start, end, arguments)


def _call(word: str, start: int, end: int, arguments: Sequence[Part], depth: int = 0) -> Part:
    depth = depth or 1 + max((each.depth for each in arguments), default=0)
    operations = 1 + sum(each.operations for each in arguments)
    return _within_limits(Part("call", start, end, word, 0, (*arguments,), depth, operations))


def _within_limits(part: Part) -> Part:
    for size, most, fault in (
        (part.depth, limits.FORMULA_DEPTH, "nests more than {} deep"),
        (part.operations, limits.FORMULA_OPERATIONS, "has more than {} operations"),
    ):
        if size > most:
            cure = "Split it into several steps."
            raise _Complaint(part.start, part.end, f"{fault.format(most)}. {cure}")
    return part


def _instead_of(name: str) -> str:
    if name in _FROM_SPREADSHEETS:
        return f"Write such as {_FROM_SPREADSHEETS[name]}."
    if near := difflib.get_close_matches(name[:100], FUNCTIONS, 1, 0.7):
        return f"Did you mean {quoted(near[0])}?"
    return "Use one such as sqrt, exp or log (the manual lists all); or, to multiply, write “*”."


def _ends(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


def _usual(sign: Token) -> str:
    return _USUAL_SIGNS.get(sign, sign.casefold())


def _syntax_fault(text: str, error: UnexpectedInput) -> FormulaFault:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        wants_value = "NUMBER" in (error.accepts or error.expected)
        cure = "Add a number, a column or a text." if wants_value else "Add a “)”."
        end = len(text.rstrip())
        return FormulaFault(f"The formula ends too early. {cure}", end - 1, end)
    start = error.pos_in_stream or 0
    token = error.token if isinstance(error, UnexpectedToken) else None
    word = str(token or _WORD.findall(text[start:][:40])[0])
    if token is None or word in _CURES:
        unknown = "is not understood. If it is part of a name, put that in [brackets]."
        complaint = _CURES.get(word, unknown)
    elif "NUMBER" in getattr(error, "accepts", ()):
        complaint = "needs a number, a column or a text before it."
    elif token.type == "COMPARISON":
        complaint = "compares a second time. Join two comparisons with “and”."
    else:
        complaint = (
            "needs an operator before it, such as “*” or “and”. A name with spaces goes in "
            "[brackets], and a text in quotes."
        )
    return fault_at(text, start, start + len(word), complaint)
