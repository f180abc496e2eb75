"""How wide a grid's columns need to be, and how they share the room that there is."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from PySide6.QtGui import QFontMetrics

from nbcore.arrays import Ints
from nbgui.widgets.grid_cells import BAR_ROOM, PADDING, SIGN_ROOM
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.painting import DOT_ROOM

WIDEST = 340
LETTERS_MEASURED = 200
_CELLS_MEASURED, _LEAST_ROWS_MEASURED, _MOST_COLUMNS_MEASURED = 1500, 4, 400


def needed_widths(
    columns: Sequence[GridColumn],
    entries: Ints,
    metrics: QFontMetrics,
    title_room: Callable[[str], int],
) -> list[int]:
    """By a few rows: Qt's own fitting would ask for every role of a thousand."""
    measure, columns = metrics.horizontalAdvance, columns[:_MOST_COLUMNS_MEASURED]
    rows = max(_CELLS_MEASURED // max(len(columns), 1), _LEAST_ROWS_MEASURED)
    sample, widths = entries[:: len(entries) // rows + 1].tolist(), []
    for column in columns:
        cells = {column.text(entry)[:LETTERS_MEASURED] for entry in sample}
        texts = sorted(cells | {column.blank, column.longest}, key=len)
        mark = BAR_ROOM if column.bar else DOT_ROOM * bool(column.swatch)
        mark += SIGN_ROOM * bool(column.sign and any(map(column.sign, sample)))
        cell = max(map(measure, texts[-5:]), default=0) + mark
        # Rows that were not measured may hold a little more.
        cell += measure("00") * (len(sample) < len(entries))
        widths.append(max(title_room(column.title), cell) + 2 * PADDING + 3)
    return widths


def fitted_widths(
    needed: Sequence[int], columns: Sequence[GridColumn], room: int, *, fills: bool
) -> list[int]:
    # A grid that fills its room shortens its longest texts before it scrolls sideways.
    least = WIDEST // 3 if fills else WIDEST

    def cut_to(widest: int) -> list[int]:
        pairs = zip(needed, columns, strict=False)
        return [min(width, WIDEST if each.is_number else widest) for width, each in pairs]

    caps = range(least, max([least, *needed]) + 1)
    fitting = bisect_right(caps, room, key=lambda widest: sum(cut_to(widest)))
    widths = cut_to(caps[max(fitting - 1, 0)])
    spare = max(room - sum(widths), 0) * fills
    bars = [at for at in range(len(widths)) if columns[at].bar]
    for at in (takers := bars or range(len(widths))):
        widths[at] += spare // len(takers)
    return widths
