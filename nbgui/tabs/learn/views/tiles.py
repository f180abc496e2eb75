"""Rows of tiles to count, some of them filled in."""

from itertools import groupby

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPen

from nbgui.tabs.learn.views.controls import Apply
from nbgui.widgets.painting import CENTER, RIGHT
from nbgui.widgets.pictures.figure import Figure, tint_color
from nblearn.parts import Tiles

_GAP = 1.5
# In lines of text.
_TALLEST = 2.6


class TilesView(Figure):
    caption_lines = 1

    def __init__(self, apply: Apply) -> None:
        super().__init__()
        self.tiles = Tiles("", "", (), ())

    def show_part(self, tiles: Tiles) -> None:
        self.tiles, self.title = tiles, tiles.title
        self.setAccessibleName(tiles.title)
        rows = zip(tiles.names, tiles.rows, strict=True)
        told = (f"{name}: {sum(t.is_lit for t in row)} of {len(row)} filled" for name, row in rows)
        self.setAccessibleDescription("; ".join((tiles.caption, *told)))
        self.setMaximumHeight(self._height(_TALLEST))
        self.updateGeometry()
        self.update()

    def caption(self) -> str:
        return self.tiles.caption

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self._height(1 if self.tiles.headings else 2))

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        tiles = self.tiles
        if not tiles.rows:
            return
        margin = min(self.widest(tiles.names) + 8, canvas.width() / 4)
        field = canvas.adjusted(margin, (self.line + 4) * bool(tiles.headings), 0, 0)
        width, height = field.width() / len(tiles.rows[0]), field.height() / len(tiles.rows)
        self._draw_headings(painter, QRectF(field.left(), canvas.top(), width, self.line))
        for row, (name, line) in enumerate(zip(tiles.names, tiles.rows, strict=True)):
            top = field.top() + row * height
            self.write(painter, QRectF(canvas.left(), top, margin - 6, height), name, RIGHT)
            for at, tile in enumerate(line):
                box = QRectF(field.left() + at * width, top, width, height)
                box.adjust(_GAP, _GAP, -_GAP, -_GAP)
                painter.setPen(QPen(tint_color(tile.tint, 255 if tile.is_lit else 90), 1))
                painter.setBrush(tint_color(tile.tint, 130 if tile.is_lit else 0))
                painter.drawRoundedRect(box, 4, 4)
                if tile.text:
                    self.write(painter, box, tile.text, CENTER, bold=tile.is_lit)

    def _draw_headings(self, painter: QPainter, first: QRectF) -> None:
        """Like neighbours share one, with a rule under it, since a column is too narrow."""
        left = first.left()
        for heading, run in groupby(self.tiles.headings):
            space = QRectF(left, first.top(), len(list(run)) * first.width(), first.height())
            self.write(painter, space.adjusted(-self.line, 0, self.line, 0), heading, CENTER)
            painter.setPen(tint_color(None))
            rule = space.adjusted(_GAP, 0, -_GAP, 1)
            painter.drawLine(rule.bottomLeft(), rule.bottomRight())
            left = space.right()

    def _height(self, lines_a_row: float) -> int:
        around = 4.5 + bool(self.tiles.headings)
        return round((around + lines_a_row * len(self.tiles.rows)) * self.line)
