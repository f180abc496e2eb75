"""From a formula's text to its tree."""

from functools import lru_cache

from nbcore import limits
from nbcore.formulas.tree import Formula, FormulaFault


@lru_cache(maxsize=2 * limits.STEPS)
def parse(text: str) -> Formula:
    """Raises a `FormulaFault`.

    >>> parse("[fixed acidity] / (pH + 1)").names
    ('fixed acidity', 'pH')
    """
    if len(text) > (most := limits.FORMULA_LETTERS):
        message = f"The formula has {len(text):,} characters, and the limit is {most:,}."
        raise FormulaFault(f"{message} Split it into several steps.", most, len(text))
    if not text.strip():
        raise FormulaFault("The formula is empty. Type one, such as Age + 1.", 0, len(text))
    from nbcore.formulas.grammar import tree_of  # Late, since lark is slow to import.

    return Formula(text, tree_of(text))
