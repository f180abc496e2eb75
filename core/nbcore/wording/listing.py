"""Says which of a table's rows are listed."""

from collections.abc import Iterable, Sequence

from nbcore.formatting import count_text
from nbcore.insight.parts import Part
from nbcore.messages import counted, listed, names, quoted, shortened

_LONGEST_NAME = 40


def condition(column: str, part: Part) -> str:
    """Such as `Contract is “Two year”`."""
    name, value = shortened(column, _LONGEST_NAME), quoted(part.name, _LONGEST_NAME)
    if part.sort == "word":
        return f"{name} has the word {value}"
    if part.sort == "others":
        return f"{name} is one of {part.name}"
    return f"{name} is {value if part.sort == 'label' else part.name}"


def wild_condition(column: str) -> str:
    return f"{shortened(column, _LONGEST_NAME)} lies far from all the others"


def rows_where(conditions: Iterable[str], count: int, total: int, weight: float | None) -> str:
    """`weight` is what the rows count as, if they have weights."""
    where = listed(conditions)
    sentence = f"{_share(count, total)}, where {where}." if where else f"{_share(count, total)}."
    if weight is None or weight == count:
        return sentence
    return f"{sentence} {'It counts' if count == 1 else 'They count'} as {count_text(weight)}."


def rows_found(text: str, columns: Sequence[str], count: int, total: int) -> str:
    return f"{_share(count, total)}, with {quoted(text, _LONGEST_NAME)} in {names(columns, 2)}."


def nothing_found(text: str, within: str | None, column: str | None) -> str:
    """`within` is the one column that was searched; `column` is one whose name has the text."""
    sentence = (
        f"No cell{f' of {quoted(within)}' if within else ''} has {quoted(text, _LONGEST_NAME)}"
    )
    if column:
        return f"{sentence}, but there is a column {quoted(column, _LONGEST_NAME)}."
    return f"{sentence}.{' A number is found only whole.' * any(map(str.isdigit, text))}"


def _share(count: int, total: int) -> str:
    return f"{count:,} of {counted(total, 'row')}"
