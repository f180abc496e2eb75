"""A crowd as dots; and beside it, larger, just those who show the evidence."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from nbcore.bayes.figures import CountTree, Dots, dots
from nbcore.bayes.working import UNKNOWN, Stage, Working
from nbcore.wording.headcount import quotients
from nbgui import theme
from nbgui.widgets.painting import CENTER, DOT_ROOM, RIGHT, TILE_RADIUS, paint_dot
from nbgui.widgets.pictures.counted import CountedPicture
from nbgui.widgets.pictures.dots import Block, Look, arranged, paint_dots
from nbgui.widgets.pictures.picture import color_of

_PALE = 65
# Columns of these heights are easy to count.
_CROWD_ROWS = (25, 20, 10, 40, 50, 30)
_LARGEST_DOT = 30

_Tone = tuple[int | None, int]
"""A group's share, or None if that is held back; and its opacity, or 0 for rings."""


class People(CountedPicture):
    title = "The crowd"
    lines_per_share = 1.6
    most_shares = 6

    def prepare(self, working: Working) -> None:
        super().prepare(working)
        if tree := self.figures:
            self._quotients = quotients(working, tree, self.shares)
            self._is_masked = any(Stage.JOINT in share.unknown for share in self.shares)
            self._crowd, self._crowd_looks = self._whole_crowd(tree)
            self._matching = dots(tree.matching)

    def caption(self) -> str:
        if self.figures is None:
            return super().caption()
        sentences = [f"Solid dots {self.words.verb}; pale ones do not."]
        if self._is_masked:
            sentences.append("Rings are yet to be worked out.")
        left, right = self._crowd.each, self._matching.each
        if left > 1:
            sides = (
                "" if left == right or self._is_masked else f" on the left, {right:,} on the right"
            )
            sentences.append(f"A dot is {left:,} {self.cases}{sides}.")
        if self._crowd.specks:
            sentences.append("A small one is fewer.")
        return " ".join(sentences)

    def describe(self) -> list[str]:
        if self.figures is None:
            return super().describe()
        lines = zip(super().describe(), self._quotients, strict=True)
        return [super().caption(), *(f"{line}; {quotient}" for line, quotient in lines)]

    def draw_counts(self, painter: QPainter, canvas: QRectF, tree: CountTree) -> None:
        crowd, picked, key, across = self._rooms(canvas.adjusted(0, self.line + 4, 0, 0))
        whole = arranged(sum(self._crowd.runs), crowd, _CROWD_ROWS, _LARGEST_DOT // 2)
        self._draw_dots(painter, crowd, whole, self._crowd, self._crowd_looks)
        corner = crowd.topLeft() + QPointF(whole.columns * whole.side, whole.rows * whole.side)
        self._draw_arrow(painter, QRectF(corner, picked.topLeft()).normalized())
        self._draw_matching(painter, picked)
        self._draw_key(painter, key, across)

        said = self.said
        heading = QRectF(canvas.left(), canvas.top(), picked.left() - canvas.left() - 8, self.line)
        counts = ", ".join(map(" ".join, zip(said.counts, said.names, strict=True)))
        self._write_heading(painter, heading, f"{said.population} {self.cases}", counts)
        heading.setCoords(picked.left(), canvas.top(), canvas.right(), heading.bottom())
        title = f"{said.total_matching} {self.words.verb}"
        if self.widest([title]) > heading.width():
            title = f"{said.total_matching} {self.words.hit}"
        self._write_heading(painter, heading, title, "the solid dots, on their own")

    def _rooms(self, body: QRectF) -> tuple[QRectF, QRectF, QRectF, int]:
        """For the crowd, those who match, and the key; and how many columns the key has.

        The key goes wherever it takes least from the dots.
        """
        line, count = self.line, len(self.shares)
        is_beside = body.width() > max(30 * line, body.height() * (4 if count <= 2 else 2))
        is_narrow = not is_beside and body.width() < 40 * line
        across = 1 if is_beside or (count > 2 and not is_narrow) else 2
        if is_beside:
            key = body.adjusted(body.width() - max(body.width() * 0.24, 13 * line), 0, 0, 0)
            body = body.adjusted(0, 0, -key.width() - line, 0)
        else:
            lines = max(2, math.ceil(count / across))
            key = body.adjusted(0, body.height() - lines * line, 0, 0)
        split = body.left() + body.width() * (0.5 if is_narrow else 0.6)
        arrow = min(3 * line, body.width() * 0.08)
        crowd = QRectF(body.topLeft(), QPointF(split - arrow, body.bottom()))
        picked = QRectF(QPointF(split, body.top()), body.bottomRight())
        if not is_beside:
            picked.setBottom(key.top() - 6)
            if is_narrow:
                crowd.setBottom(picked.bottom())
            else:
                key.setLeft(split)
        return crowd, picked, key, across

    def _whole_crowd(self, tree: CountTree) -> tuple[Dots, list[_Tone]]:
        """Those whose split is held back stay in one group."""
        groups: list[tuple[int | None, int, int]] = []
        unplaced = 0
        for at, share in enumerate(self.shares):
            if Stage.PRIOR in share.unknown:
                unplaced += tree.counts[at]
            elif Stage.JOINT in share.unknown:
                groups.append((at, 0, tree.counts[at]))
            else:
                groups += [(at, 255, tree.matching[at]), (at, _PALE, tree.others[at])]
        groups.append((None, 0, unplaced))
        return dots([size for *_, size in groups]), [(at, alpha) for at, alpha, _ in groups]

    def _draw_dots(
        self, painter: QPainter, room: QRectF, block: Block, drawn: Dots, looks: Sequence[_Tone]
    ) -> None:
        runs = []
        for group, ((at, alpha), length) in enumerate(zip(looks, drawn.runs, strict=True)):
            color = (
                QColor(theme.scheme().bar)
                if at is None
                else color_of(self.shares[at], alpha or 255)
            )
            runs.append((Look(color.rgba(), not alpha, group in drawn.specks), length))
        paint_dots(painter, room.topLeft(), block, runs, is_on_screen=self.is_on_screen(painter))

    def _draw_matching(self, painter: QPainter, room: QRectF) -> None:
        if self._is_masked:
            painter.setPen(QPen(QColor(theme.scheme().edge), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(room.adjusted(0.5, 2.5, -0.5, -0.5), TILE_RADIUS, TILE_RADIUS)
            self.write(painter, room, UNKNOWN.text, CENTER, bold=True)
        elif total := sum(self._matching.runs):
            block = arranged(total, room, (10, 5, *range(1, 51)), _LARGEST_DOT)
            looks = [(at, 255) for at in range(len(self.shares))]
            self._draw_dots(painter, room, block, self._matching, looks)

    def _draw_arrow(self, painter: QPainter, room: QRectF) -> None:
        size = min(7, room.width() / 4)
        tip = room.center() + QPointF(size, 0)
        painter.setPen(QPen(QColor(theme.scheme().muted), 1.5, c=Qt.PenCapStyle.RoundCap))
        for back in (QPointF(2, 0), QPointF(0.9, 0.9), QPointF(0.9, -0.9)):
            painter.drawLine(tip, tip - back * size)

    def _draw_key(self, painter: QPainter, room: QRectF, across: int) -> None:
        """Each colour's count and share. Short of room, the sum goes, and then the share."""
        line, width, said = self.line, room.width() / across - DOT_ROOM - 4, self.said
        pitch = min(room.height() / math.ceil(len(self.shares) / across), 2.6 * line)
        ends = [quotient.rpartition(" ")[2] for quotient in self._quotients]
        has_sums = max(map(self.fontMetrics().horizontalAdvance, self._quotients)) <= width
        named = self.widest(said.matching) + min(self.widest(said.names), 4 * line)
        for at, share in enumerate(self.shares):
            row, column = divmod(at, across)
            left = room.left() + column * room.width() / across
            space = QRectF(left + DOT_ROOM, room.top() + row * pitch, width, line)
            paint_dot(painter, space.translated(-DOT_ROOM, 0), color_of(share).name())
            if pitch >= 2 * line:
                text = self._quotients[at] if has_sums else ends[at]
                self.write(painter, space.translated(0, line), text, muted=True)
            elif named + self.widest(ends) + 4 <= width:
                self.write(painter, space, ends[at], RIGHT, muted=True)
                space.adjust(0, 0, -self.widest(ends), 0)
            self.write_count(painter, space, said.matching[at], said.names[at])

    def _write_heading(self, painter: QPainter, space: QRectF, title: str, aside: str) -> None:
        """The aside is left out where it would be cut."""
        fits = (
            self.widest([title]) + self.fontMetrics().horizontalAdvance(aside) + 12 < space.width()
        )
        self.write_count(painter, space, title, f" {aside}" * fits, muted=True)
