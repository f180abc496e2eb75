"""Bayes' rule in whole numbers: a crowd, split by hypothesis and then by the evidence."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from nbcore.bayes.figures import CountTree, Share, count_tree
from nbcore.bayes.styles import Style, show
from nbcore.bayes.working import Stage, Working
from nbcore.messages import quoted
from nbgui import theme
from nbgui.widgets.painting import CONTROL_RADIUS
from nbgui.widgets.pictures.card import CENTER, LEFT, RIGHT
from nbgui.widgets.pictures.picture import Picture, color_of, rows_of

_SHORTEST_BRANCH, _ROOMY_BRANCH = 14, 28
_PADDING = 8
# From here on, all the digits of a count are too wide for a node.
_LONG_COUNT = 10**8
_PLAIN_OUTCOMES = ("match", "do not")
_TEST_OUTCOMES = {"positive": ("positive", "negative"), "negative": ("negative", "positive")}


class Tree(Picture):
    title = "The count tree"
    stage = Stage.NORMALIZER
    lines_per_share = 1.6
    figures: CountTree | None = None
    cases = "cases"
    _outcomes = _PLAIN_OUTCOMES

    def prepare(self, working: Working) -> None:
        self.figures = count_tree(self.shares)
        seen = " ".join(each.name for each in working.table.observations)
        self._outcomes = _TEST_OUTCOMES.get(seen, _PLAIN_OUTCOMES)

    def caption(self) -> str:
        if self.figures is None:
            return "Even a trillion cases would hold too few that match this evidence."
        tree, about = self.figures, "about " if self.figures.is_rounded else ""
        # Of two hypotheses, the first is the one asked about; of more, name the likeliest.
        at = 0 if len(self.shares) == 2 else tree.matching.index(max(tree.matching))
        seen = (
            "match the evidence"
            if self._outcomes is _PLAIN_OUTCOMES
            else f"test {self._outcomes[0]}"
        )
        return (
            f"Of {tree.population:,} {self.cases}, {about}{tree.total_matching:,} {seen}; "
            f"{tree.matching[at]:,} of those are {quoted(self.shares[at].name, 32)}."
        )

    def describe(self) -> list[str]:
        if self.figures is None:
            return []
        rows = zip(self.shares, self.figures.counts, self.figures.matching, strict=True)
        return [f"{s.name}: {count:,}, of which {hits:,} match" for s, count, hits in rows]

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        tree, colors = self.figures, theme.scheme()
        if tree is None:
            self.write(painter, canvas, "Too rare to count", CENTER, muted=True)
            return
        is_tall = canvas.height() / len(self.shares) >= 2.9 * self.line
        root, nodes, leaves, total = self._columns(canvas, tree, is_tall)
        grey, hit, miss = QColor(colors.bar), *self._outcomes
        grey.setAlpha(35)
        two_lines = 2 * self.line + min(
            2 * _PADDING, canvas.height() / len(self.shares) - 2.5 * self.line
        )
        root, total = (
            _around(each, each.center().y(), 2 * self.line + 2 * _PADDING) for each in (root, total)
        )
        for box, count, words in (
            (root, tree.population, self.cases),
            (total, tree.total_matching, hit),
        ):
            if box.width():
                self._draw_node(painter, box, grey, count, words)
        for at, (share, row) in enumerate(
            zip(self.shares, rows_of(nodes, len(self.shares)), strict=True)
        ):
            middle, low = (
                row.center().y(),
                min(self.line + 2 * _PADDING, row.height() / (1 + is_tall) - 3),
            )
            node = _around(row, middle, two_lines if is_tall else low)
            self._draw_node(painter, node, color_of(share, 35), tree.counts[at], share.name)
            _draw_branch(painter, root, node, color_of(share))
            offset = row.height() / 4 * is_tall
            leaf = _around(leaves, middle - offset, low)
            self._draw_leaf(painter, leaf, share, f"{_count(tree.matching[at])} {hit}")
            _draw_branch(painter, node, leaf, color_of(share))
            if total.width():
                _draw_branch(painter, leaf, total, color_of(share))
            if is_tall:
                leaf.translate(0, 2 * offset)
                _draw_branch(painter, node, leaf, QColor(colors.soft))
                words = f"{_count(tree.others[at])} {miss}"
                self.write(painter, leaf.adjusted(_PADDING, 0, 0, 0), words, muted=True)

    def _columns(self, canvas: QRectF, tree: CountTree, is_tall: bool) -> list[QRectF]:
        """The crowd, the hypotheses, the leaves and their sum. Short of room, the ends go."""
        # Measured on the largest count that there could be, so that a slider moves nothing.
        most = _count(tree.population)
        count, width = self.widest([most]), int(canvas.width())
        name = min(self.widest([share.name for share in self.shares]), width * 3 // 10)
        root, node, leaf, total = (
            text + 2 * _PADDING + self.line * (width > 36 * self.line)
            for text in (
                max(count, self.widest([self.cases])),
                max(count, name) if is_tall else count + name + _PADDING,
                self.widest([f"{most} {word}" for word in self._outcomes]),
                max(count, self.widest(self._outcomes)),
            )
        )
        if root + node + leaf + total + 3 * _ROOMY_BRANCH > width:
            total = 0
        if root + node + leaf + 2 * _SHORTEST_BRANCH > width:
            root = 0
            leaf = min(leaf, width // 2)
            node = min(node, width - leaf - 2 * _SHORTEST_BRANCH)
        branch = (width - root - node - leaf - total) / (3 if total else 2)
        columns, left = [], canvas.left()
        for each in (root, node, leaf, total):
            columns.append(QRectF(left, canvas.top(), each, canvas.height()))
            left += each + branch
        return columns

    def _draw_node(
        self, painter: QPainter, box: QRectF, fill: QColor, count: int, words: str
    ) -> None:
        _fill(painter, box, fill)
        space = box.adjusted(_PADDING - 1, 0, 1 - _PADDING, 0)
        if box.height() > 2 * self.line + 2:
            line = _around(space, box.center().y() - self.line / 2, self.line)
            self.write(painter, line, _count(count), CENTER, bold=True)
            self.write(painter, line.translated(0, self.line), words, CENTER)
        else:
            self.write(painter, space.adjusted(0, 0, -self.widest([_count(count)]) - 4, 0), words)
            self.write(painter, space, _count(count), RIGHT, bold=True)

    def _draw_leaf(self, painter: QPainter, box: QRectF, share: Share, words: str) -> None:
        _fill(painter, box, color_of(share, 70))
        self.write(painter, box.adjusted(_PADDING, 0, 0, 0), words, LEFT, bold=True)


def _count(count: int) -> str:
    return f"{count:,}" if count < _LONG_COUNT else show(count, Style.DECIMALS).text


def _around(column: QRectF, middle: float, height: float) -> QRectF:
    return QRectF(column.left(), middle - height / 2, column.width(), height)


def _fill(painter: QPainter, box: QRectF, color: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(box, CONTROL_RADIUS, CONTROL_RADIUS)


def _draw_branch(painter: QPainter, parent: QRectF, child: QRectF, color: QColor) -> None:
    start, end = (
        QPointF(parent.right(), parent.center().y()),
        QPointF(child.left(), child.center().y()),
    )
    middle = (start.x() + end.x()) / 2
    path = QPainterPath(start)
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    painter.strokePath(path, QPen(color, 1.6, c=Qt.PenCapStyle.FlatCap))
