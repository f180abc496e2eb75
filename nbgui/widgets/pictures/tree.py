"""Bayes' rule in whole numbers: a crowd, split by hypothesis and then by the evidence."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from nbcore.bayes.figures import CountTree, Share, count_tree
from nbcore.bayes.styles import Style, show
from nbcore.bayes.working import Stage, Working
from nbcore.messages import quoted
from nbgui import theme
from nbgui.widgets.pictures.card import CENTER, RIGHT
from nbgui.widgets.pictures.picture import Picture, color_of, rows_of

_BRANCH = 14
# From here on, all the digits of a count are too wide for a node.
_LONG_COUNT = 10**8
_PLAIN_OUTCOMES = ("match", "do not")
_TEST_OUTCOMES = {"positive": ("positive", "negative"), "negative": ("negative", "positive")}


class Tree(Picture):
    title = "The count tree"
    stage = Stage.NORMALIZER
    lines_per_share = 1.5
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
        return (
            f"Of {tree.population:,} {self.cases}, {about}{tree.total_matching:,} match the "
            f"evidence; {tree.matching[at]:,} of those are {quoted(self.shares[at].name, 16)}."
        )

    def describe(self) -> list[str]:
        if self.figures is None:
            return []
        rows = zip(self.shares, self.figures.counts, self.figures.matching, strict=True)
        return [f"{s.name}: {count:,}, of which {hits:,} match" for s, count, hits in rows]

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        tree = self.figures
        if tree is None:
            self.write(painter, canvas, "Too rare to count", CENTER, muted=True)
            return
        total = f"{tree.population:,}"
        # A long total is left to the caption, so that the branches keep their width.
        root = QRectF(canvas)
        root.setWidth(self.widest([total]) if len(total) <= 7 else 0)
        self.write(painter, root, total if root.width() else "", bold=True)
        rows = rows_of(canvas.adjusted(root.width() + _BRANCH, 0, 0, 0), len(self.shares))
        for at, (share, row) in enumerate(zip(self.shares, rows, strict=True)):
            node = self._draw_node(painter, row, share, tree.counts[at])
            start = QPointF(root.right() + 2, root.center().y())
            _draw_branch(painter, start, QPointF(node.left(), node.center().y()), color_of(share))
            self._draw_leaves(painter, row, node, tree, at)

    def _draw_node(self, painter: QPainter, row: QRectF, share: Share, count: int) -> QRectF:
        is_tall = row.height() >= 2.5 * self.line
        height = (2 if is_tall else 1) * self.line + 4
        width = row.width() * (0.38 if is_tall else 0.55)
        node = QRectF(row.left(), row.center().y() - height / 2, width, height)
        painter.setPen(color_of(share))
        painter.setBrush(color_of(share, 35))
        painter.drawRoundedRect(node, 4, 4)
        first = QRectF(node.left() + 3, node.top() + 2, width - 6, self.line)
        if is_tall:
            self.write(painter, first, _count(count), CENTER, bold=True)
            self.write(painter, first.translated(0, self.line), share.name, CENTER)
        else:
            name = first.adjusted(0, 0, -self.widest([_count(count)]) - 3, 0)
            self.write(painter, name, share.name)
            self.write(painter, first, _count(count), RIGHT, bold=True)
        return node

    def _draw_leaves(
        self, painter: QPainter, row: QRectF, node: QRectF, tree: CountTree, at: int
    ) -> None:
        """Those with the evidence, and where there is room, those without."""
        colors, height = theme.scheme(), self.line + 4
        has_room = row.height() >= 2.5 * self.line
        offset = min(row.height() / 4, height * 0.62) if has_room else 0
        left, start = node.right() + _BRANCH, QPointF(node.right(), node.center().y())
        leaf = QRectF(left, start.y() - offset - height / 2, row.right() - left, height)
        _draw_branch(painter, start, QPointF(left, leaf.center().y()), color_of(self.shares[at]))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colors.tint))
        painter.drawRoundedRect(leaf, 4, 4)
        leaf.adjust(4, 0, -2, 0)
        hit, miss = self._leaf_words(tree, leaf.width())
        self.write(painter, leaf, f"{_count(tree.matching[at])} {hit}", bold=True)
        if has_room:
            leaf.translate(0, 2 * offset)
            _draw_branch(painter, start, QPointF(left, leaf.center().y()), QColor(colors.line))
            self.write(painter, leaf, f"{_count(tree.others[at])} {miss}", muted=True)

    def _leaf_words(self, tree: CountTree, width: float) -> tuple[str, str]:
        """Where the words would not fit beside every count, a tick and a cross stand for them."""
        sides = zip((tree.matching, tree.others), self._outcomes, strict=True)
        longest = [f"{_count(max(counts))} {word}" for counts, word in sides]
        return self._outcomes if self.widest(longest) <= width else ("✓", "✗")


def _count(count: int) -> str:
    return f"{count:,}" if count < _LONG_COUNT else show(count, Style.DECIMALS).text


def _draw_branch(painter: QPainter, start: QPointF, end: QPointF, color: QColor) -> None:
    middle = (start.x() + end.x()) / 2
    path = QPainterPath(start)
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    painter.strokePath(path, QPen(color, 1.4))
