"""A chart of lines, dots, bars and blocks, with points that can be dragged."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import takewhile

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPixmap

from nbgui import theme
from nbgui.widgets.painting import CENTER, RIGHT
from nbgui.widgets.pictures.figure import Figure, tint_color
from nbgui.widgets.pictures.series import RING, draw_bars, draw_marks, draw_series
from nblearn.axes import marks
from nblearn.parts import BARS_WIDTH, Axis, Block, Changes, Chart, Note, Point, Series

_REACH = 16
_HANDLE = 7
# Between the y axis and its numbers, which a mark on the axis must not touch.
_GAP = 8
# Qt paints slowly, or not at all, far outside the widget.
_FARTHEST = 20_000


class ChartView(Figure):
    """A slider seldom moves the axes or the first series, so those are kept as a picture."""

    def __init__(self, apply: Callable[[Changes], object], *, headed: bool = True) -> None:
        super().__init__(headed=headed)
        self._apply = apply
        self._plot = QRectF(0, 0, 1, 1)
        self.chart = Chart("", "", Axis("", 0, 1), Axis("", 0, 1))
        self._still = 0
        self._have_axes_moved = True
        self._backdrop: tuple[object, QPixmap] = None, QPixmap()
        self._dragged: int | None = None
        self.setMouseTracking(True)

    def show_part(self, chart: Chart) -> None:
        if chart == self.chart:
            return
        pairs = zip(chart.series, self.chart.series, strict=False)
        self._still = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        self._have_axes_moved = (chart.x, chart.y) != (self.chart.x, self.chart.y)
        changed = self._changed_area(chart)
        self.chart, self.title = chart, chart.title
        if self.caption_lines != bool(chart.caption):
            self.caption_lines = int(bool(chart.caption))
            self.updateGeometry()
        self.setAccessibleName(chart.title)
        labels = [each.label for each in chart.series] + [each.label for each in chart.blocks]
        labels += [each.text for each in chart.notes]
        self.setAccessibleDescription("; ".join(filter(None, [chart.caption, *labels])))
        self.update(changed)

    def caption(self) -> str:
        return self.chart.caption

    def to_screen(self, point: Point) -> QPointF:
        return self._spots([point])[0]

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        # A legend may name the slider's value, so it is no part of the still picture.
        space = canvas.adjusted(0, self._draw_legend(painter, canvas), 0, 0)
        # Axes that have moved will likely move again, so a picture would be wasted.
        if self._have_axes_moved or not self.is_on_screen(painter):
            self._draw_still(painter, space)
        else:
            painter.drawPixmap(0, 0, self._still_picture(space))
        self._draw_data(painter, self.chart.series[self._still :])
        for note in self.chart.notes:
            self._draw_note(painter, note)
        painter.setPen(QPen(QColor(theme.scheme().accent), 2))
        painter.setBrush(QColor(theme.scheme().page))
        for handle in self.chart.handles:
            if self._plot.adjusted(-1, -1, 1, 1).contains(spot := self.to_screen(handle.at)):
                painter.drawEllipse(spot, _HANDLE, _HANDLE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged = self._handle_near(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot, (x, y), plot = event.position(), (self.chart.x, self.chart.y), self._plot
        if self._dragged is None:
            is_near = self._handle_near(spot) is not None
            self.setCursor(Qt.CursorShape.SizeVerCursor if is_near else Qt.CursorShape.ArrowCursor)
            return
        across = min(max((spot.x() - plot.left()) / plot.width(), 0.02), 0.98)
        up = min(max((plot.bottom() - spot.y()) / plot.height(), 0.02), 0.98)
        moved = self.chart.handles[self._dragged].moved
        self._apply(moved(x.low + across * (x.high - x.low), y.low + up * (y.high - y.low)))

    def _spots(self, points: Iterable[Point]) -> list[QPointF]:
        x, y, plot = self.chart.x, self.chart.y, self._plot
        left, bottom, width, height = plot.left(), plot.bottom(), plot.width(), plot.height()
        return [
            QPointF(
                left + _near((across - x.low) / (x.high - x.low) * width),
                bottom - _near((up - y.low) / (y.high - y.low) * height),
            )
            for across, up in points
        ]

    def _changed_area(self, new: Chart) -> QRect:
        """Where only lines and marks have moved, the box around their old and new places."""
        old = self.chart
        if _frame(old) != _frame(new):
            return self.rect()
        pairs = zip(old.series, new.series, strict=True)
        moved = [each for pair in pairs if pair[0] != pair[1] for each in pair]
        if any(each.kind in ("bars", "squares") for each in moved):
            return self.rect()
        points = [point for each in moved for point in each.points]
        points += [each.at for each in (*old.handles, *new.handles)]
        if not points:
            return QRect()
        xs, ys = zip(*points, strict=True)
        box = QRectF(*self._spots([(min(xs), max(ys)), (max(xs), min(ys))])).normalized()
        reach = max(self.line * RING, _HANDLE) + 3
        return box.adjusted(-reach, -reach, reach, reach).toAlignedRect()

    def _still_picture(self, canvas: QRectF) -> QPixmap:
        chart, density = self.chart, self.devicePixelRatioF()
        bars = [each.kind == "bars" for each in chart.series]
        drawn = chart.x, chart.y, chart.blocks, chart.series[: self._still], bars
        key = drawn, canvas, self.line, density, theme.scheme()
        if key != self._backdrop[0]:
            pixmap = QPixmap(self.size() * density)
            pixmap.setDevicePixelRatio(density)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_still(painter, canvas)
            self._backdrop = key, pixmap
        return self._backdrop[1]

    def _draw_still(self, painter: QPainter, space: QRectF) -> None:
        self._draw_axes(painter, space)
        for block in self.chart.blocks:
            self._draw_block(painter, block)
        self._draw_data(painter, self.chart.series[: self._still])

    def _draw_data(self, painter: QPainter, shown: tuple[Series, ...]) -> None:
        if not shown:
            return
        ring = self.line * RING + 2
        painter.save()
        painter.setClipRect(self._plot.adjusted(-ring, -ring, ring, ring).toRect())
        for series in shown:
            spots = self._spots(series.points)
            if series.kind == "bars":
                self._draw_bars(painter, series, spots)
            else:
                draw_series(painter, series, spots, self.line)
        painter.restore()

    def _draw_bars(self, painter: QPainter, series: Series, spots: list[QPointF]) -> None:
        """Side by side with the other series' bars."""
        rivals, x = [each for each in self.chart.series if each.kind == "bars"], self.chart.x
        width = BARS_WIDTH * self._plot.width() / (x.high - x.low) / len(rivals)
        shift = QPointF((rivals.index(series) + 0.5 - len(rivals) / 2) * width, 0)
        draw_bars(painter, series, [spot + shift for spot in spots], width, self._plot.bottom())

    def _handle_near(self, spot: QPointF) -> int | None:
        gaps = [QLineF(spot, self.to_screen(each.at)).length() for each in self.chart.handles]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= _REACH else None

    def _draw_legend(self, painter: QPainter, canvas: QRectF) -> float:
        """The y axis's label, then each named series, on as many lines as it takes."""
        left, top, line = canvas.left(), canvas.top(), self.line
        advance = self.fontMetrics().horizontalAdvance
        if label := self.chart.y.label:
            if self.exposed.top() <= top + line:
                self.write(painter, QRectF(left, top, canvas.width(), line), label, muted=True)
            left += advance(label) + line
        for series in (each for each in self.chart.series if each.label):
            width = advance(series.label) + 2
            if left + line + width > canvas.right() and left > canvas.left():
                left, top = canvas.left(), top + line
            space = QRectF(left + line + 4, top, min(width, canvas.width()), line)
            if self.exposed.intersects(space.adjusted(-line - 6, -2, 2, 2)):
                middle, reach = QPointF(left + line / 2, top + line / 2), QPointF(line * 0.45, 0)
                if series.kind in ("line", "dashed"):
                    draw_series(painter, series, [middle - reach, middle + reach], line)
                else:
                    draw_marks(painter, series, [middle], 4)
                self.write(painter, space, series.label)
            left = space.right() + line * 0.6
        return top - canvas.top() + (line if left > canvas.left() else 0) + line / 2

    def _draw_axes(self, painter: QPainter, space: QRectF) -> None:
        x, y, line = self.chart.x, self.chart.y, self.line
        below = line * (2 if x.label else 1) + 5
        rows = marks(y, int((space.height() - below) / (1.6 * line)))
        margin = min(self.widest(["", *(text for _, text in rows)]), space.width() * 0.4) + _GAP
        columns = marks(x, int((space.width() - margin - line) / (3.5 * line)))
        # The last mark's text is centred on the plot's edge.
        overhang = 0 if x.names or not columns else self.widest([columns[-1][1]]) / 2 - 2
        plot = self._plot = space.adjusted(margin, 0, -max(line, overhang), -below)
        plot.setHeight(max(plot.height(), 1))
        is_ruled = not (self.chart.blocks or y.names)
        rule = QColor(theme.scheme().line if is_ruled else Qt.GlobalColor.transparent)
        for spot, (_, text) in zip(self._spots((x.low, at) for at, _ in rows), rows, strict=True):
            level = round(spot.y()) + 0.5
            painter.setPen(rule)
            painter.drawLine(QLineF(plot.left(), level, plot.right(), level))
            label = QRectF(space.left(), level - line / 2, margin - _GAP, line)
            self.write(painter, label, text, RIGHT, muted=not y.names)
        painter.setPen(QColor(theme.scheme().edge))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.bottomRight()))
        for value, text in columns:
            room = plot.width() / len(columns) if x.names else 6 * line
            left = self.to_screen((value, y.low)).x() - room / 2
            self.write(
                painter, QRectF(left, plot.bottom() + 5, room, line), text, CENTER, muted=True
            )
        label = QRectF(plot.left(), plot.bottom() + line + 5, plot.width(), line)
        if x.label:
            self.write(painter, label, x.label, CENTER, muted=True)

    def _draw_block(self, painter: QPainter, block: Block) -> None:
        rect = QRectF(*map(self.to_screen, block.corners)).normalized()
        painter.setPen(QPen(tint_color(block.tint), 1 + 2 * block.is_lit))
        painter.setBrush(tint_color(block.tint, 120 if block.is_lit else 55))
        painter.drawRect(rect)
        lines = [block.label]
        if self.widest(lines) > rect.width() and rect.height() >= 2 * self.line:
            lines = block.label.replace(", ", ",\n", 1).split("\n")
        if rect.height() >= 0.8 * self.line:
            for at, text in enumerate(lines):
                room = rect.translated(0, (at - (len(lines) - 1) / 2) * self.line)
                self.write(painter, room, text, CENTER, bold=block.is_lit)

    def _draw_note(self, painter: QPainter, note: Note) -> None:
        """On a patch of the page, since it may lie across a curve."""
        spot, width, plot = self.to_screen(note.at), self.widest([note.text]) + 4, self._plot
        if not plot.adjusted(-1, -1, 1, 1).contains(spot):
            return
        left = max(min(spot.x() - width / 2, plot.right() - width), plot.left())
        space = QRectF(left, spot.y() - self.line * (1 + RING) - 1, width, self.line)
        patch = QColor(theme.scheme().page)
        patch.setAlpha(215)
        painter.fillRect(space, patch)
        self.write(painter, space, note.text, CENTER, bold=True)


def _near(pixels: float) -> float:
    return _FARTHEST if pixels > _FARTHEST else -_FARTHEST if pixels < -_FARTHEST else pixels


def _frame(chart: Chart) -> Chart:
    """The chart without its points."""
    series = tuple(Series(each.kind, (), each.tint, each.label) for each in chart.series)
    return replace(chart, series=series, handles=())
