"""A pocket calculator for printed sums. It shares no code with the product."""

import ast
import math
import operator
import re
from decimal import Decimal
from itertools import pairwise

_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SIGNS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
}
_FUNCTIONS = {"exp": Decimal.exp, "ln": Decimal.ln, "sqrt": Decimal.sqrt}


def rounded_sums(line):
    """Each sum of plain numbers that stands before a ≈, with its result."""
    for before, after in pairwise(line.split(" ≈ ")):
        sum_, result = re.split("[=:] ", before)[-1].strip(), after.partition(" = ")[0]
        is_plain = re.fullmatch(r"(?:exp|ln|[\d.,×÷/+−()%√π⁻⁰¹²³⁴-⁹ ])+", sum_)
        is_whole = sum_.count("(") == sum_.count(")")
        if is_plain and is_whole and re.fullmatch(r"−?[\d.]+(×10\S+)?%?", result):
            yield sum_, result


def follows(sum_, result):
    """Whether the sum gives the result to within one in its last digit."""
    claimed = Decimal(_spelled(result.removesuffix("%"))).scaleb(-2 * result.endswith("%"))
    gap = abs(_value(ast.parse(_spelled(sum_), mode="eval").body) - claimed)
    return gap <= Decimal("1.000001").scaleb(claimed.as_tuple().exponent)


def _spelled(text):
    text = re.sub("×10([⁻⁰¹²³⁴-⁹]+)", lambda found: "e" + found[1].translate(_RAISED), text)
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda found: "**" + found[0].translate(_RAISED), text)
    text = re.sub(r"([\d.e-]+)%", r"(\1/100)", text)
    text = re.sub(r"(ln |√)([\d.e-]+)", r"\1(\2)", text).replace("√", "sqrt")
    return text.replace("2π", str(math.tau)).translate(str.maketrans("×÷−", "*/-", ","))


def _value(node):
    match node:
        case ast.BinOp():
            return _SIGNS[type(node.op)](_value(node.left), _value(node.right))
        case ast.UnaryOp():
            return _SIGNS[type(node.op)](_value(node.operand))
        case ast.Call():
            return _FUNCTIONS[node.func.id](_value(node.args[0]))
    return Decimal(str(node.value))
