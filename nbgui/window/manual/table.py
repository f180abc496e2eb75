"""A table on a page: hairlines between its rows, and columns as wide as their texts deserve."""

import math

from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QTextLength,
    QTextTable,
    QTextTableCell,
    QTextTableCellFormat,
)

from nbgui import theme

_PADDING, _RIGHT_PADDING = 6, 12


class Table:
    def __init__(self, table: QTextTable) -> None:
        self._table, colors = table, theme.scheme()
        shape = table.format()
        shape.setBorder(0)
        shape.setBorderCollapse(True)
        shape.setCellSpacing(0)
        shape.setCellPadding(_PADDING)
        shape.setMargin(0)
        shape.setTopMargin(12)
        shape.setBottomMargin(16)
        table.setFormat(shape)
        # Of each column: its longest word, and its longest text.
        self._least, self._most = [0.0] * table.columns(), [0.0] * table.columns()
        for row in range(table.rows()):
            look = QTextTableCellFormat()
            look.setRightPadding(_RIGHT_PADDING)
            look.setBottomBorder(1)
            look.setBottomBorderStyle(shape.BorderStyle.BorderStyle_Solid)
            look.setBottomBorderBrush(QColor(colors.line if row else colors.soft))
            if not row:
                look.setBackground(QColor(colors.panel))
            for column in range(table.columns()):
                table.splitCell(row, column, 1, 1)  # Qt joins an empty cell to its neighbour.
                table.cellAt(row, column).setFormat(look)
                word, text = _widths(table.cellAt(row, column))
                self._least[column] = max(self._least[column], word)
                self._most[column] = max(self._most[column], text)

    def fit(self, width: int) -> None:
        """Qt would give a column of single words as much room as one of whole sentences."""
        widths, room = list(self._least), width - sum(self._least)
        wants = [most - least for most, least in zip(self._most, self._least, strict=True)]
        # By the square root, and the modest first, so that short texts stay on one line.
        waiting = sorted(range(len(wants)), key=wants.__getitem__)
        while room > 0 and (claims := sum(math.sqrt(wants[each]) for each in waiting)):
            column = waiting.pop(0)
            share = min(wants[column], room * math.sqrt(wants[column]) / claims)
            widths[column] += share
            room -= share
        widths[-1] += max(room, 0)
        shape, percent = self._table.format(), QTextLength.Type.PercentageLength
        shape.setColumnWidthConstraints(
            [QTextLength(percent, 100 * each / sum(widths)) for each in widths]
        )
        self._table.setFormat(shape)


def _widths(cell: QTextTableCell) -> tuple[float, float]:
    """Of its longest word and of all its text, with the padding."""
    block, word, text = cell.firstCursorPosition().block(), 0.0, 0.0
    for run in block.textFormats():
        font = run.format.font().resolve(block.document().defaultFont())
        measure = QFontMetricsF(font).horizontalAdvance
        words = block.text()[run.start : run.start + run.length]
        word = max(word, measure(max(words.split(" "), key=len)))
        text += measure(words)
    around = _PADDING + _RIGHT_PADDING + 4
    return word + around, text + around
