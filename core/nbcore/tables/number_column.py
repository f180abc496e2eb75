"""Reads a whole column as numbers: which decimal mark it uses, and which cells are strays."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nbcore import limits
from nbcore.arrays import Floats, Ints
from nbcore.formatting import exact
from nbcore.messages import Cure, Notice, counted, listed, quoted
from nbcore.tables.column import Numbers
from nbcore.tables.labels import Coded
from nbcore.tables.missing import MissingWords
from nbcore.tables.numbers import Number, proven_decimal, read_number, shared_unit

_OTHER = {".": ",", ",": "."}
_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class DecimalRule:
    """The mark for a column that proves none itself, and the grounds for it."""

    mark: str = "."
    # The user said so: it holds against any column's own evidence.
    forced: bool = False
    # The rest of the file shows it, so following it needs no notice.
    proven: bool = False
    # The separator makes `1,234` likelier a decimal than a thousand, and casts doubt on `1.234`.
    comma_is_likely: bool = False
    # A workbook's own numbers are spelled with points, whatever its text cells use.
    points_are_sure: bool = False


def commonest_decimal(cells: Iterable[str]) -> str | None:
    proofs = Counter(filter(None, map(proven_decimal, cells)))
    return max(proofs, key=lambda mark: (proofs[mark], mark), default=None)


def read_numbers(
    cells: Coded, missing: MissingWords, rule: DecimalRule, check: Callable[[], None]
) -> Numbers:
    """`check` is called now and then, so that a long column can be cancelled."""
    texts = ["" if missing.among_numbers(text) else text for text in cells.texts]
    step = len(texts) // 20_000 + 1
    unit = shared_unit([text for text in texts[:: len(texts) // 200 + 1] if text])
    if unit:
        texts = [text.strip().removesuffix(unit) or text for text in texts]
    own = None if rule.forced else commonest_decimal(texts[::step])
    mark, remarks = (own, []) if own else _presumed_decimal(texts[::step], rule)
    if unit:
        remarks.append(Notice(f"the cells were read as numbers, without their {quoted(unit)}."))
    read: list[Number | None] = []
    other_marks: list[str] = []
    for index, text in enumerate(texts):
        if index % 16384 == 0:
            check()
        number = read_number(text, mark) if text else Number(np.nan)
        if number is None and not rule.forced and (number := read_number(text, _OTHER[mark])):
            other_marks.append(quoted(text))
        read.append(number)
    if other_marks:
        remarks.append(
            Notice(
                f"most numbers have a decimal {_MARK_NAMES[mark]}, but {listed(other_marks, 3)} "
                f"could only be read with a decimal {_MARK_NAMES[_OTHER[mark]]}.",
                Cure.CHANGE_READING,
            )
        )
    values, sign, unit_remarks = _with_units(read)
    strays = np.flatnonzero(cells.recoded([number is None for number in read]) == 1)
    uses_mark = any("." in text or "," in text for text in texts[::step])
    numbers = finished(
        np.append(values, np.nan)[cells.codes],
        strays,
        cells.text,
        missing,
        mark if uses_mark else None,
        remarks + unit_remarks,
    )
    return replace(numbers, unit=unit or sign)


def are_in_range(values: Floats) -> bool:
    """A quick look that clears nearly every column, both of huge values and of NaN."""
    return bool(max(-values.min(initial=0), values.max(initial=0)) <= limits.MAGNITUDE)


def finished(
    values: Floats,
    strays: Ints,
    text_at: Callable[[int], str],
    missing: MissingWords,
    decimal: str | None,
    remarks: Sequence[Notice] = (),
    *,
    known_in_range: bool = False,
) -> Numbers:
    """Blanks the infinite cells and the user's missing codes, and says what it did."""
    remarks = list(remarks)
    if len(strays):
        cells = [f"{quoted(text_at(row).strip(), 24)} in row {row + 1:,}" for row in strays[:5]]
        verb = "is not a number, and counts" if len(strays) == 1 else "are not numbers, and count"
        message = f"{counted(len(strays), 'cell')} {verb} as missing"
        remarks.append(Notice(f"{message}: {listed(cells, total=len(strays))}."))
    is_in_range = known_in_range or are_in_range(values)
    if not is_in_range and len(infinite := np.flatnonzero(np.abs(values) > limits.MAGNITUDE)):
        values = values.copy()
        values[infinite] = np.nan
        rows = listed((f"{row + 1:,}" for row in infinite[:5]), total=len(infinite))
        remarks.append(
            Notice(
                f"infinite cells, and those past ±{limits.MAGNITUDE:g}, count as missing: "
                f"{'row' if len(infinite) == 1 else 'rows'} {rows}."
            )
        )
    for word in missing.own or ():
        if code := read_number(word, decimal or ".") or read_number(word, "."):
            values = np.where(values == code.value, np.nan, values)
    return Numbers(
        values, strays, tuple(remarks), decimal, is_complete=is_in_range and not missing.own
    )


