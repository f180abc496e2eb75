"""From text to parsed rows: settles the dialect and the layout, then reads the whole source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, tee

from nbcore import limits
from nbcore.messages import Cure, Refusal
from nbcore.reading.dialect import LINE, Dialect
from nbcore.reading.expected import ExpectedTable
from nbcore.reading.layout import Layout, find_layout, plain_layout
from nbcore.reading.records import Scan, refuse_long_row, whole_lines
from nbcore.reading.row_parser import RowParser
from nbcore.reading.separator import declared_separator, find_separator, sample, usual_width
from nbcore.reading.source import Source, check_width, count_lines
from nbcore.tables.decimal_mark import DecimalRule, commonest_decimal
from nbcore.tables.missing import MissingWords
from nbcore.tables.options import ONE_COLUMN, ReadOptions
from nbcore.tables.typed import CellRules

# The scan measures only a piece's first line, so no piece may hold a whole long one.
PIECE_BYTES = limits.ROW_BYTES * 3 // 4
_CELLS_SAMPLED = 20_000
_HEAD_LINES = 300
_HEAD_BYTES = 2 * limits.ROW_BYTES


@dataclass(frozen=True)
class Structure:
    dialect: Dialect
    layout: Layout
    scan: Scan
    parser: RowParser


def find_structure(
    source: Source, options: ReadOptions, expected: ExpectedTable | None, preview: bool
) -> Structure:
    text, is_all = _start_of(source.blocks)
    head = text + b"\n" if is_all else text[: whole_lines(text)]
    if not head:
        refuse_long_row(1)
    declared, start = declared_separator(head)
    if options.skip_lines:
        start = max(start, _after_lines(head, options.skip_lines))
    separator = "," if source.is_csv else options.separator
    if separator is None:
        separator = declared or find_separator(head, start, expected)

    def attempt(dialect: Dialect, rest: Iterable[bytes]) -> Structure:
        layout = _layout(head, start, dialect, source, options, expected)
        first = (head if preview else text)[layout.start :]
        blocks = chain.from_iterable(map(_in_pieces, chain([first], [] if preview else rest)))
        line = count_lines(head[: layout.start]) + 1
        # A source that declares its header, as ARFF does, has nothing but rows below it.
        keep_footer = options.keep_footer or options.plain or source.header is not None
        scan = Scan(blocks, line, dialect, layout, keep_footer)
        missing = MissingWords(source.missing if options.missing is None else options.missing)
        decimal = _decimal_rule(source, dialect, layout, options, expected)
        rules = CellRules(missing, decimal, options.keep_case or source.keep_case)
        return Structure(dialect, layout, scan, RowParser(scan, dialect, layout, rules, source))

    if separator not in ("\t", ONE_COLUMN):
        return attempt(Dialect(separator), source.blocks)
    # Tab-separated text often quotes nothing, so its quotes are text unless all are in order.
    blocks, again = tee(source.blocks)
    quoted = attempt(Dialect(separator), blocks)
    if not quoted.scan.quote_faults:
        return quoted
    literal = attempt(Dialect(separator, quoting=False), again)
    return literal if literal.scan.damage.count <= quoted.scan.damage.count else quoted


def _start_of(blocks: Iterator[bytes]) -> tuple[bytes, bool]:
    """Enough of the text to judge it by, and whether that is all of it."""
    text = b""
    for block in blocks:
        text += block
        if len(text) > _HEAD_BYTES or (len(text) > 1 << 18 and count_lines(text) > _HEAD_LINES):
            return text, False
    return text, True


def _in_pieces(text: bytes) -> Iterator[bytes]:
    return (text[start : start + PIECE_BYTES] for start in range(0, len(text), PIECE_BYTES))


def _after_lines(head: bytes, lines: int) -> int:
    return max(
        (line.end() for line in islice(LINE.finditer(head), min(lines, len(head)))), default=0
    )


def _layout(
    head: bytes,
    start: int,
    dialect: Dialect,
    source: Source,
    options: ReadOptions,
    expected: ExpectedTable | None,
) -> Layout:
    records = sample(dialect, head, start)
    if not records and options.skip_lines:
        raise Refusal("no table is left after the lines to skip. Skip fewer.", Cure.CHANGE_READING)
    if all(not re.search(r"[^\s,;|]", "".join(record.cells)) for record in records):
        raise Refusal("it is empty. Choose a file that holds a table.")
    check_width(usual_width(records))
    header = options.header if source.header is None else source.header
    if options.plain:
        return plain_layout(records, has_header=header is not False)
    titles_known = options.skip_lines is not None or source.header is not None
    layout = find_layout(
        head, dialect, records, header, MissingWords(options.missing), expected, titles_known
    )
    check_width(layout.width)
    return layout if source.header is None else replace(layout, repeats=[])


def _decimal_rule(
    source: Source,
    dialect: Dialect,
    layout: Layout,
    options: ReadOptions,
    expected: ExpectedTable | None,
) -> DecimalRule:
    if source.is_csv:
        return DecimalRule(options.decimal or ".", proven=True, points_are_sure=True)
    if options.decimal:
        return DecimalRule(options.decimal, forced=True)
    cells = islice(chain.from_iterable(layout.rows), _CELLS_SAMPLED)
    proven = commonest_decimal(cells) or (expected.decimal if expected else None)
    semicolons = dialect.separator == ";"
    return DecimalRule(proven or ".", proven=proven is not None, comma_is_likely=semicolons)
