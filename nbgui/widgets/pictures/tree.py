"""Bayes' rule in whole numbers: a crowd, split by hypothesis and then by the evidence, to scale."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from nbcore.bayes.figures import CountTree
from nbcore.bayes.working import Stage
from nbgui import theme
from nbgui.widgets.painting import RIGHT
from nbgui.widgets.pictures.counted import CountedPicture
from nbgui.widgets.pictures.picture import color_of
from nbgui.widgets.pictures.tree_layout import Branch, TreeLayout, lay_out

_GAP, _BRACKET = 8, 20
_THINNEST = 1.2
# The opacity of a ribbon: pale, but for those who show the evidence, and for a mere thread.
_PALE, _STRONG = 40, 130


class Tree(CountedPicture):
    title = "The count tree"
    lines_per_share = 2.4

    def caption(self) -> str:
        is_masked = self.figures and any(Stage.JOINT in share.unknown for share in self.shares)
        return super().caption() + " What is dashed is not to scale." * bool(is_masked)

    def draw_counts(self, painter: QPainter, canvas: QRectF, tree: CountTree) -> None:
        is_wide = canvas.width() > 32 * self.line
        # A low tree needs the headings' room, and the caption has their counts.
        head = (self.line + 4) * (canvas.height() > 8 * self.line)
        layout = lay_out(self.shares, canvas.top() + head, canvas.height() - head, self.line)
        # Measured on the largest count that there could be, so that a slider moves nothing.
        digits, bar = self.widest([self.said.population]), 10 if is_wide else 6
        total = (_BRACKET + max(digits, self.widest([self.words.hit]))) * is_wide
        names = [self._leaf_words(leaf, layout, is_wide) for leaf in layout.leaves]
        labels = min(
            digits + 2 * _GAP + self.widest(names), canvas.width() * (0.4 if is_wide else 0.5)
        )
        right = round(canvas.right() - total - labels - bar)
        left = round(canvas.left())
        middle = round(left + (right - left) * (0.56 if is_wide else 0.72))
        for trunk in layout.trunks:
            self._draw_branch(painter, trunk, left + bar, middle, bar, Stage.PRIOR)
        for leaf in sorted(layout.leaves, key=lambda leaf: leaf.is_hit):
            self._draw_branch(painter, leaf, middle + bar, right, bar, Stage.JOINT)
        crowd = QRectF(left, layout.trunks[0].start, bar, sum(t.thickness for t in layout.trunks))
        painter.fillRect(crowd, QColor(theme.scheme().bar))

        if head:
            self._write_headings(painter, canvas, middle if is_wide else None, right)
        if is_wide:
            self._draw_total(painter, layout, canvas.right() - total, total)
        for trunk in layout.trunks:
            count, name = self.said.counts[trunk.share], self.said.names[trunk.share]
            width = min(self.widest([count]) + self.widest([name]) + 3, middle - left - bar - _GAP)
            self.write_count(painter, self._line_at(middle - 4 - width, trunk, width), count, name)
        for leaf, words in zip(layout.leaves, names, strict=True):
            if leaf.is_hit or not layout.pooled or not leaf.share:
                space = self._line_at(right + bar + 4, leaf, labels - 4)
                self._label_leaf(painter, space, digits, leaf, words, pooled=layout.pooled)

    def _write_headings(
        self, painter: QPainter, canvas: QRectF, middle: int | None, right: int
    ) -> None:
        """A narrow tree has none in the `middle`, and its total in place of the last."""

        def between(start: float, end: float) -> QRectF:
            return QRectF(start, canvas.top(), end - start, self.line)

        said, last = self.said, between(right, canvas.right())
        first = between(canvas.left(), middle or right)
        self.write_count(painter, first, said.population, self.cases)
        if middle:
            self.write(painter, between(middle, right), "What is true", muted=True)
            self.write(painter, last, self.words.heading, muted=True)
        else:
            self.write_count(painter, last, said.total_matching, f"{self.words.hit} in all")

    def _line_at(self, left: float, branch: Branch, width: float) -> QRectF:
        return QRectF(left, branch.label - self.line / 2, width, self.line)

    def _leaf_words(self, leaf: Branch, layout: TreeLayout, is_wide: bool) -> str:
        outcome = self.words.hit if leaf.is_hit else self.words.miss
        name = self.said.names[leaf.share]
        if not layout.pooled:
            return f"{name}, {outcome}" if is_wide else outcome
        return name if leaf.is_hit else outcome

    def _label_leaf(
        self,
        painter: QPainter,
        space: QRectF,
        digits: int,
        leaf: Branch,
        words: str,
        *,
        pooled: bool,
    ) -> None:
        said, is_hit = self.said, leaf.is_hit
        others = said.total_others if pooled else said.others[leaf.share]
        count = said.matching[leaf.share] if is_hit else others
        figure = QRectF(space.left(), space.top(), digits, space.height())
        self.write(painter, figure, count, RIGHT, bold=is_hit, muted=not is_hit)
        self.write(painter, space.adjusted(digits + 6, 0, 0, 0), words, muted=not is_hit)

    def _draw_total(self, painter: QPainter, layout: TreeLayout, left: float, width: float) -> None:
        """A bracket that gathers those who show the evidence."""
        levels = [leaf.label for leaf in layout.leaves if leaf.is_hit]
        top, bottom, upright = round(min(levels)) + 0.5, round(max(levels)) + 0.5, round(left) + 8.5
        painter.setPen(QColor(theme.scheme().edge))
        arms = [QLineF(upright - 8, y, upright, y) for y in (top, bottom)]
        painter.drawLines([*arms, QLineF(upright, top, upright, bottom)])
        space = QRectF(left + _BRACKET, (top + bottom) / 2 - self.line, width - _BRACKET, self.line)
        self.write(painter, space, self.said.total_matching, bold=True)
        self.write(painter, space.translated(0, self.line), self.words.hit, muted=True)

    def _draw_branch(
        self, painter: QPainter, branch: Branch, left: float, right: float, bar: int, stage: Stage
    ) -> None:
        """The ribbon, and the bar that it ends in. `stage` is the one that gives its size."""
        share = self.shares[branch.share]
        if not branch.thickness:
            return
        size = max(branch.thickness, _THINNEST)
        ribbon = _ribbon(QPointF(left, branch.start), QPointF(right, branch.end), size)
        end = QRectF(right, branch.end, bar, size)
        if stage in share.unknown:
            painter.setPen(QPen(color_of(share), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(ribbon)
            painter.fillRect(end, color_of(share, _PALE))
            return
        is_strong = branch.is_hit and (stage is Stage.JOINT or size < 4)
        thread = 2 * _PALE if size < 4 else _PALE
        painter.fillPath(ribbon, color_of(share, _STRONG if is_strong else thread))
        painter.fillRect(end, color_of(share, 255 if branch.is_hit else 95))


def _ribbon(start: QPointF, end: QPointF, thickness: float) -> QPainterPath:
    """From the two top corners."""
    down, bend = QPointF(0, thickness), QPointF((end.x() - start.x()) / 2, 0)
    path = QPainterPath(start)
    path.cubicTo(start + bend, end - bend, end)
    path.lineTo(end + down)
    path.cubicTo(end + down - bend, start + down + bend, start + down)
    path.closeSubpath()
    return path