def is_number_column(numbers: Numbers, text_at: Callable[[int], str]) -> bool:
    """Whether the cells that are no numbers are slips, and not categories such as `3+`."""
    present = numbers.values[~np.isnan(numbers.values)]
    if not len(numbers.strays) or not len(present):
        return bool(len(present))
    share = len(numbers.strays) / (len(numbers.strays) + len(present))
    words = Counter(text_at(row).strip().casefold() for row in numbers.strays[:1000])
    distinct = len(np.unique(present[:100_000]))
    if distinct > 10:
        # One word, such as “unknown”, may stand for many of a measurement's cells.
        return share <= 0.15 or (len(words) <= 3 and share <= 0.6)
    slips = max(words.values()) < 3 or share < 0.02
    return slips and (
        share <= 0.1 or (len(numbers.strays) == len(words) <= 2 and share <= 0.25 and distinct > 2)
    )


def _presumed_decimal(texts: Sequence[str], rule: DecimalRule) -> tuple[str, list[Notice]]:
    """The mark for a column where nothing settles it, such as one of `1,234` throughout."""
    example = next((text for text in texts if _reads_two_ways(text)), None)
    if rule.forced or example is None:
        return rule.mark, []
    has_comma = "," in example
    if rule.points_are_sure and not has_comma:
        return ".", []
    mark = rule.mark if rule.proven else "," if has_comma and rule.comma_is_likely else "."
    # A plain 1.234 read as itself surprises no one, unless the file hints at decimal commas.
    if not has_comma and mark == "." and not points_are_in_doubt(texts, rule):
        return mark, []
    if has_comma and mark == "," and rule.proven:
        return mark, []
    taken, other = (read_number(example, each) or Number(np.nan) for each in (mark, _OTHER[mark]))
    message = (
        f"{quoted(example.strip())} could mean {exact(other.value)}, and was read as "
        f"{exact(taken.value)}. If that is wrong, set the decimal mark."
    )
    return mark, [Notice(message, Cure.CHANGE_READING)]


def points_are_in_doubt(texts: Sequence[str], rule: DecimalRule) -> bool:
    """Whether `1.234` may be a thousand: between semicolons, or beside the likes of `950`."""
    dotted = [text for text in texts if "." in text]
    if rule.forced or rule.proven or not dotted or not all(map(_reads_two_ways, dotted)):
        return False
    hundreds = any(text.strip().isdigit() and len(text.strip()) == 3 for text in texts)
    return rule.comma_is_likely or hundreds


def _reads_two_ways(text: str) -> bool:
    if "." not in text and "," not in text:
        return False
    point, comma = read_number(text, "."), read_number(text, ",")
    return point is not None and comma is not None and point != comma


def _with_units(read: Sequence[Number | None]) -> tuple[Floats, str, list[Notice]]:
    """`12%` is 0.12, as in a spreadsheet, unless bare numbers beside it show the sign is decor."""
    values = np.array([np.nan if number is None else number.value for number in read], float)
    units = {number.unit for number in read if number} - {""}
    remarks = []
    if len(units) > 1:
        message = f"the numbers carry different signs ({listed(sorted(units))}), and were not"
        remarks.append(Notice(f"{message} converted to one unit."))
    if "%" in units:
        percents = np.array([number is not None and number.unit == "%" for number in read])
        bare = np.abs(values[~percents])
        bare = bare[bare > 0]
        keeps_scale = len(bare) > 0 and np.median(bare) > 1
        if keeps_scale:
            units.remove("%")
        else:
            values[percents] /= 100
        if len(bare):
            reading = "12" if keeps_scale else "0.12"
            message = f"only some numbers have a percent sign: 12% is read as {reading}."
            remarks.append(Notice(message))
    return values, units.pop() if len(units) == 1 else "", remarks
